// Fills the kernel's arguments. As in AMD's runtime, the metadata alone says what goes where, so a
// kernel that reads a hidden argument which it does not list gets poison.
#include "hcprintf/run/run.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_KERNARG_BYTES = CLI_MIB, MAX_BUFFER_MIB = 4096 };
// A scalar load may be this wide, and so reach past the last argument.
enum { KERNARG_SLACK = 64 };

typedef enum hidden_value {
  ZERO,
  BLOCK_COUNT,
  GROUP_SIZE,
  DIMENSIONS,
  HOSTCALL,
  DYNAMIC_LDS,
  NONE
} hidden_value;

static const struct hidden_argument {
  const char *kind; // After "hidden_".
  hidden_value value;
  unsigned axis;
} hidden_arguments[] = {
    {"block_count_x", BLOCK_COUNT, 0},
    {"block_count_y", BLOCK_COUNT, 1},
    {"block_count_z", BLOCK_COUNT, 2},
    {"group_size_x", GROUP_SIZE, 0},
    {"group_size_y", GROUP_SIZE, 1},
    {"group_size_z", GROUP_SIZE, 2},
    {"remainder_x", ZERO, 0},
    {"remainder_y", ZERO, 1},
    {"remainder_z", ZERO, 2},
    {"global_offset_x", ZERO, 0},
    {"global_offset_y", ZERO, 1},
    {"global_offset_z", ZERO, 2},
    {"grid_dims", DIMENSIONS, 0},
    {"hostcall_buffer", HOSTCALL, 0},
    {"multigrid_sync_arg", ZERO, 0},
    {"heap_v1", ZERO, 0},
    {"default_queue", ZERO, 0},
    {"completion_action", ZERO, 0},
    {"dynamic_lds_size", DYNAMIC_LDS, 0},
    {"private_base", ZERO, 0},
    {"shared_base", ZERO, 0},
    {"queue_ptr", ZERO, 0},
    {"none", NONE, 0},
};

static uint64_t value_of(const run_launch *launch, const struct hidden_argument *hidden) {
  switch (hidden->value) {
  case BLOCK_COUNT: return launch->options->grid[hidden->axis];
  case GROUP_SIZE: return launch->options->block[hidden->axis];
  case DIMENSIONS: return launch->options->dimensions;
  case HOSTCALL: return launch->hostcall_buffer;
  case DYNAMIC_LDS: return launch->options->dynamic_lds;
  default: return 0;
  }
}

static int unsupported(const run_launch *launch, const co_argument *argument) {
  return cli_error("kernel %s takes a %s, which 'run' cannot supply; try 'hcprintf exec'",
                   launch->kernel->name, argument->value_kind);
}

static int fill_hidden(const run_launch *launch, const co_argument *argument) {
  for (size_t i = 0; i < sizeof hidden_arguments / sizeof *hidden_arguments; ++i) {
    const struct hidden_argument *hidden = &hidden_arguments[i];
    if (strcmp(argument->value_kind + strlen("hidden_"), hidden->kind) != 0)
      continue;
    uint64_t value = value_of(launch, hidden);
    if (argument->size > sizeof value)
      return cli_error("corrupt metadata: %s has %u bytes", argument->value_kind, argument->size);
    if (hidden->value != NONE)
      memcpy(launch->kernarg + argument->offset, &value, argument->size);
    return CLI_SUCCESS;
  }
  return unsupported(launch, argument);
}

// One --arg on its way into the kernel's arguments.
typedef struct given {
  const char *text; // TYPE:VALUE
  const char *value;
  const co_argument *argument;
  uint8_t *place;
  size_t size; // So far. Bytes beyond the argument's size are counted and dropped.
} given;

static void add_bytes(given *self, uint64_t bits, size_t size) {
  if (self->size + size <= self->argument->size)
    memcpy(self->place + self->size, &bits, size);
  self->size += size;
}

static int refuse(const given *self, const char *reason) {
  return cli_usage_error("run", "--arg %s: %s", self->text, reason);
}

static int add_numbers(given *self, const run_type *type) {
  for (const char *at = self->value;; ++at) {
    uint64_t bits;
    at = run_parse_value(at, type, &bits);
    if (!at || (*at && *at != ','))
      return refuse(self, "the value is not a number that the type can hold");
    add_bytes(self, bits, type->size);
    if (!*at)
      break;
  }
  if (self->size == 3 * type->size && self->argument->size == 4 * type->size)
    add_bytes(self, 0, type->size); // A vector of three has the size of four.
  return CLI_SUCCESS;
}

static int add_raw_bytes(given *self) {
  for (const char *at = self->value; *at; at += 2) {
    if (!isxdigit((unsigned char)at[0]) || !isxdigit((unsigned char)at[1]))
      return refuse(self, "each byte takes two hexadecimal digits");
    add_bytes(self, strtoul((char[]){at[0], at[1], '\0'}, NULL, 16), 1);
  }
  return CLI_SUCCESS;
}

