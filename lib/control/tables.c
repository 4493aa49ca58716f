#include "control/control.h"

#include <string.h>

static void *part_of(const hc_table *table, hc_offset offset) { return (char *)table + offset; }

static void add_call(arena *pool, call_graph *graph, size_t caller, size_t callee) {
  PUSH(pool, graph->callees[caller], callee);
}

// The functions of one symbol call each other, since the linker may have kept any of them.
static void add_table(arena *pool, call_graph *graph, map *symbols, const hc_table *table,
                      size_t first) {
  const hc_function *functions = part_of(table, table->functions);
  for (size_t i = 0; i < table->function_count; ++i) {
    graph->functions[first + i] = &functions[i];
    graph->names[first + i] = part_of(table, functions[i].name);
    span symbol = span_of(part_of(table, functions[i].symbol));
    const void *key = hash_as_key(span_hash(1, symbol));
    size_t after_namesake = symbol.length ? map_get(symbols, key) : 0;
    map_put(symbols, key, first + i + 1);
    if (after_namesake) {
      add_call(pool, graph, first + i, after_namesake - 1);
      add_call(pool, graph, after_namesake - 1, first + i);
    }
  }
  const hc_call *calls = part_of(table, table->calls);
  for (size_t i = 0; i < table->call_count; ++i)
    add_call(pool, graph, first + calls[i].caller, first + calls[i].callee);
}

call_graph join_tables(arena *pool, hc_table *const *tables, size_t count) {
  call_graph graph = {.first = NEW_ARRAY(pool, size_t, count)};
  for (size_t i = 0; i < count; ++i) {
    graph.first[i] = graph.count;
    graph.count += tables[i]->function_count;
  }
  graph.functions = NEW_ARRAY(pool, const hc_function *, graph.count);
  graph.names = NEW_ARRAY(pool, const char *, graph.count);
  graph.callees = NEW_ARRAY(pool, number_list, graph.count);
  map symbols = {.pool = pool};
  for (size_t i = 0; i < count; ++i)
    add_table(pool, &graph, &symbols, tables[i], graph.first[i]);
  return graph;
}

void mark_reached(arena *pool, const call_graph *graph, size_t function, bool *reached) {
  number_list pending = {0};
  PUSH(pool, pending, function);
  while (pending.count) {
    function = pending.items[--pending.count];
    for (size_t i = 0; !reached[function] && i < graph->callees[function].count; ++i)
      PUSH(pool, pending, graph->callees[function].items[i]);
    reached[function] = true;
  }
}

bool *reached_by_kernels(arena *pool, const call_graph *graph, const char *pattern) {
  bool *reached = NEW_ARRAY(pool, bool, graph->count);
  for (size_t i = 0; pattern && i < graph->count; ++i)
    if (graph->functions[i]->flags & HC_FUNCTION_KERNEL && matches_name(pattern, graph->names[i]))
      mark_reached(pool, graph, i, reached);
  return reached;
}

site site_in(const hc_table *table, size_t index) {
  const hc_site *stored = (const hc_site *)part_of(table, table->sites) + index;
  return (site){.identity = stored->identity,
                .file = part_of(table, stored->file),
                .path = part_of(table, stored->path),
                .function = part_of(table, stored->function),
                .scoped_function = part_of(table, stored->scoped_function),
                .format = part_of(table, stored->format),
                .line = stored->line,
                .kind = stored->kind};
}

static void store_prefix(hc_table *table, hc_site *stored, const options *o, const site *s) {
  arena pool = {0};
  prefix made = make_prefix(&pool, o, o->prefix, s);
  if (made.format.length <= stored->sent - stored->room) { // As it is, unless the table is damaged.
    stored->start = stored->sent - (hc_offset)made.format.length;
    stored->prefix_parts = made.parts;
    stored->prefix_length = (uint32_t)made.length;
    memcpy(part_of(table, stored->start), made.format.bytes, made.format.length);
  }
  arena_free(&pool);
}

unsigned control_table(hc_table *table, const options *o, const bool *reached) {
  unsigned matched = 0;
  hc_site *stored = part_of(table, table->sites);
  table->settings = o->settings;
  for (size_t i = 0; i < table->site_count; ++i) {
    site s = site_in(table, i);
    s.is_reached = reached[stored[i].holder];
    stored[i].is_awake = is_awake(o, &s);
    store_prefix(table, &stored[i], o, &s);
    matched |= s.kind & HC_SITE_IF_FILTERED ? 0 : matching_selectors(o, &s);
  }
  return matched;
}

static options overridden(arena *pool, const hc_table *table, const char *overrides) {
  text both = text_new(pool);
  text error = text_new(pool);
  text_printf(&both, "%s;%s", (const char *)part_of(table, table->options), overrides);
  options o;
  parse_options(both.bytes, &o, &error);
  return o;
}

unsigned control_tables(hc_table *const *tables, size_t count, const char *overrides) {
  arena pool = {0};
  call_graph graph = join_tables(&pool, tables, count);
  map searches = {.pool = &pool}; // By pattern, which the tables nearly always share.
  unsigned matched = 0;
  for (size_t i = 0; i < count; ++i) {
    options o = overridden(&pool, tables[i], overrides ? overrides : "");
    const char *pattern = o.patterns[BY_KERNEL];
    const void *key = hash_as_key(pattern ? span_hash(1, span_of(pattern)) : 0);
    if (!map_get(&searches, key))
      map_put(&searches, key, (uintptr_t)reached_by_kernels(&pool, &graph, pattern));
    matched |= control_table(tables[i], &o, (const bool *)map_get(&searches, key) + graph.first[i]);
  }
  arena_free(&pool);
  return matched;
}
