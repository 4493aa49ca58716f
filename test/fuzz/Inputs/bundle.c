// All that `hcprintf inspect` reads. Any file must give a code object or a fault, as valid JSON.
#include "hcprintf/inspection.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  json_t *report = cli_inspection("input", data, size);
  size_t findings = json_array_size(json_object_get(report, "code_objects")) +
                    json_array_size(json_object_get(report, "faults"));
  if (findings == 0 || json_dumpb(report, NULL, 0, 0) == 0)
    abort();
  json_decref(report);
  return 0;
}
