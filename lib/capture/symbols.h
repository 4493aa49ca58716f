// The functions that the pass takes over.
#ifndef HCPRINTF_CAPTURE_SYMBOLS_H
#define HCPRINTF_CAPTURE_SYMBOLS_H

#include "lowering.h"

#define ASSERT_HANDLER "__assert_fail"

typedef enum role {
  ROLE_FAMILY, // printf and its relatives.
  ROLE_BEGIN,  // This and the next two are the calls of an __ockl_* sequence.
  ROLE_APPEND_ARGS,
  ROLE_APPEND_STRING,
  ROLE_WORK_ITEM,
  ROLE_PRINTF_ALLOC,
} role;

typedef enum result_form { RESULT_COUNT, RESULT_ONE, RESULT_CHARACTER } result_form;

typedef struct symbol {
  const char *name;
  role role;
  // A letter each: the pointers f(ormat), F(ILE), v(a_list) and s(tring), i(nteger), w(ord of 64
  // bits); then `.` for any further arguments.
  const char *parameters;
  const char *runtime; // The part of lib/device that does the work.
  const char *format;  // Where no parameter gives one.
  unsigned stream;     // Likewise.
  unsigned flags;      // PRINT_*
  result_form result;
} symbol;

// The operands of a sequence's calls.
enum { APPEND_HANDLE = 0, APPEND_COUNT = 1, APPEND_FIRST_WORD = 2 };
enum { APPEND_STRING = 1, APPEND_LENGTH = 2 };

// Ends with a NULL name.
extern const symbol SYMBOLS[];

bool is_sequence_call(const symbol *s);
bool takes_stream(const symbol *s);
bool is_assert_handler(LLVMValueRef function);
// Between capture and expansion, what remains of a symbol goes by this name, where neither LLVM's
// printf pass nor a definition from AMD's libraries can get at it.
const char *held_name(lowering *l, const symbol *s);
bool suits(const symbol *s, LLVMTypeRef function_type);
// For messages: the parameters in words.
const char *describe_parameters(lowering *l, const symbol *s);

#endif
