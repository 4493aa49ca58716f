#include "ir/ir.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

// The Itanium C++ ABI's demangler, which LLVM's own C++ runtime has. Its header is for C++ only.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

// Clang moves the body of an OpenCL kernel to a function that starts so.
#define OPENCL_BODY "__clang_ocl_kern_imp_"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"
#define SIGNS "+-*/%^&|~!=<>,()[]"

enum { SCOPE_OPERAND = 1, NAME_OPERAND = 2 }; // Of a scope in the debug information.
enum { RUST_HASH_BYTES = 17 };                // `h` and 16 digits, as the last part of a path.

// Empty unless the name is mangled. The optimiser's copies of a function have a suffix.
static span demangled(arena *pool, span name) {
  const char *copy = span_copy(pool, name);
  const char *mangled = span_copy(pool, (span){copy, strcspn(copy, ".")});
  char *readable = span_starts_with(name, "_Z") ? __cxa_demangle(mangled, NULL, NULL, NULL) : NULL;
  copy = span_copy(pool, span_of(readable ? readable : ""));
  free(readable);
  return span_of(copy);
}

// A name is read from its end, so that neither its scope nor its result need be understood.
static bool ends_with(span s, const char *end) {
  return s.length >= strlen(end) && memcmp(s.bytes + s.length - strlen(end), end, strlen(end)) == 0;
}

static span without_last(span s, const char *characters) {
  while (s.length && strchr(characters, s.bytes[s.length - 1]))
    --s.length;
  return s;
}

// Removes a final group in brackets. Within parentheses, `<` and `>` are operators.
static span without_group(span s, const char *open, const char *close) {
  int depth = 0;
  int parentheses = 0;
  for (size_t i = s.length; ends_with(s, close) && i--;) {
    if (!parentheses || *open == '(')
      depth += (s.bytes[i] == *close) - (s.bytes[i] == *open);
    parentheses += (s.bytes[i] == ')') - (s.bytes[i] == '(');
    if (!depth)
      return without_last((span){s.bytes, i}, " ");
  }
  return s;
}

static span from(span s, span before) {
  return (span){s.bytes + before.length, s.length - before.length};
}

// "operator<<" or "operator float" at the end of the name, or else empty.
static span final_operator(span s) {
  span head = without_last(s, SIGNS);
  if (head.length == s.length)
    head = without_last(without_last(s, LETTERS), " ");
  span before = without_last(head, LETTERS);
  return span_is(from(head, before), "operator") ? from(s, before) : span_of("");
}

static span final_name(span s) {
  if (!final_operator(s).length)
    s = without_group(without_group(s, "<", ">"), "[", "]");
  if (final_operator(s).length)
    return final_operator(s);
  span before = without_last(s, LETTERS "~");
  span name = from(s, before);
  bool is_hash = name.length == RUST_HASH_BYTES && *name.bytes == 'h' && ends_with(before, "::") &&
                 without_last(name, "0123456789abcdef").length == 1;
  return is_hash ? final_name(without_last(before, ":")) : name;
}

// "ns::box<int>::put<2>(float) const" becomes "ns::box<int>::put<2>".
static span without_parameters(span s) {
  span unqualified = without_last(s, LETTERS " &");
  return ends_with(unqualified, ")") ? without_group(unqualified, "(", ")") : s;
}

// It is right for inlined code too. Empty where there is no debug information.
static span debug_name(LLVMValueRef instruction) {
  LLVMMetadataRef place = place_of(instruction);
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
  LLVMValueRef scope = place ? LLVMMetadataAsValue(context, LLVMDILocationGetScope(place)) : NULL;
  while (scope && LLVMGetMetadataKind(LLVMValueAsMetadata(scope)) != LLVMDISubprogramMetadataKind)
    scope = LLVMGetOperand(scope, SCOPE_OPERAND);
  LLVMValueRef name = scope ? LLVMGetOperand(scope, NAME_OPERAND) : NULL;
  unsigned length = 0;
  const char *bytes = name ? LLVMGetMDString(name, &length) : "";
  return (span){bytes, length};
}

span source_function_name(arena *pool, LLVMValueRef instruction) {
  span name = debug_name(instruction);
  if (!name.length)
    name = name_of(function_of(instruction));
  if (span_starts_with(name, OPENCL_BODY))
    name = (span){name.bytes + strlen(OPENCL_BODY), name.length - strlen(OPENCL_BODY)};
  span readable = demangled(pool, name);
  span plain = final_name(readable.length ? without_parameters(readable) : name);
  return plain.length ? plain : name;
}
