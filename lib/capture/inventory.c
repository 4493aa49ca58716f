#include "capture/capture.h"

#include <string.h>

// As HIP defines the handlers that it has yet to write: weak, and with nothing but a trap.
static bool is_placeholder(lowering *l, LLVMValueRef function) {
  LLVMValueRef at = first_instruction(function);
  while (!LLVMIsATerminatorInst(at) &&
         (!has_side_effects(at) || (LLVMIsAStoreInst(at) && variable_at(l, LLVMGetOperand(at, 1)))))
    at = LLVMGetNextInstruction(at);
  return is_trap(at) && is_interposable(function);
}

// A user's own definition wins. AMD's libraries define the calls of sequences, which are ours even
// so, and __printf_alloc, which must be ours for `strip` to work.
bool is_ours(lowering *l, const symbol *s, LLVMValueRef function) {
  if (s->flags & PRINT_ASSERT && !is_assert_handler(function) &&
      !suits(s, LLVMGlobalGetValueType(function)))
    return false; // Newer HIP's __assertfail has no parameters, and so nothing to say.
  return is_defined_elsewhere(function) ||
         (s->flags & PRINT_ASSERT && is_placeholder(l, function)) || is_sequence_call(s) ||
         (s->role == ROLE_PRINTF_ALLOC && is_stripped(l, 0));
}

static void add_function(lowering *l, inventory *found, const symbol *s, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(l->module, name);
  if (!function || !is_ours(l, s, function))
    return;
  map_put(&found->symbols, function, (uintptr_t)s);
  PUSH(&l->pool, found->functions, ((occurrence){function, s}));
  if (is_address_taken(function))
    PUSH(&l->pool, found->pointers, ((occurrence){function, s}));
}

const symbol *symbol_called(const inventory *found, LLVMValueRef instruction) {
  if (!is_call(instruction))
    return NULL;
  return (const symbol *)map_get(&found->symbols, LLVMGetCalledValue(instruction));
}

static void add_instruction(lowering *l, inventory *found, LLVMValueRef instruction) {
  LLVMValueRef callee = callee_of(instruction);
  const symbol *s = symbol_called(found, instruction);
  if (s)
    PUSH(&l->pool, found->calls, ((occurrence){instruction, s}));
  else if (is_print(instruction))
    PUSH(&l->pool, found->prints, instruction);
  else if (reports_traps(l) && awaits_report(instruction))
    PUSH(&l->pool, found->traps, instruction);
  else if (l->options.strip == STRIP_ALL && callee && is_assert_handler(callee))
    PUSH(&l->pool, found->assert_calls, instruction);
}

inventory take_inventory(lowering *l) {
  inventory found = {.symbols = {.pool = &l->pool}};
  for (const symbol *s = SYMBOLS; s->name; ++s) {
    add_function(l, &found, s, s->name);
    add_function(l, &found, s, held_name(l, s));
  }
  // Most modules have no print, and should not pay for a walk.
  if (!found.functions.count && !LLVMGetNamedFunction(l->module, PRINT_FUNCTION) &&
      !l->options.report_traps && l->options.strip != STRIP_ALL)
    return found;
  FOR_EACH_FUNCTION(function, l->module) {
    if (map_get(&found.symbols, function))
      continue;
    FOR_EACH_INSTRUCTION(instruction, function) { add_instruction(l, &found, instruction); }
  }
  return found;
}

LLVMValueRef first_find(const inventory *found) {
  if (found->calls.count)
    return found->calls.items[0].value;
  if (found->pointers.count)
    return found->pointers.items[0].value;
  if (found->prints.count)
    return found->prints.items[0];
  if (found->traps.count)
    return found->traps.items[0];
  return found->assert_calls.count ? found->assert_calls.items[0] : NULL;
}

bool is_dormant(LLVMValueRef call) {
  LLVMValueRef function = function_of(call);
  return is_assert_handler(function) && !has_uses(function);
}

static bool prints(const lowering *l, const symbol *s) {
  bool may_be_assert = s->stream != HC_STREAM_STDOUT;
  return (s->role == ROLE_FAMILY || s->role == ROLE_BEGIN) &&
         !is_stripped(l, may_be_assert ? PRINT_ASSERT : 0);
}

LLVMValueRef first_live_print(const lowering *l, const inventory *found) {
  for (size_t i = 0; i < found->calls.count; ++i)
    if (prints(l, found->calls.items[i].symbol) && !is_dormant(found->calls.items[i].value))
      return found->calls.items[i].value;
  for (size_t i = 0; i < found->pointers.count; ++i)
    if (prints(l, found->pointers.items[i].symbol))
      return found->pointers.items[i].value;
  for (size_t i = 0; i < found->prints.count; ++i)
    if (!is_dormant(found->prints.items[i]))
      return found->prints.items[i];
  return NULL;
}

static void check_reserved_name(lowering *l, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(l->module, name);
  if ((function && !LLVMIsDeclaration(function)) || LLVMGetNamedGlobal(l->module, name) ||
      LLVMGetNamedGlobalAlias(l->module, name, strlen(name)))
    fail(l, function, "the name '%s' is reserved for the calls that hcprintf makes", name);
}

void check_reserved_names(lowering *l) {
  check_reserved_name(l, PRINT_FUNCTION);
  for (const symbol *s = SYMBOLS; s->name; ++s)
    check_reserved_name(l, held_name(l, s));
}

// A variadic call may pass even the format beyond its fixed parameters.
static LLVMTypeRef type_as_called(LLVMValueRef call) {
  if (!LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call)))
    return LLVMGetCalledFunctionType(call);
  arena pool = {0};
  unsigned count = LLVMGetNumArgOperands(call);
  LLVMTypeRef *types = NEW_ARRAY(&pool, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; ++i)
    types[i] = LLVMTypeOf(LLVMGetOperand(call, i));
  LLVMTypeRef type = LLVMFunctionType(LLVMTypeOf(call), types, count, false);
  arena_free(&pool);
  return type;
}

static void check_signature(lowering *l, occurrence o, LLVMTypeRef type) {
  if (suits(o.symbol, type))
    return;
  char *printed = LLVMPrintTypeToString(type);
  text shown = text_new(&l->pool);
  text_add_quoted(&shown, span_of(printed));
  LLVMDisposeMessage(printed);
  fail(l, o.value, "'%s' takes (%s)%s, but is used as %s", o.symbol->name,
       describe_parameters(l, o.symbol), is_sequence_call(o.symbol) ? " and returns i64" : "",
       shown.bytes);
}

void check_signatures(lowering *l, const inventory *found) {
  for (size_t i = 0; i < found->calls.count; ++i)
    check_signature(l, found->calls.items[i], type_as_called(found->calls.items[i].value));
  for (size_t i = 0; i < found->pointers.count; ++i)
    check_signature(l, found->pointers.items[i],
                    LLVMGlobalGetValueType(found->pointers.items[i].value));
  for (size_t i = 0; i < found->prints.count; ++i)
    check_print(l, found->prints.items[i]);
}
