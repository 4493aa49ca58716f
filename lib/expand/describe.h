// What the planner is told of an argument: its type, and its value where that is proven.
#ifndef HCPRINTF_EXPAND_DESCRIBE_H
#define HCPRINTF_EXPAND_DESCRIBE_H

#include "format/item.h"
#include "print.h"

argument describe_argument(lowering *l, arena *pool, const print_argument *given);

#endif
