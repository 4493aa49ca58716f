#include "capture/ockl/ockl.h"
#include "link/link.h"

#define UNPACKED                                                                                   \
  "this sequence of __ockl_* calls cannot be packed, because %s; it prints as with AMD's "         \
  "libraries, in a round trip for each call"

typedef struct replacement {
  LLVMValueRef call, result;
} replacement;

typedef struct capturer {
  lowering *l;
  inventory found;
  asserts asserts;
  map sequences; // From each begin call, and from the appends of those that can be packed.
  LIST(replacement) replacements;
  block_list scans;
  value_list wrappers; // Functions whose prints are whole only once they are inlined.
} capturer;

static void add_sequence(capturer *c, occurrence begin) {
  sequence *read = NEW_ARRAY(&c->l->pool, sequence, 1);
  *read = read_sequence(c->l, &c->found, begin, flags_of_call(&c->asserts, begin));
  for (size_t i = 0; i < (read->obstacle ? 1 : read->calls.count); ++i)
    map_put(&c->sequences, read->calls.items[i], (uintptr_t)read);
  if (!read->obstacle)
    check_limits(c->l, begin.value, read->print.format, read->print.arguments.count);
}

static const sequence *sequence_of(const capturer *c, LLVMValueRef call) {
  return (const sequence *)map_get(&c->sequences, call);
}

static void read_calls(capturer *c) {
  c->asserts = find_asserts(c->l, &c->found);
  for (size_t i = 0; i < c->found.calls.count; ++i) {
    occurrence call = c->found.calls.items[i];
    if (call.symbol->role == ROLE_FAMILY)
      check_family_call(c->l, call.symbol, call.value);
    else if (call.symbol->role == ROLE_BEGIN)
      add_sequence(c, call);
  }
}

// A struct may travel as its address, which must not pass for a pointer argument. A small integer
// may say how it is promoted.
static LLVMValueRef operand_of(lowering *l, LLVMValueRef call, unsigned index) {
  LLVMValueRef operand = LLVMGetOperand(call, index);
  LLVMTypeRef in_memory = index ? type_passed_in_memory(call, index) : NULL;
  if (in_memory)
    return LLVMConstNull(in_memory);
  if (!has_type(operand, LLVMIntegerTypeKind) || LLVMGetIntTypeWidth(LLVMTypeOf(operand)) >= 32)
    return operand;
  bool is_signed = argument_has_attribute(call, index, "signext");
  return is_signed || argument_has_attribute(call, index, "zeroext")
             ? build_resize(l, operand, l->i32, is_signed)
             : operand;
}

static LLVMValueRef hold(lowering *l, const symbol *s, LLVMTypeRef type) {
  return declare_print(l, held_name(l, s), type);
}

static void explain_unpacked(lowering *l, LLVMValueRef begin, const char *obstacle) {
  if (shapes_lines(&l->options))
    warn(l, begin, UNPACKED ", and is neither prefixed nor joined", obstacle);
  else
    remark(l, begin, "Unpacked", UNPACKED, obstacle);
}

// For a sequence that cannot be packed, or not yet.
static LLVMValueRef build_unpacked(capturer *c, occurrence call, const value_list *operands) {
  lowering *l = c->l;
  unsigned flags = flags_of_call(&c->asserts, call);
  bool begins = call.symbol->role == ROLE_BEGIN;
  if (!l->precedes_optimiser || is_stripped(l, flags)) {
    if (begins && !is_stripped(l, flags) && !is_dormant(call.value))
      explain_unpacked(l, call.value, sequence_of(c, call.value)->obstacle);
    return build_entry(l, call.symbol, operands, flags, call.value);
  }
  LLVMTypeRef type = LLVMGetCalledFunctionType(call.value);
  note_needs(l, NEED_EFFECTS | NEED_HOSTCALL);
  PUSH(&l->pool, c->wrappers, function_of(call.value));
  LLVMValueRef held = LLVMBuildCall2(l->builder, type, hold(l, call.symbol, type), operands->items,
                                     (unsigned)operands->count, "");
  if (begins)
    keep_origin(l, call.value, NULL, held);
  return held;
}

