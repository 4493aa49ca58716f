// Where the text goes that no callback takes: to the file of the option `output`, or else to the
// program's streams.
#include "host/serve/serve.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t file_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
  char *pattern; // The option's value, or NULL.
  char *folder;  // The working directory when it was given, and a slash, if it is relative.
  char *path;    // NULL until there is text, so that a process with none leaves no file.
  FILE *file;
  bool has_failed;
} output;

// Grows with each text, and is odd while the system has some to write.
static _Atomic uint64_t activity;

// Only "%p" means anything.
static char *expand_path(void) {
  char *path = NULL;
  size_t size;
  FILE *stream = open_memstream(&path, &size);
  if (!stream)
    return NULL;
  fputs(output.folder ? output.folder : "", stream);
  const char *rest = output.pattern;
  for (const char *mark; (mark = strstr(rest, "%p")); rest = mark + strlen("%p"))
    fprintf(stream, "%.*s%d", (int)(mark - rest), rest, (int)getpid());
  fputs(rest, stream);
  fclose(stream);
  return path;
}

// As with /dev/stdout. Through a second position in that file, the program would write over the text.
static FILE *own_stream_for(const char *path) {
  struct stat named, own;
  for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; ++descriptor)
    if (stat(path, &named) == 0 && fstat(descriptor, &own) == 0 && named.st_dev == own.st_dev &&
        named.st_ino == own.st_ino)
      return descriptor == STDOUT_FILENO ? stdout : stderr;
  return NULL;
}

// It appends, since other processes may have been given the same name.
static void open_file(void) {
  output.path = expand_path();
  output.file = output.path ? own_stream_for(output.path) : NULL;
  if (output.file)
    return;
  output.file = output.path ? fopen(output.path, "ae") : NULL;
  if (output.file)
    setvbuf(output.file, NULL, _IONBF, 0); // One write for each text keeps it whole.
  else
    report("warning", "cannot open %s: %s; the kernels' text goes to the program's own streams",
           output.path ? output.path : output.pattern, strerror(errno));
}

// Through the program's stream, so that what the program has printed comes first.
static int write_out(FILE *stream, const char *text, size_t length) {
  flockfile(stream);
  ++activity;
  errno = 0;
  // A line-buffered stream tells of a failed write only in its flag, which may be an old one.
  // NOLINTBEGIN(clang-analyzer-unix.Errno): so errno counts after a success too.
  bool is_written = fwrite(text, 1, length, stream) == length && fflush(stream) == 0 &&
                    !(errno && ferror(stream));
  int error = errno ? errno : EIO;
  // NOLINTEND(clang-analyzer-unix.Errno)
  ++activity;
  funlockfile(stream);
  return is_written ? 0 : error;
}

bool output_write(unsigned stream, const char *text, size_t length) {
  bool is_stderr = stream == HC_STREAM_STDERR;
  pthread_mutex_lock(&file_lock);
  if (output.pattern && !output.path)
    open_file();
  int error = write_out(output.file ? output.file : is_stderr ? stderr : stdout, text, length);
  if (error && !output.has_failed)
    report("warning", "cannot write the kernels' text to %s: %s; the kernels go on without it",
           output.file ? output.path
           : is_stderr ? "standard error"
                       : "standard output",
           strerror(error));
  output.has_failed |= error != 0;
  pthread_mutex_unlock(&file_lock);
  return !error;
}

void note_activity(void) { activity += 2; }

bool output_is_moving(uint64_t *mark) {
  uint64_t before = *mark;
  *mark = activity;
  return *mark != before || *mark % 2;
}

static char *folder_for(const char *path) {
  char *current = path && *path != '/' ? getcwd(NULL, 0) : NULL, *folder;
  bool is_known = current && asprintf(&folder, "%s/", current) >= 0;
  free(current);
  return is_known ? folder : NULL;
}

static bool is_current(const char *path) {
  pthread_mutex_lock(&file_lock);
  bool is_same =
      path && output.pattern ? strcmp(path, output.pattern) == 0 : path == output.pattern;
  pthread_mutex_unlock(&file_lock);
  return is_same;
}

void serve_set_output(const char *path) {
  if (is_current(path))
    return;
  listener_release_lines();
  pthread_mutex_lock(&file_lock);
  if (output.file && output.file != stdout && output.file != stderr)
    fclose(output.file);
  free(output.pattern);
  free(output.folder);
  free(output.path);
  output = (__typeof__(output)){.pattern = path ? strdup(path) : NULL, .folder = folder_for(path)};
  pthread_mutex_unlock(&file_lock);
}
