// Everything in which the LLVMs that the library serves differ. One build may meet a later libLLVM
// than its headers, so instructions are told by their shape where their opcodes have changed.
#ifndef HCPRINTF_IR_COMPAT_H
#define HCPRINTF_IR_COMPAT_H

#include <llvm-c/Core.h>
#include <stdbool.h>

// Functions of later C APIs, which compat.c defines where LLVM lacks them.
// NOLINTBEGIN(readability-redundant-declaration,readability-inconsistent-declaration-parameter-name)
LLVMValueRef LLVMConstStringInContext2(LLVMContextRef context, const char *bytes, size_t length,
                                       LLVMBool omits_nul);
void LLVMPositionBuilderBeforeInstrAndDbgRecords(LLVMBuilderRef builder, LLVMValueRef instruction);
// NOLINTEND(readability-redundant-declaration,readability-inconsistent-declaration-parameter-name)

// A `br` of either kind.
bool is_branch(LLVMValueRef instruction);
// NULL unless it is a conditional `br`.
LLVMValueRef branch_condition(LLVMValueRef instruction);
// Any cast, as an instruction or a constant: `ptrtoaddr` too.
bool is_cast(LLVMValueRef value);

// Whether the back end can define and call variadic functions. Where it cannot, it says so.
bool has_variadic_functions(void);
// Reads the GPU's constant-rate counter, as an i64. `gpu` is its name, or empty.
LLVMValueRef build_clock(LLVMBuilderRef builder, LLVMModuleRef module, const char *gpu);
// The code object version for a module that names none: what this LLVM's llc would take.
unsigned default_code_object(void);
// Whether the back end needs link/trap_workaround.c.
bool miscompiles_calls_after_traps(void);
// Whether it keeps every atomic of gfx12 within the compute unit.
bool ignores_gfx12_scopes(void);

#endif
