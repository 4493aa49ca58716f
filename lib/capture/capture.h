// The first half of the pass: finds every way to print, and makes it the one call of print.h.
#ifndef HCPRINTF_CAPTURE_CAPTURE_H
#define HCPRINTF_CAPTURE_CAPTURE_H

#include "print.h"

// capture.c: the first stage: every way to print becomes the one call of print.h.

// Checks the module first, and changes it only if there is no error. Returns whether it has prints
// or anything else of ours. Before the optimiser, it holds back what that may yet make regular.
bool capture(lowering *l);
// Once nothing calls them: AMD's definitions too, with what only they called.
void delete_captured_functions(lowering *l);

// symbols.c: the functions that the pass takes over.

#define ASSERT_HANDLER "__assert_fail"

typedef enum role {
  ROLE_FAMILY, // printf and its relatives.
  ROLE_BEGIN,  // This and the next two are the calls of an __ockl_* sequence.
  ROLE_APPEND_ARGS,
  ROLE_APPEND_STRING,
  ROLE_FLUSH,
  ROLE_WORK_ITEM,
  ROLE_PRINTF_ALLOC,
} role;

typedef enum result_form { RESULT_COUNT, RESULT_ONE, RESULT_CHARACTER } result_form;

typedef struct symbol {
  const char *name;
  role role;
  // A letter each: the pointers f(ormat), F(ILE), v(a_list), s(tring) and L (a wide string),
  // i(nteger), w(ord of 64 bits) and - (an integer that is ignored); then `.` for any further arguments.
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

// inventory.c: lists what a module has to lower, in the module's order, without changing it.

// A function of the module that stands for a symbol, or a call of one.
typedef struct occurrence {
  LLVMValueRef value;
  const symbol *symbol;
} occurrence;

typedef struct inventory {
  map symbols; // From functions.
  LIST(occurrence) functions;
  LIST(occurrence) calls;
  LIST(occurrence) pointers; // The functions whose address is taken.
  value_list prints;         // From an earlier capture.
  value_list traps;          // With traps=report, those not seen yet.
  value_list assert_calls;   // With strip=all, the calls of the module's own handler.
} inventory;

// Whether the pass takes over this function of the symbol's name.
bool is_ours(lowering *l, const symbol *s, LLVMValueRef function);
inventory take_inventory(lowering *l);
// The symbol that an instruction calls, or NULL.
const symbol *symbol_called(const inventory *found, LLVMValueRef instruction);
// Where a diagnostic about the module should point. NULL if there is nothing to lower.
LLVMValueRef first_find(const inventory *found);
// Whether the call is in HIP's assert handler, which every module has, and nothing calls that.
bool is_dormant(LLVMValueRef call);
// The first print that will need the hostcall buffer, or NULL.
LLVMValueRef first_live_print(const lowering *l, const inventory *found);
// Reports a module that has its own use for a name that the pass needs.
void check_reserved_names(lowering *l);
// Reports the calls and functions whose signature is not the symbol's.
void check_signatures(lowering *l, const inventory *found);

// family.c: turns calls of printf and its relatives into prints.

// Reports a call that is too large, hides its arguments, or cannot have a stream to print on.
void check_family_call(lowering *l, const symbol *s, LLVMValueRef call);
// Builds what the function does with these operands, and returns its result. With `list`, a
// va_list takes the place of the operands after the format. `origin` is as in a print.
LLVMValueRef build_family(lowering *l, const symbol *s, const value_list *operands,
                          LLVMValueRef list, LLVMValueRef origin);
// Gives `stdout` and `stderr` values, where the module leaves them undefined.
void define_streams(lowering *l);

// entries.c: the entry points that become calls of the runtime as they stand: the calls of
// sequences that were not packed, the work-item functions, and __printf_alloc.

// Builds what the function does with these operands, and returns its result. `flags` and `origin` are as in a print.
LLVMValueRef build_entry(lowering *l, const symbol *s, const value_list *operands, unsigned flags,
                         LLVMValueRef origin);

// thunks.c: bodies for the symbols that are called through a pointer.

// A new function of the same type that does the symbol's work.
LLVMValueRef build_thunk(lowering *l, occurrence function);

// asserts.c: tells the messages of failed asserts from other prints, which the option `strip`
// treats differently. Such a message is a sequence on stderr that only a trap can follow:
//
//   %0 = call i64 @__ockl_fprintf_stderr_begin()
//   ...                                            ; no way out
//   call void @llvm.trap()

typedef struct asserts {
  map beginnings; // The begin calls of their sequences.
  map functions;  // With strip=prints: where those are, and all that is called from there.
} asserts;

asserts find_asserts(lowering *l, const inventory *found);
// PRINT_ASSERT or 0, for a call of a sequence. An append counts if an assert may run it.
unsigned flags_of_call(const asserts *a, occurrence call);

// The text of a wide literal, as UTF-8, for _wassert.
LLVMValueRef build_narrow_string(lowering *l, LLVMValueRef wide, LLVMValueRef call);

// traps.c: a line on stderr before a trap.

bool reports_traps(const lowering *l);
// Whether the instruction is a trap that has no report yet.
bool awaits_report(LLVMValueRef instruction);
// For traps=report.
void report_all_traps(lowering *l);
// A filter may have hidden a thread's last words, so the thread says who it is. This waits for the
// optimiser, since it is only for the kernels that can still print.
void report_filtered_traps(lowering *l);

// addresses.c: whether a function can tell a string from its copy.

typedef struct address_search {
  lowering *l;
  map hidden; // The pointers that have passed, or are still being followed.
} address_search;

bool accepts_copy(address_search *s, LLVMValueRef parameter);

// literals.c: gives the strings that callers pass to wrappers an origin.

void mark_callers_of_wrappers(lowering *l);

// wrappers.c: inlines the user's functions that stand between a print and its constants.

// For functions that hold only a part of a print: a call of a sequence, or a print whose format is
// a parameter. The inliner passes over such wrappers on cold paths, which is where prints are.
void inline_small_wrappers(lowering *l, const value_list *wrappers);
// HIP's assert handler takes its strings as parameters. Inlined, they are constants that fold
// into the format, and the kernel needs the registers of neither the handler nor the string code.
void inline_assert_handler(lowering *l);

// left_alone.c: tells the user about the prints that the pass cannot take over, and what to do
// about them.

// An error for a module that comes too late: LLVM's own printf pass has lowered it, or the
// optimiser has changed the parameters of AMD's functions.
void check_not_too_late(lowering *l);
// A warning for prints that AMD's libraries have been inlined into, and for buffered prints.
void warn_of_foreign_prints(lowering *l);
// A warning for AMD's SPIR-V, which becomes AMDGPU code only when it is loaded.
void warn_of_spirv(lowering *l);

#endif
