#include "format/format.h"

#include <hcprintf/abi.h>
#include <stdio.h>
#include <string.h>

// Wider fields are left to run time, so that a short format cannot make a huge module.
enum { WIDEST_FOLDED_FIELD = 256, LONGEST_FOLDED_STRING = 4096 };

void render_conversion(text *format, const item *field, char letter) {
  text_repeat(format, '%', 1);
  for (const char *flag = "-+ #0'"; *flag; ++flag)
    text_repeat(format, *flag, field->flags & hc_flag_of(*flag) ? 1 : 0);
  if (field->width.argument != NO_ARGUMENT)
    text_add(format, span_of("*"));
  else if (field->width.value)
    text_printf(format, "%d", field->width.value);
  if (field->precision.argument != NO_ARGUMENT)
    text_add(format, span_of(".*"));
  else if (field->precision.value >= 0)
    text_printf(format, ".%d", field->precision.value);
  char length = hc_host_length(field->kind, field->bits);
  if (length)
    text_repeat(format, length, field->bits == 8 ? 2 : 1);
  text_repeat(format, letter, 1);
}

static void render_padded(text *format, const item *field, span body) {
  size_t width = (size_t)field->width.value;
  size_t padding = width > body.length ? width - body.length : 0;
  bool is_left = field->flags & HC_FLAG_LEFT;
  text_repeat(format, ' ', is_left ? 0 : padding);
  text_add_literal(format, body);
  text_repeat(format, ' ', is_left ? padding : 0);
}

static bool render_string(text *format, const item *field, const argument *value) {
  bool is_null = value->is_constant && !value->value;
  if (!is_null && !value->is_string)
    return false;
  span body = is_null ? span_of("") : value->string;
  if (field->precision.value >= 0 && body.length > (size_t)field->precision.value)
    body.length = (size_t)field->precision.value;
  if (body.length > LONGEST_FOLDED_STRING)
    return false;
  render_padded(format, field, body);
  return true;
}

static bool render_character(text *format, const item *field, const argument *value) {
  char character = (char)value->value;
  if (!character || field->bits == 64 || field->width.value > HC_WORD_BYTES)
    return false;
  render_padded(format, field, (span){&character, 1});
  return true;
}

static bool render_integer(text *format, const item *field, char letter, const argument *value) {
  if (field->flags & HC_FLAG_GROUP) // It depends on the locale of the program that prints.
    return false;
  unsigned bits = hc_is_integer(value->type) ? 8U << (value->type - HC_TYPE_INT8) : 64;
  unsigned unused_bits = 64 - (field->bits < bits ? field->bits : bits);
  uint64_t high = value->value << unused_bits;
  uint64_t number = field->kind == HC_CLASS_SIGNED ? (uint64_t)((int64_t)high >> unused_bits)
                                                   : high >> unused_bits;
  item wide = *field;
  wide.bits = 64;
  text conversion = text_new(format->pool);
  render_conversion(&conversion, &wide, letter);
  char digits[2 * WIDEST_FOLDED_FIELD];
  size_t length = (size_t)snprintf(digits, sizeof digits, conversion.bytes, (uintmax_t)number);
  if (length > HC_WORD_BYTES + strlen("%d"))
    return false;
  text_add(format, (span){digits, length});
  return true;
}

bool render_constant(text *format, const item *field, char letter, const argument *value) {
  if (field->width.argument != NO_ARGUMENT || field->precision.argument != NO_ARGUMENT ||
      field->width.value > WIDEST_FOLDED_FIELD)
    return false;
  if (field->kind == HC_CLASS_STRING)
    return render_string(format, field, value);
  if (!value->is_constant || field->precision.value > WIDEST_FOLDED_FIELD)
    return false;
  if (field->kind == HC_CLASS_CHARACTER)
    return render_character(format, field, value);
  bool is_integer = field->kind == HC_CLASS_SIGNED || field->kind == HC_CLASS_UNSIGNED;
  return is_integer && render_integer(format, field, letter, value);
}
