#include "hcprintf/pass.h"

#include "hcprintf/cli.h"

#include <llvm-c/Core.h>
#include <stdio.h>
#include <stdlib.h>

static void print_location(const hcprintf_diagnostic *diagnostic) {
  fputs(diagnostic->file, stderr);
  if (diagnostic->line)
    fprintf(stderr, ":%u", diagnostic->line);
  if (diagnostic->line && diagnostic->column)
    fprintf(stderr, ":%u", diagnostic->column);
}

void cli_print_diagnostic(const hcprintf_diagnostic *diagnostic, void *input) {
  static const char *const severities[] = {
      [HCPRINTF_ERROR] = "error", [HCPRINTF_WARNING] = "warning", [HCPRINTF_REMARK] = "remark"};
  if (diagnostic->file)
    print_location(diagnostic);
  else
    fputs(input ? input : "hcprintf", stderr);
  fprintf(stderr, ": %s: ", severities[diagnostic->severity]);
  if (!diagnostic->file && diagnostic->function) {
    size_t length;
    const char *name = LLVMGetValueName2(diagnostic->function, &length);
    fprintf(stderr, "in function %.*s: ", (int)length, name);
  }
  fprintf(stderr, "%s\n", diagnostic->message);
}

int cli_pass_options(int count, char **words, char **options) {
  size_t size;
  FILE *stream = open_memstream(options, &size);
  if (!stream)
    return cli_error("out of memory");
  const char *inherited = getenv("HCPRINTF_OPTIONS");
  fputs(inherited ? inherited : "", stream);
  for (int i = 0; i < count; ++i)
    fprintf(stream, "%s%s", ftell(stream) && *words[i] ? ";" : "", words[i]);
  if (fclose(stream) != 0)
    return cli_error("out of memory");
  return hcprintf_check_options(*options, cli_print_diagnostic, NULL) ? CLI_SUCCESS : CLI_USAGE;
}
