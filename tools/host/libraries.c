// Finds the functions of libraries that the program has loaded. Python loads them privately, and
// its packages bring their own copies under other names, so linking to them would not do.
#include "host/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct library_search {
  const char *stem;
  char path[PATH_MAX];
} library_search;

static int match_library(struct dl_phdr_info *library, size_t size, void *context) {
  (void)size;
  library_search *search = context;
  if (strncmp(basename(library->dlpi_name), search->stem, strlen(search->stem)) != 0)
    return false;
  snprintf(search->path, sizeof search->path, "%s", library->dlpi_name);
  return true;
}

// A loaded library whose file's name starts with `stem`, or else the one with that soname. The
// handle is never closed, which keeps its functions valid.
static void *open_loaded(const char *stem, const char *soname) {
  library_search search = {.stem = stem};
  return dlopen(dl_iterate_phdr(match_library, &search) ? search.path : soname,
                RTLD_LAZY | RTLD_NOLOAD);
}

// What the loader would have bound without us: the next in the global scope, which may be another
// tool's wrapper, and only then a private one.
static void *find_next(void *library, const char *name) {
  void *function = dlsym(RTLD_NEXT, name);
  return function || !library ? function : dlsym(library, name);
}

static bool find_hsa(hsa_functions *found) {
  void *library = open_loaded("libhsa-runtime64", "libhsa-runtime64.so.1");
  bool has_all = true;
#define FIND(name)                                                                                 \
  found->name = (__typeof__(found->name))find_next(library, "hsa_" #name);                         \
  has_all &= found->name != NULL;
  HSA_FUNCTIONS(FIND)
#undef FIND
  return has_all;
}

// It holds no lock while it asks the loader: a library's constructor may load code, and then has the
// loader's lock already.
const hsa_functions *hsa(void) {
  static _Atomic(hsa_functions *) known;
  if (known)
    return known;
  hsa_functions *found = malloc(sizeof *found), *none = NULL;
  if (!found || !find_hsa(found) || !atomic_compare_exchange_strong(&known, &none, found))
    free(found);
  return known;
}

void *find_hip_function(const char *name) {
  void *library = open_loaded("libamdhip64", "libamdhip64.so");
  return library ? dlsym(library, name) : NULL;
}
