// Tells the user, at exit or when a kernel dies, of options that had no effect. Code may be loaded
// at any time, so that cannot be known sooner.
#include "host/library.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// A selector that is or was in force.
typedef struct tried {
  const char *written;
  bool has_matched;
} tried;

static arena pool;
static LIST(tried *) selectors;
static map selectors_by_text = {.pool = &pool}, warnings = {.pool = &pool};
static tried *in_force[SELECTOR_COUNT];
static bool needs_control, needs_own_host;

// What has happened in this process.
static struct events {
  bool has_summary, has_call, has_code, has_tables, has_sound_tables, has_own_host;
  bool lacks_lines;    // A table has no line tables, and an option needed them.
  bool kept_only_none; // A table was built with only=none, and no option changed that.
  bool wanted_prints, woke_print;
} seen;

static const void *key_of(const char *string) { return hash_as_key(span_hash(0, span_of(string))); }

bool is_new_warning(const char *message) { return map_add(&warnings, key_of(message)); }

static tried *find_selector(const options *o, selector kind) {
  arena scratch = {0};
  text written = text_new(&scratch);
  write_selector(&written, o, kind);
  tried *found = (tried *)map_get(&selectors_by_text, key_of(written.bytes));
  if (!found) {
    found = NEW_ARRAY(&pool, tried, 1);
    *found = (tried){.written = span_copy(&pool, text_span(&written))};
    map_put(&selectors_by_text, key_of(written.bytes), (uintptr_t)found);
    PUSH(&pool, selectors, found);
  }
  arena_free(&scratch);
  return found;
}

void note_request(const request *asked) {
  needs_control |= *asked->overrides != '\0';
  needs_own_host |= asked->output != NULL;
  for (selector kind = 0; kind < SELECTOR_COUNT; ++kind)
    in_force[kind] = asked->parsed.patterns[kind] ? find_selector(&asked->parsed, kind) : NULL;
}

void note_call(void) { seen.has_call = true; }

void note_code_object(const code_object *object) {
  seen.has_code = true;
  seen.has_tables |= object->tables.count != 0;
  seen.has_own_host |= object->buffers.count != 0;
}

static void note_table(const options *asked, const hc_table *table) {
  const hc_site *sites = (const hc_site *)((const char *)table + table->sites);
  bool has_lines = false;
  for (size_t i = 0; i < table->site_count; ++i) {
    has_lines |= sites[i].line != 0;
    seen.woke_print |= sites[i].is_awake && !(sites[i].kind & HC_SITE_DYING);
  }
  seen.lacks_lines |= table->site_count && !has_lines &&
                      (asked->patterns[BY_FILE] || asked->prefix & HC_PREFIX_LOCATION);
  bool is_silenced = table->settings.only == HC_ONLY_NONE;
  seen.kept_only_none |= is_silenced && asked->settings.only != HC_ONLY_NONE;
  seen.wanted_prints |= !is_silenced;
}

void note_tables(const request *asked, hc_table *const *tables, size_t count, unsigned matched) {
  for (selector kind = 0; kind < SELECTOR_COUNT; ++kind)
    if (in_force[kind] && matched >> kind & 1)
      in_force[kind]->has_matched = true;
  for (size_t i = 0; i < count && *asked->overrides; ++i)
    note_table(&asked->parsed, tables[i]);
  seen.has_sound_tables = true;
}

void restart_summary(void) { seen = (struct events){0}; }

// A shell or mpirun loads no code, but leaves that to its children. So do the helpers that a program
// starts. Only where `with` started nothing else is a process without code a mistake.
static bool is_whole_program(void) {
  const char *started = getenv(PROCESS_VARIABLE);
  struct rusage children;
  siginfo_t child;
  return started && strtol(started, NULL, 10) == getpid() &&
         getrusage(RUSAGE_CHILDREN, &children) == 0 && children.ru_maxrss == 0 &&
         waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0;
}

// Returns whether there were any.
static bool report_unmatched(const char *program) {
  text names = text_new(&pool);
  for (size_t i = 0; i < selectors.count; ++i)
    if (!selectors.items[i]->has_matched)
      text_printf(&names, "%s%s", names.length ? " and " : "", selectors.items[i]->written);
  if (names.length)
    report("warning", "%s matched no print in the code that %s loaded; %s", names.bytes, program,
           seen.lacks_lines ? "some of it has no line tables: compile with -gline-tables-only"
                            : "'hcprintf inspect' lists the prints");
  return names.length;
}

static void report_tables(const char *program) {
  if (report_unmatched(program))
    return;
  if (!seen.woke_print && seen.kept_only_none)
    report("warning",
           "the prints of %s stayed asleep, since it was built with only=none; add "
           "only=all",
           program);
  else if (seen.lacks_lines)
    report("warning",
           "file= and prefix=location need line tables, and some of the code that %s "
           "loaded has none: compile with -gline-tables-only",
           program);
  else if (!seen.woke_print && seen.wanted_prints && selectors.count)
    report("warning", "the selectors together woke no print in the code that %s loaded", program);
}

void print_summary(void) {
  const char *program = program_invocation_short_name;
  if (seen.has_summary || (!seen.has_code && !seen.has_call && !is_whole_program()))
    return;
  seen.has_summary = true;
  if (!seen.has_code && (needs_control || needs_own_host)) {
    report("warning", "%s loaded no code for a GPU, so the options had no effect", program);
    return;
  }
  if (needs_control && !seen.has_tables)
    report("warning",
           "no code that %s loaded was built with control=launch, so the options had no effect",
           program);
  else if (seen.has_sound_tables)
    report_tables(program);
  if (needs_own_host && !seen.has_own_host)
    report("warning", "no code that %s loaded was built with host=own, so output= had no effect",
           program);
}
