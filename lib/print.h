// The one form in which a print waits between capture and expansion, while LLVM optimises. Each
// operand after the format is a pair, of a constant that says what the value is, and the value:
//
//   i32 @hcprintf.print.v2(i32 flags, i32 stream, ptr format, i8 form, value, i8 form, value, ...)
#ifndef HCPRINTF_PRINT_H
#define HCPRINTF_PRINT_H

#include "ir/ir.h"

#define PRINT_FUNCTION OWN_PREFIX "print.v2"

enum { FLAGS_OPERAND, STREAM_OPERAND, FORMAT_OPERAND, FIXED_OPERANDS };
enum { FIRST_VALUE_OPERAND = FIXED_OPERANDS + 1 };

enum {
  PRINT_VA_LIST = 1, // The one argument is a va_list.
  PRINT_CHARACTER = HC_SITE_CHARACTER,
  PRINT_ASSERT = HC_SITE_ASSERT,
  PRINT_TRAP = HC_SITE_TRAP, // The format only says what trapped. Expansion adds the rest.
  PRINT_ANY_FORMAT = 16,     // The source has no one literal format here. build_print sets it.
  // It sends nothing, and stands at the start of a sequence that was not packed. Its result is
  // whether the options let this lane print.
  PRINT_UNPACKED = 32,
  PRINT_LAST_WORDS = HC_SITE_LAST_WORDS, // Expansion sets it.
  PRINT_IF_FILTERED = HC_SITE_IF_FILTERED,
  SITE_KINDS = HC_SITE_CHARACTER | HC_SITE_DYING | HC_SITE_IF_FILTERED,
};

enum { INVALID_STREAM = 2 };

typedef enum argument_form {
  FORM_TYPED,
  FORM_WORD,           // An i64 whose type the frontend has erased.
  FORM_WORD_OF_INT,    // Likewise, but it was zero-extended from an i32.
  FORM_WORD_OF_DOUBLE, // Likewise, but it holds a double's bits.
  FORM_BOUND,          // Only in the call: an i32, the `bound` of the argument before it.
} argument_form;

typedef struct print_argument {
  LLVMValueRef value;
  LLVMValueRef bound; // The most bytes that may be read of a string: an integer, or NULL.
  argument_form form;
} print_argument;

typedef struct print {
  unsigned flags;
  LLVMValueRef stream; // An i32: HC_STREAM_STDOUT, HC_STREAM_STDERR or INVALID_STREAM.
  LLVMValueRef format;
  LIST(print_argument) arguments;
  LLVMValueRef origin; // The call in the source that it stands for, or NULL.
} print;

typedef LIST(print) print_list;

// Returns printf's result. Where the option `strip` removes the print, that is the constant 0.
LLVMValueRef build_print(lowering *l, const print *p);
bool is_stripped(const lowering *l, unsigned flags);
bool is_print(LLVMValueRef instruction);
bool holds_print(LLVMValueRef function);
// Whether the value is a print whose format is a parameter of its function.
bool takes_format_from_caller(lowering *l, LLVMValueRef value);
// Whether the call starts as a print does, and what that start says.
bool has_fixed_operands(const lowering *l, LLVMValueRef call);
print read_fixed_operands(LLVMValueRef call);
// Leaves the builder at the call.
print read_print(lowering *l, arena *pool, LLVMValueRef call);
// Reports an error if the print is too large.
void check_limits(lowering *l, LLVMValueRef call, LLVMValueRef format, size_t argument_count);
// Reports a call that has the name of a print and not its form.
void check_print(lowering *l, LLVMValueRef call);

// upgrade.c: rewrites the prints of a module that release 0.1 captured, so that no other stage meets
// them.

void upgrade_prints(lowering *l);

// origin.c: where in the source a print comes from. The optimiser inlines and copies a print, so
// capture writes this on the call, or on the string that a caller gives to a wrapper.

typedef struct origin {
  const char *key; // All copies of one print share it, in this module and in others.
  const char *function, *scoped_function, *file, *path;
  unsigned line;
} origin;

// With its scope.
span origin_function(lowering *l, LLVMValueRef call);
// `format` may be NULL.
origin origin_of_call(lowering *l, LLVMValueRef call, LLVMValueRef format);
// Gives `to` the origin of the call that it replaces.
void keep_origin(lowering *l, LLVMValueRef from, LLVMValueRef format, LLVMValueRef to);
void give_origin(lowering *l, LLVMValueRef string, LLVMValueRef call);
bool origin_of_string(lowering *l, const known_string *string, origin *found);

// The index of an argument, or this.
enum { THE_FORMAT = -1 };

LLVMValueRef naming_operand(const print *p, int index);
// Whether that operand holds the print's own words: its format, the string of a bare "%s", or a
// string of an assert.
bool names_print(lowering *l, const print *p, int index);

#endif
