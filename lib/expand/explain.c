#include "expand/expand.h"

#define PRINT_REMARK "Print"

static const struct {
  rewrite bit;
  const char *words;
} REWRITES[] = {
    {REWRITE_FOLDED, "constants folded into the format"},
    {REWRITE_STRING_LAYOUT, "strings cut and padded on the device"},
    {REWRITE_POSITIONS, "positional arguments put in order"},
    {REWRITE_LONG_DOUBLE, "long double sent as double"},
    {REWRITE_BINARY, "binary digits made on the device"},
    {REWRITE_VECTOR, "vectors split into elements"},
    {REWRITE_AS_TEXT, "faulty conversions kept as text"},
    {REWRITE_WRITE_BACK, "%n left out"},
};

void warn_about_plan(lowering *l, LLVMValueRef call, const known_string *format,
                     const plan *planned, size_t argument_count) {
  text shown = text_new(planned->format.pool);
  text_add_quoted(&shown, format->bytes);
  if (!format->is_terminated)
    warn(l, call, "format %s has no NUL; it is taken to end with its array", shown.bytes);
  for (size_t i = 0; i < planned->problems.count; ++i)
    warn(l, call, "in format %s, %s", shown.bytes, planned->problems.items[i]);
  if (planned->unused_arguments)
    warn(l, call, "too many arguments: format %s leaves %zu of %zu unused", shown.bytes,
         planned->unused_arguments, argument_count);
}

void remark_on_plan(lowering *l, LLVMValueRef call, span format, const plan *planned,
                    message_size size) {
  size_t trips = (size.words + HC_SLOT_DATA_WORDS - 1) / HC_SLOT_DATA_WORDS;
  text message = text_new(planned->format.pool);
  text_printf(&message, "print of ");
  text_add_quoted(&message, format);
  text_printf(&message, " sends %s%zu words in %zu round trip%s",
              size.has_strings ? "at least " : "", size.words, trips, trips == 1 ? "" : "s");
  const char *separator = "; rewritten: ";
  for (size_t i = 0; i < sizeof REWRITES / sizeof *REWRITES; ++i) {
    if (!(planned->rewrites & REWRITES[i].bit))
      continue;
    text_printf(&message, "%s%s", separator, REWRITES[i].words);
    separator = ", ";
  }
  remark(l, call, PRINT_REMARK, "%s", message.bytes);
}

void remark_on_run_time_format(lowering *l, LLVMValueRef call) {
  remark(l, call, PRINT_REMARK,
         "print with a format that the device reads at run time; it takes one round trip for "
         "every 7 words");
}

void warn_without_lines(lowering *l, const site *s) {
  const char *option = l->options.patterns[BY_FILE] ? "file=" : "prefix=location";
  if (!*s->file && (l->options.patterns[BY_FILE] ||
                    (l->options.prefix & HC_PREFIX_LOCATION &&
                     !(s->kind & (HC_SITE_CHARACTER | HC_SITE_ASSERT | HC_SITE_TRAP)))))
    warn(l, NULL, "%s needs line numbers; compile with -gline-tables-only or -g", option);
}
