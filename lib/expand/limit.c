#include "device/gate/counter.h"
#include "expand/expand.h"
#include "link/link.h"

#include <inttypes.h>
#include <llvm-c/Comdat.h>

// The linker merges the counters of a print that several files share.
static LLVMValueRef counter_of(lowering *l, const print_list *line) {
  uint64_t hash = 0;
  for (size_t i = 0; i < line->count; ++i)
    hash = span_hash(hash, origin_key(l, line->items[i].origin, line->items[i].format));
  text name = text_new(&l->pool);
  text_printf(&name, OWN_PREFIX "counter.%016" PRIx64, hash);
  LLVMValueRef counter = LLVMGetNamedGlobal(l->module, name.bytes);
  if (counter)
    return counter;
  LLVMTypeRef type = LLVMArrayType2(l->i8, sizeof(hc_counter));
  counter = LLVMAddGlobalInAddressSpace(l->module, type, name.bytes, GLOBAL_SPACE);
  LLVMSetInitializer(counter, LLVMConstNull(type));
  LLVMSetAlignment(counter, _Alignof(hc_counter));
  LLVMSetLinkage(counter, LLVMLinkOnceODRLinkage);
  LLVMSetVisibility(counter, LLVMHiddenVisibility);
  LLVMSetComdat(counter, LLVMGetOrInsertComdat(l->module, name.bytes));
  return counter;
}

static LLVMValueRef compare(lowering *l, permit drawn, LLVMIntPredicate predicate) {
  return LLVMBuildICmp(l->builder, predicate, drawn.number, int32(l, l->options.settings.limit),
                       "");
}

permit draw_permit(lowering *l, const print_list *line, LLVMValueRef *chosen) {
  const print *p = line->items;
  if (!l->options.settings.limit)
    return (permit){0};
  // The end of its message is out of sight, so a lane that skips it could trap too soon.
  if (p->flags & PRINT_UNPACKED && p->flags & (PRINT_ASSERT | PRINT_FATAL)) {
    warn(l, p->origin,
         "limit does not apply to this message before a trap, because its sequence of __ockl_* "
         "calls cannot be packed; remarks say why, and optimisation often helps");
    return (permit){0};
  }
  note_needs(l, NEED_EFFECTS);
  permit drawn = {counter_of(l, line), NULL};
  LLVMValueRef arguments[] = {drawn.counter, int32(l, l->options.settings.limit),
                              *chosen ? build_resize(l, *chosen, l->i32, false) : int32(l, 1)};
  drawn.number = call_runtime(l, "draw_permit", arguments, 3);
  *chosen = compare(l, drawn, LLVMIntULT);
  return drawn;
}

// An assert's own words would look like a second failure.
static span name_print(lowering *l, arena *pool, const print *p) {
  known_string format;
  if (p->flags & (PRINT_ASSERT | PRINT_TRAP))
    return span_of(p->flags & PRINT_TRAP ? "the trap" : "the assert");
  if (!find_string(l, p->format, &format))
    return span_of("the print");
  text shown = text_new(pool);
  text_add_quoted(&shown, format.bytes);
  return text_span(&shown);
}

static void build_notice(lowering *l, const print *p) {
  arena pool = {0};
  label line = {.format = text_new(&pool)};
  text_printf(&line.format, "hcprintf: limit=%u reached; dropping the rest from ",
              l->options.settings.limit);
  text_add_literal(&line.format, name_print(l, &pool, p));
  text_printf(&line.format, " in ");
  text_add_literal(&line.format, origin_function(l, p->origin));
  if (location_of(p->origin).line) {
    text_printf(&line.format, " at ");
    add_location(&line, p->origin);
  }
  text_printf(&line.format, "\n");
  build_message(l, HC_STREAM_STDERR, text_span(&line.format),
                &(operand_list){.pool = &pool, .drops_result = true});
  arena_free(&pool);
}

static void count_as_done(lowering *l, permit drawn, LLVMIntPredicate predicate) {
  LLVMValueRef arguments[] = {drawn.counter,
                              build_resize(l, compare(l, drawn, predicate), l->i32, false)};
  call_runtime(l, "end_permit", arguments, 2);
}

static void await_permits(lowering *l, permit drawn, uint32_t count) {
  LLVMValueRef arguments[] = {drawn.counter, int32(l, count)};
  call_runtime(l, "await_permits", arguments, 2);
}

void end_permit(lowering *l, const print *p, permit drawn, LLVMValueRef before) {
  if (!drawn.counter)
    return;
  branches notice = open_branches(l, before);
  count_as_done(l, drawn, LLVMIntULT);
  open_case(&notice, compare(l, drawn, LLVMIntEQ));
  await_permits(l, drawn, l->options.settings.limit);
  build_notice(l, p);
  close_case(&notice, int32(l, 0));
  close_branches(&notice, int32(l, 0));
  count_as_done(l, drawn, LLVMIntEQ);
  // A lane that ran ahead to a trap would end every wave, those that have the lines too.
  await_permits(l, drawn, l->options.settings.limit + 1);
}
