// Ends a run with a message that says what went wrong, and where.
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
  char cause[200], place[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  sim_image_describe(owner->image, self->current_pc ? self->current_pc : self->s.pc, owner->lanes,
                     place, sizeof place);
  owner->error->status = status;
  snprintf(owner->error->text, sizeof owner->error->text,
           "%s: kernel %.200s, wave %" PRIu64 " (block %u,%u,%u), %s", cause, owner->kernel_name,
           self->id, self->group->id[0], self->group->id[1], self->group->id[2], place);
  longjmp(owner->failure, 1);
}
