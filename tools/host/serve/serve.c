#include "host/library.h"

void serve_code_object(hsa_agent_t agent, void *variable) {
  (void)agent;
  (void)variable;
}

void serve_stop(void) {}

void serve_set_output(const char *path) { (void)path; }
