#include "format/format.h"

#include <hcprintf/abi.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PROBLEMS = 20 };
// Longer text is left to run time, so that a short format cannot make a huge module.
enum { WIDEST_FOLDED_FIELD = 256, LONGEST_FOLDED_STRING = 4096 };

static const char *const FAULTS[] = {
    [HC_FAULT_INVALID] = "is not valid (a stray '%'? write '%%' to print one)",
    [HC_FAULT_ERRNO] = "is not supported: a kernel has no errno",
    [HC_FAULT_LENGTH] = "has a length modifier that is not supported",
    [HC_FAULT_WIDE_STRING] = "is not supported: the host has no wide strings",
    [HC_FAULT_OVERFLOW] = "holds a number that is too large",
    [HC_FAULT_VECTOR] = "is not a vector conversion of 2, 3, 4, 8 or 16 numbers",
};

typedef struct planner {
  plan result;
  arena *pool;
  const argument_facts *facts;
  hc_arguments list;
  bool *used;
} planner;

static void describe_fault(const planner *p, const hc_directive *d, hc_fault fault, text *to) {
  hc_argument given = fault == HC_FAULT_WIDTH       ? d->width
                      : fault == HC_FAULT_PRECISION ? d->precision
                                                    : d->value;
  if (fault < HC_FAULT_WIDTH)
    text_add(to, span_of(FAULTS[fault]));
  else if (given.place >= p->list.count)
    text_printf(to, "has no argument (too few arguments: it takes number %u of %u)",
                given.place + 1, p->list.count);
  else
    text_printf(to, "does not fit the type of argument %u, %s", given.place + 1,
                p->facts[given.place].type_name);
}

// For a fault or a %n.
static void add_problem(planner *p, const hc_directive *d, hc_fault fault, span source) {
  p->result.rewrites |= fault ? REWRITE_AS_TEXT : REWRITE_WRITE_BACK;
  if (p->result.problems.count == MAX_PROBLEMS)
    return;
  text problem = text_new(p->pool);
  text_printf(&problem, "conversion ");
  text_add_quoted(&problem, source);
  text_printf(&problem, " %s",
              fault ? "" : "stores nothing, since the host cannot write a count back");
  if (fault)
    describe_fault(p, d, fault, &problem);
  text_printf(&problem, "; it prints %s", fault ? "as its own text" : "nothing");
  PUSH(p->pool, p->result.problems, problem.bytes);
}

static void add_spelling(text *to, const hc_conversion *c) {
  for (hc_spelling rest = hc_spell(c); rest; rest >>= 8)
    text_repeat(to, (char)rest, 1);
}

// Whether a star's argument is a constant, and one that can be written in its place.
static bool is_known(const planner *p, hc_amount amount, hc_argument star, int32_t *value) {
  if (!amount.is_star || !p->facts[star.place].is_constant)
    return false;
  *value = (int32_t)p->facts[star.place].value;
  return *value != INT32_MIN;
}

static void fold_stars(const planner *p, hc_directive *d) {
  hc_conversion *c = &d->conversion;
  int32_t value;
  if (is_known(p, c->width, d->width, &value)) {
    c->flags |= value < 0 ? HC_FLAG_LEFT : 0;
    c->width = (hc_amount){value ? __builtin_abs(value) : -1, false};
  }
  if (is_known(p, c->precision, d->precision, &value))
    c->precision = (hc_amount){value < 0 ? -1 : value, false};
}

// Each `fold` function adds what the conversion prints, as literal text. It returns false, having
// added nothing, where that is not known or would lengthen the message.

static bool fold_string(text *format, const hc_conversion *c, span body) {
  if (c->precision.value >= 0 && body.length > (size_t)c->precision.value)
    body.length = (size_t)c->precision.value;
  if (body.length > LONGEST_FOLDED_STRING || c->width.value > WIDEST_FOLDED_FIELD)
    return false;
  size_t padding = c->width.value > (int)body.length ? (size_t)c->width.value - body.length : 0;
  bool is_left = c->flags & HC_FLAG_LEFT;
  text_repeat(format, ' ', is_left ? 0 : padding);
  text_add_literal(format, body);
  text_repeat(format, ' ', is_left ? padding : 0);
  return true;
}

static bool fold_character(text *format, hc_conversion c, char character) {
  c.precision.value = -1;
  return character && c.bits != 64 && c.width.value <= HC_WORD_BYTES &&
         fold_string(format, &c, (span){&character, 1});
}

static bool fold_integer(text *format, const hc_conversion *c, uint64_t number) {
  // Grouping depends on the locale of the program that prints.
  if (c->flags & HC_FLAG_GROUP || hc_is_sent_as_star(c->width) || hc_is_sent_as_star(c->precision))
    return false;
  text spelled = text_new(format->pool);
  add_spelling(&spelled, c);
  char digits[HC_WORD_BYTES + sizeof "%d"];
  int length = c->bits == 64 ? snprintf(digits, sizeof digits, spelled.bytes, (uintmax_t)number)
                             : snprintf(digits, sizeof digits, spelled.bytes, (unsigned)number);
  bool fits = (size_t)length < sizeof digits;
  text_add(format, span_of(fits ? digits : ""));
  return fits;
}

