// Reads one conversion of a format. The pass reads constant formats with this and the device reads
// the others, so the two cannot disagree.
//
//   conversion = "%" [position] {flag} [amount] ["." [amount]] ["v" number] [length] letter
#ifndef HCPRINTF_FORMAT_CONVERSION_H
#define HCPRINTF_FORMAT_CONVERSION_H

#include <stdbool.h>
#include <stdint.h>

typedef enum hc_class {
  HC_CLASS_INVALID,
  HC_CLASS_PERCENT,
  HC_CLASS_SIGNED,
  HC_CLASS_UNSIGNED,
  HC_CLASS_CHARACTER,
  HC_CLASS_FLOAT,
  HC_CLASS_POINTER,
  HC_CLASS_STRING,
  HC_CLASS_BINARY,
  HC_CLASS_WRITE_BACK,  // %n
  HC_CLASS_WIDE_STRING, // %ls, %S
  HC_CLASS_ERRNO,       // %m
} hc_class;

// Sets of classes and of characters are bits, since on a GPU a switch costs far more than a shift.
#define HC_CLASS(name) (1 << HC_CLASS_##name)
#define HC_FLAG(character) (1 << ((character) - ' '))
#define HC_LETTER(character) (UINT64_C(1) << ((character) - '@'))
#define HC_EITHER_CASE(upper) (HC_LETTER(upper) | HC_LETTER((upper) - 'A' + 'a'))
#define HC_LONG_LETTERS                                                                            \
  (HC_EITHER_CASE('L') | HC_EITHER_CASE('Z') | HC_LETTER('j') | HC_LETTER('q') | HC_LETTER('t'))
#define HC_LENGTH_LETTERS (HC_LONG_LETTERS | HC_EITHER_CASE('H') | HC_LETTER('D'))

enum {
  HC_FLAG_LEFT = HC_FLAG('-'),
  HC_FLAG_SIGN = HC_FLAG('+'),
  HC_FLAG_SPACE = HC_FLAG(' '),
  HC_FLAG_ALTERNATE = HC_FLAG('#'),
  HC_FLAG_ZERO = HC_FLAG('0'),
  HC_FLAG_GROUP = HC_FLAG('\''),
  HC_ALL_FLAGS = HC_FLAG_LEFT | HC_FLAG_SIGN | HC_FLAG_SPACE | HC_FLAG_ALTERNATE | HC_FLAG_ZERO |
                 HC_FLAG_GROUP,
};

enum { HC_UNKNOWN_LENGTH = 0 };

// A width or a precision.
typedef struct hc_amount {
  int32_t value; // As written, or -1 for none. For a star: the position it names, or -1.
  bool is_star;
} hc_amount;

typedef struct hc_conversion {
  hc_class kind;
  uint32_t flags;
  int32_t position; // The n of `%n$`, or -1.
  hc_amount width;
  hc_amount precision;
  int32_t vector_size; // The n of OpenCL's `vn`, or -1.
  uint32_t bits;       // Of the integer that the length modifier names, or HC_UNKNOWN_LENGTH.
  bool is_long;        // The modifier is `l`, and not that of a vector.
  bool may_be_narrow;  // `bits` is 64 with glibc's headers, but 32 or fewer with Clang's own.
  bool overflows;      // A number in it is beyond an int.
  char host_letter;    // The letter, but `c` for `C`.
  const char *length;  // Where the length modifier is, or would be.
  const char *letter;  // The last character. For an unfinished conversion, the format's NUL.
} hc_conversion;

// A place in a format, and the character there.
typedef struct hc_cursor {
  const char *at;
  int character; // As unsigned char. A char would leave padding, which a GPU copies through scratch.
} hc_cursor;

// A wave reads its first active lane's format, so that all else can stay in scalar registers.
#ifdef __AMDGCN__
#define HC_UNIFORM(value) __builtin_amdgcn_readfirstlane(value)
#else
#define HC_UNIFORM(value) (value)
#endif

static inline hc_cursor hc_cursor_at(const char *at) {
  hc_cursor cursor = {at, HC_UNIFORM((unsigned char)*at)};
  return cursor;
}

static inline void hc_advance(hc_cursor *in) { *in = hc_cursor_at(in->at + 1); }

static inline bool hc_skip(hc_cursor *in, char wanted) {
  if (in->character != wanted)
    return false;
  hc_advance(in);
  return true;
}

// Neither the NUL nor a `%`. LLVM would make a switch of two tests, which is slow on a GPU.
static inline bool hc_is_text(int c) { return (uint32_t)c * ((uint32_t)c ^ '%') != 0; }

