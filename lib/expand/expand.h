// The second half of the pass: from a print to its site, its gate and its stores.
#ifndef HCPRINTF_EXPAND_EXPAND_H
#define HCPRINTF_EXPAND_EXPAND_H

#include "device/program.h"
#include "format/format.h"
#include "link/link.h"
#include "print.h"

// expand.c: the second stage: every call of print.h becomes calls of the runtime.

void expand_prints(lowering *l);

// join.c: the option join=lines: finds the prints that make one line, and may go as one message
// because no thread could tell.

// The print at `call` and those that join it, in their order. A remark explains a line that is
// left unfinished. Leaves the builder at the last.
print_list gather_line(lowering *l, arena *pool, LLVMValueRef call);

// sites.c: which print of the source a call is.

// Makes the inline functions that print the module's own. The linker could keep another file's copy,
// which has that file's options, and knows only that file's callers.
void keep_own_copies(lowering *l);

// A print whose format, or other naming operand, is one of several strings is that many prints.
typedef struct variants {
  LLVMValueRef chooser; // That operand.
  string_choices choices;
  print *prints; // One for each choice.
} variants;

variants find_variants(lowering *l, arena *pool, const print *p);
// A line of joined prints is one site, at the place of the first.
site site_of_line(lowering *l, const print_list *line);

// report.c: the text of a trap's report, once inlining has shown the calls that lead to the trap.

// Returns a format that takes the thread's numbers. Moves the site to the user's own line.
span compose_report(lowering *l, arena *pool, LLVMValueRef call, site *s);

// table.c: the module's table (hcprintf/table.h). With control=fixed it only answers `kernel`.

typedef struct table_entry {
  site site;
  uint32_t holder;
  span sent;
} table_entry;

typedef struct site_table {
  lowering *l;
  LIST(table_entry) entries;
  value_list functions;
  map indices; // Of the functions.
  LIST(hc_call) calls;
  bool *reached;        // For each function: whether a kernel that is chosen can reach it.
  LLVMValueRef address; // The table's, in the function at hand.
} site_table;

site_table open_table(lowering *l);
bool is_reached(const site_table *t, LLVMValueRef function);
// For a print in the function at the builder. Returns the site's offset in the table.
uint32_t add_site(site_table *t, const site *s);
// Of the last site.
void set_sent_format(site_table *t, span format);
LLVMValueRef load_from_table(lowering *l, size_t offset);
LLVMValueRef build_is_awake(site_table *t, uint32_t site_offset);
void close_table(site_table *t);

// branches.c: code under a condition. What is built between opening and closing goes into it.

typedef struct branch {
  LLVMBasicBlockRef fork;
  LLVMValueRef end, resume;
} branch;

// The instruction in front of which the builder stands.
LLVMValueRef builder_position(lowering *l);
LLVMValueRef build_barrier(lowering *l);
branch open_branch(lowering *l, LLVMValueRef condition, const char *name);
// For a condition that all lanes share. The code from `start` up to `before` goes into it too.
branch open_uniform_branch(lowering *l, LLVMValueRef start, LLVMValueRef before,
                           LLVMValueRef condition, const char *name);
// Returns one of two i32s, which may both be NULL.
LLVMValueRef close_branch(lowering *l, branch opened, LLVMValueRef taken, LLVMValueRef otherwise);

// arguments.c: what a sleeping print can skip.

// The earliest instruction from which all up to the print serves only its arguments.
LLVMValueRef start_of_arguments(LLVMValueRef print);

// gate.c: the calls of device/gate that stand round a print, for the filters and `limit`.

// Each part is there only if an option needs it.
typedef struct gate {
  uint32_t site_offset;
  LLVMValueRef permit, counter;
  branch awake, line;
} gate;

gate open_gate(site_table *table, const print *p, const site *s);
// Returns printf's result, which is 0 in a lane that has not passed.
LLVMValueRef close_gate(lowering *l, const gate *g, const site *s, LLVMValueRef result);

// prefix.c: what starts a line: a constant prefix, or the one that the site's table holds.

typedef struct line_start {
  uint32_t site_offset;    // 0 with control=fixed.
  span format;             // Empty with control=launch.
  unsigned possible_parts; // HC_PREFIX_* bits.
  size_t length;
  LLVMValueRef ids, clock;
} line_start;

// What the functions of device/gate take for the thread's coordinates.
LLVMValueRef build_thread_ids(lowering *l);
line_start build_line_start(lowering *l, arena *pool, const site *s, uint32_t site_offset);
value_list build_prefix_numbers(lowering *l, arena *pool, const line_start *start);
// A flat pointer, for a print whose format the device reads.
LLVMValueRef build_prefix_format(lowering *l, const line_start *start);
// What printf would have returned without the prefix.
LLVMValueRef discount_prefix(lowering *l, const line_start *start, LLVMValueRef result);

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

// The same for a message whose format is sent already. `begun` is what that call returned.
LLVMValueRef finish_message(lowering *l, open_port begun, const operand_list *operands);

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
LLVMValueRef build_run_time_print(lowering *l, arena *pool, const print *p, const line_start *start,
                                  word_array *shared);

// explain.c: what the user is told about a print: warnings for its faults, and a remark on its
// cost.

void warn_about_plan(lowering *l, LLVMValueRef call, const known_string *format,
                     const plan *planned, size_t argument_count);
void remark_on_plan(lowering *l, LLVMValueRef call, span format, const plan *planned,
                    message_size size);
// For an option that needs line tables where there are none.
void warn_without_lines(lowering *l, const site *s);
void remark_on_run_time_format(lowering *l, LLVMValueRef call);

#endif
