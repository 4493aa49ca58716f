// --dump: what the kernel left in a buffer.
#include "hcprintf/run/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool find_buffer(const run_launch *launch, uint64_t position, sim_region *region) {
  const co_argument *argument = run_explicit_argument(launch->kernel, position);
  uint64_t address;
  if (!argument || argument->size != sizeof address)
    return false;
  memcpy(&address, launch->kernarg + argument->offset, sizeof address);
  return memory_find(launch->memory, address, region);
}

static void print_buffer(uint64_t position, sim_range buffer, const run_type *type) {
  printf("arg %" PRIu64 ":", position);
  for (uint64_t offset = 0; offset < buffer.size; offset += type->size) {
    uint64_t bits = 0;
    memcpy(&bits, (const void *)(uintptr_t)(buffer.address + offset), type->size);
    putchar(' ');
    run_print_value(type, bits);
  }
  putchar('\n');
}

static int dump(const run_launch *launch, const char *request, bool print) {
  uint64_t position;
  sim_region region;
  const char *end = cli_parse_unsigned(request, UINT32_MAX, &position);
  const run_type *type = end && *end == ':' ? run_find_type(end + 1, strlen(end + 1)) : NULL;
  if (!type)
    return cli_usage_error("run", "--dump %s: expected N:TYPE, such as 0:i32", request);
  if (!find_buffer(launch, position, &region))
    return cli_usage_error("run", "--dump %s: that argument is not a buffer", request);
  if (region.range.size % type->size)
    return cli_usage_error("run", "--dump %s: the buffer's size is not a multiple of the type's",
                           request);
  if (print)
    print_buffer(position, region.range, type);
  return CLI_SUCCESS;
}

int run_dump_buffers(const run_launch *launch, bool print) {
  const run_list *dumps = &launch->options->dumps;
  int status = CLI_SUCCESS;
  for (size_t i = 0; status == CLI_SUCCESS && i < dumps->count; ++i)
    status = dump(launch, dumps->items[i], print);
  return status;
}
