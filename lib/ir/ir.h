// Questions and edits that LLVM's C API lacks.
#ifndef HCPRINTF_IR_IR_H
#define HCPRINTF_IR_IR_H

#include "lowering.h"

// ir.c: questions about IR that LLVM's C API answers only in several steps.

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
bool is_address_taken(LLVMValueRef function);
bool is_trap(LLVMValueRef instruction);
unsigned parameter_index(LLVMValueRef parameter);
// Empty unless that operand of the metadata is a string.
span string_in_node(LLVMValueRef node, unsigned index);

// places.c: the debug information. A frame is a DILocation, and an inlined one has a caller.

typedef struct location {
  span file; // Empty where the IR has none.
  unsigned line, column;
  span folder; // Where a relative `file` starts. Clang splits an absolute path too.
} location;

// The file with its folder.
span path_of(arena *pool, location place);

// These two return NULL where there is none.
LLVMMetadataRef place_of(LLVMValueRef instruction);
LLVMMetadataRef caller_of(LLVMMetadataRef frame);
location location_at(LLVMMetadataRef frame);
// The name of the frame's function, or else empty.
span frame_name(LLVMValueRef instruction, LLVMMetadataRef frame);
// A guess, which may change only the order in which places are shown.
bool is_system_header(span file);
// Of an instruction or a function.
location location_of(LLVMValueRef value);

// attributes.c: function attributes by name, on a function or on a call alike.

// A name that LLVM knows means that attribute, and any other a string attribute.
bool has_attribute(LLVMValueRef holder, const char *name);
void add_attribute(LLVMValueRef holder, const char *name);
void remove_attribute(LLVMValueRef holder, const char *name);
name_list string_attributes(arena *pool, LLVMValueRef holder);

// Empty where there is no such attribute.
span attribute_value(LLVMValueRef holder, const char *name);
// An empty value sets nothing. An attribute that LLVM knows takes no value.
void set_attribute_value(LLVMValueRef holder, const char *name, span value);
void copy_attributes(arena *pool, LLVMValueRef from, LLVMValueRef to);
// Those of the result and the parameters.
void copy_signature_attributes(arena *pool, LLVMValueRef function, LLVMValueRef to);
// Without the same CPU and features, a callee may compile for another wave size.
void copy_target(LLVMValueRef from, LLVMValueRef to);

// On the call or on its callee.
bool argument_has_attribute(LLVMValueRef call, unsigned argument, const char *name);
// The struct that a call passes by address as this argument, or NULL.
LLVMTypeRef type_passed_in_memory(LLVMValueRef call, unsigned argument);

// build.c: adds IR, at the position of the lowering's builder.

LLVMValueRef int32(lowering *l, int64_t value);
LLVMValueRef int64(lowering *l, uint64_t value);
// A private constant in the constant address space, with the bytes of `s` and a NUL.
LLVMValueRef constant_string_global(lowering *l, const char *name, span s);

// For a variable that the host writes. It is weak, so that linked modules may share it, and not local,
// since HSA's loader skips local symbols.
void export_to_host(LLVMValueRef variable);
void keep_although_unused(lowering *l, LLVMValueRef global);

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

LLVMValueRef first_after_allocas(LLVMValueRef function);
// Inlining the runtime or branching round a print splits the entry block. An alloca left behind
// would be a dynamic one, which takes a dynamic stack, and which LLVM 19 compiles wrongly.
void hoist_allocas(lowering *l);
// Moves what precedes the instruction to a new block, which has no terminator yet.
LLVMBasicBlockRef split_before(lowering *l, LLVMValueRef instruction);

// erase.c: removes IR that the pass has replaced, so that none of it is left at -O0.

// Erases an unused instruction, and the pure ones that only it needed.
void erase_with_operands(LLVMValueRef instruction);
// The same, after its uses have taken `result`, converted to their type.
void replace_call(lowering *l, LLVMValueRef call, LLVMValueRef result);
// Deletes the function if nothing needs it, and then those that only it called. LLVM 19's back end
// crashes on a local function that nothing calls.
void delete_if_unused(lowering *l, const char *name);
// Packing and inlining leave such functions behind, where no optimiser follows.
void delete_unused_locals(lowering *l);

// callers.c: walks up the call graph.

typedef struct callers {
  value_list functions;    // The nearest first.
  map callees;             // For callee_through.
  bool has_indirect_calls; // The address of one is taken.
} callers;

// These functions, and all that may call one of them, however indirectly.
callers find_callers(lowering *l, const value_list *functions);
callers find_callers_of_all(lowering *l, bool (*is_wanted)(LLVMValueRef function));
// The next on a shortest way to one of those given, which is its own. NULL where there is no way.
LLVMValueRef callee_through(const callers *found, LLVMValueRef function);
// Whether the instruction may call one of them.
bool may_call(const callers *found, LLVMValueRef instruction);

// The calls that name the function and have its type. It may be NULL.
value_list calls_of(lowering *l, LLVMValueRef function);
// Whether those are all that can call it.
bool has_only_known_callers(lowering *l, LLVMValueRef function);
// Adds a function and all that it calls by name to a set.
void add_with_callees(lowering *l, map *functions, LLVMValueRef root);

// inlining.c: the C API cannot inline a call, so this marks it and runs LLVM's inliner.

