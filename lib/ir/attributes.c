#include "ir/ir.h"

#include <string.h>

#define WHOLE_FUNCTION ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)

static unsigned length_of(const char *name) { return (unsigned)strlen(name); }

static unsigned kind_of(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static LLVMAttributeRef find(LLVMValueRef holder, const char *name) {
  unsigned kind = kind_of(name);
  if (LLVMIsAFunction(holder))
    return kind ? LLVMGetEnumAttributeAtIndex(holder, WHOLE_FUNCTION, kind)
                : LLVMGetStringAttributeAtIndex(holder, WHOLE_FUNCTION, name, length_of(name));
  if (!is_call(holder))
    return NULL;
  return kind ? LLVMGetCallSiteEnumAttribute(holder, WHOLE_FUNCTION, kind)
              : LLVMGetCallSiteStringAttribute(holder, WHOLE_FUNCTION, name, length_of(name));
}

static void attach(LLVMValueRef holder, LLVMAttributeIndex index, LLVMAttributeRef attribute) {
  if (LLVMIsAFunction(holder))
    LLVMAddAttributeAtIndex(holder, index, attribute);
  else
    LLVMAddCallSiteAttribute(holder, index, attribute);
}

static LLVMAttributeRef create(LLVMValueRef holder, const char *name, span value) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(holder));
  return kind_of(name) ? LLVMCreateEnumAttribute(context, kind_of(name), 0)
                       : LLVMCreateStringAttribute(context, name, length_of(name), value.bytes,
                                                   (unsigned)value.length);
}

bool has_attribute(LLVMValueRef holder, const char *name) { return find(holder, name) != NULL; }

void add_attribute(LLVMValueRef holder, const char *name) {
  attach(holder, WHOLE_FUNCTION, create(holder, name, span_of("")));
}

void remove_attribute(LLVMValueRef holder, const char *name) {
  unsigned kind = kind_of(name);
  if (LLVMIsAFunction(holder) && kind)
    LLVMRemoveEnumAttributeAtIndex(holder, WHOLE_FUNCTION, kind);
  else if (LLVMIsAFunction(holder))
    LLVMRemoveStringAttributeAtIndex(holder, WHOLE_FUNCTION, name, length_of(name));
  else if (kind)
    LLVMRemoveCallSiteEnumAttribute(holder, WHOLE_FUNCTION, kind);
  else
    LLVMRemoveCallSiteStringAttribute(holder, WHOLE_FUNCTION, name, length_of(name));
}

static LLVMAttributeRef *list_attributes(arena *pool, LLVMValueRef holder, LLVMAttributeIndex index,
                                         unsigned *count) {
  bool is_function = LLVMIsAFunction(holder) != NULL;
  *count = is_function ? LLVMGetAttributeCountAtIndex(holder, index)
                       : LLVMGetCallSiteAttributeCount(holder, index);
  LLVMAttributeRef *attributes = NEW_ARRAY(pool, LLVMAttributeRef, *count);
  (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(holder, index, attributes);
  return attributes;
}

name_list string_attributes(arena *pool, LLVMValueRef holder) {
  name_list names = {0};
  unsigned count;
  LLVMAttributeRef *attributes = list_attributes(pool, holder, WHOLE_FUNCTION, &count);
  for (unsigned i = 0; i < count; ++i) {
    unsigned length;
    if (LLVMIsStringAttribute(attributes[i])) // LLVM ends its name with a NUL.
      PUSH(pool, names, LLVMGetStringAttributeKind(attributes[i], &length));
  }
  return names;
}

span attribute_value(LLVMValueRef holder, const char *name) {
  LLVMAttributeRef attribute = find(holder, name);
  unsigned length = 0;
  const char *value =
      attribute && !kind_of(name) ? LLVMGetStringAttributeValue(attribute, &length) : "";
  return (span){value, length};
}

void set_attribute_value(LLVMValueRef holder, const char *name, span value) {
  if (value.length)
    attach(holder, WHOLE_FUNCTION, create(holder, name, value));
}

static void copy_at(arena *pool, LLVMValueRef from, LLVMValueRef to, LLVMAttributeIndex index) {
  unsigned count;
  LLVMAttributeRef *attributes = list_attributes(pool, from, index, &count);
  for (unsigned i = 0; i < count; ++i)
    attach(to, index, attributes[i]);
}

void copy_attributes(arena *pool, LLVMValueRef from, LLVMValueRef to) {
  copy_at(pool, from, to, WHOLE_FUNCTION);
}

void copy_signature_attributes(arena *pool, LLVMValueRef function, LLVMValueRef to) {
  for (unsigned index = LLVMAttributeReturnIndex; index <= LLVMCountParams(function); ++index)
    copy_at(pool, function, to, index);
}

void copy_target(LLVMValueRef from, LLVMValueRef to) {
  set_attribute_value(to, "target-cpu", attribute_value(from, "target-cpu"));
  set_attribute_value(to, "target-features", attribute_value(from, "target-features"));
}

bool argument_has_attribute(LLVMValueRef call, unsigned argument, const char *name) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  return LLVMGetCallSiteEnumAttribute(call, argument + 1, kind_of(name)) ||
         (LLVMIsAFunction(callee) &&
          LLVMGetEnumAttributeAtIndex(callee, argument + 1, kind_of(name)));
}

LLVMTypeRef type_passed_in_memory(LLVMValueRef call, unsigned argument) {
  LLVMAttributeRef attribute = LLVMGetCallSiteEnumAttribute(call, argument + 1, kind_of("byval"));
  if (!attribute)
    attribute = LLVMGetCallSiteEnumAttribute(call, argument + 1, kind_of("byref"));
  return attribute ? LLVMGetTypeAttributeValue(attribute) : NULL;
}
