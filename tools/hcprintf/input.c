// Input files. A regular file is mapped, so a large one costs only the pages that are read.
#include "hcprintf/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 1 << 16 };

// These three return 0 or an errno value, which is EFBIG past the limit.
static int read_stream(int descriptor, size_t limit, cli_file *file) {
  uint8_t *data = NULL;
  size_t capacity = 0;
  while (file->size <= limit) {
    if (file->size == capacity) {
      capacity = capacity ? 2 * capacity : FIRST_CAPACITY;
      capacity = capacity > limit ? limit + 1 : capacity;
      uint8_t *grown = realloc(data, capacity);
      if (!grown)
        return ENOMEM;
      file->data = data = grown;
    }
    ssize_t count = read(descriptor, data + file->size, capacity - file->size);
    if (count <= 0)
      return count == 0 ? 0 : errno;
    file->size += (size_t)count;
  }
  return EFBIG;
}

static int read_descriptor(int descriptor, size_t limit, cli_file *file) {
  struct stat status;
  if (fstat(descriptor, &status) != 0)
    return errno;
  if (!S_ISREG(status.st_mode) || lseek(descriptor, 0, SEEK_CUR) != 0)
    return read_stream(descriptor, limit, file);
  size_t size = (size_t)status.st_size;
  if (size > limit)
    return EFBIG;
  void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (data == MAP_FAILED)
    return read_stream(descriptor, limit, file);
  *file = (cli_file){.data = data, .size = size, .mapped = true};
  return 0;
}

static int read_path(const char *path, size_t limit, cli_file *file) {
  if (strcmp(path, "-") == 0)
    return read_descriptor(STDIN_FILENO, limit, file);
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return errno;
  int error = read_descriptor(descriptor, limit, file);
  close(descriptor);
  return error;
}

const char *cli_input_name(const char *path) { return strcmp(path, "-") == 0 ? "<stdin>" : path; }

bool cli_read_file(const char *path, size_t limit, cli_file *file) {
  *file = (cli_file){0};
  int error = read_path(path, limit, file);
  if (!error)
    return true;
  cli_free_file(file);
  if (error == EFBIG)
    cli_error("%s: the file is larger than the limit of %zu MiB", cli_input_name(path),
              limit / CLI_MIB);
  else
    cli_error("%s: %s", cli_input_name(path), strerror(error));
  return false;
}

void cli_free_file(cli_file *file) {
  if (file->mapped)
    munmap((void *)file->data, file->size);
  else
    free((void *)file->data);
  *file = (cli_file){0};
}
