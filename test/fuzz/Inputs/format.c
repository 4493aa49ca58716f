// The parsers of formats and of options. An input is a string, and after its NUL come the
// arguments: a byte for the type, a byte for what is known, and the bytes of the value.
//
// Whatever the string, the planned format must hold only what every host prints rightly, take
// exactly the planned items, and print the same whether or not constants were folded into it.
#include "format/format.h"
#include "control/control.h"

#include <printf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 16, WIDEST = 1000 };

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

static uint8_t take_byte(span *rest) {
  if (!rest->length)
    return 0;
  --rest->length;
  return (uint8_t)*rest->bytes++;
}

static uint64_t sign_extend(uint64_t value, unsigned bits) {
  return (uint64_t)((int64_t)(value << (64 - bits)) >> (64 - bits));
}

static argument_facts take_argument(span *rest) {
  static const char *const strings[] = {"", "%", "text", "100%s of a longer text"};
  uint8_t choice = take_byte(rest);
  hc_type type = (hc_type)(1 + choice % HC_TYPE_OTHER);
  unsigned bits = type == HC_TYPE_INT ? 1 + choice % 32 : 64;
  argument_facts taken = {{.type = type, .bits = bits}, .type_name = "a type"};
  uint8_t traits = take_byte(rest);
  for (int i = traits & 7; i >= 0; --i)
    taken.value = taken.value << 8 | take_byte(rest);
  taken.value = type == HC_TYPE_ZERO ? 0 : sign_extend(taken.value, bits);
  if (type == HC_TYPE_POINTER || type == HC_TYPE_NEAR_POINTER) {
    taken.is_string = true;
    taken.string = span_of(strings[taken.value % 4]);
  } else if (traits >> 3 > 14 && type <= HC_TYPE_FLOAT) {
    taken.type.vector_size = (traits >> 3) - 14U;
  } else {
    taken.is_constant = type != HC_TYPE_FLOAT && type != HC_TYPE_OTHER;
  }
  return taken;
}

// A host, and the device that serves it the items.
typedef struct printer {
  const plan *planned;
  const argument_facts *arguments;
  size_t count, next;
  text out;
  bool is_too_wide; // To print here.
} printer;

static const item *take_item(printer *p) {
  REQUIRE(p->next < p->planned->items.count);
  const item *taken = &p->planned->items.items[p->next++];
  if (taken->argument == NO_ARGUMENT)
    return taken;
  REQUIRE((size_t)taken->argument < p->count);
  hc_argument given = p->arguments[taken->argument].type;
  REQUIRE(hc_fits(taken->read_as, taken->bits, given.type));
  REQUIRE(given.type == HC_TYPE_ZERO || !taken->element ||
          (uint32_t)taken->element < given.vector_size);
  return taken;
}

static int amount_of(printer *p, const item *given) {
  int value =
      given->argument == NO_ARGUMENT ? given->constant : (int)p->arguments[given->argument].value;
  p->is_too_wide |= value < -WIDEST || value > WIDEST;
  return value;
}

static void print_string(printer *p) {
  const item *next = take_item(p);
  bool is_left = next->kind == HC_OPERAND_LEFT_WIDTH;
  int width = 0;
  int precision = -1;
  if (is_left || next->kind == HC_OPERAND_WIDTH) {
    width = amount_of(p, next);
    next = take_item(p);
  }
  if (next->kind == HC_OPERAND_PRECISION) {
    precision = amount_of(p, next);
    next = take_item(p);
  }
  REQUIRE(next->kind == HC_OPERAND_STRING || next->kind & HC_OPERAND_BINARY);
  const char *bytes = p->arguments[next->argument].string.bytes;
  if (!p->is_too_wide && next->kind == HC_OPERAND_STRING)
    text_printf(&p->out, is_left ? "%-*.*s" : "%*.*s", width, precision, bytes ? bytes : "");
}

static void print_scalar(printer *p, const char *conversion) {
  int types[4];
  size_t taken = parse_printf_format(conversion, 4, types); // glibc's own reading of it.
  REQUIRE(taken >= 1 && taken <= 3);
  int stars[2] = {0};
  for (size_t i = 0; i + 1 < taken; ++i)
    stars[i] = amount_of(p, take_item(p));
  const item *field = take_item(p);
  REQUIRE(field->kind == HC_OPERAND_WORD && field->argument != NO_ARGUMENT);
  REQUIRE((types[taken - 1] == PA_DOUBLE) == (field->read_as == HC_CLASS_FLOAT));
  const argument_facts *value = &p->arguments[field->argument];
  uint64_t word = value->value;
  if (field->read_as != HC_CLASS_SIGNED)
    word &= UINT64_MAX >> (64 - value->type.bits);
  // Floats are never folded.
  if (p->is_too_wide || field->read_as == HC_CLASS_FLOAT)
    return;
  if (taken == 1)
    text_printf(&p->out, conversion, word);
  else if (taken == 2)
    text_printf(&p->out, conversion, stars[0], word);
  else
    text_printf(&p->out, conversion, stars[0], stars[1], word);
}

