#include "device/gate/gate.h"
#include "expand/expand.h"

#include <inttypes.h>
#include <llvm-c/Comdat.h>

// The linker merges the counters of a print that several files share, if they have one limit.
static LLVMValueRef counter_of(lowering *l, const site *s) {
  text name = text_new(&l->pool);
  text_printf(&name, HC_COUNTER_SYMBOL "%016" PRIx64 ".%u", s->identity, l->options.settings.limit);
  LLVMValueRef counter = LLVMGetNamedGlobal(l->module, name.bytes);
  if (counter)
    return counter;
  LLVMTypeRef type = LLVMArrayType2(l->i8, sizeof(hc_counter));
  counter = LLVMAddGlobalInAddressSpace(l->module, type, name.bytes, GLOBAL_SPACE);
  LLVMSetInitializer(counter, LLVMConstNull(type));
  LLVMSetAlignment(counter, _Alignof(hc_counter));
  LLVMSetLinkage(counter, LLVMLinkOnceODRLinkage);
  LLVMSetVisibility(counter, l->options.at_launch ? LLVMProtectedVisibility : LLVMHiddenVisibility);
  LLVMSetComdat(counter, LLVMGetOrInsertComdat(l->module, name.bytes));
  return counter;
}

static bool is_counted(lowering *l, const print *p) {
  if (is_piece(&l->options, p->flags) && !(p->flags & PRINT_UNPACKED))
    return false;
  // The end of its message is out of sight, so a lane that skips it could trap too soon.
  bool is_out_of_sight = p->flags & PRINT_UNPACKED && p->flags & HC_SITE_DYING;
  if (is_out_of_sight && (l->options.settings.limit || l->options.at_launch))
    warn(l, p->origin,
         "limit does not apply to this message before a trap, because its sequence of __ockl_* "
         "calls cannot be packed; remarks say why, and optimisation often helps");
  return !is_out_of_sight && (l->options.settings.limit || l->options.at_launch);
}

static unsigned steps_for(lowering *l, const print *p) {
  bool filters = !(p->flags & HC_SITE_DYING) && (has_filter(&l->options) || l->options.at_launch);
  return (filters ? HC_GATE_FILTERS : 0) | (p->flags & PRINT_TRAP ? HC_GATE_TAKES_ONE_LANE : 0) |
         (is_counted(l, p) ? HC_GATE_COUNTS : 0);
}

static branch open_if_permit(lowering *l, LLVMValueRef permit, hc_permit wanted, const char *name) {
  return open_branch(l, LLVMBuildICmp(l->builder, LLVMIntEQ, permit, int32(l, wanted), ""), name);
}

gate open_gate(site_table *table, const print *p, const site *s) {
  lowering *l = table->l;
  gate g = {0};
  if (l->options.at_launch)
    g.site_offset = add_site(table, s);
  if (l->options.at_launch && (!(s->kind & HC_SITE_DYING) || s->kind & HC_SITE_IF_FILTERED)) {
    LLVMValueRef before = builder_position(l);
    LLVMValueRef start = start_of_arguments(before);
    LLVMPositionBuilderBefore(l->builder, start);
    g.awake =
        open_uniform_branch(l, start, before, build_is_awake(table, g.site_offset), "printf.awake");
  }
  unsigned steps = steps_for(l, p);
  if (!steps)
    return g;
  g.counter = steps & HC_GATE_COUNTS ? counter_of(l, s) : NULL;
  g.permit = call_gate(l, steps, build_thread_ids(l), g.counter);
  g.line = open_if_permit(l, g.permit, HC_PERMIT_LINE, "printf.line");
  return g;
}

// An assert's own words would look like a second failure.
static span name_print(arena *pool, const site *s) {
  if (s->kind & (HC_SITE_ASSERT | HC_SITE_TRAP))
    return span_of(s->kind & HC_SITE_TRAP ? "the trap" : "the assert");
  text shown = text_new(pool);
  text_add_quoted(&shown, span_of(s->format));
  return *s->format ? text_span(&shown) : span_of("the print");
}

static void send_notice(lowering *l, const site *s) {
  arena pool = {0};
  text rest = text_new(&pool);
  text_printf(&rest, " reached; dropping the rest from %s in %s", name_print(&pool, s).bytes,
              s->function);
  if (s->line)
    text_printf(&rest, " at %s:%u", s->file, s->line);
  text format = text_new(&pool);
  operand_list limit = {.pool = &pool, .drops_result = true};
  text_printf(&format, l->options.at_launch ? "hcprintf: limit=%%u" : "hcprintf: limit=%u",
              l->options.settings.limit);
  if (l->options.at_launch)
    add_word(l, &limit, load_from_table(l, offsetof(hc_table, settings.limit)));
  text_add_literal(&format, text_span(&rest));
  text_printf(&format, "\n");
  build_message(l, HC_STREAM_STDERR, text_span(&format), &limit);
  arena_free(&pool);
}

LLVMValueRef close_gate(lowering *l, const gate *g, const site *s, LLVMValueRef result) {
  if (g->permit)
    result = close_branch(l, g->line, result, int32(l, 0));
  if (g->counter) {
    call_end_line(l, g->permit, g->counter);
    branch notice = open_if_permit(l, g->permit, HC_PERMIT_NOTICE, "printf.limit");
    send_notice(l, s);
    close_branch(l, notice, NULL, NULL);
    call_end_notice(l, g->permit, g->counter);
  }
  return g->awake.fork ? close_branch(l, g->awake, result, int32(l, 0)) : result;
}
