#include "ir/ir.h"

#include <stdlib.h>
#include <string.h>

// The Itanium C++ ABI's demangler, which LLVM's own C++ runtime has. Its header is for C++ only.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

// Clang moves the body of an OpenCL kernel to a function that starts so.
#define OPENCL_BODY "__clang_ocl_kern_imp_"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"
#define SIGNS "+-*/%^&|~!=<>,()[]"

enum { RUST_HASH_DIGITS = 16 };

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

// "operator<<" or "operator unsigned int" at the end of the name, or else empty.
static span final_operator(span s) {
  span head = without_last(s, SIGNS);
  span before = without_last(head, LETTERS);
  if (head.length < s.length && span_is(from(head, before), "operator"))
    return from(s, before);
  for (before = s; before.length && !ends_with(before, ")");) {
    --before.length;
    if (span_starts_with(from(s, before), "operator ") &&
        without_last(before, LETTERS).length == before.length)
      return from(s, before);
  }
  return span_of("");
}

span plain_name(span scoped) {
  span s = scoped;
  if (!final_operator(s).length)
    s = without_group(without_group(s, "<", ">"), "[", "]");
  s = final_operator(s).length ? final_operator(s) : from(s, without_last(s, LETTERS "~"));
  return s.length ? s : scoped;
}

static span without_rust_hash(span s) {
  span before = without_last(s, "0123456789abcdef");
  bool has_one = s.length - before.length == RUST_HASH_DIGITS && ends_with(before, "::h");
  return has_one ? (span){s.bytes, before.length - strlen("::h")} : s;
}

// That of a template comes first, as in "unsigned int ns::put<2>".
static span without_result(span s) {
  int depth = 0;
  for (span head = {s.bytes, (size_t)(plain_name(s).bytes - s.bytes)}; head.length; --head.length) {
    char c = s.bytes[head.length - 1];
    depth += (c == '>' || c == ')' || c == '}') - (c == '<' || c == '(' || c == '{');
    if (c == ' ' && !depth && !span_starts_with(from(s, head), "const::"))
      return from(s, head);
  }
  return s;
}

// "ns::box<int>::put<2>(float) const" becomes "ns::box<int>::put<2>".
static span without_parameters(span s) {
  span unqualified = without_last(s, LETTERS " &");
  return ends_with(unqualified, ")") ? without_group(unqualified, "(", ")") : s;
}

span scoped_name(arena *pool, span symbol) {
  if (span_starts_with(symbol, OPENCL_BODY))
    symbol = from(symbol, span_of(OPENCL_BODY));
  symbol.length -= ends_with(symbol, COPY_SUFFIX) ? strlen(COPY_SUFFIX) : 0;
  span readable = demangled(pool, symbol);
  return readable.length ? without_result(without_rust_hash(without_parameters(readable))) : symbol;
}

// The debug information is right for inlined code too, but only the symbol has the scope.
span source_function_name(arena *pool, LLVMValueRef instruction) {
  span debug = scoped_name(pool, frame_name(instruction, place_of(instruction)));
  span own = scoped_name(pool, name_of(function_of(instruction)));
  bool is_same = debug.length && !caller_of(place_of(instruction)) &&
                 span_is(plain_name(own), span_copy(pool, plain_name(debug)));
  return is_same || !debug.length ? own : debug;
}
