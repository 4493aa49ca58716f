// libhcprintf-host.so stands between HIP and HSA. It sees each code object as it is loaded, chooses
// its prints if it was built with control=launch, and serves them if it was built with host=own.
#ifndef HCPRINTF_TOOLS_HOST_LIBRARY_H
#define HCPRINTF_TOOLS_HOST_LIBRARY_H

#include "host/launch.h"

#include <hcprintf/host.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <stdbool.h>

// ---- libraries.c: the program's own copies of HSA and HIP ----

#define HSA_FUNCTIONS(X)                                                                           \
  X(init)                                                                                          \
  X(shut_down)                                                                                     \
  X(executable_freeze)                                                                             \
  X(executable_destroy)                                                                            \
  X(executable_iterate_symbols)                                                                    \
  X(executable_symbol_get_info)                                                                    \
  X(memory_copy)                                                                                   \
  X(queue_create)                                                                                  \
  X(amd_register_system_event_handler)                                                             \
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
// NULL if the program has not loaded HIP.
void *find_hip_function(const char *name);
// Whether HSA was loaded before this library, so that calls go straight to it.
bool is_behind_hsa(void);

// ---- interpose.c ----

// Whether the program has started HSA through this library, or past it.
bool is_hsa_running(void);
bool is_bypassed(void);
#define BYPASSED                                                                                   \
  "HIP was loaded before libhcprintf-host.so, and does not call it; link or load that library "    \
  "first, or start the program with 'hcprintf with --'"

// ---- kernels.c ----

bool wait_for_kernels(text *error);

// ---- messages.c ----

// Writes "hcprintf: SEVERITY: ...", as one line, to standard error.
__attribute__((format(printf, 2, 3))) void report(const char *severity, const char *format, ...);

// ---- code_objects.c ----

typedef struct device_variable {
  hsa_agent_t agent;
  char *address;
  uint32_t size;
} device_variable;

typedef struct code_object {
  LIST(device_variable) tables, counters, buffers;
} code_object;

code_object find_variables(arena *pool, hsa_executable_t executable);
// On failure, these add to `error` what follows "the table of prints ". The copies that are read
// have passed check_table, and are in the pool of `error`.
hc_table **read_tables(const code_object *object, text *error);
bool write_tables(const code_object *object, hc_table *const *tables, text *error);
bool zero_counters(const code_object *object, text *error);

// ---- control.c ----

// Takes over an executable that was just frozen.
void add_code_object(hsa_executable_t executable);
void remove_code_object(hsa_executable_t executable);
void remove_all_code_objects(void);
// For a program that may never reach its exit.
void summarise_early(void);

// ---- summary.c: control.c calls these, under its lock ----

void note_request(const request *asked);
void note_call(void); // Of hcprintf_control.
void note_code_object(const code_object *object);
// `matched` is the result of control_tables, for the request that was noted last.
void note_tables(const request *asked, hc_table *const *tables, size_t count, unsigned matched);
bool is_new_warning(const char *message);
// In a new process, which inherits the options but none of the code.
void restart_summary(void);
void print_summary(void);

// ---- serve/: host=own. Any thread may call these, and several at once. ----

// Once each time that HSA has started.
void watch_for_faults(void);
// A code object for `agent` was frozen, and none of its kernels has run. `variable` is the device's
// address of its HC_BUFFER_SYMBOL.
void serve_code_object(hsa_agent_t agent, void *variable);
// Comes before HSA shuts down, and again as the process exits, whether or not anything is served.
// The program may start HSA again afterwards.
void serve_stop(void);
// For the lines that the host joins. It also writes out those that have no end.
void serve_restart_limits(void);
// The option `output` as it was written, or NULL for the program's own streams. The text is not
// kept for the callee. Wrappers such as shells get this call too, and never a code object.
void serve_set_output(const char *path);

#endif
