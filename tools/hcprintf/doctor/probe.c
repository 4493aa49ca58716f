#include "hcprintf/doctor/probe.h"

#include "hcprintf/cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What each thread does, written once for the kernel and the host. The lanes of a wave take
// different branches, and the second message fills several packets.
#define THREAD_BODY                                                                                \
  if (thread % 31 == 1)                                                                            \
    PRINT("block %u thread %u: %d %.2f\n", block, thread, -(int)block, thread / 4.0);              \
  else if (thread % 32 == 7)                                                                       \
    PRINT("block %u thread %u: [%s] %#llx and some text that one packet cannot hold, %c\n", block, \
          thread, thread < 32 ? "low" : "high", 0x100000001ULL * block, 'a' + block % 26);
#define THREAD_BODY_TEXT CLI_QUOTE(THREAD_BODY)

const char probe_source[] = "extern \"C\" __attribute__((device)) int printf(const char *, ...);\n"
                            "#define PRINT printf\n"
                            "extern \"C\" __attribute__((global)) void " PROBE_KERNEL "() {\n"
                            "  unsigned block = __builtin_amdgcn_workgroup_id_x();\n"
                            "  unsigned thread = __builtin_amdgcn_workitem_id_x();\n"
                            "  " THREAD_BODY_TEXT "\n"
                            "}\n";

static char *expected_text(unsigned blocks) {
  char *text;
  size_t size;
  FILE *stream = cli_allocated(open_memstream(&text, &size));
#define PRINT(...) fprintf(stream, __VA_ARGS__)
  for (unsigned block = 0; block < blocks; ++block) {
    for (unsigned thread = 0; thread < PROBE_BLOCK_THREADS; ++thread) {
      THREAD_BODY
    }
  }
  return cli_allocated(fclose(stream) == 0 ? text : NULL);
}

typedef struct sorted_lines {
  char *text;
  char **lines; // Ends with NULL.
  unsigned count;
} sorted_lines;

static int compare_lines(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

// Takes `text` over.
static sorted_lines sort_lines(char *text) {
  size_t most = 1;
  for (const char *at = text; *at; ++at)
    most += *at == '\n';
  sorted_lines all = {.text = text, .lines = cli_allocated(calloc(most + 1, sizeof(char *)))};
  while (text && *text)
    all.lines[all.count++] = strsep(&text, "\n");
  qsort(all.lines, all.count, sizeof *all.lines, compare_lines);
  return all;
}

static void free_lines(sorted_lines *all) {
  free(all->text);
  free(all->lines);
}

unsigned probe_line_count(unsigned blocks) {
  sorted_lines expected = sort_lines(expected_text(blocks));
  free_lines(&expected);
  return expected.count;
}

// A line that should not be there says more than one that is missing.
static char *describe_difference(const sorted_lines *printed, const sorted_lines *expected) {
  const char *missing = NULL;
  char **wanted = expected->lines;
  for (char **line = printed->lines; *line; ++line, ++wanted) {
    for (; *wanted && strcmp(*wanted, *line) < 0; ++wanted)
      missing = missing ? missing : *wanted;
    if (!*wanted || strcmp(*wanted, *line) != 0)
      return cli_format("%u lines came for %u, among them the wrong or repeated '%.200s'",
                        printed->count, expected->count, *line);
  }
  missing = missing ? missing : *wanted;
  return missing ? cli_format("%u lines came for %u, without '%s'", printed->count, expected->count,
                              missing)
                 : NULL;
}

char *probe_compare(const char *printed, unsigned blocks) {
  sorted_lines found = sort_lines(cli_allocated(strdup(printed)));
  sorted_lines expected = sort_lines(expected_text(blocks));
  char *difference = describe_difference(&found, &expected);
  free_lines(&found);
  free_lines(&expected);
  return difference;
}