// Stops at the NUL if there is none.
static inline bool hc_seek_percent(hc_cursor *in) {
  while (hc_is_text(in->character))
    hc_advance(in);
  return in->character;
}

static inline bool hc_is_digit(int c) { return c >= '0' && c <= '9'; }

static inline bool hc_is_among(int c, uint64_t letters) {
  uint32_t index = (uint32_t)c - '@';
  return index < 64 && letters >> index % 64 & 1;
}

// -1 where there is no digit.
static inline int32_t hc_read_number(hc_cursor *in, bool *overflows) {
  int32_t number = -1;
  for (; hc_is_digit(in->character); hc_advance(in)) {
    uint32_t shorter = number < 0 ? 0 : (uint32_t)number;
    uint32_t longer = shorter * 10 + (uint32_t)(in->character - '0');
    bool is_too_large = shorter > INT32_MAX / 10 || longer > INT32_MAX;
    *overflows |= is_too_large;
    number = is_too_large ? INT32_MAX : (int32_t)longer;
  }
  return number;
}

// A number, or position = number "$". -1 where there is none.
static inline int32_t hc_read_numeral(hc_cursor *in, bool *overflows, bool is_position) {
  hc_cursor after = *in;
  int32_t number = hc_read_number(&after, overflows);
  bool is_found = !is_position || (number > 0 && hc_skip(&after, '$'));
  if (is_found)
    *in = after;
  return is_found ? number : -1;
}

static inline uint32_t hc_flag_of(int c) {
  uint32_t index = (uint32_t)c - ' ';
  return index < 32 ? 1U << index & HC_ALL_FLAGS : 0;
}

// glibc's `I` asks for the locale's own digits. It is read and dropped, since a Windows host would
// take it for a length.
static inline uint32_t hc_read_flags(hc_cursor *in) {
  uint32_t flags = 0;
  for (; hc_flag_of(in->character) || in->character == 'I'; hc_advance(in))
    flags |= hc_flag_of(in->character);
  return flags;
}

// amount = number | "*" [position]
static inline hc_amount hc_read_amount(hc_cursor *in, bool *overflows) {
  hc_amount amount = {-1, hc_skip(in, '*')};
  amount.value = hc_read_numeral(in, overflows, amount.is_star);
  return amount;
}

static inline int32_t hc_read_vector_size(hc_cursor *in, bool *overflows) {
  hc_cursor after = *in;
  if (!hc_skip(&after, 'v') || !hc_is_digit(after.character))
    return -1;
  *in = after;
  return hc_read_number(in, overflows);
}

// C23's length = "w" ["f"] number, after its "w".
static inline uint32_t hc_read_length_in_bits(hc_cursor *in, hc_conversion *c) {
  bool is_fast = hc_skip(in, 'f');
  int32_t bits = hc_read_number(in, &c->overflows);
  if (bits != 8 && bits != 16 && bits != 32 && bits != 64)
    return HC_UNKNOWN_LENGTH;
  c->may_be_narrow = is_fast && (bits == 16 || bits == 32);
  return c->may_be_narrow ? 64 : (uint32_t)bits;
}

// Any run of modifiers is read as one, so that `%llld` and C23's `%DDf` keep their arguments.
static inline uint32_t hc_read_length_in_letters(hc_cursor *in, hc_conversion *c) {
  bool is_vector = c->vector_size >= 0;
  uint32_t run = 0; // The last four, a byte each.
  for (; hc_is_among(in->character, HC_LENGTH_LETTERS); hc_advance(in))
    run = run << 8 | (uint32_t)in->character;
  c->is_long = run == 'l' && !is_vector;
  if (!run || (is_vector && run == ('h' << 8 | 'l')))
    return 32;
  if (run == 'h')
    return 16;
  if (run == ('h' << 8 | 'h'))
    return 8;
  bool is_wide = run == ('l' << 8 | 'l') || hc_is_among((int)run, HC_LONG_LETTERS);
  return is_wide ? 64 : HC_UNKNOWN_LENGTH;
}

