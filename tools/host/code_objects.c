// The code objects that are loaded, and the variables of ours in them.
#include "host/library.h"

#include <hcprintf/table.h>
#include <stdlib.h>
#include <string.h>

static hsa_status_t visit_symbol(hsa_executable_t executable, hsa_executable_symbol_t symbol,
                                 void *context) {
  (void)executable;
  (void)context;
  uint32_t length = 0;
  char name[sizeof HC_BUFFER_SYMBOL] = "";
  hsa()->executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH, &length);
  if (length == strlen(HC_BUFFER_SYMBOL))
    hsa()->executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_NAME, name);
  if (strcmp(name, HC_BUFFER_SYMBOL) != 0)
    return HSA_STATUS_SUCCESS;
  hsa_agent_t agent;
  void *address;
  hsa()->executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_AGENT, &agent);
  hsa()->executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS, &address);
  serve_code_object(agent, address);
  return HSA_STATUS_SUCCESS;
}

void add_code_object(hsa_executable_t executable) {
  hsa()->executable_iterate_symbols(executable, visit_symbol, NULL);
}
