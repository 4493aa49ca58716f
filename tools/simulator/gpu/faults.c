// Ends a run with a message that says what went wrong, and where.
#include "codeobject/symbolize.h"
#include "simulator/gpu/state.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void sim_refuse(run *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  self->error->status = SIM_BAD_INPUT;
  vsnprintf(self->error->text, sizeof self->error->text, format, arguments);
  va_end(arguments);
  longjmp(self->failure, 1);
}

void sim_fail(wave *self, sim_status status, const char *format, ...) {
  run *owner = self->run;
  sim_image *image = owner->image;
  char cause[400], kernel[256], line[520], place[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  uint64_t address = self->current_pc ? self->current_pc : self->s.pc;
  co_demangle(&image->object, owner->kernel_name, kernel, sizeof kernel);
  co_describe_line(&image->object, address - image->extent.address, line, sizeof line);
  sim_image_describe(image, address, owner->lanes, place, sizeof place);
  owner->error->status = status;
  snprintf(owner->error->text, sizeof owner->error->text,
           "%s: kernel %s, wave %" PRIu64 " (block %u,%u,%u), %s%s%s", cause, kernel, self->id,
           self->group->id[0], self->group->id[1], self->group->id[2], line, *line ? ", " : "",
           place);
  longjmp(owner->failure, 1);
}
