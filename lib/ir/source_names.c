#include "ir/source_names.h"

#include "ir/ir.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

// The Itanium C++ ABI's demangler, which LLVM's own C++ runtime has. Its header is for C++ only.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

// Clang moves the body of an OpenCL kernel to a function that starts so.
#define OPENCL_BODY "__clang_ocl_kern_imp_"

enum { SCOPE_OPERAND = 1, NAME_OPERAND = 2 }; // Of a scope in the debug information.
enum { RUST_HASH_BYTES = 17 };                // `h` and 16 digits, as the last part of a path.

static const char *demangled(arena *pool, span name) {
  const char *copy = span_copy(pool, name);
  if (!span_starts_with(name, "_Z"))
    return copy;
  // The optimiser's copies of a function have a suffix.
  const char *mangled = span_copy(pool, (span){copy, strcspn(copy, ".")});
  char *readable = __cxa_demangle(mangled, NULL, NULL, NULL);
  copy = readable ? span_copy(pool, span_of(readable)) : copy;
  free(readable);
  return copy;
}

// How much of `at` is the sign of an operator, whose brackets need not pair.
static size_t operator_length(const text *before, const char *at) {
  size_t keyword = strlen("operator");
  if (before->length < keyword || strcmp(before->bytes + before->length - keyword, "operator") != 0)
    return 0;
  if (strncmp(at, "()", 2) == 0 || strncmp(at, "[]", 2) == 0)
    return 2;
  return *at == ' ' ? strcspn(at, "(<") : strspn(at, "<=>-");
}

// "void ns::box<int>::put<2>(float) const" becomes "ns::box::put".
static span without_brackets(arena *pool, const char *name) {
  text plain = text_new(pool);
  bool has_parameters = false;
  for (unsigned depth = 0; *name;) {
    size_t sign = depth ? 0 : operator_length(&plain, name);
    text_add(&plain, (span){name, sign});
    name += sign;
    if (sign)
      continue;
    char c = *name++;
    if (strchr("(<[", c)) {
      has_parameters |= c == '(' && !depth && plain.length && name[-2] != ':' && name[-2] != ' ';
      ++depth;
    } else if (depth) {
      depth -= strchr(")>]", c) != NULL;
    } else if (c != ' ') {
      text_repeat(&plain, c, 1);
    } else if (has_parameters) { // A qualifier follows.
      name += strcspn(name, ":");
    } else if (*name != '<') { // That was the type of the result.
      plain = text_new(pool);
    }
  }
  return text_span(&plain);
}

static span last_part(span path) {
  size_t start = path.length;
  while (start && path.bytes[start - 1] != ':')
    --start;
  span last = {path.bytes + start, path.length - start};
  bool is_hash = start > 2 && last.length == RUST_HASH_BYTES && last.bytes[0] == 'h' &&
                 strspn(last.bytes + 1, "0123456789abcdef") == RUST_HASH_BYTES - 1;
  return is_hash ? last_part((span){path.bytes, start - 2}) : last;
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
  span plain = last_part(without_brackets(pool, demangled(pool, name)));
  return plain.length ? plain : name;
}

span template_name(arena *pool, LLVMValueRef function) {
  const char *readable = demangled(pool, name_of(function));
  // Brackets among the parameters alone make no template.
  const char *bracket = strchr(readable, '<');
  bool is_template = bracket && strstr(bracket, "(");
  return is_template ? without_brackets(pool, readable) : name_of(function);
}
