// What hcprintf left in a code object: who lowered it, and the prints of control=launch.
#include "hcprintf/inspection.h"
#include "host/launch.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(hc_table *) table_list;

// All copies of one print in the source.
typedef struct source_print {
  site first_copy;
  size_t order;
  bool is_awake;
  json_t *kernels;
  const json_t *last_kernel;
} source_print;

typedef LIST(source_print *) print_list;

typedef struct listing {
  arena *pool;
  call_graph graph;
  print_list prints;
  print_list *held;         // For each function.
  const json_t **last_seen; // For each function: the kernel whose search came by last.
} listing;

static bool is_defined_as(const co_symbol *symbol, const char *start) {
  return symbol->defined && strncmp(symbol->name, start, strlen(start)) == 0;
}

static bool has_symbol(const co_object *object, const char *start) {
  for (size_t i = 0; i < object->symbol_count; ++i)
    if (is_defined_as(&object->symbols[i], start))
      return true;
  return false;
}

// Symbols that shared their bytes would let a small file cost any amount of time.
static bool read_tables(const co_object *object, table_list *tables, text *error) {
  size_t total = 0;
  for (size_t i = 0; i < object->symbol_count; ++i) {
    const co_symbol *symbol = &object->symbols[i];
    if (!is_defined_as(symbol, HC_TABLE_SYMBOL))
      continue;
    const uint8_t *bytes = co_symbol_bytes(object, symbol);
    total += symbol->size;
    if (!bytes || total > object->size) {
      text_printf(error, "is damaged: its symbol is out of place");
      return false;
    }
    hc_table *table = memcpy(arena_alloc(error->pool, symbol->size), bytes, symbol->size);
    if (!check_table(table, symbol->size, error))
      return false;
    PUSH(error->pool, *tables, table);
  }
  return true;
}

static void merge_copies(listing *self, const hc_table *table, size_t first, map *by_identity) {
  const hc_site *stored = (const hc_site *)((const char *)table + table->sites);
  for (size_t i = 0; i < table->site_count; ++i) {
    if (stored[i].kind & HC_SITE_IF_FILTERED) // The source has no such print.
      continue;
    source_print *print = (source_print *)map_get(by_identity, hash_as_key(stored[i].identity));
    if (!print) {
      print = NEW_ARRAY(self->pool, source_print, 1);
      *print = (source_print){site_in(table, i), self->prints.count, false, json_array(), NULL};
      map_put(by_identity, hash_as_key(stored[i].identity), (uintptr_t)print);
      PUSH(self->pool, self->prints, print);
    }
    print->is_awake |= stored[i].is_awake != 0;
    PUSH(self->pool, self->held[first + stored[i].holder], print);
  }
}

// It takes time only for what the kernel reaches, where mark_reached would need a clean slate.
static void add_kernel(listing *self, size_t kernel, json_t *name, number_list *pending) {
  PUSH(self->pool, *pending, kernel);
  while (pending->count) {
    size_t function = pending->items[--pending->count];
    if (self->last_seen[function] == name)
      continue;
    self->last_seen[function] = name;
    for (size_t i = 0; i < self->graph.callees[function].count; ++i)
      PUSH(self->pool, *pending, self->graph.callees[function].items[i]);
    for (size_t i = 0; i < self->held[function].count; ++i) {
      source_print *print = self->held[function].items[i];
      if (print->last_kernel != name)
        json_array_append(print->kernels, name);
      print->last_kernel = name;
    }
  }
}

static int compare_names(const void *left, const void *right, void *names) {
  return strcmp(((char **)names)[*(const size_t *)left], ((char **)names)[*(const size_t *)right]);
}

// In the order of their names. Those of one name count as one, as they do for the option `kernel`.
static void add_kernels(listing *self) {
  const char **names = self->graph.names;
  size_t *kernels = NEW_ARRAY(self->pool, size_t, self->graph.count), count = 0;
  for (size_t i = 0; i < self->graph.count; ++i)
    if (self->graph.functions[i]->flags & HC_FUNCTION_KERNEL)
      kernels[count++] = i;
  qsort_r(kernels, count, sizeof *kernels, compare_names, (void *)names);
  json_t *distinct = json_array(), *name = NULL;
  number_list pending = {0};
  for (size_t i = 0; i < count; ++i) {
    if (!i || strcmp(names[kernels[i]], names[kernels[i - 1]]) != 0) {
      name = cli_json_text("%s", names[kernels[i]]);
      json_array_append_new(distinct, name);
    }
    add_kernel(self, kernels[i], name, &pending);
  }
  json_decref(distinct);
}

