#include "hcprintf/program.h"

#include "hcprintf/cli.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// What shells and env return for these.
enum { CANNOT_RUN = 126, NOT_FOUND = 127 };

// What the user put there stays first: a sanitizer's runtime insists on that.
static bool append_to_list(const char *variable, const char *entry) {
  const char *before = getenv(variable);
  char *list = cli_format("%s%s%s", before ? before : "", before && *before ? ":" : "", entry);
  bool done = setenv(variable, list, true) == 0;
  free(list);
  return done;
}

// LD_PRELOAD splits at spaces, and has no way to quote one. LD_LIBRARY_PATH does not.
static bool add_to_environment(char *path) {
  // GCC's AddressSanitizer wants to come first, but our libraries replace nothing that it does.
  if (!append_to_list("ASAN_OPTIONS", "verify_asan_link_order=0"))
    return false;
  if (!strchr(path, ' '))
    return append_to_list("LD_PRELOAD", path);
  char *slash = strrchr(path, '/');
  *slash = '\0';
  return append_to_list("LD_LIBRARY_PATH", path) && append_to_list("LD_PRELOAD", slash + 1);
}

static int preload(const char *library) {
  char *path = cli_find_library(library);
  int status = path ? CLI_SUCCESS : CLI_FAILURE;
  if (path && strpbrk(path, ":;"))
    status = cli_error("cannot preload %s: the loader splits a path at ':' and ';'", path);
  else if (path && !add_to_environment(path))
    status = cli_error("cannot set the environment: %s", strerror(errno));
  free(path);
  return status;
}

// execvp would take such a file for a script, and hand it to the shell.
static bool is_code_object(const char *program) {
  int file = strchr(program, '/') ? open(program, O_RDONLY | O_NONBLOCK) : -1;
  if (file < 0)
    return false;
  Elf64_Ehdr header;
  bool has_header = pread(file, &header, sizeof header, 0) == sizeof header;
  close(file);
  return has_header && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
         header.e_machine == EM_AMDGPU;
}

// Once, though one command may start the other.
static void note_compile_options(void) {
  const char *options = getenv("HCPRINTF_OPTIONS"), *preloaded = getenv("LD_PRELOAD");
  if (options && *options && !(preloaded && strstr(preloaded, "libhcprintf-")))
    fputs("hcprintf: note: HCPRINTF_OPTIONS is read only when compiling; to choose prints at "
          "launch, use 'hcprintf with NAME=VALUE'\n",
          stderr);
}

int cli_become(char **command, const char *library) {
  if (is_code_object(command[0])) {
    cli_error("cannot run %s: it is a code object, not a program; 'hcprintf run' runs its kernels",
              command[0]);
    return CANNOT_RUN;
  }
  note_compile_options();
  int status = preload(library);
  if (status != CLI_SUCCESS)
    return status;
  execvp(command[0], command);
  int cause = errno;
  cli_error("cannot run %s: %s", command[0], strerror(cause));
  return cause == ENOENT ? NOT_FOUND : CANNOT_RUN;
}
