#include "capture/ockl/sequences.h"

#include "capture/ockl/appends.h"
#include "capture/ockl/lengths.h"
#include "format/conversion.h"
#include "ir/build.h"
#include "ir/erase.h"
#include "ir/ir.h"
#include "ir/strings.h"
#include "ir/variables.h"

#include <string.h>

// Some frontends widen every argument in one known way, so their casts reveal its type. In other
// chains, and after the optimiser, a cast may be the user's own.
typedef enum origin { ORIGIN_UNKNOWN, ORIGIN_CLANG, ORIGIN_MLIR } origin;

typedef struct reader {
  lowering *l;
  link_walk walk;
  chain *raised;
  origin origin;
  const char *format; // NULL unless it is constant.
  size_t pointers;    // Among the arguments.
} reader;

static bool known_operand(lowering *l, LLVMValueRef call, unsigned index, uint64_t *number) {
  return is_known_integer(stored_value(l, LLVMGetOperand(call, index)), number);
}

// Whether the append sends the whole string, as far as its NUL.
static bool sends_whole(lowering *l, LLVMValueRef append, const known_string *known) {
  uint64_t length;
  if (known && is_known_length(l, LLVMGetOperand(append, APPEND_LENGTH), known->global, &length))
    return known->is_terminated && length > known->bytes.length;
  return find_scan(l, LLVMGetOperand(append, APPEND_LENGTH)) != NULL;
}

static origin origin_of(LLVMValueRef append, const known_string *format) {
  if (!LLVMIsTailCall(append) && is_clang_length(LLVMGetOperand(append, APPEND_LENGTH)))
    return ORIGIN_CLANG;
  bool is_mlir = format && span_starts_with(name_of(format->global), "printfFormat_");
  return is_mlir && !LLVMIsTailCall(append) ? ORIGIN_MLIR : ORIGIN_UNKNOWN;
}

static bool read_format(reader *r, LLVMValueRef append) {
  known_string string;
  LLVMValueRef pointer = LLVMGetOperand(append, APPEND_STRING);
  const known_string *known = find_string(r->l, pointer, &string) ? &string : NULL;
  if (!sends_whole(r->l, append, known))
    return false;
  r->origin = origin_of(append, known);
  r->format = known ? span_copy(r->walk.pool, known->bytes) : NULL;
  r->raised->print.format = known ? address_of_string(r->l, known) : pointer;
  r->walk.strings_pending = !known;
  return true;
}

static void add_argument(reader *r, print_argument argument) {
  r->pointers += has_type(argument.value, LLVMPointerTypeKind);
  PUSH(&r->l->pool, r->raised->print.arguments, argument);
}

static bool read_string(reader *r, LLVMValueRef append) {
  known_string string;
  print_argument argument = {.value = LLVMGetOperand(append, APPEND_STRING)};
  const known_string *known = find_string(r->l, argument.value, &string) ? &string : NULL;
  if (!sends_whole(r->l, append, known))
    argument.bound = LLVMGetOperand(append, APPEND_LENGTH);
  r->walk.strings_pending |= !known || known->is_copy;
  add_argument(r, argument);
  return !argument.bound || r->format; // The device's reader of formats knows no bounds.
}

static bool is_frontend_cast(const reader *r, LLVMValueRef word) {
  if (r->origin == ORIGIN_UNKNOWN || !map_get(&r->walk.between, word))
    return false;
  if (LLVMIsAZExtInst(word))
    return r->origin == ORIGIN_MLIR || is_integer_of(LLVMGetOperand(word, 0), 32);
  return LLVMIsABitCastInst(word);
}

// Clang applies ptrtoint to whatever it cannot widen, halves and vectors too. That is invalid IR,
// which must be gone before any other pass sees it.
static print_argument recover_argument(const reader *r, LLVMValueRef word) {
  if (opcode_of(word) == LLVMPtrToInt || is_frontend_cast(r, word))
    return (print_argument){.value = LLVMGetOperand(word, 0)};
  // A constant's casts have been folded away.
  return (print_argument){word, NULL, r->origin == ORIGIN_UNKNOWN || LLVMIsAConstant(word)};
}

static bool read_words(reader *r, LLVMValueRef append) {
  uint64_t count;
  if (!known_operand(r->l, append, APPEND_COUNT, &count) || count > HC_SLOT_DATA_WORDS)
    return false;
  for (unsigned i = 0; i < count; ++i)
    add_argument(r, recover_argument(r, LLVMGetOperand(append, APPEND_FIRST_WORD + i)));
  return true;
}

static bool read_append(reader *r, LLVMValueRef append) {
  bool is_string = symbol_called(r->walk.found, append)->role == ROLE_APPEND_STRING;
  if (!r->raised->print.format)
    return is_string && read_format(r, append);
  return is_string ? read_string(r, append) : read_words(r, append);
}

static size_t count_string_conversions(const char *format) {
  size_t count = 0;
  while ((format = strchr(format, '%'))) {
    hc_conversion c = hc_read_conversion(format);
    count += c.kind == HC_CLASS_STRING && c.position < 0;
    format = c.letter + (*c.letter != 0);
  }
  return count;
}

// A chain written by hand may pack a string's bytes into words itself.
static bool may_hide_strings(const reader *r) {
  return r->origin == ORIGIN_UNKNOWN && r->format &&
         r->pointers < r->raised->print.arguments.count &&
         r->pointers < count_string_conversions(r->format);
}

static bool read_links(reader *r, LLVMValueRef link) {
  for (uint64_t is_last = 0; !is_last;) {
    PUSH(&r->l->pool, r->raised->links, link);
    link = next_link(&r->walk, link);
    if (!link || !known_operand(r->l, link, LLVMGetNumArgOperands(link) - 1, &is_last) ||
        !read_append(r, link))
      return false;
  }
  PUSH(&r->l->pool, r->raised->links, link);
  return !may_hide_strings(r);
}

bool read_chain(lowering *l, const inventory *found, occurrence begin, chain *raised) {
  arena pool = {0};
  *raised = (chain){.print.stream = int32(l, begin.symbol->stream)};
  reader r = {.l = l, .raised = raised};
  r.walk = (link_walk){l, found, &pool, {.pool = &pool}, {.pool = &pool}, false};
  bool is_regular = read_links(&r, begin.value);
  arena_free(&pool);
  return is_regular;
}

void erase_chain(lowering *l, const inventory *found, const chain *raised, LLVMValueRef result) {
  for (size_t i = raised->links.count; i--; result = int64(l, 0)) {
    LLVMValueRef link = raised->links.items[i];
    bool has_length = symbol_called(found, link)->role == ROLE_APPEND_STRING;
    LLVMBasicBlockRef scan = has_length ? find_scan(l, LLVMGetOperand(link, APPEND_LENGTH)) : NULL;
    replace_call(l, link, result);
    if (scan)
      remove_scan(l, scan);
  }
}
