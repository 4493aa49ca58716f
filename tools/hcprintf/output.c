// Output files. A regular file is replaced in one step, so no reader sees half of it.
#include "hcprintf/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The static functions return 0 or an errno value.
static int write_and_close(int descriptor, const char *data, size_t size) {
  int error = 0;
  while (size && !error) {
    ssize_t count = write(descriptor, data, size);
    if (count < 0) {
      error = errno;
    } else {
      data += count;
      size -= (size_t)count;
    }
  }
  return close(descriptor) != 0 && !error ? errno : error;
}

static int replace(const char *path, mode_t mode, const void *data, size_t size) {
  const char *slash = strrchr(path, '/');
  int folder_length = slash ? (int)(slash + 1 - path) : 0;
  char temporary[PATH_MAX];
  if (snprintf(temporary, sizeof temporary, "%.*s.hcprintf-XXXXXX", folder_length, path) >=
      PATH_MAX)
    return ENAMETOOLONG;
  int descriptor = mkstemp(temporary);
  if (descriptor < 0)
    return errno;
  int error = write_and_close(descriptor, data, size);
  if (!error && (chmod(temporary, mode) != 0 || rename(temporary, path) != 0))
    error = errno;
  if (error)
    unlink(temporary);
  return error;
}

static mode_t new_file_mode(void) {
  mode_t mask = umask(0);
  umask(mask);
  return DEFFILEMODE & ~mask;
}

static int write_path(const char *path, const void *data, size_t size) {
  struct stat status;
  if (stat(path, &status) != 0)
    return errno == ENOENT ? replace(path, new_file_mode(), data, size) : errno;
  if (!S_ISREG(status.st_mode)) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return descriptor < 0 ? errno : write_and_close(descriptor, data, size);
  }
  char target[PATH_MAX]; // A symbolic link stays one.
  if (!realpath(path, target) || access(target, W_OK) != 0)
    return errno;
  return replace(target, status.st_mode & ACCESSPERMS, data, size);
}

bool cli_write_file(const char *path, const void *data, size_t size) {
  if (strcmp(path, "-") == 0) {
    fwrite(data, 1, size, stdout); // main reports a failure.
    return true;
  }
  signal(SIGXFSZ, SIG_IGN); // Past `ulimit -f`, fail and clean up.
  int error = write_path(path, data, size);
  if (error)
    cli_error("cannot write %s: %s", path, strerror(error));
  return !error;
}
