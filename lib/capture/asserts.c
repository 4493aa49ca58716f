#include "capture/capture.h"

asserts find_asserts(lowering *l, const inventory *found) {
  asserts a = {{.pool = &l->pool}, {.pool = &l->pool}};
  endings known = new_endings(l, ANY_DEATH);
  for (size_t i = 0; i < found->calls.count; ++i) {
    occurrence call = found->calls.items[i];
    if (call.symbol->role != ROLE_BEGIN || call.symbol->stream != HC_STREAM_STDERR ||
        !precedes_death(&known, call.value))
      continue;
    map_add(&a.beginnings, call.value);
    if (l->options.strip == STRIP_PRINTS)
      add_with_callees(l, &a.functions, function_of(call.value));
  }
  return a;
}

unsigned flags_of_call(const asserts *a, occurrence call) {
  bool is_assert = call.symbol->role == ROLE_BEGIN
                       ? map_get(&a->beginnings, call.value)
                       : map_get(&a->functions, function_of(call.value));
  return is_assert ? PRINT_ASSERT : 0;
}

static void add_utf8(text *to, uint32_t code) {
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text_repeat(to, (char)((more ? 0xff80 >> more : 0) | code >> 6 * more), 1);
  while (more--)
    text_repeat(to, (char)(0x80 | (code >> 6 * more & 0x3f)), 1);
}

// 0 past the end.
static uint32_t unit_at(LLVMValueRef units, unsigned index) {
  uint64_t unit = 0;
  if (LLVMGetAggregateElement(units, index))
    is_known_integer(LLVMGetAggregateElement(units, index), &unit);
  return (uint32_t)unit;
}

LLVMValueRef build_narrow_string(lowering *l, LLVMValueRef wide, LLVMValueRef call) {
  int64_t offset = 0;
  wide = base_of(l, wide, &offset);
  bool is_literal = !offset && LLVMIsAGlobalVariable(wide) && LLVMIsGlobalConstant(wide) &&
                    !LLVMIsDeclaration(wide);
  text narrow = text_new(&l->pool);
  if (!is_literal) {
    warn(l, call,
         "the host has no wide strings, so this assert prints '?' for one that is no literal");
    text_repeat(&narrow, '?', 1);
  }
  for (uint32_t i = 0, code; is_literal && (code = unit_at(LLVMGetInitializer(wide), i)); ++i) {
    if (code >> 10 == 0xd800 >> 10) // The first half of a pair, in UTF-16.
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(LLVMGetInitializer(wide), ++i) & 0x3ff));
    add_utf8(&narrow, code);
  }
  return constant_string_global(l, OWN_PREFIX "text", text_span(&narrow));
}
