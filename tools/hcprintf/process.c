#include "hcprintf/process.h"

#include "hcprintf/cli.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STREAMS = 3, MAX_STREAM_BYTES = 64 * CLI_MIB, MAX_QUOTE_BYTES = 400 };
enum { POLLS_PER_SECOND = 200, SECONDS_TO_DIE = 2 };

// Files in memory never fill up, as a pipe would, and a grandchild cannot keep them from ending.
// This and the next return 0 or an errno value.
static int open_streams(const char *input, int streams[STREAMS]) {
  for (int i = 0; i < STREAMS; ++i) {
    streams[i] = memfd_create("stream", MFD_CLOEXEC);
    if (streams[i] < 0)
      return errno;
  }
  return pwrite(streams[STDIN_FILENO], input, strlen(input), 0) < 0 ? errno : 0;
}

static int spawn(const char *const *command, const int streams[STREAMS], pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < STREAMS; ++i)
    posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  int error = posix_spawnp(child, command[0], &actions, NULL, (char *const *)command, environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

static bool ends_within(pid_t child, unsigned seconds, int *status) {
  for (uint64_t polls = 0; polls < (uint64_t)seconds * POLLS_PER_SECOND; ++polls) {
    if (waitpid(child, status, WNOHANG) == child)
      return true;
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / POLLS_PER_SECOND}, NULL);
  }
  return false;
}

static cli_process await(pid_t child, unsigned seconds) {
  int status;
  if (ends_within(child, seconds, &status))
    return WIFEXITED(status) ? (cli_process){.ending = CLI_EXITED, .code = WEXITSTATUS(status)}
                             : (cli_process){.ending = CLI_CRASHED, .code = WTERMSIG(status)};
  kill(child, SIGKILL);
  // The driver of a hung GPU may never let it go.
  ends_within(child, SECONDS_TO_DIE, &status);
  return (cli_process){.ending = CLI_TIMED_OUT, .code = (int)seconds};
}

static char *read_stream(int stream) {
  if (stream < 0)
    return cli_allocated(strdup(""));
  off_t end = lseek(stream, 0, SEEK_END);
  size_t size = end < 0 ? 0 : end < MAX_STREAM_BYTES ? (size_t)end : MAX_STREAM_BYTES;
  char *text = cli_allocated(malloc(size + 1));
  ssize_t count = pread(stream, text, size, 0);
  text[count < 0 ? 0 : count] = '\0';
  return text;
}

bool cli_run_process(const char *const *command, const char *input, unsigned seconds,
                     cli_process *process) {
  int streams[STREAMS] = {-1, -1, -1};
  pid_t child = 0;
  signal(SIGCHLD, SIG_DFL); // Were it ignored, as a parent may leave it, the status would be lost.
  int error = open_streams(input, streams);
  if (!error)
    error = spawn(command, streams, &child);
  *process =
      error ? (cli_process){.ending = CLI_NOT_STARTED, .code = error} : await(child, seconds);
  process->out = read_stream(streams[STDOUT_FILENO]);
  process->err = read_stream(streams[STDERR_FILENO]);
  for (int i = 0; i < STREAMS; ++i)
    if (streams[i] >= 0)
      close(streams[i]);
  return process->ending == CLI_EXITED && process->code == 0;
}

void cli_free_process(cli_process *process) {
  free(process->out);
  free(process->err);
}

// The first that reports an error, or else the first.
static const char *telling_line(const char *text) {
  const char *line = strstr(text, "error: ");
  if (!line)
    return text + strspn(text, " \n");
  while (line > text && line[-1] != '\n')
    --line;
  return line;
}

static char *describe_ending(const cli_process *process) {
  switch (process->ending) {
  case CLI_NOT_STARTED: return cli_format("%s", strerror(process->code));
  case CLI_EXITED: return cli_format("exit code %d", process->code);
  case CLI_CRASHED: return cli_format("killed by a signal (%s)", strsignal(process->code));
  default: return cli_format("no end after %d s", process->code);
  }
}

char *cli_explain_process(const cli_process *process) {
  const char *line = telling_line(process->err);
  size_t length = strcspn(line, "\n");
  char *ending = describe_ending(process);
  if (!length)
    return ending;
  char *text = cli_format("%s, with '%.*s'", ending,
                          length < MAX_QUOTE_BYTES ? (int)length : MAX_QUOTE_BYTES, line);
  free(ending);
  return text;
}
