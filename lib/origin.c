#include "ir/ir.h"
#include "print.h"

#include <inttypes.h>

#define FUNCTION_ATTRIBUTE "hcprintf-function"
#define KEY_ATTRIBUTE "hcprintf-origin"

span origin_function(lowering *l, LLVMValueRef call) {
  span kept = attribute_value(call, FUNCTION_ATTRIBUTE);
  return kept.length ? kept : source_function_name(&l->pool, call);
}

// Without a line, the place is the function. A static one may have a namesake in another file.
static uint64_t hash_place(lowering *l, LLVMValueRef call, uint64_t hash) {
  location place = location_of(call);
  if (place.line)
    return span_hash(span_hash(hash + place.line, place.file) + place.column, place.file);
  span file = span_of("");
  if (is_local(function_of(call)))
    file.bytes = LLVMGetSourceFileName(l->module, &file.length);
  return span_hash(span_hash(hash, file), name_of(function_of(call)));
}

// Prints of one place and format differ by their order in the function, as a macro's may. But after
// the optimiser, those of one line are copies.
span origin_key(lowering *l, LLVMValueRef call, LLVMValueRef format) {
  span kept = attribute_value(call, KEY_ATTRIBUTE);
  if (kept.length)
    return kept;
  known_string known;
  uint64_t hash = format && find_string(l, format, &known) ? span_hash(1, known.bytes) : 0;
  hash = hash_place(l, call, hash);
  const void *alike = hash_as_key(span_hash(hash, name_of(function_of(call))));
  uintptr_t earlier = map_get(&l->origins, alike);
  map_put(&l->origins, alike, earlier + (l->precedes_optimiser || !location_of(call).line));
  text key = text_new(&l->pool);
  text_printf(&key, "%016" PRIx64 ".%" PRIuPTR, hash, earlier);
  return text_span(&key);
}

void keep_origin(lowering *l, LLVMValueRef from, LLVMValueRef format, LLVMValueRef to) {
  set_attribute_value(to, FUNCTION_ATTRIBUTE, origin_function(l, from));
  if (l->options.settings.limit)
    set_attribute_value(to, KEY_ATTRIBUTE, origin_key(l, from, format));
}
