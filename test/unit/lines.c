// The joiner of host=own;join=lines: what it holds, and when it writes that out.
// RUN: unit-lines
#include "Inputs/unit.h"
#include "host/serve/text/text.h"

static line_joiner joiner;
static byte_list written[2];

static bool keep_text(unsigned stream, const char *text, size_t length) {
  return bytes_add(&written[stream], text, length);
}

// What the stream got since the last call.
static const char *taken(unsigned stream) {
  bytes_add(&written[stream], "", 1);
  written[stream].count = 0;
  return written[stream].items;
}

// The prefix ends at a colon. Thread 0 sends whole messages.
static void add_from(uint64_t source, unsigned stream, uint64_t thread, const char *text) {
  const char *colon = strchr(text, ':');
  printout piece = {.stream = stream,
                    .text = {(char *)text, strlen(text), 0},
                    .is_piece = thread,
                    .thread = {[HC_PIECE_WORDS - 1] = thread},
                    .prefix_length = colon ? (size_t)(colon + 1 - text) : 0};
  CHECK(lines_add(&joiner, source, &piece));
}

static void add(uint64_t thread, const char *text) { add_from(0, 0, thread, text); }

static void test_joining(void) {
  add(1, "A:");
  add(1, "B:one");
  add(2, "C:two");
  add_from(1, 0, 1, "D:another device\n");
  add_from(0, 1, 1, "E:another stream\n");
  add(0, "whole ");
  add(0, "messages\n");
  add(2, "F: ends\nfull\n\nstarts");
  add(1, "G: ends\n");
  add(2, "H:\n");
  CHECK_TEXT(taken(0),
             "D:another device\nwhole messages\nC:two ends\nF:full\nF:\nB:one ends\nF:starts\n");
  CHECK_TEXT(taken(1), "E:another stream\n");
  CHECK(joiner.held_bytes == 0);
}

static void test_release(void) {
  add(2, "A:oldest");
  add(1, "B:newest");
  CHECK(lines_release(&joiner));
  CHECK_TEXT(taken(0), "A:oldest\nB:newest");
  add(1, "C: goes on\n");
  add(2, "D: starts again\n");
  CHECK_TEXT(taken(0), " goes on\nD: starts again\n");
}

static void test_limit(void) {
  char expected[4096] = "A:";
  for (int i = 0; i < 1000; ++i) {
    add(1, "A:xyz");
    memcpy(expected + 2 + 3 * i, "xyz", sizeof "xyz");
    CHECK(joiner.held_bytes <= joiner.max_bytes);
  }
  CHECK(written[0].count > 2000);
  add(1, "A:\n");
  expected[strlen(expected)] = '\n';
  CHECK_TEXT(taken(0), expected);

  char *end = expected;
  for (int thread = 1; thread <= 100; ++thread) {
    char line[16];
    snprintf(line, sizeof line, "%d:text", thread);
    add((uint64_t)thread, line);
    end += sprintf(end, "%s%s", thread > 1 ? "\n" : "", line);
    CHECK(joiner.held_bytes <= joiner.max_bytes);
  }
  CHECK(lines_release(&joiner));
  CHECK_TEXT(taken(0), expected);
}

// Returns printf's result.
static int add_limited(uint64_t site, uint64_t thread, const char *text) {
  printout piece = {.text = {(char *)text, strlen(text), 0},
                    .is_piece = true,
                    .thread = {thread},
                    .site = site,
                    .limit = 2,
                    .format = text};
  CHECK(lines_add(&joiner, 0, &piece));
  return printout_result(&piece);
}

static void test_counting(void) {
  add(100, "\n");
  taken(0);
  for (uint64_t thread = 1; thread <= 4; ++thread)
    CHECK(add_limited(7, thread, "row") == (thread <= 2 ? 3 : 0));
  for (int column = 0; column < 3; ++column)
    for (uint64_t thread = 1; thread <= 4; ++thread)
      CHECK(add_limited(8, thread, " x") == (thread <= 2 ? 2 : 0));
  for (uint64_t thread = 4; thread >= 1; --thread)
    add_limited(9, thread, "\nnext\n");
  CHECK_TEXT(taken(0), "next\nnext\nrow x x x\nrow x x x\n");
  CHECK_TEXT(taken(1),
             "hcprintf: limit=2 reached; dropping the rest of the lines that start with 'row'\n"
             "hcprintf: limit=2 reached; dropping the rest of the lines that start with ''\n");
  counts_clear(&joiner.counts);
}

int main(void) {
  lines_init(&joiner, keep_text, 1000);
  test_joining();
  test_release();
  test_limit();
  test_counting();
  return failures != 0;
}
