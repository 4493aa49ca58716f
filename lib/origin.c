#include "origin.h"

#include "ir/attributes.h"
#include "ir/ir.h"
#include "ir/source_names.h"
#include "ir/strings.h"

#include <inttypes.h>

#define FUNCTION_ATTRIBUTE "hcprintf-function"
#define KEY_ATTRIBUTE "hcprintf-origin"

span origin_function(lowering *l, LLVMValueRef call) {
  span kept = attribute_value(call, FUNCTION_ATTRIBUTE);
  return kept.length ? kept : source_function_name(&l->pool, call);
}

// Without a line, a print is the nth of its format in its function.
static uint64_t hash_position(lowering *l, LLVMValueRef function, uint64_t hash) {
  const void *kind = hash_as_key(span_hash(hash, name_of(function)));
  uintptr_t earlier = map_get(&l->origins, kind);
  map_put(&l->origins, kind, earlier + 1);
  span file = span_of("");
  if (is_local(function))
    file.bytes = LLVMGetSourceFileName(l->module, &file.length);
  return span_hash(span_hash(hash + earlier, file), template_name(&l->pool, function));
}

span origin_key(lowering *l, LLVMValueRef call, LLVMValueRef format) {
  span kept = attribute_value(call, KEY_ATTRIBUTE);
  if (kept.length)
    return kept;
  // The prints of one macro have one place, but mostly not one format.
  known_string known;
  uint64_t hash = format && find_string(l, format, &known) ? span_hash(1, known.bytes) : 0;
  location place = location_of(call);
  hash = place.line ? span_hash(span_hash(hash + place.line, place.file) + place.column, place.file)
                    : hash_position(l, function_of(call), hash);
  text key = text_new(&l->pool);
  text_printf(&key, "%016" PRIx64, hash);
  return text_span(&key);
}

void keep_origin(lowering *l, LLVMValueRef from, LLVMValueRef format, LLVMValueRef to) {
  if (l->options.limit || l->options.prefix & PREFIX_FUNCTION)
    set_attribute_value(to, FUNCTION_ATTRIBUTE, origin_function(l, from));
  if (l->options.limit)
    set_attribute_value(to, KEY_ATTRIBUTE, origin_key(l, from, format));
}
