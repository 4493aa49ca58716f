#include "print.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// On a print's call. Its debug location has the rest.
#define KEY_ATTRIBUTE "hcprintf-origin"
#define FUNCTION_ATTRIBUTE "hcprintf-function"
// On a string: !{key, scoped function, file, path, line}
#define ORIGIN_METADATA OWN_PREFIX "origin"

enum { KEY, FUNCTION, FILE_NAME, PATH, LINE, FIELD_COUNT };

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
static span origin_key(lowering *l, LLVMValueRef call, LLVMValueRef format) {
  if (has_attribute(call, KEY_ATTRIBUTE))
    return attribute_value(call, KEY_ATTRIBUTE);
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

static origin make_origin(arena *pool, span key, span function, span file, span path,
                          unsigned line) {
  return (origin){span_copy(pool, key),      span_copy(pool, plain_name(function)),
                  span_copy(pool, function), span_copy(pool, file),
                  span_copy(pool, path),     line};
}

span origin_function(lowering *l, LLVMValueRef call) {
  span kept = attribute_value(call, FUNCTION_ATTRIBUTE);
  return kept.length ? kept : source_function_name(&l->pool, call);
}

origin origin_of_call(lowering *l, LLVMValueRef call, LLVMValueRef format) {
  location place = location_of(call);
  return make_origin(&l->pool, origin_key(l, call, format), origin_function(l, call), place.file,
                     path_of(&l->pool, place), place.line);
}

void keep_origin(lowering *l, LLVMValueRef from, LLVMValueRef format, LLVMValueRef to) {
  set_attribute_value(to, FUNCTION_ATTRIBUTE, origin_function(l, from));
  if (needs_sites(&l->options))
    set_attribute_value(to, KEY_ATTRIBUTE, origin_key(l, from, format));
}

static unsigned origin_kind(const lowering *l) {
  return LLVMGetMDKindIDInContext(l->context, ORIGIN_METADATA, strlen(ORIGIN_METADATA));
}

void give_origin(lowering *l, LLVMValueRef string, LLVMValueRef call) {
  origin given = origin_of_call(l, call, string);
  text line = text_new(&l->pool);
  text_printf(&line, "%u", given.line);
  const char *values[FIELD_COUNT] = {given.key, given.scoped_function, given.file, given.path,
                                     line.bytes};
  LLVMMetadataRef fields[FIELD_COUNT];
  for (size_t i = 0; i < FIELD_COUNT; ++i)
    fields[i] = LLVMMDStringInContext2(l->context, values[i], strlen(values[i]));
  LLVMGlobalSetMetadata(string, origin_kind(l),
                        LLVMMDNodeInContext2(l->context, fields, FIELD_COUNT));
}

bool origin_of_string(lowering *l, const known_string *string, origin *found) {
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(string->global, &count);
  LLVMValueRef node = NULL;
  for (unsigned i = 0; i < count; ++i)
    if (LLVMValueMetadataEntriesGetKind(entries, i) == origin_kind(l))
      node = LLVMMetadataAsValue(l->context, LLVMValueMetadataEntriesGetMetadata(entries, i));
  LLVMDisposeValueMetadataEntries(entries);
  if (node)
    *found = make_origin(&l->pool, string_in_node(node, KEY), string_in_node(node, FUNCTION),
                         string_in_node(node, FILE_NAME), string_in_node(node, PATH),
                         strtoul(span_copy(&l->pool, string_in_node(node, LINE)), NULL, 10));
  return node != NULL;
}

LLVMValueRef naming_operand(const print *p, int index) {
  return index == THE_FORMAT ? p->format : p->arguments.items[index].value;
}

bool names_print(lowering *l, const print *p, int index) {
  known_string format;
  if (index == THE_FORMAT || p->flags & PRINT_ANY_FORMAT)
    return index == THE_FORMAT;
  return is_plain_pointer(LLVMTypeOf(naming_operand(p, index))) &&
         (p->flags & PRINT_ASSERT ||
          (p->arguments.count == 1 && find_string(l, p->format, &format) &&
           (span_is(format.bytes, "%s") || span_is(format.bytes, "%s\n"))));
}
