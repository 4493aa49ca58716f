// The variables of ours in a code object that is loaded: finds, reads and writes them.
#include "host/library.h"

#include <stdlib.h>
#include <string.h>

typedef struct symbol_search {
  arena *pool;
  code_object *found;
} symbol_search;

static bool ask(hsa_executable_symbol_t symbol, hsa_executable_symbol_info_t what, void *answer) {
  return hsa()->executable_symbol_get_info(symbol, what, answer) == HSA_STATUS_SUCCESS;
}

// Empty if the symbol is no variable.
static span read_variable(arena *pool, hsa_executable_symbol_t symbol, device_variable *found) {
  hsa_symbol_kind_t kind;
  uint32_t length;
  if (!ask(symbol, HSA_EXECUTABLE_SYMBOL_INFO_TYPE, &kind) || kind != HSA_SYMBOL_KIND_VARIABLE ||
      !ask(symbol, HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH, &length))
    return span_of("");
  char *name = arena_alloc(pool, (size_t)length + 1);
  bool is_known =
      ask(symbol, HSA_EXECUTABLE_SYMBOL_INFO_NAME, name) &&
      ask(symbol, HSA_EXECUTABLE_SYMBOL_INFO_AGENT, &found->agent) &&
      ask(symbol, HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS, (void *)&found->address) &&
      ask(symbol, HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE, &found->size);
  return span_of(is_known ? name : "");
}

static hsa_status_t visit_symbol(hsa_executable_t executable, hsa_executable_symbol_t symbol,
                                 void *context) {
  (void)executable;
  const symbol_search *search = context;
  device_variable found = {0};
  span name = read_variable(search->pool, symbol, &found);
  if (span_starts_with(name, HC_TABLE_SYMBOL))
    PUSH(search->pool, search->found->tables, found);
  else if (span_starts_with(name, HC_COUNTER_SYMBOL))
    PUSH(search->pool, search->found->counters, found);
  else if (span_starts_with(name, HC_BUFFER_SYMBOL) && found.size == sizeof(uint64_t))
    PUSH(search->pool, search->found->buffers, found);
  return HSA_STATUS_SUCCESS;
}

code_object find_variables(arena *pool, hsa_executable_t executable) {
  code_object found = {0};
  if (hsa()->executable_iterate_symbols(executable, visit_symbol, &(symbol_search){pool, &found}) !=
      HSA_STATUS_SUCCESS)
    report("warning", "HSA does not list the symbols of a code object, so it is left alone");
  return found;
}

static bool copy(void *to, const void *from, size_t size, text *error) {
  hsa_status_t status = size ? hsa()->memory_copy(to, from, size) : HSA_STATUS_SUCCESS;
  if (status != HSA_STATUS_SUCCESS)
    text_printf(error, "cannot be copied: HSA's status is %#x", status);
  return status == HSA_STATUS_SUCCESS;
}

hc_table **read_tables(const code_object *object, text *error) {
  hc_table **tables = NEW_ARRAY(error->pool, hc_table *, object->tables.count);
  for (size_t i = 0; i < object->tables.count; ++i) {
    device_variable stored = object->tables.items[i];
    tables[i] = arena_alloc(error->pool, stored.size);
    if (!copy(tables[i], stored.address, stored.size, error) ||
        !check_table(tables[i], stored.size, error))
      return NULL;
  }
  return tables;
}

bool write_tables(const code_object *object, hc_table *const *tables, text *error) {
  for (size_t i = 0; i < object->tables.count; ++i)
    if (!copy(object->tables.items[i].address, tables[i], tables[i]->size, error))
      return false;
  return true;
}

static int compare_addresses(const void *left, const void *right) {
  uintptr_t a = (uintptr_t)((const device_variable *)left)->address;
  uintptr_t b = (uintptr_t)((const device_variable *)right)->address;
  return (a > b) - (a < b);
}

static bool zero(char *start, size_t size, text *error) {
  static char zeros[4096]; // Not constant, since HSA pins only memory that can be written.
  bool is_done = true;
  for (size_t at = 0; is_done && at < size; at += sizeof zeros)
    is_done = copy(start + at, zeros, size - at < sizeof zeros ? size - at : sizeof zeros, error);
  return is_done;
}

// Each copy is a job for the GPU, so counters that lie side by side share one.
bool zero_counters(const code_object *object, text *error) {
  device_variable *counters = object->counters.items;
  size_t count = object->counters.count;
  if (count)
    qsort(counters, count, sizeof *counters, compare_addresses);
  for (size_t i = 0; i < count;) {
    char *start = counters[i].address;
    size_t size = 0;
    for (; i < count && counters[i].address == start + size; ++i)
      size += counters[i].size;
    if (!zero(start, size, error))
      return false;
  }
  return true;
}