// Does nothing where inlining would change an attribute of the caller, as one of fast math.
void mark_for_inlining(lowering *l, LLVMValueRef call);
// For a part of the runtime: gives it the attributes with which it changes no caller's.
void make_inlinable(LLVMValueRef function);
// It invalidates every instruction and local function in hand.
void inline_marked(lowering *l);
void run_passes(LLVMModuleRef module, const char *pipeline);

// copies.c: copies functions, which the C API cannot.

#define COPY_SUFFIX ".hcprintf"
// Gives each function a local copy, which all call in its place but the functions in `keeping`.
void copy_functions(lowering *l, const value_list *functions, const map *keeping);

// effects.c: what an instruction may do besides giving a value.

// Whether the instruction only computes or loads a value.
bool is_pure(LLVMValueRef value);
bool has_side_effects(LLVMValueRef instruction);
// Whether it is a call that at most prints: it reads its strings, and keeps no pointer.
bool only_prints(LLVMValueRef instruction);
// Whether a string may differ after the instruction, by its doing or by that of a thread for which
// it waits.
bool may_change_strings(lowering *l, LLVMValueRef instruction);

// endings.c: finds the calls after which a thread can only die: by a trap, `abort` or `s_endpgm`.

typedef enum death { BY_TRAP, ANY_DEATH } death;

// What is known so far. It holds until the module's control flow changes.
typedef struct endings {
  lowering *l;
  death counted;
  map analysed; // Functions.
  map must_die; // The calls that death must follow, and the functions that never come back.
  map only_before_death;
} endings;

endings new_endings(lowering *l, death counted);
// Whether the call is one of LLVM's traps, an `s_trap` in assembly, or an undefined `abort`.
bool is_any_trap(LLVMValueRef call);
bool always_dies(endings *known, LLVMValueRef function);
// Whether every way on from the call ends the thread, in its function or in all that call it.
bool precedes_death(endings *known, LLVMValueRef call);

// variables.c: sees through the variables that unoptimised IR passes everything through. A variable
// is an alloca that is only loaded from and stored to, so nothing else can change it.

typedef struct variable {
  LLVMValueRef alloca;
  value_list loads, stores;
} variable;

// NULL if the pointer is not a variable's address.
const variable *variable_at(lowering *l, LLVMValueRef pointer);
// The variable that a load reads, or NULL.
const variable *variable_read_by(lowering *l, LLVMValueRef value);
// Follows loads back to what was stored. Use the result only if it is constant: in a loop, another
// value may be from a different round.
LLVMValueRef stored_value(lowering *l, LLVMValueRef value);
// The answers are cached, so call this after instructions were erased.
void forget_variables(lowering *l);

// strings.c: finds the strings that are known at compile time.

typedef struct known_string {
  span bytes; // Up to the NUL, or else to the end of the global.
  bool is_terminated;
  bool is_copy; // The pointer is to a stack array that holds these bytes.
  LLVMValueRef global;
  uint64_t offset;
} known_string;

// Looks through casts, local variables and constant aggregates, and through offsets, which it adds.
LLVMValueRef base_of(lowering *l, LLVMValueRef pointer, int64_t *offset);
// The parameter whose value the pointer has, or NULL.
LLVMValueRef parameter_behind(lowering *l, LLVMValueRef pointer);
// Looks into stack arrays too.
bool find_string(lowering *l, LLVMValueRef pointer, known_string *found);
// A constant flat pointer to the bytes.
LLVMValueRef address_of_string(lowering *l, const known_string *string);

// choices.c: the known strings that a pointer may be, as from `?:`.

typedef struct string_choices {
  LIST(known_string) strings;
  bool is_complete; // It can be no other.
} string_choices;

// With `asks_callers`, the search goes on from a parameter into the calls of its function.
string_choices find_string_choices(lowering *l, arena *pool, LLVMValueRef pointer,
                                   bool asks_callers);

// sums.c: integers and addresses as sums: a number, plus multiples of values that are not
// understood further. In `end - start + 1` with `end = start + 5`, the addresses cancel and 6 is
// left.
//
// The arithmetic is modulo 2^32, so that passing through an `int` or another address space changes
// nothing. That is exact for strings of less than 2 GiB, the most that printf can count.

enum { MAX_TERMS = 6 };

typedef struct sum {
  uint32_t number;
  LLVMValueRef terms[MAX_TERMS];
  uint32_t factors[MAX_TERMS]; // 0 marks a free place.
  bool is_lost;                // It outgrew its room, and says nothing.
} sum;

void add_term(sum *to, LLVMValueRef term, uint32_t factor);
// Adds `factor` times the value, taken apart as far as its arithmetic allows.
void add_value(lowering *l, sum *to, LLVMValueRef value, uint32_t factor);
// Removes a term, and returns its factor.
uint32_t take_term(sum *from, LLVMValueRef term);
// Whether no term is left, and the number is from 0 to INT32_MAX.
bool is_natural_number(const sum *s);
// Whether the value is an integer or a pointer that keeps 32 bits.
bool fits_a_sum(LLVMValueRef value);

// Whether the condition is a constant, or tests a global's address for null, which LLVM does not
// fold once the address space is cast.
bool is_known_condition(lowering *l, LLVMValueRef condition, bool *holds);

// source_names.c: functions by the names that the source gives them.

// With its scope and template arguments, but no result or parameters: "ns::box<int>::put<2>".
span scoped_name(arena *pool, span symbol);
// The same for the function that holds the instruction in the source.
span source_function_name(arena *pool, LLVMValueRef instruction);
// As __func__ has it: "put".
span plain_name(span scoped);

#endif
