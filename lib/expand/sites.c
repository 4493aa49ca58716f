#include "expand/expand.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>

void keep_own_copies(lowering *l) {
  callers printing = find_callers_of_all(l, holds_print);
  for (size_t i = 0; i < printing.functions.count; ++i) {
    LLVMValueRef function = printing.functions.items[i];
    if (LLVMGetLinkage(function) != LLVMLinkOnceODRLinkage || is_kernel(function) ||
        is_address_taken(function) || !has_uses(function))
      continue;
    LLVMSetComdat(function, NULL);
    LLVMSetLinkage(function, LLVMInternalLinkage);
  }
}

static print with_operand(arena *pool, const print *p, int index, LLVMValueRef value) {
  print copy = *p;
  copy.arguments.items = NEW_ARRAY(pool, print_argument, p->arguments.count);
  for (size_t i = 0; i < p->arguments.count; ++i)
    copy.arguments.items[i] = p->arguments.items[i];
  *(index == THE_FORMAT ? &copy.format : &copy.arguments.items[index].value) = value;
  return copy;
}

// An argument tells prints apart only by the strings that have an origin.
static string_choices choices_of(lowering *l, arena *pool, const print *p, int index) {
  string_choices all =
      find_string_choices(l, pool, naming_operand(p, index), needs_sites(&l->options));
  size_t kept = 0;
  for (size_t i = 0; i < all.strings.count; ++i) {
    origin unused;
    if (index == THE_FORMAT || origin_of_string(l, &all.strings.items[i], &unused))
      all.strings.items[kept++] = all.strings.items[i];
    else
      all.is_complete = false;
  }
  all.strings.count = kept;
  return all;
}

variants find_variants(lowering *l, arena *pool, const print *p) {
  enum { MOST_CHOICES = 8 };
  variants found = {0};
  int best = THE_FORMAT;
  for (int i = THE_FORMAT; i < (needs_sites(&l->options) ? (int)p->arguments.count : 0); ++i) {
    known_string known;
    if (!names_print(l, p, i) || find_string(l, naming_operand(p, i), &known))
      continue;
    string_choices choices = choices_of(l, pool, p, i);
    bool is_faster =
        choices.is_complete && choices.strings.count <= MOST_CHOICES && !(p->flags & PRINT_VA_LIST);
    if (choices.strings.count > found.choices.strings.count &&
        (is_faster || needs_sites(&l->options))) {
      found.choices = choices;
      best = i;
    }
  }
  found.chooser = naming_operand(p, best);
  found.prints = NEW_ARRAY(pool, print, found.choices.strings.count);
  for (size_t i = 0; i < found.choices.strings.count; ++i) {
    const known_string *string = &found.choices.strings.items[i];
    // Or the linker would merge equal texts, which only their addresses tell apart.
    if (needs_sites(&l->options))
      LLVMSetUnnamedAddress(string->global, LLVMNoUnnamedAddr);
    found.prints[i] = with_operand(pool, p, best, address_of_string(l, string));
  }
  return found;
}

// So that warnings and remarks, too, point to the caller, where the wrapper was inlined.
static void move_to_caller(LLVMValueRef call, const origin *caller) {
  for (LLVMMetadataRef frame = place_of(call); frame; frame = caller_of(frame)) {
    location at = location_at(frame);
    if (at.line == caller->line && span_is(at.file, caller->file)) {
      LLVMInstructionSetDebugLoc(call, frame);
      return;
    }
  }
}

// Adds what the source has of the print to the site, and returns its origin.
static origin add_print(lowering *l, site *to, text *format, const print *p) {
  origin written = origin_of_call(l, p->origin, p->format);
  known_string known;
  span text = find_string(l, p->format, &known) ? known.bytes : span_of("");
  to->identity = span_hash(span_hash(to->identity, span_of(written.key)), text);
  for (int i = THE_FORMAT; i < (int)p->arguments.count; ++i) {
    if (!names_print(l, p, i) || !find_string(l, naming_operand(p, i), &known) ||
        !origin_of_string(l, &known, &written))
      continue;
    to->identity = span_hash(to->identity, span_of(written.key));
    text = p->flags & PRINT_ASSERT ? text : known.bytes;
    move_to_caller(p->origin, &written);
  }
  text_add(format, text);
  return written;
}

site site_of_line(lowering *l, const print_list *line) {
  site s = {.identity = 1, .kind = line->items->flags & SITE_KINDS};
  text format = text_new(&l->pool);
  origin first = add_print(l, &s, &format, line->items);
  for (size_t i = 1; i < line->count; ++i)
    add_print(l, &s, &format, &line->items[i]);
  return (site){s.identity,   first.file, first.path,    first.function, first.scoped_function,
                format.bytes, first.line, .kind = s.kind};
}