static bool fold(text *format, const hc_directive *d, const argument_facts *known) {
  const hc_conversion *c = &d->conversion;
  if (c->width.is_star || c->precision.is_star)
    return false;
  if (c->kind == HC_CLASS_STRING && known->is_string)
    return fold_string(format, c, known->string);
  if (c->kind == HC_CLASS_STRING) // A null one is empty.
    return (known->is_constant || d->value.type == HC_TYPE_ZERO) &&
           fold_string(format, c, span_of(""));
  if (!known->is_constant)
    return false;
  if (c->kind == HC_CLASS_CHARACTER)
    return fold_character(format, *c, (char)hc_extend(known->value, d->value, c));
  return hc_class_is_among(c->kind, HC_CLASS(SIGNED) | HC_CLASS(UNSIGNED)) &&
         fold_integer(format, c, hc_extend(known->value, d->value, c));
}

static void add_amount(planner *p, hc_operand_kind kind, hc_amount amount, hc_argument star) {
  item number = {kind, HC_CLASS_SIGNED, 32, amount.is_star ? (int32_t)star.place : NO_ARGUMENT,
                 .constant = amount.value};
  if (kind)
    PUSH(p->pool, p->result.items, number);
}

static void add_element(planner *p, const hc_directive *d, int32_t element) {
  const hc_conversion *c = &d->conversion;
  if (fold(&p->result.format, d, &p->facts[d->value.place])) {
    p->result.rewrites |= REWRITE_FOLDED;
    return;
  }
  add_spelling(&p->result.format, c);
  add_amount(p, hc_width_kind(c), c->width, d->width);
  add_amount(p, hc_precision_kind(c), c->precision, d->precision);
  item value = {hc_value_kind(c), c->kind, c->bits, (int32_t)d->value.place, .element = element};
  PUSH(p->pool, p->result.items, value);
  if (c->kind == HC_CLASS_STRING && (hc_width_kind(c) || hc_precision_kind(c)))
    p->result.rewrites |= REWRITE_STRING_LAYOUT;
}

static void add_values(planner *p, hc_directive *d) {
  const hc_conversion *c = &d->conversion;
  fold_stars(p, d);
  p->result.rewrites |= (c->kind == HC_CLASS_FLOAT && *c->length == 'L' ? REWRITE_LONG_DOUBLE : 0) |
                        (c->kind == HC_CLASS_BINARY ? REWRITE_BINARY : 0) |
                        (c->vector_size >= 0 ? REWRITE_VECTOR : 0);
  add_element(p, d, 0);
  for (int32_t element = 1; element < c->vector_size; ++element) {
    text_repeat(&p->result.format, ',', 1);
    add_element(p, d, element);
  }
}

static void note_use(planner *p, bool is_taken, int32_t position, hc_argument given) {
  if (is_taken && position > 0)
    p->result.rewrites |= REWRITE_POSITIONS;
  if (is_taken && given.place < p->list.count)
    p->used[given.place] = true;
}

// Returns where the format goes on.
static const char *plan_directive(planner *p, const char *percent, uint32_t long_bits) {
  hc_directive d = hc_read_directive(percent, &p->list, long_bits);
  const hc_conversion *c = &d.conversion;
  hc_fault fault = hc_find_fault(&d);
  span source = {percent, (size_t)(hc_end_of(c) - percent)};
  note_use(p, c->width.is_star, c->width.value, d.width);
  note_use(p, c->precision.is_star, c->precision.value, d.precision);
  note_use(p, hc_takes_value(c), c->position, d.value);
  if (fault || c->kind == HC_CLASS_WRITE_BACK)
    add_problem(p, &d, fault, source);
  if (fault)
    text_add_literal(&p->result.format, source);
  else if (hc_sends_nothing(c))
    add_spelling(&p->result.format, c);
  else
    add_values(p, &d);
  return hc_end_of(c);
}

plan plan_print(arena *pool, const char *format, const argument_facts *facts, size_t count,
                uint32_t long_bits) {
  hc_argument *table = NEW_ARRAY(pool, hc_argument, count);
  for (size_t i = 0; i < count; ++i) {
    table[i] = facts[i].type;
    table[i].place = (uint32_t)i;
  }
  planner p = {.result.format = text_new(pool),
               .pool = pool,
               .facts = facts,
               .list = {.table = table, .count = (uint32_t)count},
               .used = NEW_ARRAY(pool, bool, count)};
  for (const char *percent; (percent = strchr(format, '%'));) {
    text_add(&p.result.format, (span){format, (size_t)(percent - format)});
    format = plan_directive(&p, percent, long_bits);
  }
  text_add(&p.result.format, span_of(format));
  for (size_t i = 0; i < count; ++i)
    p.result.unused_arguments += !p.used[i];
  return p.result;
}
