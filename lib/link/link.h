// Links the runtime, keeps attributes true, and works round faults of the back end.
#ifndef HCPRINTF_LINK_LINK_H
#define HCPRINTF_LINK_LINK_H

#include "ir/ir.h"

#define NO_HOSTCALL "amdgpu-no-hostcall-ptr"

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
// Whether the function is a part of the runtime that talks to the host.
bool is_printing_runtime(LLVMValueRef function);

// The data layout of amdgcn in this LLVM.
const char *runtime_data_layout(lowering *l);
// Whether a print has stored into a slot since the last link.
bool has_slot_stores(const lowering *l);
// Defines what call_runtime has declared, and notes what its callers need.
void link_runtime(lowering *l);
void dispose_runtime(lowering *l);

// calls.c: a typed call of each function that sends a print. lib/device/message/calls.c and
// lib/device/format/reader.c say what they do.

// Between two calls of a message whose lanes are in step. `slot` is an address, as an i64.
typedef struct open_port {
  LLVMValueRef ticket, slot;
} open_port;

open_port port_returned_by(lowering *l, LLVMValueRef call);
// `offset` is in the table of formats, and `words` are to be copied from there.
open_port call_printf_begin(lowering *l, unsigned stream, uint32_t offset, uint32_t words);
open_port call_append_format(lowering *l, open_port port, uint32_t offset, uint32_t words);
open_port call_append_args(lowering *l, open_port port, uint32_t descriptor);
LLVMValueRef call_print_result(lowering *l, open_port port);

// Between two calls of the writer. After the last, `ticket` is printf's result.
typedef struct writer_state {
  LLVMValueRef ticket, descriptor;
} writer_state;

// There are HC_MOST_OPERANDS `words`, of which those without a kind may be NULL.
writer_state call_append_string_n(lowering *l, writer_state state, uint32_t kinds,
                                  const LLVMValueRef *words, bool is_last);

// All pointers are flat.
typedef struct run_time_call {
  LLVMValueRef stream, format, prefix, values, table, prefix_count;
  uint32_t count;       // Of the print's own arguments.
  LLVMValueRef va_list; // In their place, or NULL.
} run_time_call;

LLVMValueRef call_print_format(lowering *l, const run_time_call *c);

// The functions of lib/device/gate.
LLVMValueRef call_thread_ids(lowering *l);
LLVMValueRef call_gate(lowering *l, unsigned steps, LLVMValueRef ids, LLVMValueRef counter);
void call_end_line(lowering *l, LLVMValueRef permit, LLVMValueRef counter);
void call_end_notice(lowering *l, LLVMValueRef permit, LLVMValueRef counter);
LLVMValueRef call_prefix_number(lowering *l, LLVMValueRef parts, unsigned index, LLVMValueRef ids,
                                LLVMValueRef clock);
LLVMValueRef call_prefix_digits(lowering *l, LLVMValueRef parts, LLVMValueRef ids,
                                LLVMValueRef clock);
open_port call_begin_at_site(lowering *l, uint32_t site_and_stream, LLVMValueRef ids,
                             LLVMValueRef clock);

// settings.c: what the runtime must know of the module that it joins (device/settings.h).

// Folds them into a module of the runtime's parts. `cpu` is the GPU's name, or empty.
void apply_settings(lowering *l, LLVMModuleRef parts, span cpu);

// repair.c: takes back what attributes promise, where new code has made them untrue.

typedef enum need {
  NEED_EFFECTS = 1, // It has side effects, and lanes must reach it together.
  NEED_HOSTCALL = 2,
  NEED_IMPLICIT_ARGUMENTS = 4,
  NEED_THREAD_ID = 8,
  NEED_BLOCK_ID = 16,
  NEED_DISPATCH = 32,
  NEED_DISPATCH_ID = 64,
  LAST_NEED = NEED_DISPATCH_ID,
} need;

// Records what a function, or the one at the builder, now needs: a set of NEED_* bits.
void note_needs_of(lowering *l, LLVMValueRef function, unsigned needs);
void note_needs(lowering *l, unsigned needs);
// Repairs the functions noted so far, and every function and call that can reach them.
void repair_attributes(lowering *l);

// hidden_arguments.c: without the attributor, as at -O0, every kernel lists the hostcall buffer,
// and so cannot launch without PCIe atomics.

// Marks the kernels that provably never read it. Each of the others gets a remark with the reason.
void infer_no_hostcall(lowering *l);

// register_limits.c: LLVM holds only a kernel's own code to its amdgpu_num_vgpr, amdgpu_num_sgpr or
// amdgpu_waves_per_eu. A kernel may keep values by hand in the registers beyond.

// Gives the limits to each function between the kernel and a print, and inlines the runtime there.
void keep_register_limits(lowering *l);

// aliasing.c: tells LLVM that a store into a packet's slot changes nothing that the program loads.
// The back end makes a uniform load scalar only if no store before it may change what it loads.

// AddressSanitizer would check the runtime's accesses where they are inlined. It passes over a slot's
// stores too.
void exempt_from_sanitizer(lowering *l, LLVMValueRef part);
void mark_as_slot_store(lowering *l, LLVMValueRef store);
// For every function of the program, since LLVM may yet inline one into another.
void separate_loads_from_slots(lowering *l);

// pins.c: empty assembly. It makes no instruction, but LLVM cannot see through it, and it keeps its
// place among a print's calls and stores.

// Returns the same value, in vector registers.
LLVMValueRef build_pinned(lowering *l, LLVMValueRef value);
// The same for a constant, in scalar registers.
LLVMValueRef build_pinned_scalar(lowering *l, LLVMValueRef value);
// For a block where lanes meet. device/wave.h says why, at sync_lanes.
LLVMValueRef build_lane_use(lowering *l);

// trap_workaround.c: a print must not be what makes a kernel with a trap crash the back end.

void work_around_traps(lowering *l);

// undefined.c: explains the linker error that follows where a kernel needs AMD's libraries and has
// none.

// Only under the option whole-program is it known that nothing else will supply them.
void warn_of_missing_libraries(lowering *l);

#endif
