// __printf_alloc, which Clang's -mprintf-kind=buffered calls. The host prints after the kernel.
#include "device/settings.h"

// Reserves a record, or returns null where it does not fit.
GLOBAL char *hc_printf_alloc(uint32_t bytes) {
  GLOBAL hc_printf_buffer *buffer =
      (GLOBAL hc_printf_buffer *)implicit_buffer(HC_IMPLICIT_V5_PRINTF_BUFFER);
  if (!buffer)
    return 0;
  // A swap, not an add: the host takes `used` as the end of the last whole record. Relaxed and
  // within the device, since the end of the kernel publishes the records.
  uint32_t used = __scoped_atomic_load_n(&buffer->used, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  do
    if (sizeof *buffer + used + bytes > buffer->size)
      return 0;
  while (!__scoped_atomic_compare_exchange_n(&buffer->used, &used, used + bytes, false,
                                             __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                             __MEMORY_SCOPE_DEVICE));
  return (GLOBAL char *)(buffer + 1) + used;
}
