#include "ir/compat.h"

#include <string.h>

#ifndef HAVE_LLVMConstStringInContext2
LLVMValueRef LLVMConstStringInContext2(LLVMContextRef context, const char *bytes, size_t length,
                                       LLVMBool omits_nul) {
  return LLVMConstStringInContext(context, bytes, (unsigned)length, omits_nul);
}
#endif

#ifndef HAVE_LLVMPositionBuilderBeforeInstrAndDbgRecords
void LLVMPositionBuilderBeforeInstrAndDbgRecords(LLVMBuilderRef builder, LLVMValueRef instruction) {
  LLVMPositionBuilderBefore(builder, instruction); // Such an LLVM has no debug records.
}
#endif

// LLVM 23 has two opcodes for it. It is the terminator with successors that is none of the others.
bool is_branch(LLVMValueRef instruction) {
  return LLVMIsATerminatorInst(instruction) && LLVMGetNumSuccessors(instruction) &&
         !LLVMIsASwitchInst(instruction) && !LLVMIsAIndirectBrInst(instruction) &&
         !LLVMIsAInvokeInst(instruction) && !LLVMIsACallBrInst(instruction) &&
         !LLVMIsACatchSwitchInst(instruction) && !LLVMIsACatchReturnInst(instruction) &&
         !LLVMIsACleanupReturnInst(instruction);
}

LLVMValueRef branch_condition(LLVMValueRef instruction) {
  bool has_one = is_branch(instruction) && LLVMGetNumSuccessors(instruction) == 2;
  return has_one ? LLVMGetCondition(instruction) : NULL;
}

// Of the constant expressions with one operand, all but a getelementptr with no index are casts,
// and that changes nothing either.
bool is_cast(LLVMValueRef value) {
  return LLVMIsACastInst(value) || (LLVMIsAConstantExpr(value) && LLVMGetNumOperands(value) == 1);
}

static unsigned intrinsic(const char *name) { return LLVMLookupIntrinsicID(name, strlen(name)); }

static LLVMValueRef call_intrinsic(LLVMBuilderRef builder, LLVMModuleRef module, unsigned id,
                                   LLVMValueRef argument) {
  LLVMTypeRef i64 = LLVMInt64TypeInContext(LLVMGetModuleContext(module));
  LLVMValueRef function =
      LLVMGetIntrinsicDeclaration(module, id, &i64, LLVMIntrinsicIsOverloaded(id) != 0);
  return LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, &argument,
                        argument != NULL, "");
}

// They came in LLVM 19, along with a va_start for any address space.
bool has_variadic_functions(void) { return LLVMIntrinsicIsOverloaded(intrinsic("llvm.va_start")); }

// LLVM 18 has only the instructions that later ones choose between.
LLVMValueRef build_clock(LLVMBuilderRef builder, LLVMModuleRef module, const char *gpu) {
  enum { MESSAGE_GET_REALTIME = 131 };
  unsigned portable = intrinsic("llvm.readsteadycounter");
  if (portable)
    return call_intrinsic(builder, module, portable, NULL);
  if (strncmp(gpu, "gfx11", strlen("gfx11")) != 0 && strncmp(gpu, "gfx12", strlen("gfx12")) != 0)
    return call_intrinsic(builder, module, intrinsic("llvm.amdgcn.s.memrealtime"), NULL);
  LLVMTypeRef i32 = LLVMInt32TypeInContext(LLVMGetModuleContext(module));
  return call_intrinsic(builder, module, intrinsic("llvm.amdgcn.s.sendmsg.rtn"),
                        LLVMConstInt(i32, MESSAGE_GET_REALTIME, false));
}

// The C API shows nothing of the back end, so the rest goes by the version. A snapshot from between
// releases does no harm: the code object version is written into the module, and the workaround
// for traps covers the versions round the one that needs it.
static unsigned llvm_major(void) {
  unsigned major;
  LLVMGetVersion(&major, NULL, NULL);
  return major;
}

unsigned default_code_object(void) { return llvm_major() < 20 ? 5 : 6; }

bool miscompiles_calls_after_traps(void) { return llvm_major() >= 20 && llvm_major() <= 23; }

// Seen in LLVM 18; the check of memory order in `hcprintf run` shows it.
bool ignores_gfx12_scopes(void) { return llvm_major() < 19; }
