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

#define HSA_STEM "libhsa-runtime64"

typedef struct library_search {
  const char *stem;
  char path[PATH_MAX];
} library_search;

static bool has_stem(const struct dl_phdr_info *library, const char *stem) {
  return span_starts_with(span_of(basename(library->dlpi_name)), stem);
}

static int match_library(struct dl_phdr_info *library, size_t size, void *context) {
  (void)size;
  library_search *search = context;
  if (!has_stem(library, search->stem))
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
  void *library = open_loaded(HSA_STEM, HSA_STEM ".so.1");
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

static const char *own_path(void) {
  Dl_info self;
  return dladdr((void *)own_path, &self) ? self.dli_fname : "";
}

enum { NEITHER, HSA_LIBRARY, THIS_LIBRARY };

static int identify(struct dl_phdr_info *library, size_t size, void *path) {
  (void)size;
  if (strcmp(library->dlpi_name, path) == 0)
    return THIS_LIBRARY;
  return has_stem(library, HSA_STEM) ? HSA_LIBRARY : NEITHER;
}

// The loader lists libraries in the order in which it looks for a function.
bool is_behind_hsa(void) { return dl_iterate_phdr(identify, (void *)own_path()) == HSA_LIBRARY; }

// Python loads this library privately too, and a HIP that it loads later would not find it there.
// No error would tell a program that only links it, and its kernels would print nothing.
__attribute__((constructor)) static void stand_before_hsa(void) {
  dlopen(own_path(), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
  if (is_behind_hsa())
    report("warning", BYPASSED);
}
