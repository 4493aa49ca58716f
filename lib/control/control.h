// Which prints are awake, and how their lines start. The pass decides that with this code when it
// compiles, and the host library decides it again at launch. Nothing here knows LLVM.
#ifndef HCPRINTF_CONTROL_CONTROL_H
#define HCPRINTF_CONTROL_CONTROL_H

#include "support/support.h"

#include <hcprintf/table.h>

// options.c: the one parser of "name=value;name=value". docs/options.md describes each option.

enum { INLINE_AUTO, INLINE_ALWAYS, INLINE_NEVER };
enum { STRIP_NONE, STRIP_PRINTS, STRIP_ALL };
enum { CPU_NAME_BYTES = 32, OPTION_COUNT = 21 };

// The options that choose prints by what they are, rather than by who makes them.
typedef enum selector { BY_FILE, BY_FUNCTION, BY_FORMAT, BY_KERNEL, SELECTOR_COUNT } selector;

typedef struct options {
  hc_settings settings;
  const char *patterns[SELECTOR_COUNT]; // NULL where there is none.
  hc_range lines;                       // Of the option `file`.
  unsigned prefix;                      // HC_PREFIX_* bits.
  unsigned inlining;
  unsigned protocol; // An hc_protocol.
  unsigned strip;
  unsigned join_lines;
  unsigned report_traps;
  unsigned at_launch; // control=launch
  unsigned own_host;  // host=own
  unsigned remarks;
  unsigned whole_program;   // No other module will be linked with this one.
  unsigned code_object;     // 4, 5 or 6, for a module that names none.
  char cpu[CPU_NAME_BYTES]; // For functions that name none.
  span given[OPTION_COUNT]; // The last value of each, as it was written.
} options;

// On failure, these add to `error` what is wrong and what would be valid. `parsed` points into
// `string`, and into the pool of `error`.
bool parse_options(const char *string, options *parsed, text *error);
// It takes only the options that can be chosen again at launch.
bool parse_launch_options(const char *string, options *parsed, text *error);
// Adds those that were given and that change what the code does, in a fixed order.
void write_options(text *to, const options *o);
// Adds "name=value".
void write_selector(text *to, const options *o, selector which);
// Whether a filter or a selector keeps some prints quiet.
bool has_filter(const options *o);

// Whether one may do so now, or at launch.
static inline bool may_filter(const options *o) { return has_filter(o) || o->at_launch; }

static inline bool drops_lines(const options *o) { return may_filter(o) || o->settings.limit; }

// Whether any option may add to lines, or join them.
static inline bool shapes_lines(const options *o) {
  return o->prefix || o->join_lines || o->at_launch;
}

// Whether any may show a print's place, or tell prints apart.
static inline bool needs_sites(const options *o) {
  return o->at_launch || o->settings.limit ||
         o->prefix & (HC_PREFIX_LOCATION | HC_PREFIX_FUNCTION) || o->patterns[BY_FILE] ||
         o->patterns[BY_FUNCTION] || o->patterns[BY_FORMAT];
}

// sites.c: which prints the selectors choose.

// A print as the source has it.
typedef struct site {
  uint64_t identity;
  const char *file, *path, *function, *scoped_function, *format; // Empty where unknown.
  unsigned line;
  unsigned kind;   // HC_SITE_* bits.
  bool is_reached; // By a kernel that the option `kernel` matches.
} site;

// The selectors that are given and that the site matches: a bit for each.
unsigned matching_selectors(const options *o, const site *s);
bool is_awake(const options *o, const site *s);
// Whether the pattern matches the name or its end, with or without template arguments.
bool matches_name(const char *pattern, const char *scoped_name);

// prefix.c: the option `prefix`. Its numbers come in the order of its parts.

#define THREAD_FORMAT "block %u,%u,%u thread %u,%u,%u"

enum {
  ALL_PREFIX_PARTS = HC_PREFIX_LOCATION | HC_PREFIX_FUNCTION | HC_PREFIX_THREAD | HC_PREFIX_CLOCK
};

typedef struct prefix {
  text format;
  unsigned parts; // HC_PREFIX_* bits.
  size_t length;  // What it prints apart from its numbers.
} prefix;

// Adds "file:line" as plain text, with `?` for what is unknown.
void write_place(text *to, const char *file, unsigned line);
// Whether the host joins such a print to others, and counts the lines for the limit.
bool is_piece(const options *o, unsigned kind);
// `wanted` are the parts that the user asks for. Not every kind of print gets them all.
prefix make_prefix(arena *pool, const options *o, unsigned wanted, const site *s);

// tables.c: the tables of control=launch. These trust a table,
// so one that was stored must be checked first.

typedef LIST(size_t) number_list;

// The functions of the tables of one code object. A function's number is its index in its table,
// plus that table's `first`.
typedef struct call_graph {
  size_t *first;
  size_t count;
  const hc_function **functions;
  const char **names;
  number_list *callees;
} call_graph;

call_graph join_tables(arena *pool, hc_table *const *tables, size_t count);
// Marks the function and all that it can reach in `reached`. It stops at those that are marked.
void mark_reached(arena *pool, const call_graph *graph, size_t function, bool *reached);
// For each function, whether a kernel that matches the pattern can reach it. With NULL, none can.
bool *reached_by_kernels(arena *pool, const call_graph *graph, const char *pattern);
site site_in(const hc_table *table, size_t index);
// Sets all that follows from the options. Returns the selectors that match some print: a bit each.
unsigned control_table(hc_table *table, const options *o, const bool *reached);
// The same for all tables of one code object, each with its own options and then `overrides`, which
// have passed parse_launch_options.
unsigned control_tables(hc_table *const *tables, size_t count, const char *overrides);

#endif
