// llvm-symbolizer runs as a process of its own, since LLVM has no C interface to it, and since this
// code is loaded into programs that bring another LLVM.
#include "codeobject/symbolize.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_FRAMES = 3, MAX_FRAME_TEXT = 160 };

// The function that holds an address is the last frame. Those before it were inlined there.
typedef struct answer {
  char function[256];
  char places[MAX_FRAMES][MAX_FRAME_TEXT]; // Of those with a line: the innermost, and the last.
  unsigned place_count;
} answer;

static FILE *open_memory_file(void) {
  int descriptor = memfd_create("hcprintf", MFD_CLOEXEC);
  return descriptor < 0 ? NULL : fdopen(descriptor, "w+");
}

// The environment is empty, so that nothing is preloaded and no debug server is asked.
static bool run_symbolizer(uint64_t address, FILE *input, FILE *output) {
  char number[32];
  snprintf(number, sizeof number, "0x%" PRIx64, address);
  char *arguments[] = {"llvm-symbolizer", "--obj=/proc/self/fd/0", number, NULL};
  char *environment[] = {NULL};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  const char *ours = HCPRINTF_LLVM_BIN "/llvm-symbolizer";
  pid_t child;
  bool started = posix_spawnp(&child, access(ours, X_OK) == 0 ? ours : *arguments, &files, NULL,
                              arguments, environment) == 0;
  posix_spawn_file_actions_destroy(&files);
  if (started)
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
  return started;
}

static void add_place(answer *found, const char *place) {
  if (strstr(place, ":0:")) // The compiler gives line 0 to code that belongs to no one line.
    return;
  found->place_count += found->place_count < MAX_FRAMES;
  // The end of a long path says the most.
  size_t length = strlen(place), room = MAX_FRAME_TEXT - sizeof "...";
  snprintf(found->places[found->place_count - 1], MAX_FRAME_TEXT, "%s%.*s",
           length > room ? "..." : "", (int)room, length > room ? place + length - room : place);
}

// Each frame is a line with the function, and a line with FILE:LINE:COLUMN.
static void read_frames(FILE *output, answer *found) {
  char place[4096];
  while (fscanf(output, " %255[^\n]%*[^\n]", found->function) == 1 &&
         fscanf(output, " %4095[^\n]", place) == 1)
    add_place(found, place);
}

static bool symbolize(const co_object *object, uint64_t address, answer *found) {
  *found = (answer){0};
  FILE *input = open_memory_file(), *output = open_memory_file();
  if (input && output && fwrite(object->image, object->size, 1, input) == 1 && fflush(input) == 0 &&
      run_symbolizer(address, input, output) && fseek(output, 0, SEEK_SET) == 0)
    read_frames(output, found);
  if (input)
    fclose(input);
  if (output)
    fclose(output);
  return *found->function;
}

void co_demangle(const co_object *object, const char *symbol, char *text, size_t size) {
  const co_symbol *function = *symbol == '_' ? co_find_symbol(object, symbol) : NULL;
  answer found;
  bool known = function && symbolize(object, function->value, &found) && *found.function != '?';
  snprintf(text, size, "%s", known ? found.function : symbol);
}

void co_describe_line(const co_object *object, uint64_t address, char *text, size_t size) {
  *text = '\0';
  if (!co_find_section(object, ".debug_line"))
    return;
  answer found;
  if (!symbolize(object, address, &found))
    snprintf(text, size, "at a line that llvm-symbolizer would name if it were on PATH");
  for (unsigned i = 0; i < found.place_count; ++i) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s %s", i ? ", inlined at" : "at", found.places[i]);
  }
}
