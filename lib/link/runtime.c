#include "ir/ir.h"
#include "link/link.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const unsigned char hc_runtime_bitcode[];
extern const size_t hc_runtime_bitcode_size;

enum { MAX_NAME_BYTES = 64, MAX_PARAMETERS = 16 };

enum { PRINTS = NEED_EFFECTS | NEED_HOSTCALL };

// By the start of their names. The parts that print may be shared; the others are inlined
// unless they say noinline. Modules that an earlier release lowered have these names too.
static const struct {
  const char *prefix;
  unsigned needs;
} PARTS[] = {
    {"printf_begin", PRINTS},
    {"append_", PRINTS},
    {"print_", PRINTS},
    {"ockl_", PRINTS},
    {"get_", NEED_IDS | NEED_IMPLICIT_ARGUMENTS},
    {"printf_alloc", NEED_IMPLICIT_ARGUMENTS},
};

typedef struct used_part {
  const char *name;
  LLVMValueRef declaration;
  const char *final_name; // LLVM adds a suffix where the name is taken.
} used_part;

// The callers of one target share one copy of each function.
typedef struct target_group {
  LLVMValueRef first_caller;
  LIST(used_part) parts;
  text formats; // One table, so that a call names a format with a small number.
} target_group;

struct runtime {
  LLVMModuleRef catalogue; // For types and attributes: no body is ever read from it.
  LIST(target_group) groups;
};

static unsigned needs_of(span name) {
  for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; ++i)
    if (span_starts_with(name, PARTS[i].prefix))
      return PARTS[i].needs;
  return 0;
}

static unsigned needs_of_linked(LLVMValueRef function) {
  span name = name_of(function);
  size_t skip = strlen(OWN_PREFIX);
  return is_own(function) ? needs_of((span){name.bytes + skip, name.length - skip}) : 0;
}

bool is_printing_runtime(LLVMValueRef function) {
  return needs_of_linked(function) & NEED_HOSTCALL;
}

bool is_quiet_runtime(LLVMValueRef function) {
  return needs_of_linked(function) & NEED_IMPLICIT_ARGUMENTS;
}

// Lazily: a function's body is read only if it is linked.
static LLVMModuleRef load(lowering *l) {
  LLVMMemoryBufferRef bytes = LLVMCreateMemoryBufferWithMemoryRange(
      (const char *)hc_runtime_bitcode, hc_runtime_bitcode_size, "hcprintf", false);
  LLVMModuleRef module;
  if (LLVMGetBitcodeModuleInContext2(l->context, bytes, &module))
    abort(); // The build made this bitcode with the same LLVM.
  return module;
}

static struct runtime *runtime_of(lowering *l) {
  if (!l->runtime) {
    l->runtime = NEW_ARRAY(&l->pool, struct runtime, 1);
    l->runtime->catalogue = load(l);
  }
  return l->runtime;
}

const char *runtime_data_layout(lowering *l) {
  return LLVMGetDataLayoutStr(runtime_of(l)->catalogue);
}

static LLVMValueRef find_part(LLVMModuleRef module, const char *name) {
  char full[MAX_NAME_BYTES];
  snprintf(full, sizeof full, "hc_%s", name);
  return LLVMGetNamedFunction(module, full);
}

static void adopt_attributes(lowering *l, LLVMValueRef holder, const char *model) {
  copy_attributes(&l->pool, find_part(runtime_of(l)->catalogue, model), holder);
}

void mark_as_print(lowering *l, LLVMValueRef holder) {
  adopt_attributes(l, holder, "attributes_of_prints");
}

LLVMValueRef declare_print(lowering *l, const char *name, LLVMTypeRef type) {
  LLVMValueRef function = LLVMGetNamedFunction(l->module, name);
  if (!function) {
    function = LLVMAddFunction(l->module, name, type);
    mark_as_print(l, function);
    add_attribute(function, "nomerge");
  }
  return function;
}

