#include "capture/capture.h"

#include <llvm-c/Target.h>
#include <string.h>

// By HC_STREAM_* value.
static const char *const STREAM_NAMES[] = {"stdout", "stderr"};
enum { STREAM_COUNT = sizeof STREAM_NAMES / sizeof *STREAM_NAMES };

static LLVMValueRef stream_variable(lowering *l, unsigned stream) {
  LLVMValueRef global = LLVMGetNamedGlobal(l->module, STREAM_NAMES[stream]);
  bool holds_pointer =
      global && LLVMGetTypeKind(LLVMGlobalGetValueType(global)) == LLVMPointerTypeKind;
  return holds_pointer ? global : NULL;
}

// CUDA's vprintf takes a struct of the arguments. A va_list here aligns each to 4 bytes and no more.
static void check_va_list(lowering *l, const symbol *s, LLVMValueRef call, LLVMValueRef list) {
  enum { SLOT_BYTES = 4 };
  int64_t offset = 0;
  list = base_of(l, list, &offset);
  LLVMTypeRef type = LLVMIsAAllocaInst(list) && !offset ? LLVMGetAllocatedType(list) : l->i8;
  unsigned count =
      LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMCountStructElementTypes(type) : 0;
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(l->module);
  for (uint64_t i = 0, read = 0; i < count; ++i, read += -read % SLOT_BYTES) {
    if (LLVMOffsetOfElement(layout, type, i) != read) {
      warn(l, call,
           "'%s' is given a struct, as in CUDA, but reads a va_list, which has another layout, so "
           "it prints wrong values; call printf, or pass a va_list from va_start",
           s->name);
      return;
    }
    read += LLVMABISizeOfType(layout, LLVMStructGetTypeAtIndex(type, i));
  }
}

void check_family_call(lowering *l, const symbol *s, LLVMValueRef call) {
  // Once a call is held, the optimiser may have folded the variables away.
  if (takes_stream(s) && span_is(name_of(callee_of(call)), s->name) &&
      !stream_variable(l, HC_STREAM_STDOUT) && !stream_variable(l, HC_STREAM_STDERR))
    warn(l, call, "'%s' prints only on stdout and stderr, and this module names neither", s->name);
  if (LLVMIsACallInst(call) && LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail &&
      LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call)))
    fail(l, call, "a musttail call of '%s' hides its arguments; pass a va_list to vprintf",
         s->name);
  const char *letter = strchr(s->parameters, 'f');
  if (!letter)
    return;
  unsigned index = (unsigned)(letter - s->parameters);
  if (letter[1] == 'v')
    check_va_list(l, s, call, LLVMGetOperand(call, index + 1));
  check_limits(l, call, LLVMGetOperand(call, index), LLVMGetNumArgOperands(call) - index - 1);
}

// Nothing dereferences a FILE, so any two values that differ and are not null will do.
static LLVMValueRef own_file(lowering *l, unsigned stream, LLVMTypeRef type) {
  return LLVMConstIntToPtr(int64(l, stream + 1), type);
}

void define_streams(lowering *l) {
  for (unsigned stream = 0; stream < STREAM_COUNT; ++stream) {
    LLVMValueRef global = stream_variable(l, stream);
    if (!global || !LLVMIsDeclaration(global))
      continue;
    LLVMSetInitializer(global, own_file(l, stream, LLVMGlobalGetValueType(global)));
    LLVMSetExternallyInitialized(global, false);
    LLVMSetLinkage(global, LLVMInternalLinkage);
  }
}

static bool is_load_of(lowering *l, LLVMValueRef value, LLVMValueRef global) {
  if (!LLVMIsALoadInst(value))
    return false;
  int64_t offset = 0;
  return base_of(l, LLVMGetOperand(value, 0), &offset) == global && !offset;
}

static LLVMValueRef build_stream(lowering *l, LLVMValueRef file) {
  for (unsigned stream = 0; stream < STREAM_COUNT; ++stream)
    if (stream_variable(l, stream) &&
        is_load_of(l, stored_value(l, file), stream_variable(l, stream)))
      return int32(l, stream);

  LLVMValueRef chosen = int32(l, INVALID_STREAM);
  for (unsigned stream = 0; stream < STREAM_COUNT; ++stream) {
    LLVMValueRef global = stream_variable(l, stream);
    LLVMValueRef known =
        global ? LLVMBuildLoad2(l->builder, LLVMGlobalGetValueType(global), global, "")
               : own_file(l, stream, l->flat_pointer);
    LLVMValueRef is_same =
        LLVMBuildICmp(l->builder, LLVMIntEQ, build_flat(l, file), build_flat(l, known), "");
    chosen = LLVMBuildSelect(l->builder, is_same, int32(l, stream), chosen, "");
  }
  return chosen;
}

// OpenCL C alone declares printf with a format in the constant address space.
static bool is_opencl_printf(const lowering *l, const print *p) {
  return LLVMGetPointerAddressSpace(LLVMTypeOf(p->format)) == CONSTANT_SPACE &&
         LLVMGetNamedMetadataNumOperands(l->module, "opencl.ocl.version");
}

static LLVMValueRef build_own_result(lowering *l, const symbol *s, const print *p,
                                     LLVMValueRef count) {
  if (s->result == RESULT_COUNT && (s->format || !is_opencl_printf(l, p)))
    return count;
  LLVMValueRef success = int32(l, s->result == RESULT_ONE);
  if (s->result == RESULT_CHARACTER)
    success =
        build_resize(l, build_resize(l, p->arguments.items[0].value, l->i8, false), l->i32, false);
  LLVMValueRef failed = LLVMBuildICmp(l->builder, LLVMIntSLT, count, int32(l, 0), "");
  return LLVMBuildSelect(l->builder, failed, int32(l, -1), success, "");
}

static void take_operand(lowering *l, print *p, char letter, LLVMValueRef operand) {
  if (letter == 'f') {
    p->format = operand;
  } else if (letter == 'F') {
    p->stream = build_stream(l, operand);
  } else if (letter != '-') {
    operand = letter == 'L' ? build_narrow_string(l, operand, p->origin) : operand;
    p->flags |= letter == 'v' ? PRINT_VA_LIST : 0;
    PUSH(&l->pool, p->arguments, (print_argument){.value = operand});
  }
}

LLVMValueRef build_family(lowering *l, const symbol *s, const value_list *operands,
                          LLVMValueRef list, LLVMValueRef origin) {
  print p = {.flags = s->flags, .stream = int32(l, s->stream), .origin = origin};
  const char *letter = s->parameters;
  for (size_t i = 0; i < operands->count && !(list && *letter == '.'); ++i) {
    take_operand(l, &p, *letter, operands->items[i]);
    letter += *letter != '.';
  }
  if (list)
    take_operand(l, &p, 'v', list);
  if (s->format && !is_stripped(l, p.flags))
    p.format = constant_string_global(l, OWN_PREFIX "format", span_of(s->format));

  LLVMValueRef result = build_print(l, &p);
  if (!origin || has_uses(origin))
    result = build_own_result(l, s, &p, result);
  if (s->flags & PRINT_ASSERT)
    build_intrinsic(l, "llvm.trap", NULL, NULL);
  return result;
}
