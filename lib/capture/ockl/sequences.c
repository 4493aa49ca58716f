// What Clang, MLIR, Triton and HIP's assert make of printf("%s %d\n", s, n):
//
//   %0 = call i64 @__ockl_printf_begin(i64 0)
//   %1 = call i64 @__ockl_printf_append_string_n(i64 %0, ptr @format, i64 7, i32 0)
//   %2 = call i64 @__ockl_printf_append_string_n(i64 %1, ptr %s, i64 %length, i32 0)
//   %word = zext i32 %n to i64
//   call i64 @__ockl_printf_append_args(i64 %2, i32 1, i64 %word, i64 0, ..., i32 1)    ; the last
//
// The host sees only bytes, so a sequence may split them otherwise. That one stays as it is.
#include "capture/ockl/ockl.h"
#include "format/conversion.h"

#include <string.h>

typedef struct reader {
  lowering *l;
  sequence_walk walk;
  sequence *packed;
  const char *format; // NULL unless it is constant.
  size_t strings;     // Among the arguments.
  bool may_lack_nul;  // Some string may, and would then run on into the next.
} reader;

static bool refuse(reader *r, const char *obstacle) {
  r->packed->obstacle = obstacle;
  return false;
}

static bool known_operand(lowering *l, LLVMValueRef call, unsigned index, uint64_t *number) {
  return is_known_integer(stored_value(l, LLVMGetOperand(call, index)), number);
}

// The append's length, or NULL where that is proven to reach the string's end.
static LLVMValueRef bound_of(reader *r, LLVMValueRef append, const known_string *known) {
  uint64_t bytes;
  LLVMValueRef length = LLVMGetOperand(append, APPEND_LENGTH);
  if (is_null_pointer(LLVMGetOperand(append, APPEND_STRING)))
    return NULL;
  if (is_known_length(r->l, length, &bytes))
    return known && known->is_terminated && bytes > known->bytes.length ? NULL : int64(r->l, bytes);
  LLVMBasicBlockRef scan = prove_whole(r->l, append, known != NULL, true);
  bool has_nul = scan != NULL;
  if (!has_nul)
    scan = prove_whole(r->l, append, known != NULL, false);
  if (!scan)
    return length;
  PUSH(&r->l->pool, r->packed->scans, scan);
  r->may_lack_nul |= !has_nul && !known;
  return !has_nul && known ? int64(r->l, known->bytes.length) : NULL;
}

// The zeros that fill its last word end a format that has no NUL. Without any, it runs on.
static bool read_cut_format(reader *r, LLVMValueRef bound, const known_string *known,
                            bool is_last) {
  uint64_t bytes;
  if (!known || !is_known_integer(bound, &bytes) || bytes > known->bytes.length)
    return refuse(r, "the length of its format is not proven to be the whole format's");
  if (bytes % HC_WORD_BYTES == 0 && !is_last)
    return refuse(r, "its format comes in pieces");
  r->packed->cut_format = (span){known->bytes.bytes, bytes};
  r->format = span_copy(r->walk.pool, r->packed->cut_format);
  return true;
}

static bool read_format(reader *r, LLVMValueRef append, const known_string *known, bool is_last) {
  r->format = known ? span_copy(r->walk.pool, known->bytes) : NULL;
  r->packed->print.format =
      known ? address_of_string(r->l, known) : LLVMGetOperand(append, APPEND_STRING);
  r->walk.strings_pending = !known;
  LLVMValueRef bound = bound_of(r, append, known);
  return !bound || read_cut_format(r, bound, known, is_last);
}

