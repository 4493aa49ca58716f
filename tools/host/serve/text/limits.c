// Counts the lines that each site starts, for the option `limit`.
#include "host/serve/text/text.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

// A broken kernel could name new sites without end. The lines of further ones are all printed.
enum { MOST_SITES = 1 << 20 };

typedef struct site_count {
  uint64_t source, site, lines;
} site_count;

static int compare_sites(const void *left, const void *right) {
  return memcmp(left, right, offsetof(site_count, lines));
}

uint64_t counts_add(line_counts *self, uint64_t source, uint64_t site) {
  site_count first = {source, site, 1};
  site_count **node = tfind(&first, &self->tree, compare_sites);
  if (node)
    return (*node)->lines++;
  site_count *added = self->size < MOST_SITES ? malloc(sizeof *added) : NULL;
  if (added)
    *added = first;
  if (added && tsearch(added, &self->tree, compare_sites))
    ++self->size;
  else
    free(added);
  return 0;
}

void counts_clear(line_counts *self) {
  tdestroy(self->tree, free);
  *self = (line_counts){0};
}
