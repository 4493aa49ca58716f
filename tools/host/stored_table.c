// Checks a table that comes from a file or from the device's memory, and so may hold anything.
#include "host/launch.h"

#include <string.h>

// The device sends a format in whole words.
enum { SPARE_BYTES = 8 };

typedef struct checker {
  const hc_table *table;
  const char *bytes;
  bool *is_written; // For each byte: whether control_tables may change it.
  bool *is_string;  // For each byte: whether a NUL follows before any such byte.
  text *error;
} checker;

static bool damaged(const checker *self, const char *what) {
  text_printf(self->error, "is damaged: %s", what);
  return false;
}

// No two parts that are written may share a byte.
static bool claim(const checker *self, size_t start, size_t end) {
  for (size_t i = start; i < end; ++i) {
    if (self->is_written[i])
      return false;
    self->is_written[i] = true;
  }
  return true;
}

static bool claim_array(const checker *self, hc_offset start, uint32_t count, size_t item_size,
                        size_t alignment) {
  uint64_t end = start + (uint64_t)count * item_size;
  return start % alignment == 0 && end <= self->table->size && claim(self, start, end);
}

#define CLAIM_ARRAY(self, type, start, count)                                                      \
  claim_array(self, start, count, sizeof(type), _Alignof(type))

static bool check_arrays(const checker *self) {
  const hc_table *table = self->table;
  return (CLAIM_ARRAY(self, hc_table, 0, 1) &&
          CLAIM_ARRAY(self, hc_site, table->sites, table->site_count) &&
          CLAIM_ARRAY(self, hc_function, table->functions, table->function_count) &&
          CLAIM_ARRAY(self, hc_call, table->calls, table->call_count)) ||
         damaged(self, "an array is out of place");
}

static const hc_site *sites_of(const checker *self) {
  return (const hc_site *)(self->bytes + self->table->sites);
}

static bool check_rooms(const checker *self) {
  for (size_t i = 0; i < self->table->site_count; ++i) {
    const hc_site *s = &sites_of(self)[i];
    if (s->room > s->sent || s->sent > s->end ||
        (uint64_t)s->end + SPARE_BYTES >= self->table->size || !claim(self, s->room, s->sent))
      return damaged(self, "the room for a prefix is out of place");
  }
  return true;
}

// One pass from the end, since many strings may share their bytes.
static void find_strings(const checker *self) {
  for (size_t i = self->table->size; i-- > 0;)
    self->is_string[i] = !self->is_written[i] && (!self->bytes[i] || self->is_string[i + 1]);
}

static bool check_string(const checker *self, hc_offset start) {
  return (start < self->table->size && self->is_string[start]) ||
         damaged(self, "a string is out of place, or has no end");
}

static bool check_index(const checker *self, uint32_t function) {
  return function < self->table->function_count ||
         damaged(self, "it names a function that it does not have");
}

static bool check_site(const checker *self, const hc_site *s) {
  return check_string(self, s->file) && check_string(self, s->path) &&
         check_string(self, s->function) && check_string(self, s->scoped_function) &&
         check_string(self, s->format) && check_string(self, s->sent) &&
         check_index(self, s->holder) &&
         (strlen(self->bytes + s->sent) == s->end - s->sent ||
          damaged(self, "a format does not end where it should"));
}

static bool check_records(const checker *self) {
  const hc_table *table = self->table;
  const hc_function *functions = (const hc_function *)(self->bytes + table->functions);
  const hc_call *calls = (const hc_call *)(self->bytes + table->calls);
  bool is_sound = true;
  for (size_t i = 0; is_sound && i < table->site_count; ++i)
    is_sound = check_site(self, &sites_of(self)[i]);
  for (size_t i = 0; is_sound && i < table->function_count; ++i)
    is_sound = check_string(self, functions[i].symbol) && check_string(self, functions[i].name);
  for (size_t i = 0; is_sound && i < table->call_count; ++i)
    is_sound = check_index(self, calls[i].caller) && check_index(self, calls[i].callee);
  return is_sound;
}

static bool check_options(const checker *self, arena *pool, options *parsed) {
  if (!check_string(self, self->table->options))
    return false;
  text cause = text_new(pool);
  if (parse_options(self->bytes + self->table->options, parsed, &cause))
    return true;
  text_printf(self->error, "is damaged, or from a newer hcprintf: %.*s",
              (int)strcspn(cause.bytes, ";"), cause.bytes);
  return false;
}

static bool check_prefixes(const checker *self, arena *pool, const options *o) {
  unsigned all = HC_PREFIX_LOCATION | HC_PREFIX_FUNCTION | HC_PREFIX_THREAD | HC_PREFIX_CLOCK;
  for (size_t i = 0; i < self->table->site_count; ++i) {
    site s = site_in(self->table, i);
    const hc_site *stored = &sites_of(self)[i];
    if (make_prefix(pool, o, all, &s).format.length > stored->sent - stored->room)
      return damaged(self, "the room for a prefix is too small");
  }
  return true;
}

// Every version starts with these two fields, but may be shorter than this one.
static bool check_header(const checker *self, size_t size) {
  const hc_table *table = self->table;
  uint32_t start[2] = {0};
  memcpy(start, self->bytes, size < sizeof start ? size : sizeof start);
  if (start[0] != HC_TABLE_MAGIC || start[1] == 0)
    return damaged(self, "it does not start as one");
  if (start[1] > HC_TABLE_VERSION) {
    text_printf(self->error, "has version %u, and this hcprintf reads up to %d; use a newer one",
                start[1], HC_TABLE_VERSION);
    return false;
  }
  return (size >= sizeof *table && table->size <= size) || damaged(self, "it is cut short");
}

bool check_table(const hc_table *table, size_t size, text *error) {
  checker self = {.table = table, .bytes = (const char *)table, .error = error};
  if (!check_header(&self, size))
    return false;
  arena pool = {0};
  self.is_written = NEW_ARRAY(&pool, bool, table->size);
  self.is_string = NEW_ARRAY(&pool, bool, (size_t)table->size + 1);
  bool is_sound = check_arrays(&self) && check_rooms(&self);
  if (is_sound)
    find_strings(&self);
  options built;
  is_sound = is_sound && check_records(&self) && check_options(&self, &pool, &built) &&
             check_prefixes(&self, &pool, &built);
  arena_free(&pool);
  return is_sound;
}