// `contents` may be NULL for zeros.
static int add_pointer(run_launch *launch, given *self, const void *contents, size_t size) {
  void *data = memory_allocate(launch->memory, size, MEMORY_DEVICE);
  if (!data)
    return cli_error("--arg %s: out of memory", self->text);
  memory_name_last(launch->memory, self->text);
  if (contents)
    memcpy(data, contents, size);
  add_bytes(self, (uintptr_t)data, sizeof(uint64_t));
  return CLI_SUCCESS;
}

static int add_buffer(run_launch *launch, given *self) {
  uint64_t size;
  const char *end = cli_parse_unsigned(self->value, (uint64_t)MAX_BUFFER_MIB * CLI_MIB, &size);
  if (!end || *end || !size)
    return cli_usage_error("run", "--arg %s: the size is a count of bytes, from 1 up to %d MiB",
                           self->text, MAX_BUFFER_MIB);
  return add_pointer(launch, self, NULL, size);
}

static int add_file(run_launch *launch, given *self) {
  const run_options *options = launch->options;
  if (strcmp(self->value, "-") == 0 && strcmp(options->path, "-") == 0)
    return refuse(self, "standard input is the code object already");
  if (strcmp(self->value, "-") == 0 && (options->also || options->then))
    return refuse(self, "standard input can serve only one launch");
  cli_file file;
  if (!cli_read_file(self->value, (size_t)MAX_BUFFER_MIB * CLI_MIB, &file))
    return CLI_FAILURE;
  int status = file.size ? add_pointer(launch, self, file.data, file.size)
                         : cli_error("%s: the file is empty", cli_input_name(self->value));
  cli_free_file(&file);
  return status;
}

static bool has_type(const given *self, const char *prefix) {
  return strncmp(self->text, prefix, strlen(prefix)) == 0;
}

static int add_value(run_launch *launch, given *self) {
  size_t length = strcspn(self->text, ":");
  if (!self->text[length])
    return refuse(self, "expected TYPE:VALUE, such as i32:3");
  self->value = self->text + length + 1;
  const run_type *type = run_find_type(self->text, length);
  if (type)
    return add_numbers(self, type);
  if (has_type(self, "bytes:"))
    return add_raw_bytes(self);
  if (has_type(self, "str:"))
    return add_pointer(launch, self, self->value, strlen(self->value) + 1);
  if (has_type(self, "buf:"))
    return add_buffer(launch, self);
  if (has_type(self, "file:"))
    return add_file(launch, self);
  return refuse(self, "the type is none of i8 to i64, u8 to u64, f16, bf16, f32, f64, bytes, str, "
                      "buf and file");
}

static int fill_explicit(run_launch *launch, const co_argument *argument, size_t position) {
  if (strcmp(argument->value_kind, "by_value") != 0 &&
      strcmp(argument->value_kind, "global_buffer") != 0)
    return unsupported(launch, argument);
  given value = {.text = launch->options->arguments.items[position],
                 .argument = argument,
                 .place = launch->kernarg + argument->offset};
  int status = add_value(launch, &value);
  if (status == CLI_SUCCESS && value.size != argument->size)
    return cli_usage_error("run", "--arg %s has %zu bytes, but argument %zu of %s has %u",
                           value.text, value.size, position, launch->kernel->name, argument->size);
  return status;
}

const co_argument *run_explicit_argument(const co_kernel *kernel, size_t position) {
  for (size_t i = 0; i < kernel->argument_count; ++i)
    if (!kernel->arguments[i].hidden && position-- == 0)
      return &kernel->arguments[i];
  return NULL;
}

static int check_count(const co_kernel *kernel, size_t given_count) {
  size_t count = 0;
  for (size_t i = 0; i < kernel->argument_count; ++i)
    count += !kernel->arguments[i].hidden;
  if (count == given_count)
    return CLI_SUCCESS;
  return cli_usage_error("run", "kernel %s takes %zu argument%s, but --arg gives %zu", kernel->name,
                         count, count == 1 ? "" : "s", given_count);
}

int run_fill_arguments(run_launch *launch) {
  const co_kernel *kernel = launch->kernel;
  if (kernel->kernarg_size > MAX_KERNARG_BYTES)
    return cli_error("the arguments of kernel %s are larger than the limit of %d bytes",
                     kernel->name, MAX_KERNARG_BYTES);
  size_t size = kernel->kernarg_size + KERNARG_SLACK;
  launch->kernarg = memory_allocate(launch->memory, size, MEMORY_READ_ONLY);
  if (!launch->kernarg)
    return cli_error("out of memory");
  memset(launch->kernarg, MEMORY_POISON, size);

  int status = check_count(kernel, launch->options->arguments.count);
  for (size_t i = 0, position = 0; status == CLI_SUCCESS && i < kernel->argument_count; ++i) {
    const co_argument *argument = &kernel->arguments[i];
    status = argument->hidden ? fill_hidden(launch, argument)
                              : fill_explicit(launch, argument, position++);
  }
  return status;
}
