#include "capture/capture.h"

#include "capture/asserts.h"
#include "capture/entries.h"
#include "capture/family.h"
#include "capture/helpers.h"
#include "capture/ockl/sequences.h"
#include "capture/thunks.h"
#include "capture/traps.h"
#include "diagnostics.h"
#include "ir/attributes.h"
#include "ir/build.h"
#include "ir/erase.h"
#include "ir/ir.h"
#include "link/repair.h"
#include "link/runtime.h"
#include "target.h"

// What takes the place of a call, or of a whole chain.
typedef struct replacement {
  LLVMValueRef call;
  const chain *chain;
  LLVMValueRef result;
} replacement;

typedef struct capturer {
  lowering *l;
  capture_mode mode;
  inventory found;
  asserts asserts;
  map chains; // From each link of a raised chain.
  LIST(replacement) replacements;
  value_list helpers; // Functions whose prints are whole only once they are inlined.
} capturer;

static void raise_chain(capturer *c, occurrence begin) {
  chain *raised = NEW_ARRAY(&c->l->pool, chain, 1);
  if (!read_chain(c->l, &c->found, begin, raised))
    return;
  raised->print.flags = flags_of_link(&c->asserts, begin);
  check_limits(c->l, begin.value, raised->print.format, raised->print.arguments.count);
  for (size_t i = 0; i < raised->links.count; ++i)
    map_put(&c->chains, raised->links.items[i], (uintptr_t)raised);
}

static void read_calls(capturer *c) {
  c->asserts = find_asserts(c->l, &c->found);
  for (size_t i = 0; i < c->found.calls.count; ++i) {
    occurrence call = c->found.calls.items[i];
    if (call.symbol->role == ROLE_FAMILY)
      check_family_call(c->l, call.symbol, call.value);
    else if (call.symbol->role == ROLE_BEGIN)
      raise_chain(c, call);
  }
}

// A struct may travel as its address, which must not pass for a pointer argument.
static value_list operands_of(lowering *l, LLVMValueRef call) {
  value_list operands = {0};
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); ++i) {
    LLVMTypeRef in_memory = i ? type_passed_in_memory(call, i) : NULL;
    PUSH(&l->pool, operands, in_memory ? LLVMConstNull(in_memory) : LLVMGetOperand(call, i));
  }
  return operands;
}

static LLVMValueRef hold(lowering *l, const symbol *s, LLVMTypeRef type) {
  return declare_print(l, held_name(l, s), type);
}

static LLVMValueRef build_link(capturer *c, occurrence link, const value_list *operands) {
  lowering *l = c->l;
  unsigned flags = flags_of_link(&c->asserts, link);
  if (c->mode == CAPTURE_ALL || is_stripped(l, flags)) {
    if (link.symbol->role == ROLE_BEGIN && l->options.prefix && !flags && !is_stripped(l, flags))
      warn(l, link.value, "this chain of __ockl_* calls cannot be raised, so it gets no prefix");
    return build_entry(l, link.symbol, operands, flags);
  }
  LLVMTypeRef type = LLVMGetCalledFunctionType(link.value);
  note_needs(l, NEED_EFFECTS | NEED_HOSTCALL);
  PUSH(&l->pool, c->helpers, function_of(link.value));
  return LLVMBuildCall2(l->builder, type, hold(l, link.symbol, type), operands->items,
                        (unsigned)operands->count, "");
}

static void build_replacement(capturer *c, occurrence call) {
  lowering *l = c->l;
  replacement r = {call.value, (const chain *)map_get(&c->chains, call.value), NULL};
  if (r.chain && call.value != r.chain->links.items[r.chain->links.count - 1])
    return;
  LLVMPositionBuilderBefore(l->builder, call.value);
  value_list operands = r.chain ? (value_list){0} : operands_of(l, call.value);
  if (r.chain)
    r.result = build_print(l, &r.chain->print);
  else if (call.symbol->role == ROLE_FAMILY)
    r.result = build_family(l, call.symbol, &operands, NULL);
  else if (is_chain_link(call.symbol))
    r.result = build_link(c, call, &operands);
  else
    r.result = build_entry(l, call.symbol, &operands, 0);
  PUSH(&l->pool, c->replacements, r);
  if (c->mode == CAPTURE_EARLY && takes_format_from_caller(l, r.result))
    PUSH(&l->pool, c->helpers, function_of(call.value));
}