// The context keeps one copy of each attribute, so equal values have equal addresses.
static bool agree_on(LLVMValueRef a, LLVMValueRef b, const char *attribute) {
  span first = attribute_value(a, attribute);
  span second = attribute_value(b, attribute);
  return first.length == second.length && (!first.length || first.bytes == second.bytes);
}

static target_group *group_of(lowering *l, LLVMValueRef caller) {
  struct runtime *r = runtime_of(l);
  for (size_t i = 0; i < r->groups.count; ++i) {
    LLVMValueRef other = r->groups.items[i].first_caller;
    if (agree_on(caller, other, "target-cpu") && agree_on(caller, other, "target-features"))
      return &r->groups.items[i];
  }
  PUSH(&l->pool, r->groups,
       ((target_group){.first_caller = caller, .formats = text_new(&l->pool)}));
  return &r->groups.items[r->groups.count - 1];
}

static LLVMValueRef declare_part(lowering *l, const char *name) {
  target_group *group = group_of(l, current_function(l));
  for (size_t i = 0; i < group->parts.count; ++i)
    if (strcmp(group->parts.items[i].name, name) == 0)
      return group->parts.items[i].declaration;
  char wanted[MAX_NAME_BYTES];
  snprintf(wanted, sizeof wanted, OWN_PREFIX "%s", name);
  LLVMTypeRef type = LLVMGlobalGetValueType(find_part(l->runtime->catalogue, name));
  used_part part = {name, LLVMAddFunction(l->module, wanted, type), NULL};
  part.final_name = span_copy(&l->pool, name_of(part.declaration));
  PUSH(&l->pool, group->parts, part);
  return part.declaration;
}

uint32_t add_format(lowering *l, span format) {
  enum { PAIR_BYTES = 2 * HC_WORD_BYTES };
  text *formats = &group_of(l, current_function(l))->formats;
  size_t offset = formats->length;
  text_add(formats, format);
  text_repeat(formats, 0, PAIR_BYTES - format.length % PAIR_BYTES);
  if (formats->length > INT32_MAX && !l->failed)
    fail(l, current_function(l), "the formats of this module take more than 2 GiB");
  return (uint32_t)offset;
}

LLVMValueRef call_runtime(lowering *l, const char *name, LLVMValueRef *arguments, size_t count) {
  LLVMValueRef function = declare_part(l, name);
  LLVMValueRef all[MAX_PARAMETERS];
  for (unsigned i = 0; i < LLVMCountParams(function); ++i)
    all[i] = i < count && arguments[i] ? arguments[i]
                                       : LLVMGetPoison(LLVMTypeOf(LLVMGetParam(function, i)));
  LLVMValueRef call = build_call(l, function, all, LLVMCountParams(function));
  unsigned needs = needs_of(span_of(name));
  if (needs & NEED_EFFECTS) {
    // Merged calls would have lanes with different constants.
    add_attribute(call, "nomerge");
    // A tail call would stop LLVM from telling the caller which registers stay untouched.
    LLVMSetTailCallKind(call, LLVMTailCallKindNoTail);
  }
  note_needs(l, needs);
  return call;
}

// The linker warns about any difference.
static LLVMModuleRef with_target(lowering *l, LLVMModuleRef module) {
  LLVMSetTarget(module, LLVMGetTarget(l->module));
  LLVMSetDataLayout(module, LLVMGetDataLayoutStr(l->module));
  return module;
}

// The runtime's variables, too, are linked only where they are used, and then belong to the module.
static void set_variables_linkage(LLVMModuleRef module, LLVMLinkage linkage) {
  for (LLVMValueRef each = LLVMGetFirstGlobal(module); each; each = LLVMGetNextGlobal(each))
    if (!LLVMIsDeclaration(each))
      LLVMSetLinkage(each, linkage);
}

