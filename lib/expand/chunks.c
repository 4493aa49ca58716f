#include "expand/chunks.h"

#include "ir/build.h"
#include "ir/ir.h"
#include "link/runtime.h"

// Every chunk of a print goes through the same function of the runtime: the leanest that will do.
typedef struct sender {
  const char *function;
  unsigned capacity;
  bool is_in_step; // Every lane sends as many words, and the function is told how many so far.
} sender;

typedef struct chunk {
  uint32_t flags;
  uint32_t kinds;
  text words;
  unsigned count;
  LLVMValueRef operands[HC_FIELD_OPERANDS];
} chunk;

static sender choose_sender(const operand_list *operands) {
  sender chosen = {"print_words", HC_WORD_OPERANDS, true};
  for (size_t i = 0; i < operands->all.count; ++i) {
    unsigned kind = operands->all.items[i].kind;
    if (kind & HC_OPERAND_BINARY)
      return (sender){"print_binary", HC_FIELD_OPERANDS, false};
    if (kind == HC_OPERAND_STRING)
      chosen = (sender){"print_strings", HC_FIELD_OPERANDS, false};
  }
  return chosen;
}

static void add_constant_word(text *words, uint64_t word) {
  for (unsigned i = 0; i < HC_WORD_BYTES; ++i)
    text_repeat(words, (char)(word >> 8 * i), 1);
}

static size_t format_words(span format) { return format.length / HC_WORD_BYTES + 1; }

// Each of these takes operands from `next` on, and returns the index of the first one left.
static size_t take_constants(chunk *c, const operand_list *operands, size_t next) {
  uint64_t word;
  for (; next < operands->all.count && operands->all.items[next].kind == HC_OPERAND_WORD &&
         is_known_integer(operands->all.items[next].value, &word);
       ++next)
    add_constant_word(&c->words, word);
  return next;
}

static size_t take_operands(chunk *c, const operand_list *operands, size_t next,
                            unsigned capacity) {
  for (; next < operands->all.count; ++next) {
    operand taken = operands->all.items[next];
    // A layout stays with the operand that it is for.
    if (c->count + (taken.kind == HC_OPERAND_LAYOUT) >= capacity)
      break;
    c->kinds |= taken.kind << HC_CHUNK_FIELD_BITS * c->count;
    c->operands[c->count++] = taken.value;
  }
  return next;
}

static void set_position(chunk *c, size_t words_before) {
  c->flags |= words_before <= HC_SLOT_DATA_WORDS ? HC_CHUNK_BEGINS : 0;
  c->kinds = words_before ? (uint32_t)((words_before - 1) % HC_SLOT_DATA_WORDS + 1) : 0;
}

// As an hc_chunk.
static LLVMValueRef chunk_global(lowering *l, const chunk *c) {
  LLVMValueRef fields[] = {
      int32(l, c->flags | c->count << HC_CHUNK_COUNT_SHIFT | c->kinds << HC_CHUNK_KINDS_SHIFT),
      int32(l, (int64_t)(c->words.length / HC_WORD_BYTES)),
      LLVMConstStringInContext2(l->context, c->words.bytes, c->words.length, true)};
  LLVMValueRef value =
      LLVMConstStructInContext(l->context, fields, sizeof fields / sizeof *fields, false);
  return constant_global(l, OWN_PREFIX "chunk", value, HC_WORD_BYTES);
}

static LLVMValueRef build_chunk(lowering *l, sender by, const chunk *c, LLVMValueRef ticket) {
  LLVMValueRef arguments[2 + HC_FIELD_OPERANDS] = {chunk_global(l, c), ticket};
  for (unsigned i = 0; i < c->count; ++i)
    arguments[2 + i] = c->operands[i];
  return call_runtime(l, by.function, arguments, 2 + c->count);
}

LLVMValueRef build_chunks(lowering *l, unsigned stream, span format, const operand_list *operands) {
  sender by = choose_sender(operands);
  chunk c = {.flags = HC_CHUNK_FIRST, .words = text_new(operands->pool)};
  add_constant_word(&c.words, stream);
  text_add(&c.words, format);
  text_repeat(&c.words, 0, format_words(format) * HC_WORD_BYTES - format.length);

  LLVMValueRef ticket = LLVMGetPoison(l->i64);
  size_t next = take_constants(&c, operands, 0);
  for (size_t words_before = 0;; c = (chunk){.words = text_new(operands->pool)}) {
    next = take_operands(&c, operands, next, by.capacity);
    c.flags |= next == operands->all.count ? HC_CHUNK_LAST : 0;
    if (by.is_in_step)
      set_position(&c, words_before);
    words_before += c.words.length / HC_WORD_BYTES + c.count;
    ticket = build_chunk(l, by, &c, ticket);
    if (c.flags & HC_CHUNK_LAST)
      return build_resize(l, ticket, l->i32, false);
  }
}

message_size measure_message(span format, const operand_list *operands) {
  message_size size = {1 + format_words(format), false};
  for (size_t i = 0; i < operands->all.count; ++i) {
    size.words += operands->all.items[i].kind != HC_OPERAND_LAYOUT;
    size.has_strings |= operands->all.items[i].kind != HC_OPERAND_WORD;
  }
  return size;
}
