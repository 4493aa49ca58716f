#include "hcprintf/bundled.h"

#include "codeobject/bundle.h"
#include "hcprintf/cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct survey {
  const sim_gpu *gpu;
  bool exact, generic;
  char *other; // The first target that is neither.
} survey;

static void note_target(const co_entry *entry, void *context) {
  survey *self = context;
  const char *start = strstr(entry->id, "gfx");
  if (!start)
    return;
  char *target = cli_format("%.*s", (int)strcspn(start, ":"), start);
  if (strcmp(target, self->gpu->name) == 0)
    self->exact = true;
  else if (self->gpu->generic && strcmp(target, self->gpu->generic) == 0)
    self->generic = true;
  else if (!self->other)
    self->other = cli_format("%s", target);
  free(target);
}

// Whatever is wrong with the file, starting it will say so better.
static bool read_program(const char *program, cli_file *file) {
  struct stat status;
  return strchr(program, '/') && stat(program, &status) == 0 && S_ISREG(status.st_mode) &&
         access(program, R_OK) == 0 && cli_read_file(program, (size_t)status.st_size, file);
}

void cli_check_bundled_code(const char *program, const sim_gpu *gpu) {
  cli_file file;
  if (!read_program(program, &file))
    return;
  survey found = {.gpu = gpu};
  co_error error;
  bool unsuited = co_for_each(file.data, file.size, note_target, &found, &error) && !found.exact;
  if (unsuited && found.generic)
    fprintf(stderr,
            "hcprintf: warning: for %s, %s holds only %s code, which HIP 6.3 and older do not "
            "load; compile it with --offload-arch=%s\n",
            gpu->name, program, gpu->generic, gpu->name);
  else if (unsuited && found.other)
    fprintf(stderr,
            "hcprintf: warning: %s holds code for %s, but none for %s; choose the GPU with --gpu\n",
            program, found.other, gpu->name);
  free(found.other);
  cli_free_file(&file);
}
