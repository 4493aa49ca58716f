// libhcprintf-host.so stands between HIP and HSA. It sees each code object as it is loaded, chooses
// its prints if it was built with control=launch, and serves them if it was built with host=own.
#ifndef HCPRINTF_TOOLS_HOST_LIBRARY_H
#define HCPRINTF_TOOLS_HOST_LIBRARY_H

#include <hcprintf/host.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <stdbool.h>

// ---- libraries.c: the program's own copy of HSA ----

#define HSA_FUNCTIONS(X)                                                                           \
  X(init)                                                                                          \
  X(shut_down)                                                                                     \
  X(executable_freeze)                                                                             \
  X(executable_destroy)                                                                            \
  X(executable_iterate_symbols)                                                                    \
  X(executable_symbol_get_info)                                                                    \
  X(memory_copy)                                                                                   \
  X(iterate_agents)                                                                                \
  X(agent_get_info)                                                                                \
  X(amd_agent_iterate_memory_pools)                                                                \
  X(amd_agents_allow_access)                                                                       \
  X(amd_memory_pool_allocate)                                                                      \
  X(amd_memory_pool_free)                                                                          \
  X(amd_memory_pool_get_info)

typedef struct hsa_functions {
#define DECLARE(name) __typeof__(hsa_##name) *(name);
  HSA_FUNCTIONS(DECLARE)
#undef DECLARE
} hsa_functions;

// As in hsa()->memory_copy(...). NULL until the program has loaded HSA, so never once it has a code
// object.
const hsa_functions *hsa(void);

// ---- messages.c ----

// Writes "hcprintf: SEVERITY: ...", as one line, to standard error.
__attribute__((format(printf, 2, 3))) void report(const char *severity, const char *format, ...);

// ---- code_objects.c ----

// Takes over an executable that was just frozen.
void add_code_object(hsa_executable_t executable);

// ---- serve/: host=own. Any thread may call these, and several at once. ----

// A code object for `agent` was frozen, and none of its kernels has run. `variable` is the device's
// address of its HC_BUFFER_SYMBOL.
void serve_code_object(hsa_agent_t agent, void *variable);
// Comes before HSA shuts down, and again as the process exits, whether or not anything is served.
// The program may start HSA again afterwards.
void serve_stop(void);
// The option `output` as it was written, or NULL for the program's own streams. The text is not
// kept for the callee. Wrappers such as shells get this call too, and never a code object.
void serve_set_output(const char *path);

#endif
