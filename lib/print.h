// The one form in which a print waits between capture and expansion, while LLVM optimises:
//
//   i32 @hcprintf.print(i32 flags, i32 stream, ptr format, ...)
//
// An argument whose type the frontend erased is a <1 x i64>. A <1 x i32> after a string is the
// most bytes that may be read of it.
#ifndef HCPRINTF_PRINT_H
#define HCPRINTF_PRINT_H

#include "lowering.h"

#define PRINT_FUNCTION OWN_PREFIX "print"

enum {
  PRINT_VA_LIST = 1,   // The one argument is a va_list.
  PRINT_CHARACTER = 2, // Part of a line, so it gets no prefix.
  PRINT_ASSERT = 4,
  PRINT_TRAP = 8,
  PRINT_ANY_FORMAT = 16, // The source has no one literal format here. build_print sets it.
};

enum { INVALID_STREAM = 2 };

typedef struct print_argument {
  LLVMValueRef value;
  LLVMValueRef bound; // An integer, or NULL.
  bool is_untyped;
} print_argument;

typedef struct print {
  unsigned flags;
  LLVMValueRef stream; // An i32: HC_STREAM_STDOUT, HC_STREAM_STDERR or INVALID_STREAM.
  LLVMValueRef format;
  LIST(print_argument) arguments;
} print;

// Returns printf's result. Where the option `strip` removes the print, that is the constant 0.
LLVMValueRef build_print(lowering *l, const print *p);
bool is_stripped(const lowering *l, unsigned flags);
bool is_print(LLVMValueRef instruction);
// Whether the value is a print whose format is a parameter of its function.
bool takes_format_from_caller(lowering *l, LLVMValueRef value);
// Leaves the builder at the call.
print read_print(lowering *l, arena *pool, LLVMValueRef call);
// Reports an error if the print is too large.
void check_limits(lowering *l, LLVMValueRef call, LLVMValueRef format, size_t argument_count);
void check_print(lowering *l, LLVMValueRef call);

#endif
