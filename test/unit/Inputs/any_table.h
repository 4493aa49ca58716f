// What must hold for any bytes that are offered as a table. The unit test and the fuzzer share it.
#ifndef HCPRINTF_TEST_ANY_TABLE_H
#define HCPRINTF_TEST_ANY_TABLE_H

#include "host/launch.h"

#include <stdlib.h>
#include <string.h>

// A table is refused with a reason, or it can be controlled and is still sound. Options that are
// taken back leave nothing of themselves in what a print sends.
static inline bool is_refused_or_controllable(const void *bytes, size_t size) {
  // Each has its own allocation, so that a sanitizer sees any access past the end.
  hc_table *table = memcpy(malloc(size + !size), bytes, size);
  hc_table *plain = memcpy(malloc(size + !size), bytes, size);
  arena pool = {0};
  text error = text_new(&pool);
  bool is_sound = check_table(table, size, &error), holds = is_sound == !error.length;
  if (is_sound) {
    control_tables(&table, 1, "kernel=k*;file=*.h;format=?*;prefix=location,function,thread,clock");
    holds &= check_table(table, size, &error);
    control_tables(&table, 1, "");
    control_tables(&plain, 1, "");
    const hc_site *sites = (const hc_site *)((char *)plain + plain->sites);
    holds &= memcmp(sites, (char *)table + table->sites, plain->site_count * sizeof *sites) == 0;
    for (size_t i = 0; holds && i < plain->site_count; ++i)
      holds = strcmp((char *)table + sites[i].start, (char *)plain + sites[i].start) == 0;
  }
  arena_free(&pool);
  free(plain);
  free(table);
  return holds;
}

#endif
