// Finds the files that are built and installed beside the executable.
#include "hcprintf/cli.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// From the executable's folder: the two of an installed tree, then the build tree.
static const char *const library_folders[] = {HCPRINTF_BIN_TO_LIB, HCPRINTF_BIN_TO_LIB "/hcprintf",
                                              "../lib"};

char *cli_find_library(const char *name) {
  char executable[PATH_MAX];
  if (!realpath("/proc/self/exe", executable)) {
    cli_error("cannot find this executable: %s", strerror(errno));
    return NULL;
  }
  const char *folder = dirname(executable);
  for (size_t i = 0; i < sizeof library_folders / sizeof *library_folders; ++i) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s/%s", folder, library_folders[i], name);
    char *found = realpath(path, NULL);
    if (found)
      return found;
  }
  cli_error("cannot find %s in %s/%s: the installation is incomplete", name, folder,
            library_folders[0]);
  return NULL;
}
