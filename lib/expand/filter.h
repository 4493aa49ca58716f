// The options `only`, `block` and `thread`: who prints.
#ifndef HCPRINTF_EXPAND_FILTER_H
#define HCPRINTF_EXPAND_FILTER_H

#include "lowering.h"

// Whether this lane makes a print that has these PRINT_* flags. NULL if every lane does.
LLVMValueRef build_filter(lowering *l, unsigned flags);

typedef enum id_kind { ID_OF_THREAD, ID_OF_BLOCK } id_kind;

LLVMValueRef build_id(lowering *l, id_kind kind, unsigned dimension);

#endif