static int compare_places(const void *left, const void *right) {
  const source_print *a = *(source_print *const *)left, *b = *(source_print *const *)right;
  int by_file = strcmp(a->first_copy.file, b->first_copy.file);
  if (by_file)
    return by_file;
  if (a->first_copy.line != b->first_copy.line)
    return a->first_copy.line < b->first_copy.line ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

static const char *kind_of(const site *s) {
  if (s->kind & HC_SITE_ASSERT)
    return "assert";
  if (s->kind & HC_SITE_TRAP)
    return "trap";
  return s->kind & HC_SITE_LAST_WORDS ? "last words" : "print";
}

static json_t *text_or_null(const char *string) {
  return *string ? cli_json_text("%s", string) : json_null();
}

// A format keeps its newlines, which JSON escapes.
static json_t *exact_text_or_null(const char *string) {
  json_t *exact = *string ? json_string(string) : NULL;
  return exact ? exact : text_or_null(string);
}

static json_t *describe_print(const source_print *print) {
  const site *s = &print->first_copy;
  return json_pack("{s:o, s:o, s:o, s:o, s:s, s:b, s:o}", "file", text_or_null(s->file), "line",
                   s->line ? json_integer(s->line) : json_null(), "function",
                   text_or_null(*s->scoped_function ? s->scoped_function : s->function), "format",
                   exact_text_or_null(s->format), "kind", kind_of(s), "awake", print->is_awake,
                   "kernels", print->kernels);
}

static json_t *list_prints(arena *pool, table_list tables) {
  listing self = {.pool = pool, .graph = join_tables(pool, tables.items, tables.count)};
  self.held = NEW_ARRAY(pool, print_list, self.graph.count);
  self.last_seen = NEW_ARRAY(pool, const json_t *, self.graph.count);
  map by_identity = {.pool = pool};
  for (size_t i = 0; i < tables.count; ++i)
    merge_copies(&self, tables.items[i], self.graph.first[i], &by_identity);
  add_kernels(&self);
  if (self.prints.count)
    qsort((void *)self.prints.items, self.prints.count, sizeof(source_print *), compare_places);
  json_t *prints = json_array();
  for (size_t i = 0; i < self.prints.count; ++i)
    json_array_append_new(prints, describe_print(self.prints.items[i]));
  return prints;
}

static void add_lowering(json_t *lowerings, map *seen, span version, span options) {
  if (!map_add(seen, hash_as_key(span_hash(span_hash(1, version), options))))
    return;
  json_array_append_new(
      lowerings, json_pack("{s:o, s:o}", "version", text_or_null(span_copy(seen->pool, version)),
                           "options", cli_json_text("%s", span_copy(seen->pool, options))));
}

// "hcprintf VERSION (OPTIONS)"
static void read_ident(json_t *lowerings, map *seen, span entry) {
  if (!span_starts_with(entry, HC_IDENT))
    return;
  const char *version = entry.bytes + strlen(HC_IDENT), *end = entry.bytes + entry.length;
  const char *open = memmem(version, (size_t)(end - version), " (", 2);
  if (open && end[-1] == ')')
    add_lowering(lowerings, seen, (span){version, (size_t)(open - version)},
                 (span){open + 2, (size_t)(end - 1 - (open + 2))});
}

// The tables tell the options too, where `.comment` was stripped.
static json_t *list_lowerings(arena *pool, const co_object *object, table_list tables) {
  json_t *lowerings = json_array();
  map seen = {.pool = pool};
  const co_section *comment = co_find_section(object, ".comment");
  for (size_t at = 0; comment && comment->data && at < comment->size;) {
    const char *entry = (const char *)comment->data + at;
    size_t length = strnlen(entry, comment->size - at);
    read_ident(lowerings, &seen, (span){entry, length});
    at += length + 1;
  }
  bool has_ident = json_array_size(lowerings) != 0;
  for (size_t i = 0; !has_ident && i < tables.count; ++i)
    add_lowering(lowerings, &seen, span_of(""),
                 span_of((const char *)tables.items[i] + tables.items[i]->options));
  return lowerings;
}

json_t *cli_inspect_prints(const co_object *object, json_t *record) {
  arena pool = {0};
  text error = text_new(&pool);
  table_list tables = {0};
  bool is_sound = read_tables(object, &tables, &error);
  if (!is_sound)
    tables.count = 0;
  json_t *lowerings = list_lowerings(&pool, object, tables);
  json_object_update_new(record,
                         json_pack("{s:b, s:o, s:b, s:b, s:o}", "lowered",
                                   json_array_size(lowerings) || has_symbol(object, "hcprintf."),
                                   "lowered_by", lowerings, "own_host",
                                   has_symbol(object, HC_BUFFER_SYMBOL), "control_at_launch",
                                   tables.count != 0, "prints", list_prints(&pool, tables)));
  json_t *fault = is_sound ? NULL : cli_json_text("the table of prints %s", error.bytes);
  arena_free(&pool);
  return fault;
}