static inline hc_class hc_class_of(int letter, uint32_t bits) {
#define AT(letter) [(letter) - 'A']
  // clang-format off
  static const hc_class classes[] = {
      AT('d') = HC_CLASS_SIGNED,    AT('i') = HC_CLASS_SIGNED,
      AT('o') = HC_CLASS_UNSIGNED,  AT('u') = HC_CLASS_UNSIGNED,
      AT('x') = HC_CLASS_UNSIGNED,  AT('X') = HC_CLASS_UNSIGNED,
      AT('b') = HC_CLASS_BINARY,    AT('B') = HC_CLASS_BINARY,
      AT('a') = HC_CLASS_FLOAT,     AT('A') = HC_CLASS_FLOAT,
      AT('e') = HC_CLASS_FLOAT,     AT('E') = HC_CLASS_FLOAT,
      AT('f') = HC_CLASS_FLOAT,     AT('F') = HC_CLASS_FLOAT,
      AT('g') = HC_CLASS_FLOAT,     AT('G') = HC_CLASS_FLOAT,
      AT('c') = HC_CLASS_CHARACTER, AT('C') = HC_CLASS_CHARACTER,
      AT('s') = HC_CLASS_STRING,    AT('S') = HC_CLASS_WIDE_STRING,
      AT('p') = HC_CLASS_POINTER,   AT('n') = HC_CLASS_WRITE_BACK,
      AT('m') = HC_CLASS_ERRNO,
  };
  // clang-format on
#undef AT
  uint32_t index = (uint32_t)letter - 'A';
  hc_class kind = index < sizeof classes / sizeof *classes ? classes[index] : HC_CLASS_INVALID;
  return kind == HC_CLASS_STRING && bits == 64 ? HC_CLASS_WIDE_STRING : kind;
}

static inline bool hc_class_is_among(hc_class kind, uint32_t classes) {
  return classes >> kind & 1;
}

static inline void hc_read_letter(const hc_cursor *in, hc_conversion *c, uint32_t long_bits) {
  c->letter = in->at;
  c->host_letter = (char)(in->character == 'C' ? 'c' : in->character);
  c->kind = hc_class_of(in->character, c->bits);
  if (c->bits == HC_UNKNOWN_LENGTH && c->flags & HC_FLAG_SPACE) // Prose, as in "5% Data".
    c->kind = HC_CLASS_INVALID;
  if (in->character == 'C' && c->bits != HC_UNKNOWN_LENGTH)
    c->bits = 64;
  if (c->is_long &&
      hc_class_is_among(c->kind, HC_CLASS(SIGNED) | HC_CLASS(UNSIGNED) | HC_CLASS(BINARY)))
    c->bits = long_bits;
}

// All that comes before the vector size and the length.
static inline void hc_read_layout(hc_cursor *in, hc_conversion *c) {
  c->position = hc_read_numeral(in, &c->overflows, true);
  c->flags = hc_read_flags(in);
  c->width = hc_read_amount(in, &c->overflows);
  if (hc_skip(in, '.')) {
    c->precision = hc_read_amount(in, &c->overflows);
    if (!c->precision.is_star && c->precision.value < 0)
      c->precision.value = 0;
  }
}

static inline void hc_read_size(hc_cursor *in, hc_conversion *c) {
  c->vector_size = hc_read_vector_size(in, &c->overflows);
  c->length = in->at;
  c->bits = hc_skip(in, 'w') ? hc_read_length_in_bits(in, c) : hc_read_length_in_letters(in, c);
}

// `percent` points at the conversion's `%`, and `long_bits` is the size of a `long`. Never reads
// past the format's NUL.
static inline hc_conversion hc_read_conversion(const char *percent, uint32_t long_bits) {
  hc_conversion c = {
      .position = -1, .width.value = -1, .precision.value = -1, .vector_size = -1, .bits = 32};
  hc_cursor in = hc_cursor_at(percent + 1);
  bool is_percent = in.character == '%';
  // Most conversions lack either part or both, and one test costs a GPU less than all of theirs.
  if (in.character <= 'I') // The highest that can start a layout.
    hc_read_layout(&in, &c);
  c.length = in.at;
  if (hc_is_among(in.character, HC_LENGTH_LETTERS | HC_LETTER('v') | HC_LETTER('w')))
    hc_read_size(&in, &c);
  hc_read_letter(&in, &c, long_bits);
  if (is_percent)
    c.kind = HC_CLASS_PERCENT;
  return c;
}

// Where the format goes on. A stray `%` ends before the next one, which may start a good
// conversion. It never takes part of a character, which its warning would show.
static inline const char *hc_end_of(const hc_conversion *c) {
  unsigned char last = (unsigned char)c->host_letter;
  bool is_unfinished = last <= ' ' || last > '~' || last == '%';
  return c->letter + (c->kind != HC_CLASS_INVALID || !is_unfinished);
}

// Whether it takes an argument besides those of its stars. It does so even if it cannot be served.
static inline bool hc_takes_value(const hc_conversion *c) {
  return !hc_class_is_among(c->kind, HC_CLASS(INVALID) | HC_CLASS(PERCENT) | HC_CLASS(ERRNO));
}

#endif
