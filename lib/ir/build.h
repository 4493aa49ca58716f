// Adds IR, at the position of the lowering's builder.
#ifndef HCPRINTF_IR_BUILD_H
#define HCPRINTF_IR_BUILD_H

#include "lowering.h"

LLVMValueRef int32(lowering *l, int64_t value);
LLVMValueRef int64(lowering *l, uint64_t value);
// A private constant in the constant address space, with the bytes of `s` and a NUL.
LLVMValueRef constant_string_global(lowering *l, const char *name, span s);

LLVMValueRef current_function(lowering *l);
LLVMValueRef build_call(lowering *l, LLVMValueRef function, LLVMValueRef *arguments, size_t count);
// `overload` counts where the intrinsic has one overloaded type.
LLVMValueRef declare_intrinsic(lowering *l, const char *name, LLVMTypeRef overload);
// `argument` may be NULL.
LLVMValueRef build_intrinsic(lowering *l, const char *name, LLVMTypeRef overload,
                             LLVMValueRef argument);
LLVMValueRef build_flat(lowering *l, LLVMValueRef pointer);
LLVMValueRef build_resize(lowering *l, LLVMValueRef integer, LLVMTypeRef type, bool is_signed);
// Converts a result to whatever type the frontend declared; zero where that makes no sense.
LLVMValueRef build_result(lowering *l, LLVMValueRef result, LLVMTypeRef type);
// In the entry block, so that it has a fixed place in the frame.
LLVMValueRef build_alloca(lowering *l, LLVMTypeRef type);

// Code under conditions, in front of an instruction:
//
//   branches b = open_branches(l, instruction);
//   open_case(&b, condition); ...; close_case(&b, value);     any number of times
//   LLVMValueRef merged = close_branches(&b, value where no case held);
typedef struct branches {
  lowering *l;
  LLVMValueRef before;
  LLVMValueRef merged;      // NULL until the first case has split the block.
  LLVMBasicBlockRef onward; // Where the next case is tested.
} branches;

branches open_branches(lowering *l, LLVMValueRef before);
void open_case(branches *b, LLVMValueRef condition);
// All values are i32.
void close_case(branches *b, LLVMValueRef value);
LLVMValueRef close_branches(branches *b, LLVMValueRef otherwise);

#endif