// The print goes where the last call was. The other calls give handles that nothing reads any more.
static LLVMValueRef build_packed(capturer *c, const sequence *packed, LLVMValueRef call) {
  if (call != packed->calls.items[packed->calls.count - 1])
    return int64(c->l, 0);
  for (size_t i = 0; i < packed->scans.count; ++i)
    PUSH(&c->l->pool, c->scans, packed->scans.items[i]);
  return build_sequence(c->l, packed);
}

static LLVMValueRef build_replacement(capturer *c, occurrence call) {
  lowering *l = c->l;
  LLVMPositionBuilderBefore(l->builder, call.value);
  const sequence *whole = sequence_of(c, call.value);
  if (whole && !whole->obstacle)
    return build_packed(c, whole, call.value);
  value_list operands = {0};
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call.value); ++i)
    PUSH(&l->pool, operands, operand_of(l, call.value, i));
  if (call.symbol->role == ROLE_FAMILY)
    return build_family(l, call.symbol, &operands, NULL, call.value);
  return is_sequence_call(call.symbol) ? build_unpacked(c, call, &operands)
                                       : build_entry(l, call.symbol, &operands, 0, call.value);
}

// One print's result may be another's argument, so nothing is erased until all are built.
static void replace_calls(capturer *c) {
  lowering *l = c->l;
  for (size_t i = 0; i < c->found.calls.count; ++i) {
    occurrence call = c->found.calls.items[i];
    LLVMValueRef result = build_replacement(c, call);
    PUSH(&l->pool, c->replacements, ((replacement){call.value, result}));
    if (c->l->precedes_optimiser && takes_format_from_caller(l, result))
      PUSH(&l->pool, c->wrappers, function_of(call.value));
  }
  for (size_t i = 0; i < c->replacements.count; ++i)
    replace_call(l, c->replacements.items[i].call, c->replacements.items[i].result);
  map removed = {.pool = &l->pool};
  for (size_t i = 0; i < c->scans.count; ++i)
    if (map_add(&removed, c->scans.items[i]))
      remove_scan(l, c->scans.items[i]);
}

static void replace_pointers(capturer *c) {
  for (size_t i = 0; i < c->found.pointers.count; ++i) {
    occurrence function = c->found.pointers.items[i];
    // A definition may have an alias, which cannot point at a declaration.
    bool waits = c->l->precedes_optimiser && LLVMIsDeclaration(function.value) &&
                 (function.symbol->role == ROLE_FAMILY || is_sequence_call(function.symbol));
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
    build_intrinsic(c->l, "llvm.trap", NULL, NULL);
    replace_call(c->l, call, int32(c->l, 0));
  }
}

void delete_captured_functions(lowering *l) {
  for (const symbol *s = SYMBOLS; s->name; ++s) {
    LLVMValueRef function = LLVMGetNamedFunction(l->module, s->name);
    if (function &&
        (is_ours(l, s, function) || (is_assert_handler(function) && l->options.strip == STRIP_ALL)))
      delete_if_unused(l, s->name);
    delete_if_unused(l, held_name(l, s));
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
  replace_calls(c);
  inline_small_wrappers(c->l, &c->wrappers);
  replace_pointers(c);
  strip_assert_calls(c);
  c->l->changed = true;
}

static bool check(capturer *c, LLVMValueRef first) {
  lowering *l = c->l;
  check_target(l, first, first_live_print(l, &c->found));
  if (!l->failed)
    check_reserved_names(l);
  if (!l->failed)
    check_signatures(l, &c->found);
  if (!l->failed)
    read_calls(c);
  return !l->failed;
}

bool capture(lowering *l) {
  capturer c = {.l = l, .found = take_inventory(l), .sequences = {.pool = &l->pool}};
  LLVMValueRef first = first_find(&c.found);
  if (!first) // Its kernels may still reach the prints of other modules, which its table must show.
    return l->options.at_launch && !l->precedes_optimiser && !is_openmp(l);
  if (is_openmp(l)) {
    if (!l->precedes_optimiser)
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
