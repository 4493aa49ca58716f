// The checker of stored tables. It writes its sound table to a file, as a seed for the fuzzer.
// RUN: unit-stored_table %t.table
#include "Inputs/any_table.h"
#include "Inputs/unit.h"

enum { ROOM = 80 };

typedef struct sample {
  hc_table header;
  hc_site sites[2];
  hc_function functions[2];
  hc_call calls[1];
  char options[32], file[8], kernel[8], helper[8], empty[1];
  struct {
    char room[ROOM], format[4];
  } sent[2];
  char spare[8];
} sample;

#define AT(field) offsetof(sample, field)

static hc_site site_of(uint32_t index) {
  hc_offset room = index ? AT(sent[1]) : AT(sent[0]);
  return (hc_site){.identity = index,
                   .file = AT(file),
                   .path = AT(file),
                   .function = AT(helper),
                   .scoped_function = AT(helper),
                   .format = room + ROOM,
                   .holder = index,
                   .room = room,
                   .start = room + ROOM,
                   .sent = room + ROOM,
                   .end = room + ROOM + strlen("%d\n")};
}

static sample sound(void) {
  return (sample){
      .header = {.magic = HC_TABLE_MAGIC,
                 .version = HC_TABLE_VERSION,
                 .size = sizeof(sample),
                 .options = AT(options),
                 .sites = AT(sites),
                 .functions = AT(functions),
                 .calls = AT(calls),
                 .site_count = 2,
                 .function_count = 2,
                 .call_count = 1},
      .sites = {site_of(0), site_of(1)},
      .functions = {{AT(kernel), AT(kernel), HC_FUNCTION_KERNEL}, {AT(empty), AT(helper), 0}},
      .calls = {{0, 1}},
      .options = "control=launch",
      .file = "a%s.h",
      .kernel = "kernel",
      .helper = "helper",
      .sent = {{.format = "%d\n"}, {.format = "%u\n"}}};
}

static void check_verdict(int line, const sample *table, size_t size, const char *expected) {
  arena pool = {0};
  text error = text_new(&pool);
  bool is_sound = check_table(&table->header, size, &error);
  check_text(line,
             is_sound                        ? "sound"
             : strstr(error.bytes, expected) ? expected
                                             : error.bytes,
             expected);
  arena_free(&pool);
}

#define AFTER(change, expected)                                                                    \
  do {                                                                                             \
    sample t = sound();                                                                            \
    (change);                                                                                      \
    check_verdict(__LINE__, &t, sizeof t, expected);                                               \
  } while (0)

static void test_header(void) {
  AFTER((void)0, "sound");
  AFTER(t.header.magic ^= 1, "does not start as one");
  AFTER(t.header.version = HC_TABLE_VERSION + 1, "use a newer one");
  AFTER(++t.header.size, "cut short");
  AFTER(t.header.size = 0, "an array is out of place");
  AFTER(strcpy(t.options, "colour=red"), "from a newer hcprintf: unknown option 'colour'");
  sample whole = sound();
  for (size_t size = 0; size < sizeof whole; ++size)
    check_verdict(__LINE__, &whole, size, "is damaged");
}

static void test_arrays(void) {
  AFTER(t.header.calls = AT(sent) + 1, "an array is out of place");
  AFTER(t.header.sites = 0, "an array is out of place");
  AFTER(t.header.functions = AT(sites), "an array is out of place");
  AFTER(t.header.call_count = 1U << 29, "an array is out of place"); // Its size wraps to 0.
  AFTER(t.sites[1].holder = 2, "a function that it does not have");
  AFTER(t.calls[0].caller = 2, "a function that it does not have");
  AFTER(t.calls[0].callee = UINT32_MAX, "a function that it does not have");
}

static void test_rooms(void) {
  AFTER(t.sites[0].room = t.sites[0].sent + 1, "room for a prefix is out of place");
  AFTER(t.sites[0].room = 0, "room for a prefix is out of place");
  AFTER(t.sites[1] = t.sites[0], "room for a prefix is out of place");
  AFTER(t.sites[1].end = sizeof t - 8, "room for a prefix is out of place");
  AFTER(t.sites[1].end = UINT32_MAX, "room for a prefix is out of place");
  AFTER(t.sites[1].room = t.sites[1].sent - 8, "too small");
  AFTER(--t.sites[1].end, "does not end where it should");
  AFTER(t.sites[0].end = t.sites[1].room, "does not end where it should");
}

// A string must end within the table, and before anything that the options change.
static void test_strings(void) {
  static const size_t fields[] = {AT(header.options),
                                  AT(sites[1].file),
                                  AT(sites[1].path),
                                  AT(sites[1].function),
                                  AT(sites[1].scoped_function),
                                  AT(sites[1].format),
                                  AT(functions[1].symbol),
                                  AT(functions[1].name)};
  static const hc_offset places[] = {sizeof(sample), UINT32_MAX, AT(header.settings),
                                     AT(sites[0].is_awake), AT(sent[1].room[5])};
  for (size_t i = 0; i < sizeof fields / sizeof *fields; ++i)
    for (size_t j = 0; j < sizeof places / sizeof *places; ++j)
      AFTER(memcpy((char *)&t + fields[i], &places[j], sizeof *places), "a string is out of place");
  AFTER(t.empty[0] = 'x', "a string is out of place");
  AFTER((((char *)&t)[t.sites[0].file = sizeof t - 1] = 'x'), "a string is out of place");
}

// Every word, with values all over the range of offsets.
static void test_every_word(void) {
  enum { STRIDE = 7 };
  for (size_t at = 0; at < AT(options); at += sizeof(uint32_t))
    for (uint32_t value = at % STRIDE; value < sizeof(sample) + STRIDE; value += STRIDE) {
      sample t = sound();
      memcpy((char *)&t + at, &value, sizeof value);
      CHECK(is_refused_or_controllable(&t, sizeof t));
    }
}

int main(int argc, char **argv) {
  test_header();
  test_arrays();
  test_rooms();
  test_strings();
  test_every_word();
  sample seed = sound();
  FILE *file = argc > 1 ? fopen(argv[1], "wb") : NULL;
  if (file) {
    CHECK(fwrite(&seed, sizeof seed, 1, file) == 1);
    CHECK(fclose(file) == 0);
  }
  return failures != 0;
}