static void define_formats(lowering *l, LLVMModuleRef parts, const text *formats) {
  LLVMValueRef declaration = LLVMGetNamedGlobal(parts, "hc_formats");
  if (!declaration)
    return;
  LLVMValueRef bytes = LLVMConstStringInContext2(l->context, formats->bytes, formats->length, true);
  LLVMValueRef table =
      LLVMAddGlobalInAddressSpace(parts, LLVMTypeOf(bytes), "formats", CONSTANT_SPACE);
  LLVMSetInitializer(table, bytes);
  LLVMSetGlobalConstant(table, true);
  LLVMSetAlignment(table, HC_WORD_BYTES);
  LLVMReplaceAllUsesWith(declaration, table);
  LLVMDeleteGlobal(declaration);
}

static void name_variables(LLVMModuleRef module) {
  for (LLVMValueRef each = LLVMGetFirstGlobal(module); each; each = LLVMGetNextGlobal(each)) {
    span given = name_of(each);
    int skip = span_starts_with(given, "hc_") ? (int)strlen("hc_") : 0;
    char name[MAX_NAME_BYTES];
    snprintf(name, sizeof name, OWN_PREFIX "%.*s", (int)given.length - skip, given.bytes + skip);
    LLVMSetValueName2(each, name, strlen(name));
  }
}

// A module of only the parts that the group calls, with the settings folded in.
static LLVMModuleRef select_parts(lowering *l, const target_group *group) {
  LLVMModuleRef whole = with_target(l, load(l));
  LLVMModuleRef parts = with_target(l, LLVMModuleCreateWithNameInContext("hcprintf", l->context));
  FOR_EACH_FUNCTION(function, whole) {
    if (!LLVMIsDeclaration(function))
      LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
  }
  set_variables_linkage(whole, LLVMLinkOnceODRLinkage);
  for (size_t i = 0; i < group->parts.count; ++i) {
    const used_part *part = &group->parts.items[i];
    LLVMValueRef function = find_part(whole, part->name);
    LLVMSetLinkage(function, LLVMExternalLinkage);
    LLVMSetValueName2(function, part->final_name, strlen(part->final_name));
  }
  if (LLVMLinkModules2(parts, whole))
    abort(); // An empty module has nothing to clash with.
  define_formats(l, parts, &group->formats);
  set_variables_linkage(parts, LLVMInternalLinkage);
  name_variables(parts);

  apply_settings(l, parts, gpu_of(l, group->first_caller));
  return parts;
}

static void finish_part(lowering *l, LLVMValueRef function, LLVMValueRef caller) {
  LLVMSetLinkage(function, LLVMInternalLinkage);
  copy_target(caller, function);
  if (!has_attribute(function, "noinline") &&
      (!is_printing_runtime(function) || l->options.inlining == INLINE_ALWAYS)) {
    mark_for_inlining(l, function);
    return;
  }
  mark_as_print(l, function);
  adopt_attributes(l, function, "attributes_of_shared");
}

bool has_slot_stores(const lowering *l) {
  for (size_t i = 0; l->runtime && i < l->runtime->groups.count; ++i)
    if (l->runtime->groups.items[i].formats.length)
      return true;
  return false;
}

void link_runtime(lowering *l) {
  for (size_t i = 0; l->runtime && i < l->runtime->groups.count; ++i) {
    const target_group *group = &l->runtime->groups.items[i];
    if (LLVMLinkModules2(l->module, select_parts(l, group))) {
      fail(l, NULL, "LLVM could not link hcprintf's runtime into the module");
      break;
    }
    // Linking has replaced the declarations.
    for (size_t j = 0; j < group->parts.count; ++j)
      finish_part(l, LLVMGetNamedFunction(l->module, group->parts.items[j].final_name),
                  group->first_caller);
  }
  if (l->runtime)
    l->runtime->groups.count = 0;
}

void dispose_runtime(lowering *l) {
  if (l->runtime)
    LLVMDisposeModule(l->runtime->catalogue);
}