static bool read_string(reader *r, LLVMValueRef append, bool is_last) {
  known_string string;
  LLVMValueRef pointer = LLVMGetOperand(append, APPEND_STRING);
  const known_string *known = find_string(r->l, pointer, &string) ? &string : NULL;
  if (!r->packed->print.format && !(is_last && r->packed->print.flags & PRINT_ASSERT))
    return read_format(r, append, known, is_last);
  if (!r->packed->print.format) { // An assert's lone message quotes the source, so it is no format.
    r->packed->print.format = pointer;
    r->packed->cut_format = span_of(r->format = "%s");
  }
  print_argument argument = {.value = pointer, .bound = bound_of(r, append, known)};
  PUSH(&r->l->pool, r->packed->print.arguments, argument);
  r->walk.strings_pending |= !known || known->is_copy;
  ++r->strings;
  r->may_lack_nul |= argument.bound != NULL;
  return true;
}

static bool read_words(reader *r, LLVMValueRef append) {
  uint64_t count;
  if (!r->packed->print.format)
    return refuse(r, "its format is sent as words");
  if (!known_operand(r->l, append, APPEND_COUNT, &count) || count > HC_SLOT_DATA_WORDS)
    return refuse(r, "a count of words is not a constant from 0 to 7");
  for (unsigned i = 0; i < count; ++i)
    PUSH(&r->l->pool, r->packed->print.arguments,
         read_word(r->l, r->packed->calls.items[1], append, i));
  return true;
}

// Clang sends a number for a %s only by mistake, which should get its warning. It alone measures a
// constant format at run time, with the loop of lengths.c.
static bool may_be_text(const reader *r, const print_argument *given) {
  return has_type(given->value, LLVMIntegerTypeKind) && !LLVMIsNull(given->value) &&
         !LLVMIsAPHINode(LLVMGetOperand(r->packed->calls.items[1], APPEND_LENGTH));
}

// Whether each %s has one whole append to itself.
static bool check_strings(reader *r) {
  const print *p = &r->packed->print;
  size_t next = 0;
  size_t wanted = 0;
  for (const char *at = r->format; at && (at = strchr(at, '%'));) {
    hc_conversion c = hc_read_conversion(at, 64);
    at = hc_end_of(&c);
    next += c.width.is_star + c.precision.is_star;
    if (c.kind == HC_CLASS_STRING && c.position < 0 && next < p->arguments.count &&
        may_be_text(r, &p->arguments.items[next]))
      return refuse(r, "a string is sent as words");
    wanted += c.kind == HC_CLASS_STRING;
    next += hc_takes_value(&c);
  }
  return !r->may_lack_nul || r->strings <= wanted ||
         refuse(r, "a string with a length of its own may be a piece of another");
}

static bool read_appends(reader *r, LLVMValueRef call) {
  PUSH(&r->l->pool, r->packed->calls, call);
  for (uint64_t is_last = 0; !is_last;) {
    call = LLVMIsACallInst(call) ? next_append(&r->walk, call) : NULL;
    if (!call)
      return refuse(r, "its handle goes through a call, a loop or a choice, or a string may change "
                       "before it ends");
    PUSH(&r->l->pool, r->packed->calls, call);
    if (!known_operand(r->l, call, LLVMGetNumArgOperands(call) - 1, &is_last))
      return refuse(r, "only the run shows which call is its last");
    bool is_string = symbol_called(r->walk.found, call)->role == ROLE_APPEND_STRING;
    if (!(is_string ? read_string(r, call, is_last) : read_words(r, call)))
      return false;
  }
  return check_strings(r);
}

sequence read_sequence(lowering *l, const inventory *found, occurrence begin, unsigned flags) {
  arena pool = {0};
  sequence packed = {
      .print = {.flags = flags, .stream = int32(l, begin.symbol->stream), .origin = begin.value}};
  reader r = {.l = l, .packed = &packed, .walk = {l, found, &pool, {.pool = &pool}, false}};
  read_appends(&r, begin.value);
  arena_free(&pool);
  return packed;
}

LLVMValueRef build_sequence(lowering *l, const sequence *packed) {
  print p = packed->print;
  if (packed->cut_format.bytes && !is_stripped(l, p.flags))
    p.format = constant_string_global(l, OWN_PREFIX "format", packed->cut_format);
  return build_print(l, &p);
}
