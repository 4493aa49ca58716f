#include "capture/capture.h"

#include <string.h>

#define FAMILY(symbol_name, letters)                                                               \
  .name = (symbol_name), .role = ROLE_FAMILY, .parameters = (letters)
#define PUT_CHARACTER .format = "%c", .flags = PRINT_CHARACTER, .result = RESULT_CHARACTER
#define ASSERT(function)                                                                           \
  .format = "%2$s:%3$u: " function "Assertion `%1$s' failed.\n", .stream = HC_STREAM_STDERR,       \
  .flags = PRINT_ASSERT
#define BEGIN(symbol_name, letters)                                                                \
  .name = (symbol_name), .role = ROLE_BEGIN, .parameters = (letters), .runtime = "ockl_append_args"
#define APPEND_ARGS                                                                                \
  .role = ROLE_APPEND_ARGS, .parameters = "wiwwwwwwwi", .runtime = "ockl_append_args"
#define APPEND_STRING_N                                                                            \
  .role = ROLE_APPEND_STRING, .parameters = "wswi", .runtime = "ockl_append_string_n"
#define WORK_ITEM(part)                                                                            \
  .name = "__ockl_" part, .role = ROLE_WORK_ITEM, .parameters = "i", .runtime = (part)

const symbol SYMBOLS[] = {
    {FAMILY("printf", "f.")},
    {FAMILY("vprintf", "fv")},
    {FAMILY("fprintf", "Ff.")},
    {FAMILY("vfprintf", "Ffv")},
    {FAMILY("puts", "s"), .format = "%s\n"},
    {FAMILY("fputs", "sF"), .format = "%s", .result = RESULT_ONE},
    {FAMILY("putchar", "i"), PUT_CHARACTER},
    {FAMILY("fputc", "iF"), PUT_CHARACTER},
    {FAMILY("putc", "iF"), PUT_CHARACTER},
    {.name = "fflush", .role = ROLE_FLUSH, .parameters = "F"},
    {FAMILY(ASSERT_HANDLER, "ssis"), ASSERT("%4$s: ")},
    {FAMILY("__assertfail", "ssis-"), ASSERT("%4$s: ")},
    {FAMILY("_wassert", "LLi"), ASSERT("")},
    {BEGIN("__ockl_printf_begin", ".")},
    {BEGIN("__ockl_fprintf_stdout_begin", ".")},
    {BEGIN("__ockl_fprintf_stderr_begin", "."), .stream = HC_STREAM_STDERR},
    {.name = "__ockl_printf_append_args", APPEND_ARGS},
    {.name = "__ockl_fprintf_append_args", APPEND_ARGS},
    {.name = "__ockl_printf_append_string_n", APPEND_STRING_N},
    {.name = "__ockl_fprintf_append_string_n", APPEND_STRING_N},
    {WORK_ITEM("get_local_id")},
    {WORK_ITEM("get_group_id")},
    {WORK_ITEM("get_local_size")},
    {WORK_ITEM("get_num_groups")},
    {WORK_ITEM("get_global_id")},
    {WORK_ITEM("get_global_size")},
    {.name = "__atomic_work_item_fence",
     .role = ROLE_WORK_ITEM,
     .parameters = "iii",
     .runtime = "work_item_fence"},
    {.name = "__printf_alloc",
     .role = ROLE_PRINTF_ALLOC,
     .parameters = "i",
     .runtime = "printf_alloc"},
    {.name = NULL},
};

bool is_sequence_call(const symbol *s) {
  return s->role == ROLE_BEGIN || s->role == ROLE_APPEND_ARGS || s->role == ROLE_APPEND_STRING;
}

bool takes_stream(const symbol *s) { return strchr(s->parameters, 'F') != NULL; }

bool is_assert_handler(LLVMValueRef function) { return span_is(name_of(function), ASSERT_HANDLER); }

const char *held_name(lowering *l, const symbol *s) {
  text name = text_new(&l->pool);
  text_printf(&name, OWN_PREFIX "held.%s", s->name);
  return name.bytes;
}

static bool suits_letter(char letter, LLVMTypeRef type) {
  bool is_integer = LLVMGetTypeKind(type) == LLVMIntegerTypeKind;
  if (letter == 'i' || letter == 'w' || letter == '-')
    return is_integer && (letter != 'w' || LLVMGetIntTypeWidth(type) == 64);
  return is_plain_pointer(type);
}

bool suits(const symbol *s, LLVMTypeRef function_type) {
  size_t fixed = strcspn(s->parameters, ".");
  unsigned count = LLVMCountParamTypes(function_type);
  if (count < fixed || (count > fixed && !s->parameters[fixed]))
    return false;
  arena pool = {0};
  LLVMTypeRef *types = NEW_ARRAY(&pool, LLVMTypeRef, count);
  LLVMGetParamTypes(function_type, types);
  bool all_suit = !is_sequence_call(s) || suits_letter('w', LLVMGetReturnType(function_type)) ||
                  LLVMGetTypeKind(LLVMGetReturnType(function_type)) == LLVMVoidTypeKind;
  for (size_t i = 0; i < fixed; ++i)
    all_suit &= suits_letter(s->parameters[i], types[i]);
  arena_free(&pool);
  return all_suit;
}

static const char *describe_letter(char letter) {
  switch (letter) {
  case 'i': return "integer";
  case 'w': return "i64";
  case '.': return "...";
  default: return "pointer";
  }
}

const char *describe_parameters(lowering *l, const symbol *s) {
  text words = text_new(&l->pool);
  for (const char *letter = s->parameters; *letter; ++letter)
    text_printf(&words, "%s%s", words.length ? ", " : "", describe_letter(*letter));
  return words.bytes;
}
