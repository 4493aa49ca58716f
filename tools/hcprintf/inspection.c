#include "hcprintf/inspection.h"
#include "codeobject/bundle.h"

#include <elf.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SYMBOL_BYTES = 1024 };

// Names that only a print, an assert or their lowering leaves behind.
static const char *const print_symbols[] = {
    "printf",         "vprintf",         "fprintf",          "vfprintf",
    "puts",           "fputs",           "putchar",          "__assert_fail",
    "__printf_alloc", "__ockl_printf_*", "__ockl_fprintf_*", "__ockl_hostcall_*",
    "*hcprintf*",
};

json_t *cli_json_text(const char *format, ...) {
  char *bytes;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&bytes, format, arguments);
  va_end(arguments);
  if (length < 0)
    return NULL;
  json_t *utf8 = json_string(bytes);
  for (unsigned char *byte = (unsigned char *)bytes; *byte; ++byte)
    if (*byte < ' ' || *byte == 0x7f || (*byte > 0x7f && !utf8))
      *byte = '?';
  json_decref(utf8);
  json_t *result = json_string(bytes);
  free(bytes);
  return result;
}

static void append(json_t *record, const char *list, json_t *item) {
  json_array_append_new(json_object_get(record, list), item);
}

static bool is_print_symbol(const char *name) {
  for (size_t i = 0; i < sizeof print_symbols / sizeof *print_symbols; ++i)
    if (fnmatch(print_symbols[i], name, 0) == 0)
      return true;
  return false;
}

static void set_number(json_t *record, const char *key, uint32_t value) {
  json_object_set_new(record, key, json_integer(value));
}

// From the C++ library.
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

// The demangler could take a plain name for a type.
static json_t *demangled(const char *name) {
  char *readable = strncmp(name, "_Z", 2) == 0 ? __cxa_demangle(name, NULL, NULL, NULL) : NULL;
  json_t *result = cli_json_text("%s", readable ? readable : name);
  free(readable);
  return result;
}

static json_t *describe_kernel(const co_kernel *kernel) {
  json_t *record =
      json_pack("{s:o, s:o, s:b, s:b, s:b, s:[]}", "name", cli_json_text("%s", kernel->name),
                "demangled_name", demangled(kernel->name), "hostcall_buffer",
                co_find_argument(kernel, "hidden_hostcall_buffer") != NULL, "printf_buffer",
                co_find_argument(kernel, "hidden_printf_buffer") != NULL, "dynamic_stack",
                kernel->dynamic_stack, "hidden_arguments");
  set_number(record, "sgprs", kernel->sgpr_count);
  set_number(record, "vgprs", kernel->vgpr_count);
  set_number(record, "agprs", kernel->agpr_count);
  set_number(record, "scratch_bytes", kernel->scratch_size);
  set_number(record, "lds_bytes", kernel->lds_size);
  set_number(record, "kernarg_bytes", kernel->kernarg_size);
  set_number(record, "wave_size", kernel->wave_size);
  for (size_t i = 0; i < kernel->argument_count; ++i) {
    const co_argument *argument = &kernel->arguments[i];
    if (argument->hidden)
      append(record, "hidden_arguments",
             json_pack("{s:o, s:I, s:I}", "kind", cli_json_text("%s", argument->value_kind),
                       "offset", (json_int_t)argument->offset, "size", (json_int_t)argument->size));
  }
  return record;
}

// How a fault names its code object.
typedef struct place {
  char prefix[320];
} place;

static void list_undefined(const co_object *object, const place *where, json_t *record,
                           json_t *report) {
  for (size_t i = 0; i < object->symbol_count; ++i) {
    const co_symbol *symbol = &object->symbols[i];
    if (symbol->defined || !symbol->name[0])
      continue;
    char name[MAX_SYMBOL_BYTES + 1] = {0};
    memcpy(name, symbol->name, strnlen(symbol->name, MAX_SYMBOL_BYTES));
    bool print = is_print_symbol(name);
    append(record, print ? "undefined_print_symbols" : "other_undefined_symbols",
           cli_json_text("%s", name));
    if (print)
      append(report, "faults",
             cli_json_text(
                 "%s%s is undefined: the prints were not lowered; compile with the plugin, or "
                 "use 'hcprintf lower'",
                 where->prefix, name));
    else if (object->linked && symbol->binding != STB_WEAK)
      append(report, "faults",
             cli_json_text(
                 "%s%s is undefined, so HIP cannot load the code object: link the library that "
                 "defines it",
                 where->prefix, name));
  }
}

static void inspect_entry(const co_entry *entry, void *context) {
  json_t *report = context;
  place where = {""};
  if (entry->bundle)
    snprintf(where.prefix, sizeof where.prefix, "bundle %u, %s: ", entry->bundle, entry->id);
  co_object object;
  co_error error;
  if (!co_read(entry->image, entry->size, &object, &error)) {
    append(report, "faults", cli_json_text("%s%s", where.prefix, error.message));
    return;
  }
  json_t *record =
      json_pack("{s:o, s:i, s:b, s:o, s:[], s:[], s:[]}", "target",
                cli_json_text("%s", object.target), "version", (int)object.version, "linked",
                object.linked, "bundle", entry->bundle ? json_integer(entry->bundle) : json_null(),
                "kernels", "undefined_print_symbols", "other_undefined_symbols");
  for (size_t i = 0; i < object.kernel_count; ++i)
    append(record, "kernels", describe_kernel(&object.kernels[i]));
  list_undefined(&object, &where, record, report);
  json_t *fault = cli_inspect_prints(&object, record);
  if (fault)
    append(report, "faults", cli_json_text("%s%s", where.prefix, json_string_value(fault)));
  json_decref(fault);
  append(report, "code_objects", record);
  co_free(&object);
}

json_t *cli_inspection(const char *name, const void *file, size_t size) {
  json_t *report =
      json_pack("{s:o, s:[], s:[]}", "file", cli_json_text("%s", name), "code_objects", "faults");
  co_error error;
  if (!co_for_each(file, size, inspect_entry, report, &error))
    append(report, "faults", cli_json_text("%s", error.message));
  return report;
}
