// Turns the sequences of __ockl_* calls that frontends make of printf back into prints.
#ifndef HCPRINTF_CAPTURE_OCKL_OCKL_H
#define HCPRINTF_CAPTURE_OCKL_OCKL_H

#include "capture/capture.h"

// sequences.c: packs a sequence of __ockl_* calls: reads the format and the arguments back out of
// it, so that it can go as one print.

typedef struct sequence {
  value_list calls; // The begin call, and then the appends.
  block_list scans; // The loops whose counts the print does without.
  print print;
  span cut_format; // What replaces the format: its text, where its length ends it before any NUL.
  const char *obstacle; // Why it cannot be packed, or NULL.
} sequence;

// Changes nothing.
sequence read_sequence(lowering *l, const inventory *found, occurrence begin, unsigned flags);
// Returns printf's result.
LLVMValueRef build_sequence(lowering *l, const sequence *packed);

// appends.c: follows the handle of an __ockl_* sequence from one call to the next: directly, or as
// here through a variable, and past any code that always leads there.
//
//   %first = call i64 @__ockl_printf_begin(i64 0)
//   store i64 %first, ptr %handle
//   ...
//   %same = load i64, ptr %handle
//   call i64 @__ockl_printf_append_args(i64 %same, ...)

typedef struct sequence_walk {
  lowering *l;
  const inventory *found;
  arena *pool;
  map handles; // Values that name this sequence's message, and the variables that hold one.
  bool strings_pending; // The sequence has taken a string that could change.
} sequence_walk;

// The append that always follows `call`, exactly once, with nothing on the way that could add to
// the message or change its strings. NULL if there is none.
LLVMValueRef next_append(sequence_walk *walk, LLVMValueRef call);

// words.c: what the cast that makes a word of append_args says about the argument.

// The word at `index` of the append. `format` is the call that appends the sequence's format.
print_argument read_word(lowering *l, LLVMValueRef format, LLVMValueRef append, unsigned index);

// lengths.c: proves that the length given to append_string_n cuts nothing off its string. Only then
// may it be dropped, with the loop that counts it, which would read past a precision.

// Whether the length is a constant, or the distance between two addresses in one object.
bool is_known_length(lowering *l, LLVMValueRef length, uint64_t *bytes);
// The block that finds the string's NUL on the way to the append, or NULL where there is no proof.
// `is_fixed` says that nothing can write the string, and `with_nul` that the NUL must be sent too.
LLVMBasicBlockRef prove_whole(lowering *l, LLVMValueRef append, bool is_fixed, bool with_nul);

// scans.c: removes a loop that looked for a string's NUL, once its count is no longer needed. At
// -O0 no pass would, and it reads past a precision. lengths.c shows such a loop.

// Does nothing if the loop has several blocks or any effect, or its values any use.
void remove_scan(lowering *l, LLVMBasicBlockRef loop);

#endif