static const char *print_conversion(printer *p, const char *percent) {
  size_t length = 1 + strspn(percent + 1, "-+ #0'123456789*.hlj") + 1;
  char letter = percent[length - 1];
  REQUIRE(letter && strchr("%sdiouxXfFeEgGaAcp", letter));
  REQUIRE(length == 2 || !strchr("%s", letter));
  if (letter == '%')
    text_repeat(&p->out, '%', 1);
  else if (letter == 's')
    print_string(p);
  else
    print_scalar(p, span_copy(p->out.pool, (span){percent, length}));
  return percent + length;
}

static printer print(arena *pool, const plan *planned, const argument_facts *arguments,
                     size_t count) {
  printer p = {planned, arguments, count, .out = text_new(pool)};
  REQUIRE(strlen(planned->format.bytes) == planned->format.length);
  for (const char *at = planned->format.bytes; *at;) {
    if (*at == '%')
      at = print_conversion(&p, at);
    else
      text_repeat(&p.out, *at++, 1);
  }
  REQUIRE(p.next == planned->items.count && planned->unused_arguments <= count);
  REQUIRE(!planned->problems.count ==
          !(planned->rewrites & (REWRITE_AS_TEXT | REWRITE_WRITE_BACK)));
  return p;
}

static void check_format(arena *pool, const char *format, span rest) {
  argument_facts known[MOST_ARGUMENTS];
  argument_facts unknown[MOST_ARGUMENTS];
  size_t count = 0;
  for (; rest.length && count < MOST_ARGUMENTS; ++count) {
    known[count] = unknown[count] = take_argument(&rest);
    unknown[count].is_string = false;
    unknown[count].is_constant = false;
  }
  plan folded = plan_print(pool, format, known, count, 64);
  plan plain = plan_print(pool, format, unknown, count, 64);
  printer one = print(pool, &folded, known, count);
  printer other = print(pool, &plain, known, count);
  REQUIRE(folded.problems.count == plain.problems.count);
  REQUIRE(one.is_too_wide || other.is_too_wide ||
          (one.out.length == other.out.length &&
           memcmp(one.out.bytes, other.out.bytes, one.out.length) == 0));
  // With no arguments every conversion but %n is at fault, and prints as its own text.
  REQUIRE(count || strstr(format, "%%") || folded.rewrites & REWRITE_WRITE_BACK ||
          strcmp(one.out.bytes, format) == 0);
}

// Options are accepted with values in range, or refused with one short line. Repeating them
// changes nothing.
static void check_options(arena *pool, const char *string) {
  text error = text_new(pool);
  options once;
  bool is_valid = parse_options(string, &once, &error);
  REQUIRE(is_valid == !error.length && error.length < 512 && !strchr(error.bytes, '\n'));
  if (!is_valid)
    return;
  REQUIRE(once.inlining <= INLINE_NEVER && once.strip <= STRIP_ALL &&
          once.settings.only <= HC_ONLY_NONE);
  REQUIRE(once.prefix <= ALL_PREFIX_PARTS && once.report_traps <= 1 && once.remarks <= 1);
  REQUIRE(!once.code_object || (once.code_object >= 4 && once.code_object <= 6));
  REQUIRE(memchr(once.cpu, 0, sizeof once.cpu) && strstr(string, once.cpu));
  text doubled = text_new(pool);
  text_printf(&doubled, "%s; %s", string, string);
  options twice;
  REQUIRE(parse_options(doubled.bytes, &twice, &error));
  // What is written of them means the same.
  text written = text_new(pool);
  write_options(&written, &twice);
  REQUIRE(parse_options(written.bytes, &twice, &error));
  REQUIRE(memcmp(&once.settings, &twice.settings, sizeof once.settings) == 0);
  REQUIRE(once.prefix == twice.prefix && has_filter(&once) == has_filter(&twice));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // Not from the arena, so that the sanitizer sees a read past the NUL.
  char *string = strndup((const char *)data, size);
  REQUIRE(string);
  span rest = {(const char *)data + strlen(string), size - strlen(string)};
  take_byte(&rest);
  arena pool = {0};
  check_format(&pool, string, rest);
  check_options(&pool, string);
  arena_free(&pool);
  free(string);
  return 0;
}
