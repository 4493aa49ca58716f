#include "link/link.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const unsigned char hc_runtime_bitcode[];
extern const size_t hc_runtime_bitcode_size;

enum { MAX_NAME_BYTES = 64, MAX_PARAMETERS = 16 };

typedef struct used_part {
  const char *name;
  LLVMValueRef declaration;
  const char *final_name; // LLVM adds a suffix where the name is taken.
  bool prints;
} used_part;

// The callers of one target share one copy of each function.
typedef struct target_group {
  LLVMValueRef first_caller;
  LIST(used_part) parts;
  text formats; // One table, so that a call names a format with a small number.
  map offsets;  // From the hash of a format, to its offset in that table plus 1.
} target_group;

struct runtime {
  LLVMModuleRef catalogue; // For types and attributes: no body is ever read from it.
  LIST(target_group) groups;
};

bool is_printing_runtime(LLVMValueRef function) {
  return is_own(function) && !has_attribute(function, NO_HOSTCALL);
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
       ((target_group){
           .first_caller = caller, .formats = text_new(&l->pool), .offsets.pool = &l->pool}));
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
  used_part part = {name, LLVMAddFunction(l->module, wanted, type), NULL, false};
  part.final_name = span_copy(&l->pool, name_of(part.declaration));
  PUSH(&l->pool, group->parts, part);
  return part.declaration;
}

uint32_t add_format(lowering *l, span format) {
  enum { PAIR_BYTES = 2 * HC_WORD_BYTES };
  target_group *group = group_of(l, current_function(l));
  text *formats = &group->formats;
  const void *key = hash_as_key(span_hash(0, format));
  size_t known = map_get(&group->offsets, key);
  if (known && span_is(format, formats->bytes + known - 1))
    return (uint32_t)known - 1;
  size_t offset = formats->length;
  map_put(&group->offsets, key, offset + 1);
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
  return build_call(l, function, all, LLVMCountParams(function));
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

// Whatever talks to the host must ask for its protocol.
static bool talks_to_host(LLVMValueRef part) {
  FOR_EACH_INSTRUCTION(instruction, part) {
    if (calls_prefix(instruction, "hc_setting_protocol"))
      return true;
  }
  return false;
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
  for (size_t i = 0; i < group->parts.count; ++i)
    group->parts.items[i].prints =
        talks_to_host(LLVMGetNamedFunction(parts, group->parts.items[i].final_name));
  apply_settings(l, parts, gpu_of(l, group->first_caller));
  return parts;
}

static unsigned needs_of(LLVMValueRef instruction) {
  if (calls_prefix(instruction, "llvm.amdgcn.implicitarg.ptr"))
    return NEED_IMPLICIT_ARGUMENTS;
  if (calls_prefix(instruction, "llvm.amdgcn.workitem.id."))
    return NEED_THREAD_ID;
  if (calls_prefix(instruction, "llvm.amdgcn.workgroup.id."))
    return NEED_BLOCK_ID;
  if (calls_prefix(instruction, "llvm.amdgcn.dispatch.ptr"))
    return NEED_DISPATCH;
  if (calls_prefix(instruction, "llvm.amdgcn.dispatch.id"))
    return NEED_DISPATCH_ID;
  return has_side_effects(instruction) ? NEED_EFFECTS : 0;
}

static void share_part(lowering *l, LLVMValueRef function) {
  mark_as_print(l, function);
  adopt_attributes(l, function, "attributes_of_shared");
  FOR_EACH_USE(use, function) {
    // Merged calls would have lanes with different constants.
    add_attribute(LLVMGetUser(use), "nomerge");
    // A tail call would stop LLVM from telling the caller which registers stay untouched.
    LLVMSetTailCallKind(LLVMGetUser(use), LLVMTailCallKindNoTail);
  }
}

static void inline_part(lowering *l, LLVMValueRef function) {
  make_inlinable(function);
  remove_attribute(function, "noinline");
  add_attribute(function, "alwaysinline");
  FOR_EACH_USE(use, function) { mark_for_inlining(l, LLVMGetUser(use)); }
}

// The parts that print are shared, as is one that says noinline.
static void finish_part(lowering *l, const used_part *part, LLVMValueRef model) {
  LLVMValueRef function = LLVMGetNamedFunction(l->module, part->final_name);
  LLVMSetLinkage(function, LLVMInternalLinkage);
  copy_target(model, function);
  if (!part->prints)
    add_attribute(function, NO_HOSTCALL);
  if ((part->prints || has_attribute(function, "noinline")) && l->options.inlining != INLINE_ALWAYS)
    share_part(l, function);
  else
    inline_part(l, function);

  unsigned needs = part->prints ? NEED_HOSTCALL : 0;
  FOR_EACH_INSTRUCTION(instruction, function) { needs |= needs_of(instruction); }
  note_needs_of(l, function, needs & ~NEED_EFFECTS); // mark_as_print has described those.
  FOR_EACH_USE(use, function) { note_needs_of(l, function_of(LLVMGetUser(use)), needs); }
  exempt_from_sanitizer(l, function);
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
    for (size_t j = 0; j < group->parts.count; ++j)
      finish_part(l, &group->parts.items[j], group->first_caller);
  }
  if (l->runtime)
    l->runtime->groups.count = 0;
}

void dispose_runtime(lowering *l) {
  if (l->runtime)
    LLVMDisposeModule(l->runtime->catalogue);
}
