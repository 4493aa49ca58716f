#include "expand/expand.h"
#include "format/conversion.h"
#include "link/link.h"

// Without a line table not even the file is known: the print may be in a header.
void add_location(label *to, LLVMValueRef instruction) {
  location place = location_of(instruction);
  text_add_literal(&to->format, place.file.length ? place.file : span_of("?"));
  if (place.line)
    text_printf(&to->format, ":%u", place.line);
  else
    text_printf(&to->format, ":?");
}

static void add_ids(lowering *l, label *to, id_kind kind) {
  text_add(&to->format, span_of("%u,%u,%u"));
  for (unsigned i = 0; i < HC_DIMENSIONS; ++i)
    PUSH(to->format.pool, to->numbers, build_id(l, kind, i));
}

void add_thread(lowering *l, label *to) {
  text_add(&to->format, span_of("block "));
  add_ids(l, to, ID_OF_BLOCK);
  text_add(&to->format, span_of(" thread "));
  add_ids(l, to, ID_OF_THREAD);
}

static void add_clock(lowering *l, label *to) {
  text_add(&to->format, span_of("clock %ju"));
  const char *gpu = span_copy(to->format.pool, gpu_of(l, current_function(l)));
  PUSH(to->format.pool, to->numbers, build_clock(l->builder, l->module, gpu));
}

static bool open_part(label *prefix, unsigned is_wanted) {
  if (is_wanted)
    text_repeat(&prefix->format, prefix->format.length ? ' ' : '[', 1);
  return is_wanted;
}

label build_prefix(lowering *l, arena *pool, LLVMValueRef call, unsigned flags) {
  label prefix = {.format = text_new(pool)};
  unsigned parts = flags & PRINT_CHARACTER ? 0 : l->options.prefix;
  // These lines already say that much.
  if (flags & (PRINT_ASSERT | PRINT_TRAP))
    parts &= flags & PRINT_TRAP ? HC_PREFIX_CLOCK : HC_PREFIX_THREAD | HC_PREFIX_CLOCK;

  if (open_part(&prefix, parts & HC_PREFIX_LOCATION)) {
    add_location(&prefix, call);
    if (!location_of(call).file.length)
      warn(l, NULL, "prefix=location needs line numbers; compile with -gline-tables-only or -g");
  }
  if (open_part(&prefix, parts & HC_PREFIX_FUNCTION))
    text_add_literal(&prefix.format, origin_function(l, call));
  if (open_part(&prefix, parts & HC_PREFIX_THREAD))
    add_thread(l, &prefix);
  if (open_part(&prefix, parts & HC_PREFIX_CLOCK))
    add_clock(l, &prefix);
  if (parts)
    text_add(&prefix.format, span_of("] "));
  return prefix;
}

// What the format prints apart from its numbers.
static int64_t literal_length(const char *format) {
  int64_t length = 0;
  for (; *format; ++format) {
    if (*format != '%') {
      ++length;
      continue;
    }
    hc_conversion conversion = hc_read_conversion(format, 64);
    length += conversion.kind == HC_CLASS_PERCENT;
    format = conversion.letter;
  }
  return length;
}

LLVMValueRef discount_prefix(lowering *l, const label *prefix, LLVMValueRef result) {
  if (!prefix->format.length)
    return result;
  LLVMValueRef own =
      LLVMBuildSub(l->builder, result, int32(l, literal_length(prefix->format.bytes)), "");
  for (size_t i = 0; i < prefix->numbers.count; ++i) {
    LLVMValueRef number = build_resize(l, prefix->numbers.items[i], l->i64, false);
    own = LLVMBuildSub(l->builder, own, call_runtime(l, "decimal_length", &number, 1), "");
  }
  LLVMValueRef failed = LLVMBuildICmp(l->builder, LLVMIntSLT, result, int32(l, 0), "");
  return LLVMBuildSelect(l->builder, failed, result, own, "");
}
