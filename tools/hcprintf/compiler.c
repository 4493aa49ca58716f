#include "hcprintf/compiler.h"

#include "hcprintf/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <llvm/Config/llvm-config.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct reply {
  bool succeeded;
  char text[1024]; // The start of what it wrote to either stream.
} reply;

// Returns 0 or an errno value.
static int spawn_and_wait(const char *const *command, int output, int *status) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  pid_t child;
  int error = posix_spawnp(&child, command[0], &actions, NULL, (char *const *)command, environ);
  posix_spawn_file_actions_destroy(&actions);
  return error || waitpid(child, status, 0) == child ? error : errno;
}

static int ask(const char *const *command, reply *reply) {
  *reply = (struct reply){0};
  int status = 0;
  int output = memfd_create("reply", MFD_CLOEXEC);
  if (output < 0)
    return cli_error("cannot keep the output of %s: %s", command[0], strerror(errno));
  int error = spawn_and_wait(command, output, &status);
  if (!error && pread(output, reply->text, sizeof reply->text - 1, 0) < 0)
    error = errno;
  close(output);
  reply->succeeded = status == 0;
  return error ? cli_error("cannot run %s: %s", command[0], strerror(error)) : CLI_SUCCESS;
}

static int first_line_length(const reply *reply) { return (int)strcspn(reply->text, "\n"); }

static int check_version(const char *compiler) {
  static const char marker[] = "clang version ";
  reply reply;
  if (ask((const char *[]){compiler, "--version", NULL}, &reply) != CLI_SUCCESS)
    return CLI_FAILURE;
  const char *version = strstr(reply.text, marker);
  if (!version)
    return cli_error("%s is not Clang: its --version says '%.*s'", compiler,
                     first_line_length(&reply), reply.text);
  long major = strtol(version + strlen(marker), NULL, 10);
  if (major == LLVM_VERSION_MAJOR)
    return CLI_SUCCESS;
  return cli_error("%s is Clang %ld, but this plugin is for LLVM %d and would crash it. Use Clang "
                   "%d, or an hcprintf built for that compiler's LLVM (19 and 22 are supported).",
                   compiler, major, LLVM_VERSION_MAJOR, LLVM_VERSION_MAJOR);
}

// A vendor's Clang may have the right version, and yet another ABI or no plugin support.
static int check_loading(const char *compiler, const char *plugin) {
  char flag[PATH_MAX + sizeof "-fpass-plugin="];
  snprintf(flag, sizeof flag, "-fpass-plugin=%s", plugin);
  const char *command[] = {compiler, flag, "-fno-crash-diagnostics", "-S", "-o", "-", "-x", "c",
                           "-",      NULL};
  reply reply;
  if (ask(command, &reply) != CLI_SUCCESS)
    return CLI_FAILURE;
  if (reply.succeeded)
    return CLI_SUCCESS;
  return cli_error("%s cannot load the plugin; build hcprintf against that compiler's own LLVM. It "
                   "says: %.*s",
                   compiler, first_line_length(&reply), reply.text);
}

int cli_check_compiler(const char *compiler, const char *plugin) {
  int status = check_version(compiler);
  return status == CLI_SUCCESS ? check_loading(compiler, plugin) : status;
}
