// The calls from HIP to HSA that pass through this library. Every code object, whatever its source,
// is frozen before a kernel of it runs, and only then is it in the device's memory.
#include "host/library.h"

#include <stdatomic.h>

// HSA counts its users, and shuts down with the last.
static atomic_int hsa_users;

bool is_hsa_running(void) { return hsa_users > 0; }

static hsa_status_t skip_agent(hsa_agent_t agent, void *context) {
  (void)agent;
  (void)context;
  return HSA_STATUS_SUCCESS;
}

bool is_bypassed(void) {
  bool has_started = hsa() && hsa()->iterate_agents(skip_agent, NULL) == HSA_STATUS_SUCCESS;
  return (has_started || is_behind_hsa()) && !hsa_users;
}

// A program that looks for HSA by this name finds ours, even where there is no HSA.
HCPRINTF_API hsa_status_t hsa_init(void) {
  bool is_first = hsa_users++ == 0; // First, so that is_bypassed never holds meanwhile.
  hsa_status_t status = hsa() ? hsa()->init() : HSA_STATUS_ERROR;
  hsa_users -= status != HSA_STATUS_SUCCESS;
  if (is_first && status == HSA_STATUS_SUCCESS)
    watch_for_faults();
  return status;
}

HCPRINTF_API hsa_status_t hsa_shut_down(void) {
  if (!hsa())
    return HSA_STATUS_ERROR_NOT_INITIALIZED;
  if (is_hsa_running() && atomic_fetch_sub(&hsa_users, 1) == 1) {
    serve_stop();
    remove_all_code_objects();
  }
  return hsa()->shut_down();
}

HCPRINTF_API hsa_status_t hsa_executable_freeze(hsa_executable_t executable, const char *options) {
  if (!hsa())
    return HSA_STATUS_ERROR_NOT_INITIALIZED;
  hsa_status_t status = hsa()->executable_freeze(executable, options);
  if (status == HSA_STATUS_SUCCESS)
    add_code_object(executable);
  return status;
}

HCPRINTF_API hsa_status_t hsa_executable_destroy(hsa_executable_t executable) {
  if (!hsa())
    return HSA_STATUS_ERROR_NOT_INITIALIZED;
  remove_code_object(executable);
  return hsa()->executable_destroy(executable);
}
