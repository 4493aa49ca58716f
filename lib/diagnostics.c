#include "print.h"

// Without a line, the place is the function in the source, whatever that was inlined into.
static bool is_repeat(lowering *l, const hcprintf_diagnostic *d) {
  uint64_t hash = (uint64_t)d->line << 32 | d->column;
  const char *place = d->file ? d->file : d->source_function;
  hash = span_hash(span_hash(hash, span_of(place ? place : "")), span_of(d->message));
  return !map_add(&l->warned, hash_as_key(hash));
}

static void report(lowering *l, LLVMValueRef where, hcprintf_diagnostic d, const char *format,
                   va_list arguments) {
  if (!l->handler)
    return;
  arena pool = {0};
  text message = text_new(&pool);
  text_vprintf(&message, format, arguments);
  d.message = message.bytes;
  d.instruction = where ? LLVMIsAInstruction(where) : NULL;
  d.function = d.instruction ? function_of(where) : where;
  if (where)
    d.source_function = span_copy(&pool, d.instruction ? origin_function(l, where)
                                                       : scoped_name(&pool, name_of(where)));
  location place = where ? location_of(where) : (location){0};
  d.file = place.file.length ? span_copy(&pool, place.file) : NULL;
  d.line = place.line;
  d.column = place.column;
  if (d.severity != HCPRINTF_WARNING || !is_repeat(l, &d))
    l->handler(&d, l->handler_context);
  arena_free(&pool);
}

void fail(lowering *l, LLVMValueRef where, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  l->failed = true;
  report(l, where, (hcprintf_diagnostic){.severity = HCPRINTF_ERROR}, format, arguments);
  va_end(arguments);
}

void warn(lowering *l, LLVMValueRef where, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(l, where, (hcprintf_diagnostic){.severity = HCPRINTF_WARNING}, format, arguments);
  va_end(arguments);
}

void remark(lowering *l, LLVMValueRef where, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (l->options.remarks && !l->precedes_optimiser)
    report(l, where, (hcprintf_diagnostic){.severity = HCPRINTF_REMARK, .name = name}, format,
           arguments);
  va_end(arguments);
}
