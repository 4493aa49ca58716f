#include "capture/capture.h"
#include "ir/ir.h"

static void add_with_callees(lowering *l, map *functions, LLVMValueRef root) {
  value_list unread = {0};
  if (map_add(functions, root))
    PUSH(&l->pool, unread, root);
  while (unread.count) {
    LLVMValueRef function = unread.items[--unread.count];
    FOR_EACH_INSTRUCTION(instruction, function) {
      LLVMValueRef callee = callee_of(instruction);
      if (callee && map_add(functions, callee))
        PUSH(&l->pool, unread, callee);
    }
  }
}

asserts find_asserts(lowering *l, const inventory *found) {
  asserts a = {{.pool = &l->pool}, {.pool = &l->pool}};
  endings known = new_endings(l);
  for (size_t i = 0; i < found->calls.count; ++i) {
    occurrence call = found->calls.items[i];
    if (call.symbol->role != ROLE_BEGIN || call.symbol->stream != HC_STREAM_STDERR ||
        !leads_to_death(&known, call.value))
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
