#include "expand/expand.h"

#include <inttypes.h>
#include <string.h>

#define EVERY_POINTER "*"

// A table's bytes so far. Its arrays come first, and strings are added behind them.
typedef struct image {
  text bytes;
  map strings;
} image;

static hc_offset add_string(image *to, span string) {
  const void *key = hash_as_key(span_hash(1, string));
  if (!map_get(&to->strings, key)) {
    map_put(&to->strings, key, to->bytes.length);
    text_add(&to->bytes, string);
    text_repeat(&to->bytes, 0, 1);
  }
  return (hc_offset)map_get(&to->strings, key);
}

static hc_site store_site(site_table *t, image *to, const table_entry *entry) {
  const site *s = &entry->site;
  hc_site stored = {
      .identity = s->identity, .line = s->line, .kind = s->kind, .holder = entry->holder};
  stored.file = add_string(to, span_of(s->file));
  stored.path = add_string(to, span_of(s->path));
  stored.function = add_string(to, span_of(s->function));
  stored.scoped_function = add_string(to, span_of(s->scoped_function));
  stored.format = add_string(to, span_of(s->format));
  stored.room = (hc_offset)to->bytes.length;
  options widest = t->l->options;
  widest.settings.limit = UINT32_MAX;
  text_repeat(&to->bytes, 0, make_prefix(&t->l->pool, &widest, ALL_PREFIX_PARTS, s).format.length);
  stored.sent = (hc_offset)to->bytes.length;
  text_add(&to->bytes, entry->sent);
  stored.end = (hc_offset)to->bytes.length;
  text_repeat(&to->bytes, 0, 1 + HC_WORD_BYTES);
  return stored;
}

static hc_function store_function(lowering *l, image *to, LLVMValueRef function) {
  if (!function)
    return (hc_function){add_string(to, span_of(EVERY_POINTER)), add_string(to, span_of("")), 0};
  hc_function stored = {.flags = is_kernel(function) ? HC_FUNCTION_KERNEL : 0};
  stored.symbol = add_string(to, is_local(function) ? span_of("") : name_of(function));
  stored.name =
      add_string(to, stored.flags ? scoped_name(&l->pool, name_of(function)) : span_of(""));
  return stored;
}

static text assemble(site_table *t) {
  lowering *l = t->l;
  hc_table head = {HC_TABLE_MAGIC,
                   HC_TABLE_VERSION,
                   .sites = sizeof head,
                   .site_count = t->entries.count,
                   .function_count = t->functions.count,
                   .call_count = t->calls.count};
  head.functions = head.sites + head.site_count * sizeof(hc_site);
  head.calls = head.functions + head.function_count * sizeof(hc_function);
  image to = {text_new(&l->pool), {.pool = &l->pool}};
  text_repeat(&to.bytes, 0, head.calls);
  text_add(&to.bytes, (span){(const char *)t->calls.items, head.call_count * sizeof(hc_call)});
  for (size_t i = 0; i < head.site_count; ++i) {
    hc_site stored = store_site(t, &to, &t->entries.items[i]);
    ((hc_site *)(to.bytes.bytes + head.sites))[i] = stored;
  }
  for (size_t i = 0; i < head.function_count; ++i) {
    hc_function stored = store_function(l, &to, t->functions.items[i]);
    ((hc_function *)(to.bytes.bytes + head.functions))[i] = stored;
  }
  text written = text_new(&l->pool);
  write_options(&written, &l->options);
  head.options = add_string(&to, text_span(&written));
  head.size = (uint32_t)to.bytes.length;
  memcpy(to.bytes.bytes, &head, sizeof head);
  return to.bytes;
}

// NULL stands for every call through a pointer, and is always the first.
static uint32_t index_of(site_table *t, LLVMValueRef function) {
  if (function && !map_get(&t->indices, function)) {
    map_put(&t->indices, function, t->functions.count);
    PUSH(&t->l->pool, t->functions, function);
  }
  return function ? (uint32_t)map_get(&t->indices, function) : 0;
}

static void add_call(site_table *t, LLVMValueRef caller, LLVMValueRef callee) {
  hc_call call = {index_of(t, caller), index_of(t, callee)};
  PUSH(&t->l->pool, t->calls, call);
}

static bool may_hold_print(LLVMValueRef function) {
  if (LLVMIsDeclaration(function))
    return has_uses(function) && !LLVMGetIntrinsicID(function) && !is_own(function);
  FOR_EACH_INSTRUCTION(instruction, function) {
    if (is_print(instruction) || is_indirect_call(instruction))
      return true;
  }
  return is_interposable(function);
}

