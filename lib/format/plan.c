#include "format/format.h"

#include <string.h>

enum { MAX_PROBLEMS = 20 };

typedef struct planner {
  plan result;
  arena *pool;
  const argument *arguments;
  size_t count;
  size_t next; // The argument that a conversion with no position takes.
  bool *used;
  span source; // The conversion at hand, as written.
} planner;

static void add_problem(planner *p, const char *problem, const char *outcome) {
  if (p->result.problems.count == MAX_PROBLEMS)
    return;
  text message = text_new(p->pool);
  text_printf(&message, "conversion ");
  text_add_quoted(&message, p->source);
  text_printf(&message, " %s; it prints %s", problem, outcome);
  PUSH(p->pool, p->result.problems, message.bytes);
}

// Keeps the conversion at hand as text. Returns false, for the caller to pass on.
__attribute__((format(printf, 2, 3))) static bool fault(planner *p, const char *format, ...) {
  text_add_literal(&p->result.format, p->source);
  p->result.rewrites |= REWRITE_AS_TEXT;
  if (p->result.problems.count == MAX_PROBLEMS)
    return false;
  text problem = text_new(p->pool);
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&problem, format, arguments);
  va_end(arguments);
  add_problem(p, problem.bytes, "as its own text");
  return false;
}

// The index of the argument, which may be past the last.
static int32_t take_argument(planner *p, int32_t position) {
  if (position > 0)
    p->result.rewrites |= REWRITE_POSITIONS;
  size_t index = position > 0 ? (size_t)position - 1 : p->next++;
  if (index < p->count)
    p->used[index] = true;
  return (int32_t)index;
}

static amount take_amount(planner *p, hc_amount written, int32_t absent) {
  if (written.is_star)
    return (amount){take_argument(p, written.value), absent};
  return (amount){NO_ARGUMENT, written.value < 0 ? absent : written.value};
}

// Takes every argument before any is checked, so that a fault does not shift the later ones.
static item take_item(planner *p, const hc_conversion *c) {
  item field = {.kind = c->kind, .element = WHOLE_ARGUMENT, .flags = c->flags, .bits = c->bits};
  field.is_upper = c->host_letter == 'B';
  field.width = take_amount(p, c->width, 0);
  field.precision = take_amount(p, c->precision, -1);
  field.argument = hc_takes_value(c) ? take_argument(p, c->position) : NO_ARGUMENT;
  return field;
}

// An untyped constant that no 32-bit integer widens to was a double or a long.
static bool is_too_wide(const argument *value, hc_class kind, uint32_t bits) {
  bool takes_int = bits <= 32 && kind != HC_CLASS_FLOAT && kind != HC_CLASS_POINTER;
  return takes_int && value->type == HC_TYPE_WORD && value->is_constant &&
         value->value > UINT32_MAX && value->value < (uint64_t)INT32_MIN;
}

static bool check_argument(planner *p, int32_t index, hc_class kind, uint32_t bits,
                           uint32_t vector_size) {
  if (index == NO_ARGUMENT)
    return true;
  if ((size_t)index >= p->count)
    return fault(p, "has no argument (too few arguments: it takes number %d of %zu)", index + 1,
                 p->count);
  const argument *value = &p->arguments[index];
  bool has_shape = value->vector_size == vector_size || value->type == HC_TYPE_ZERO;
  if (!has_shape || !hc_fits(kind, bits, value->type) || is_too_wide(value, kind, bits))
    return fault(p, "does not fit the type of argument %d, %s", index + 1, value->type_name);
  return true;
}

static bool is_vector_size(int32_t size) {
  return size == 2 || size == 3 || size == 4 || size == 8 || size == 16;
}

static bool check_conversion(planner *p, const hc_conversion *c, const item *field) {
  if (c->kind == HC_CLASS_INVALID)
    return fault(p, "is not valid (a stray '%%'? write '%%%%' to print one)");
  if (c->kind == HC_CLASS_ERRNO)
    return fault(p, "is not supported: a kernel has no errno");
  if (c->bits == HC_UNKNOWN_LENGTH)
    return fault(p, "has a length modifier that is not supported");
  if (c->kind == HC_CLASS_WIDE_STRING)
    return fault(p, "is not supported: the host has no wide strings");
  if (c->overflows)
    return fault(p, "holds a number that is too large");
  if (c->vector_size >= 0 && (!is_vector_size(c->vector_size) || c->kind == HC_CLASS_STRING))
    return fault(p, "is not a vector conversion of 2, 3, 4, 8 or 16 numbers");
  return check_argument(p, field->width.argument, HC_CLASS_SIGNED, 32, 0) &&
         check_argument(p, field->precision.argument, HC_CLASS_SIGNED, 32, 0) &&
         check_argument(p, field->argument, c->kind, c->bits,
                        c->vector_size < 0 ? 0 : (uint32_t)c->vector_size);
}

