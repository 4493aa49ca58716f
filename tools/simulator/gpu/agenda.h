// The waves that can run, in the order of their next turns: a binary heap.
#ifndef HCPRINTF_SIM_AGENDA_H
#define HCPRINTF_SIM_AGENDA_H

#include <stdint.h>

typedef struct appointment {
  uint64_t time;
  struct wave *wave;
} appointment;

// Its owner provides room for every resident wave.
typedef struct agenda {
  appointment *items;
  unsigned count;
} agenda;

static inline void agenda_add(agenda *self, appointment added) {
  unsigned at = self->count++;
  for (; at && self->items[(at - 1) / 2].time > added.time; at = (at - 1) / 2)
    self->items[at] = self->items[(at - 1) / 2];
  self->items[at] = added;
}

static inline appointment agenda_take_first(agenda *self) {
  appointment first = self->items[0], moved = self->items[--self->count];
  unsigned at = 0;
  for (unsigned child = 1; child < self->count; at = child, child = 2 * at + 1) {
    child += child + 1 < self->count && self->items[child + 1].time < self->items[child].time;
    if (self->items[child].time >= moved.time)
      break;
    self->items[at] = self->items[child];
  }
  self->items[at] = moved;
  return first;
}

#endif