static void add_call_graph(site_table *t) {
  callers leading = find_callers_of_all(t->l, may_hold_print);
  for (size_t i = 0; i < leading.functions.count; ++i) {
    LLVMValueRef function = leading.functions.items[i];
    index_of(t, function);
    if (!is_kernel(function) && is_address_taken(function))
      add_call(t, NULL, function);
    FOR_EACH_INSTRUCTION(call, function) {
      if (callee_of(call) ? may_call(&leading, call) : is_indirect_call(call))
        add_call(t, function, callee_of(call));
    }
  }
}

// Another module's kernel may match, and call any function that it can name.
static void find_reached(site_table *t) {
  lowering *l = t->l;
  hc_table *stored = (hc_table *)assemble(t).bytes;
  call_graph graph = join_tables(&l->pool, &stored, 1);
  t->reached = reached_by_kernels(&l->pool, &graph, l->options.patterns[BY_KERNEL]);
  for (size_t i = 1; l->options.patterns[BY_KERNEL] && i < graph.count; ++i) {
    LLVMValueRef function = t->functions.items[i];
    if (t->reached[i] || l->options.whole_program || is_kernel(function) ||
        LLVMIsDeclaration(function) || (is_local(function) && !is_address_taken(function)))
      continue;
    mark_reached(&l->pool, &graph, i, t->reached);
    warn(l, function,
         "kernel= leaves the prints of this function awake, since another module's kernel may call "
         "it; choose the kernel at launch, with control=launch, or give whole-program=on");
  }
}

site_table open_table(lowering *l) {
  site_table t = {.l = l, .indices = {.pool = &l->pool}};
  PUSH(&l->pool, t.functions, NULL);
  if (l->options.at_launch || l->options.patterns[BY_KERNEL])
    add_call_graph(&t);
  find_reached(&t);
  if (l->options.at_launch)
    l->table = LLVMAddGlobalInAddressSpace(l->module, l->i8, "", CONSTANT_SPACE);
  return t;
}

bool is_reached(const site_table *t, LLVMValueRef function) {
  return t->reached[map_get(&t->indices, function)];
}

uint32_t add_site(site_table *t, const site *s) {
  table_entry entry = {*s, index_of(t, current_function(t->l)), span_of("")};
  PUSH(&t->l->pool, t->entries, entry);
  return (uint32_t)(sizeof(hc_table) + (t->entries.count - 1) * sizeof(hc_site));
}

void set_sent_format(site_table *t, span format) {
  t->entries.items[t->entries.count - 1].sent =
      (span){span_copy(&t->l->pool, format), format.length};
}

static LLVMValueRef load_field(lowering *l, LLVMValueRef table, size_t offset, const char *name) {
  LLVMValueRef index = int64(l, offset);
  LLVMValueRef field = LLVMBuildInBoundsGEP2(l->builder, l->i8, table, &index, 1, "");
  return LLVMBuildLoad2(l->builder, l->i32, field, name);
}

LLVMValueRef load_from_table(lowering *l, size_t offset) {
  return load_field(l, l->table, offset, "");
}

// A function makes the table's address once, since that takes three instructions. The load is
// volatile, or LLVM would hoist it from its loop, and keep two SGPRs for each print.
LLVMValueRef build_is_awake(site_table *t, uint32_t site_offset) {
  lowering *l = t->l;
  if (!t->address || function_of(t->address) != current_function(l)) {
    LLVMValueRef position = builder_position(l);
    LLVMPositionBuilderBefore(l->builder, first_after_allocas(current_function(l)));
    t->address = build_pinned_scalar(l, l->table);
    build_barrier(l);
    LLVMPositionBuilderBefore(l->builder, position);
  }
  LLVMValueRef flag =
      load_field(l, t->address, site_offset + offsetof(hc_site, is_awake), "printf.flag");
  LLVMSetVolatile(flag, true);
  return LLVMBuildIsNotNull(l->builder, flag, "");
}

void close_table(site_table *t) {
  lowering *l = t->l;
  if (!l->table)
    return;
  text bytes = assemble(t);
  if (bytes.length > INT32_MAX) {
    fail(l, NULL, "the table of this module's prints takes more than 2 GiB");
    return;
  }
  control_table((hc_table *)bytes.bytes, &l->options, t->reached);
  span source;
  source.bytes = LLVMGetSourceFileName(l->module, &source.length);
  text name = text_new(&l->pool);
  text_printf(&name, HC_TABLE_SYMBOL "%016" PRIx64,
              span_hash(span_hash(1, source), text_span(&bytes)));
  LLVMValueRef content = LLVMConstStringInContext2(l->context, bytes.bytes, bytes.length, true);
  LLVMValueRef table =
      LLVMAddGlobalInAddressSpace(l->module, LLVMTypeOf(content), name.bytes, CONSTANT_SPACE);
  LLVMSetInitializer(table, content);
  LLVMSetAlignment(table, _Alignof(hc_table));
  export_to_host(table);
  LLVMReplaceAllUsesWith(l->table, table);
  LLVMDeleteGlobal(l->table);
  l->table = table;
  l->changed = true;
  keep_although_unused(l, table);
}