// Whether a star's argument is a constant, and one that can be written in its place.
static bool is_known(const planner *p, amount star, int32_t *value) {
  if (star.argument == NO_ARGUMENT || !p->arguments[star.argument].is_constant)
    return false;
  *value = (int32_t)p->arguments[star.argument].value;
  return *value != INT32_MIN;
}

static void fold_stars(const planner *p, item *field) {
  int32_t value;
  if (is_known(p, field->width, &value)) {
    field->flags |= value < 0 ? HC_FLAG_LEFT : 0;
    field->width = (amount){NO_ARGUMENT, value < 0 ? -value : value};
  }
  if (is_known(p, field->precision, &value))
    field->precision = (amount){NO_ARGUMENT, value < 0 ? -1 : value};
}

static void add_star(planner *p, amount star) {
  item number = {.kind = HC_CLASS_SIGNED, .argument = star.argument, .element = WHOLE_ARGUMENT};
  if (star.argument != NO_ARGUMENT)
    PUSH(p->pool, p->result.items, number);
}

static void add_item(planner *p, const item *field, char letter) {
  const argument *value = &p->arguments[field->argument];
  if (render_constant(&p->result.format, field, letter, value)) {
    p->result.rewrites |= REWRITE_FOLDED;
    return;
  }
  if (field->kind == HC_CLASS_BINARY) {
    text_add(&p->result.format, span_of("%s"));
    p->result.rewrites |= REWRITE_BINARY;
  } else if (field->kind == HC_CLASS_STRING) {
    text_add(&p->result.format, span_of("%s"));
    p->result.rewrites |= needs_layout(field, value) ? REWRITE_STRING_LAYOUT : 0;
  } else {
    render_conversion(&p->result.format, field, letter);
    add_star(p, field->width);
    add_star(p, field->precision);
  }
  PUSH(p->pool, p->result.items, *field);
}

static void add_vector(planner *p, item field, const hc_conversion *c) {
  p->result.rewrites |= REWRITE_VECTOR;
  for (field.element = 0; field.element < c->vector_size; ++field.element) {
    text_repeat(&p->result.format, ',', field.element ? 1 : 0);
    add_item(p, &field, c->host_letter);
  }
}

static void plan_conversion(planner *p, const hc_conversion *c) {
  item field = take_item(p, c);
  if (c->kind == HC_CLASS_WRITE_BACK) {
    add_problem(p, "stores nothing, since the host cannot write a count back", "nothing");
    p->result.rewrites |= REWRITE_WRITE_BACK;
    return;
  }
  if (!check_conversion(p, c, &field))
    return;
  fold_stars(p, &field);
  if (c->kind == HC_CLASS_FLOAT && *c->length == 'L')
    p->result.rewrites |= REWRITE_LONG_DOUBLE;
  if (c->vector_size >= 0)
    add_vector(p, field, c);
  else
    add_item(p, &field, c->host_letter);
}

static const char *plan_from_percent(planner *p, const char *percent) {
  hc_conversion c = hc_read_conversion(percent);
  p->source = (span){percent, (size_t)(hc_end_of(&c) - percent)};
  if (c.kind == HC_CLASS_PERCENT)
    text_add(&p->result.format, p->source);
  else
    plan_conversion(p, &c);
  return hc_end_of(&c);
}

plan plan_print(arena *pool, const char *format, const argument *arguments, size_t count) {
  planner p = {.pool = pool, .arguments = arguments, .count = count};
  p.result.format = text_new(pool);
  p.used = NEW_ARRAY(pool, bool, count);
  for (const char *percent; (percent = strchr(format, '%'));) {
    text_add(&p.result.format, (span){format, (size_t)(percent - format)});
    format = plan_from_percent(&p, percent);
  }
  text_add(&p.result.format, span_of(format));
  for (size_t i = 0; i < count; ++i)
    p.result.unused_arguments += !p.used[i];
  return p.result;
}

bool needs_layout(const item *field, const argument *value) {
  return field->width.argument != NO_ARGUMENT || field->width.value ||
         field->precision.argument != NO_ARGUMENT || field->precision.value >= 0 ||
         value->is_bounded;
}
