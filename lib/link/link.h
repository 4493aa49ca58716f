// Links the runtime, keeps attributes true, and works round faults of the back end.
#ifndef HCPRINTF_LINK_LINK_H
#define HCPRINTF_LINK_LINK_H

#include "lowering.h"

// runtime.c: calls into the embedded runtime (lib/device), and links the parts that were called.

// `name` is that of a function in lib/device, without its "hc_". Arguments left out or
// NULL are poison.
LLVMValueRef call_runtime(lowering *l, const char *name, LLVMValueRef *arguments, size_t count);
// Adds to the table of formats that the function at the builder uses, and returns the offset.
uint32_t add_format(lowering *l, span format);
// Gives a function or a call the effects of a print.
void mark_as_print(lowering *l, LLVMValueRef holder);
// Declares a function that stands for a print until it is expanded.
LLVMValueRef declare_print(lowering *l, const char *name, LLVMTypeRef type);
// Whether the function is a part of the runtime that uses the hostcall buffer, or one that does not.
bool is_printing_runtime(LLVMValueRef function);
bool is_quiet_runtime(LLVMValueRef function);

// The data layout of amdgcn in this LLVM.
const char *runtime_data_layout(lowering *l);
// Whether a print has stored into a slot since the last link.
bool has_slot_stores(const lowering *l);
// Defines what call_runtime has declared.
void link_runtime(lowering *l);
void dispose_runtime(lowering *l);

// settings.c: what the runtime must know of the module that it joins (device/settings.h).

// Folds them into a module of the runtime's parts. `cpu` is the GPU's name, or empty.
void apply_settings(lowering *l, LLVMModuleRef parts, span cpu);

// repair.c: takes back what attributes promise, where new code has made them untrue.

typedef enum need {
  NEED_EFFECTS = 1, // It has side effects, and lanes must reach it together.
  NEED_HOSTCALL = 2,
  NEED_IMPLICIT_ARGUMENTS = 4,
  NEED_IDS = 8,
} need;

// Records what the function at the builder now needs: a set of NEED_* bits.
void note_needs(lowering *l, unsigned needs);
// Repairs the functions noted so far, and every function and call that can reach them.
// Their fixed allocas move to the top, out of the way of new branches.
void repair_attributes(lowering *l);

// withhold.c: without the attributor, as at -O0, every kernel lists the hostcall buffer, and so
// cannot launch without PCIe atomics. This takes the buffer from the kernels that provably never
// read it.

// Each kernel that keeps the buffer gets a remark with the reason. In code object v4, the
// completion action is withheld likewise.
void withhold_buffer(lowering *l);

// aliasing.c: tells LLVM that a store into a packet's slot changes nothing that the program loads.
// The back end makes a uniform load scalar only if no store before it may change what it loads.

void mark_as_slot_store(lowering *l, LLVMValueRef store);
// For every function of the program, since LLVM may yet inline one into another.
void separate_loads_from_slots(lowering *l);

// pins.c: empty assembly. It makes no instruction, but LLVM cannot see through it, and it keeps its
// place among a print's calls and stores.

// `value`, its operand, may be NULL.
LLVMValueRef build_empty_assembly(lowering *l, LLVMTypeRef result, const char *constraints,
                                  LLVMValueRef value);
// Returns the same value, in vector registers.
LLVMValueRef build_pinned(lowering *l, LLVMValueRef value);

// trap_workaround.c: on gfx11, LLVM 22 leaves the blocks that follow `trap; unreachable` half
// selected, and then dies on any call in them. A print or an inlined assert must not be what makes
// a kernel meet that.

// In a module that prints, keeps such a trap from ending its block. Call it before linking.
void isolate_traps(lowering *l);

// undefined.c: explains the linker error that follows where a kernel needs AMD's libraries and has
// none.

// Only under the option whole-program is it known that nothing else will supply them.
void warn_of_missing_libraries(lowering *l);

#endif
