// The tables of control=launch, as libhcprintf-host.so and `hcprintf inspect` read them.
#include "../../unit/Inputs/any_table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!is_refused_or_controllable(data, size))
    abort();
  return 0;
}
