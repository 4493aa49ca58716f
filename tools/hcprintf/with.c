// `hcprintf with`: becomes a program, with libhcprintf-host.so preloaded and told the options.
#include "hcprintf/cli.h"
#include "hcprintf/program.h"
#include "host/launch.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "usage: hcprintf with [NAME=VALUE]... -- PROGRAM [ARGUMENTS]\n"
    "\n"
    "Runs a program, and chooses the prints of its code that was built with control=launch.\n"
    "Each option replaces the compiled one of its name. It also serves the prints of code that\n"
    "was built with host=own. Standard output is line-buffered, and the exit code is the\n"
    "program's. LD_PRELOAD=libhcprintf-host.so with " CONTROL_VARIABLE "='a=b;c=d' does the same.\n"
    "\n"
    "which prints (patterns are the shell's, so quote them):\n"
    "  file=PATTERN[:LINE[-LINE]]  those at this place; it needs -gline-tables-only\n"
    "  function=PATTERN            those in a matching function\n"
    "  format=PATTERN              those with a matching format\n"
    "  kernel=PATTERN              those that a matching kernel can reach\n"
    "\n"
    "which threads, and how often (X, Y and Z are numbers or ranges, such as 64-127):\n"
    "  only=all|wave|block|grid    every thread, or one of each wave, block or grid\n"
    "  only=none                   no print but asserts and last words\n"
    "  block=X[,Y[,Z]]|all         these blocks\n"
    "  thread=X[,Y[,Z]]|all        these threads of each block\n"
    "  index=N[-M]|all             these threads, by their flat index in the grid\n"
    "  limit=N|none                at most N lines from each print\n"
    "\n"
    "the text:\n"
    "  prefix=PART[,PART]...|none  start lines with location, function, thread or clock\n"
    "  output=PATH                 with host=own, append it there; %p is the process's id\n"
    "\n"
    "options:\n"
    "  -h, --help                  show this help";

// Each alone, so that the message is about the one word.
static int add_options(text *all, const char *source, const char *string) {
  text error = text_new(all->pool);
  request asked;
  if (!parse_request(string, &asked, &error))
    return cli_usage_error("with", "%s%s", source, error.bytes);
  text_printf(all, "%s%s", all->length ? ";" : "", string);
  return CLI_SUCCESS;
}

// Those of an enclosing `with` hold too, but for the names that are given again.
static int export_options(arena *pool, char **words, int count) {
  text all = text_new(pool), process = text_new(pool);
  const char *inherited = getenv(CONTROL_VARIABLE);
  int status = add_options(&all, CONTROL_VARIABLE ": ", inherited ? inherited : "");
  for (int i = 0; i < count && status == CLI_SUCCESS; ++i)
    status = strchr(words[i], '=')
                 ? add_options(&all, "", words[i])
                 : cli_usage_error("with",
                                   "expected NAME=VALUE, or '--' and the program, but got "
                                   "'%s'",
                                   words[i]);
  text_printf(&process, "%d", getpid());
  if (status == CLI_SUCCESS && (setenv(CONTROL_VARIABLE, all.bytes, true) != 0 ||
                                setenv(PROCESS_VARIABLE, process.bytes, true) != 0))
    return cli_error("cannot set the environment: %s", strerror(errno));
  return status;
}

int cli_with(int argc, char **argv) {
  int end = 1;
  while (end < argc && strcmp(argv[end], "--") != 0)
    ++end;
  static const struct option long_options[] = {{"help", no_argument, NULL, 'h'}, {0}};
  int option = getopt_long(end, argv, ":h", long_options, NULL);
  if (option == 'h') {
    puts(help);
    return CLI_SUCCESS;
  }
  if (option != -1)
    return cli_option_error(option, argv);
  arena pool = {0};
  int status = export_options(&pool, argv + optind, end - optind);
  arena_free(&pool);
  if (status != CLI_SUCCESS)
    return status;
  if (end + 1 >= argc)
    return cli_usage_error("with", "no program given; it follows '--'");
  return cli_become(argv + end + 1, "libhcprintf-host.so.0");
}
