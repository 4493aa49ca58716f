// Lists what a module has to lower, in the module's order, without changing it.
#ifndef HCPRINTF_CAPTURE_INVENTORY_H
#define HCPRINTF_CAPTURE_INVENTORY_H

#include "capture/symbols.h"

// A function of the module that stands for a symbol, or a call of one.
typedef struct occurrence {
  LLVMValueRef value;
  const symbol *symbol;
} occurrence;

typedef struct inventory {
  map symbols; // From functions.
  LIST(occurrence) functions;
  LIST(occurrence) calls;
  LIST(occurrence) pointers; // The functions whose address is taken.
  value_list prints;         // From an earlier capture.
  value_list traps;          // With traps=report, those not seen yet.
  value_list assert_calls;   // With strip=all, the calls of the module's own handler.
} inventory;

// Whether the pass takes over this function of the symbol's name.
bool is_ours(const lowering *l, const symbol *s, LLVMValueRef function);
inventory take_inventory(lowering *l);
// The symbol that an instruction calls, or NULL.
const symbol *symbol_called(const inventory *found, LLVMValueRef instruction);
// Where a diagnostic about the module should point. NULL if there is nothing to lower.
LLVMValueRef first_find(const inventory *found);
// Whether the call is in HIP's assert handler, which every module has, and nothing calls that.
bool is_dormant(LLVMValueRef call);
// The first print that will need the hostcall buffer, or NULL.
LLVMValueRef first_live_print(const lowering *l, const inventory *found);
// Reports a module that has its own use for a name that the pass needs.
void check_reserved_names(lowering *l);
// Reports the calls and functions whose signature is not the symbol's.
void check_signatures(lowering *l, const inventory *found);

#endif
