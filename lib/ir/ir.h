// Questions about IR that LLVM's C API answers only in several steps.
#ifndef HCPRINTF_IR_IR_H
#define HCPRINTF_IR_IR_H

#include "lowering.h"

#define FOR_EACH_FUNCTION(function, module)                                                        \
  for (LLVMValueRef(function) = LLVMGetFirstFunction(module); (function);                          \
       (function) = LLVMGetNextFunction(function))
#define FOR_EACH_INSTRUCTION(instruction, function)                                                \
  for (LLVMValueRef(instruction) = first_instruction(function); (instruction);                     \
       (instruction) = next_instruction(instruction))
#define FOR_EACH_BLOCK(block, function)                                                            \
  for (LLVMBasicBlockRef(block) = LLVMGetFirstBasicBlock(function); (block);                       \
       (block) = LLVMGetNextBasicBlock(block))
#define FOR_EACH_IN_BLOCK(instruction, block)                                                      \
  for (LLVMValueRef(instruction) = LLVMGetFirstInstruction(block); (instruction);                  \
       (instruction) = LLVMGetNextInstruction(instruction))
#define FOR_EACH_USE(use, value)                                                                   \
  for (LLVMUseRef(use) = LLVMGetFirstUse(value); (use); (use) = LLVMGetNextUse(use))

LLVMValueRef first_instruction(LLVMValueRef function);
// Goes on into the next block.
LLVMValueRef next_instruction(LLVMValueRef instruction);
LLVMValueRef function_of(LLVMValueRef instruction);
// The set of blocks that can run after the instruction's own, listed in `blocks` too.
map blocks_after(arena *pool, LLVMValueRef instruction, block_list *blocks);
// NULL unless exactly one edge leads to the block.
LLVMBasicBlockRef only_predecessor(LLVMBasicBlockRef block);

LLVMValueRef incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from);

span name_of(LLVMValueRef value);
// Of an instruction or a constant expression; 0 for any other value.
LLVMOpcode opcode_of(LLVMValueRef value);
bool has_type(LLVMValueRef value, LLVMTypeKind kind);
bool is_integer_of(LLVMValueRef value, unsigned bits);
// For integers of up to 64 bits, zero-extended.
bool is_known_integer(LLVMValueRef value, uint64_t *number);
// Whether it is a pointer that can be cast to a flat one.
bool is_plain_pointer(LLVMTypeRef type);
// Whether it is the constant that points nowhere. In LDS and scratch, 0 is a good address.
bool is_null_pointer(LLVMValueRef value);
bool has_uses(LLVMValueRef value);
// Strips one address space cast, or one getelementptr whose byte offset it adds. NULL otherwise.
LLVMValueRef strip_offset(LLVMModuleRef module, LLVMValueRef pointer, int64_t *offset);

// Whether the pass made it.
bool is_own(LLVMValueRef global);
bool is_kernel(LLVMValueRef function);
bool is_local(LLVMValueRef global);
// Whether the module leaves the definition to another, even if it has a copy to inline.
bool is_defined_elsewhere(LLVMValueRef global);
// Whether the linker may choose a definition that means something else.
bool is_interposable(LLVMValueRef global);
// A call or an invoke.
bool is_call(LLVMValueRef value);
// The function that an instruction calls by name, or NULL.
LLVMValueRef callee_of(LLVMValueRef instruction);
// Any one instruction that uses the function of that name, or NULL.
LLVMValueRef first_call_of(LLVMModuleRef module, const char *name);
bool calls_prefix(LLVMValueRef instruction, const char *prefix);
bool is_indirect_call(LLVMValueRef instruction);
bool is_callee_use(LLVMUseRef use);
bool is_trap(LLVMValueRef instruction);

typedef struct location {
  span file; // Empty where the IR has none.
  unsigned line, column;
} location;

// An instruction's DILocation, or NULL.
LLVMMetadataRef place_of(LLVMValueRef instruction);
// Of an instruction or a function.
location location_of(LLVMValueRef value);

#endif