// One print's result may be another's argument, so nothing is erased until all are built.
static void replace_calls(capturer *c) {
  for (size_t i = 0; i < c->found.calls.count; ++i)
    build_replacement(c, c->found.calls.items[i]);
  for (size_t i = 0; i < c->replacements.count; ++i) {
    replacement r = c->replacements.items[i];
    if (r.chain)
      erase_chain(c->l, &c->found, r.chain, r.result);
    else
      replace_call(c->l, r.call, r.result);
  }
}

static void replace_pointers(capturer *c) {
  for (size_t i = 0; i < c->found.pointers.count; ++i) {
    occurrence function = c->found.pointers.items[i];
    // A definition may have an alias, which cannot point at a declaration.
    bool waits = c->mode == CAPTURE_EARLY && LLVMIsDeclaration(function.value) &&
                 (function.symbol->role == ROLE_FAMILY || is_chain_link(function.symbol));
    LLVMValueRef substitute =
        waits ? hold(c->l, function.symbol, LLVMGlobalGetValueType(function.value))
              : build_thunk(c->l, function);
    if (substitute != function.value)
      LLVMReplaceAllUsesWith(function.value, substitute);
  }
}

static void strip_assert_calls(capturer *c) {
  for (size_t i = 0; i < c->found.assert_calls.count; ++i) {
    LLVMValueRef call = c->found.assert_calls.items[i];
    LLVMPositionBuilderBefore(c->l->builder, call);
    build_explained_trap(c->l);
    replace_call(c->l, call, int32(c->l, 0));
  }
}

static void delete_unused_symbols(capturer *c) {
  for (const symbol *s = SYMBOLS; s->name; ++s) {
    LLVMValueRef function = LLVMGetNamedFunction(c->l->module, s->name);
    bool was_called = function && is_assert_handler(function) && c->found.assert_calls.count;
    if (was_called || (function && map_get(&c->found.symbols, function)))
      delete_if_unused(c->l, s->name);
    delete_if_unused(c->l, held_name(c->l, s));
  }
}

static bool uses_streams(const inventory *found) {
  for (size_t i = 0; i < found->functions.count; ++i)
    if (takes_stream(found->functions.items[i].symbol))
      return true;
  return false;
}

static void rewrite(capturer *c) {
  record_target(c->l);
  if (uses_streams(&c->found))
    define_streams(c->l);
  for (size_t i = 0; i < c->found.traps.count; ++i)
    report_trap(c->l, c->found.traps.items[i]);
  replace_calls(c);
  inline_small_helpers(c->l, &c->helpers);
  replace_pointers(c);
  strip_assert_calls(c);
  repair_attributes(c->l);
  link_runtime(c->l);
  delete_unused_symbols(c);
  c->l->changed = true;
}

static bool check(capturer *c, LLVMValueRef first) {
  lowering *l = c->l;
  check_target(l, first, first_live_print(l, &c->found));
  if (!l->failed)
    check_not_too_late(l);
  if (!l->failed)
    check_reserved_names(l);
  if (!l->failed)
    check_signatures(l, &c->found);
  if (!l->failed)
    read_calls(c);
  return !l->failed;
}

bool capture(lowering *l, capture_mode mode) {
  capturer c = {.l = l, .mode = mode, .found = take_inventory(l), .chains = {.pool = &l->pool}};
  LLVMValueRef first = first_find(&c.found);
  if (!first)
    return false;
  if (is_openmp(l)) {
    if (mode == CAPTURE_ALL)
      warn(l, first,
           "left as it is: this is an OpenMP device module, and OpenMP's runtime "
           "serves no hostcalls");
    return false;
  }
  if (!check(&c, first))
    return false;
  rewrite(&c);
  return true;
}
