// The arena, lists, maps and text.
// RUN: unit-support
#include "support/support.h"
#include "Inputs/unit.h"

enum { MANY = 50000 };

static arena pool;

static size_t count_bytes(const unsigned char *bytes, size_t size, int wanted) {
  size_t count = 0;
  for (size_t i = 0; i < size; ++i)
    count += bytes[i] == wanted;
  return count;
}

// The second round gets back the memory that the first one filled.
static void test_arena(void) {
  static const size_t sizes[] = {0, 1, 15, 16, 17, 16000, 16384, 3, 16385, 1 << 20, 5};
  enum { COUNT = sizeof sizes / sizeof *sizes };
  arena own = {0};
  for (int round = 0; round < 2; ++round) {
    unsigned char *blocks[COUNT];
    for (int i = 0; i < COUNT; ++i) {
      blocks[i] = arena_alloc(&own, sizes[i]);
      CHECK((uintptr_t)blocks[i] % _Alignof(max_align_t) == 0);
      CHECK(count_bytes(blocks[i], sizes[i], 0) == sizes[i]);
      memset(blocks[i], i, sizes[i]);
    }
    for (int i = 0; i < COUNT; ++i)
      CHECK(count_bytes(blocks[i], sizes[i], i) == sizes[i]);
    arena_free(&own);
  }
}

static void test_list(void) {
  LIST(size_t) list = {0};
  for (size_t i = 0; i < MANY; ++i)
    PUSH(&pool, list, list.count * 3);
  CHECK(list.count == MANY);
  for (size_t i = 0; i < list.count; ++i)
    CHECK(list.items[i] == i * 3);
}

static void test_map(void) {
  static char keys[MANY];
  map table = {.pool = &pool};
  CHECK(map_get(&table, keys) == 0);
  for (size_t i = 0; i < MANY; i += 2)
    map_put(&table, &keys[i], i + 1);
  for (size_t i = 0; i < MANY; ++i)
    CHECK(map_get(&table, &keys[i]) == (i % 2 ? 0 : i + 1));
  map_put(&table, keys, 7);
  CHECK(!map_add(&table, keys));
  CHECK(map_get(&table, keys) == 7);
  CHECK(table.count == MANY / 2);
  CHECK(map_add(&table, &keys[1]));
  CHECK(!map_add(&table, &keys[1]));
}

static void test_spans(void) {
  span part = {"printf", 5};
  CHECK(span_is(part, "print"));
  CHECK(!span_is(part, "printf"));
  CHECK(!span_is(part, "prin"));
  CHECK(span_starts_with(part, "pri"));
  CHECK(!span_starts_with(part, "printf"));
  CHECK(span_is((span){0}, ""));
  CHECK_TEXT(span_copy(&pool, part), "print");
  CHECK_TEXT(span_copy(&pool, (span){0}), "");
}

// It ends in a NUL at every length, however it got there.
static void test_growth(void) {
  text repeated = text_new(&pool);
  text printed = text_new(&pool);
  for (size_t length = 1; length < 1000; ++length) {
    text_repeat(&repeated, '7', 1);
    text_printf(&printed, "%d%s", 7, "");
    CHECK(repeated.length == length && strspn(repeated.bytes, "7") == length);
    CHECK(!repeated.bytes[length]);
    CHECK_TEXT(printed.bytes, repeated.bytes);
  }
}

static const char *added(void (*add)(text *, span), const char *string) {
  text out = text_new(&pool);
  add(&out, span_of(string));
  return out.bytes;
}

#define FIFTY_NINE "12345678901234567890123456789012345678901234567890123456789"

static void test_escapes(void) {
  CHECK_TEXT(added(text_add_literal, "%s 100%%"), "%%s 100%%%%");
  CHECK_TEXT(added(text_add_quoted, ""), "''");
  CHECK_TEXT(added(text_add_quoted, "%s é\n\t\x7f"), "'%s é\\n\\x09\\x7f'");
  CHECK_TEXT(added(text_add_quoted, FIFTY_NINE "a"), "'" FIFTY_NINE "a'");
  CHECK_TEXT(added(text_add_quoted, FIFTY_NINE "ab"), "'" FIFTY_NINE "a...'");
  CHECK_TEXT(added(text_add_quoted, FIFTY_NINE "🙂b"), "'" FIFTY_NINE "🙂...'");
}

int main(void) {
  test_arena();
  test_list();
  test_map();
  test_spans();
  test_growth();
  test_escapes();
  arena_free(&pool);
  return failures != 0;
}
