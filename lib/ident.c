#include "link/link.h"

#include <string.h>

#define IDENTS "llvm.ident" // The back end writes each into the section .comment.

static span own_ident(lowering *l) {
  text ident = text_new(&l->pool);
  text_printf(&ident, HC_IDENT HCPRINTF_VERSION " (");
  write_options(&ident, &l->options);
  text_printf(&ident, ")");
  return text_span(&ident);
}

// Those of hcprintf.
static name_list read_idents(lowering *l) {
  name_list found = {0};
  unsigned count = LLVMGetNamedMetadataNumOperands(l->module, IDENTS);
  LLVMValueRef *nodes = NEW_ARRAY(&l->pool, LLVMValueRef, count);
  LLVMGetNamedMetadataOperands(l->module, IDENTS, nodes);
  for (unsigned i = 0; i < count; ++i)
    if (span_starts_with(string_in_node(nodes[i], 0), HC_IDENT))
      PUSH(&l->pool, found, span_copy(&l->pool, string_in_node(nodes[i], 0)));
  return found;
}

void record_options(lowering *l) {
  span ident = own_ident(l);
  name_list present = read_idents(l);
  for (size_t i = 0; i < present.count; ++i)
    if (span_is(ident, present.items[i]))
      return;
  LLVMMetadataRef string = LLVMMDStringInContext2(l->context, ident.bytes, ident.length);
  LLVMAddNamedMetadataOperand(
      l->module, IDENTS,
      LLVMMetadataAsValue(l->context, LLVMMDNodeInContext2(l->context, &string, 1)));
}

// The first release's formats have the second name.
bool has_lowered_prints(lowering *l) {
  return LLVMGetNamedGlobal(l->module, OWN_PREFIX "formats") ||
         LLVMGetNamedGlobal(l->module, OWN_PREFIX "chunk");
}

void warn_if_lowered(lowering *l) {
  const char *given = strchr(own_ident(l).bytes, '(');
  name_list present = read_idents(l);
  bool differs = !present.count && has_lowered_prints(l); // Earlier releases left no ident.
  for (size_t i = 0; i < present.count; ++i)
    differs |= !strstr(present.items[i], given);
  if (differs && strcmp(given, "()") != 0)
    warn(l, NULL,
         "the options %s do not apply to the prints that are already lowered; give them to the "
         "first run of the pass, which in a default pipeline takes -hcprintf-options",
         given);
}
