// The second half of the pass: from a print to its site, its gate and its stores.
#ifndef HCPRINTF_EXPAND_EXPAND_H
#define HCPRINTF_EXPAND_EXPAND_H

#include "device/program.h"
#include "format/format.h"
#include "ir/ir.h"
#include "print.h"

// expand.c: the second stage: every call of print.h becomes calls of the runtime.

void expand_prints(lowering *l);

// join.c: the option join=lines: finds the prints that make one line, and may go as one message
// because no thread could tell.

// The print at `call` and those that join it, in their order. A remark explains a line that is
// left unfinished. Leaves the builder at the last.
print_list gather_line(lowering *l, arena *pool, LLVMValueRef call);

// filter.c: the options `only`, `block` and `thread`: who prints.

// Whether this lane makes a print that has these PRINT_* flags. NULL if every lane does.
LLVMValueRef build_filter(lowering *l, unsigned flags);

typedef enum id_kind { ID_OF_THREAD, ID_OF_BLOCK } id_kind;

LLVMValueRef build_id(lowering *l, id_kind kind, unsigned dimension);

// limit.c: the option `limit`. Each print in the source has a counter in the code object, from
// which every lane that would print draws a permit:
//
//   permit < limit     prints its line
//   permit == limit    says that the rest are dropped, once those lines are out
//   permit > limit     prints nothing
//
// No lane goes on before those lines are out.

typedef struct permit {
  LLVMValueRef counter, number; // NULL where no limit applies.
} permit;

// Narrows `*chosen`, which may be NULL for every lane, to the lanes that get a line.
permit draw_permit(lowering *l, const print_list *line, LLVMValueRef *chosen);
// Builds what follows the print, in front of `before`.
void end_permit(lowering *l, const print *p, permit drawn, LLVMValueRef before);

// prefix.c: the option `prefix`: what starts each line.

// A piece of a format, and the unsigned numbers that its conversions print.
typedef struct label {
  text format;
  value_list numbers;
} label;

void add_location(label *to, LLVMValueRef instruction);
void add_thread(lowering *l, label *to);
// Empty where the print gets no prefix.
label build_prefix(lowering *l, arena *pool, LLVMValueRef call, unsigned flags);
// What printf would have returned without the prefix.
LLVMValueRef discount_prefix(lowering *l, const label *prefix, LLVMValueRef result);

// describe.c: what the planner is told of a print: each argument's type, and its value where that
// is proven.

argument_facts describe_argument(lowering *l, arena *pool, const print_argument *given);
plan plan_with_arguments(lowering *l, arena *pool, const print *p, span format);

// operands.c: the operands of the runtime that an item of the plan becomes.

typedef struct operand {
  hc_operand_kind kind;
  LLVMValueRef value; // An i64 or a double, or an i32 where only the word's low half is read.
} operand;

typedef struct operand_list {
  arena *pool;
  LIST(operand) all;
  bool drops_result; // Nothing uses printf's result, so the host's reply need not be read.
} operand_list;

// The word that stands for a scalar. A pointer keeps its own address space.
LLVMValueRef build_word(lowering *l, LLVMValueRef value, bool is_signed);
// A scalar is its own only element.
LLVMValueRef build_element(lowering *l, LLVMValueRef value, int32_t element);
void add_word(lowering *l, operand_list *to, LLVMValueRef value);
void add_item(lowering *l, operand_list *to, const item *wanted, const print *p);

// late.c: makes a print's argument just where it is stored. LLVM would make all arguments before
// the print's first call, or even before the loop around it, and each would hold registers until
// then.

// Returns the same value.
LLVMValueRef build_late(lowering *l, LLVMValueRef value);
// Call it once the value is stored. It keeps the back end from making the next one any earlier.
void end_late(lowering *l);

// send.c: sends a message whose format is constant: calls the runtime's message layer, and stores
// the scalars.

// Returns printf's result.
LLVMValueRef build_message(lowering *l, unsigned stream, span format, const operand_list *operands);

typedef struct message_size {
  size_t words; // A string counts as one.
  bool has_strings;
} message_size;

message_size measure_message(span format, const operand_list *operands);

// run_time_format.c: sends a message whose format the device must read.

// The stack array in which the prints of one function pass their arguments.
typedef struct word_array {
  LLVMValueRef alloca;
  size_t length;
} word_array;

// Returns printf's result.
LLVMValueRef build_run_time_print(lowering *l, arena *pool, const print *p, const label *prefix,
                                  word_array *shared);

// explain.c: what the user is told about a print: warnings for its faults, and a remark on its
// cost.

void warn_about_plan(lowering *l, LLVMValueRef call, const known_string *format,
                     const plan *planned, size_t argument_count);
void remark_on_plan(lowering *l, LLVMValueRef call, span format, const plan *planned,
                    message_size size);
void remark_on_run_time_format(lowering *l, LLVMValueRef call);

#endif
