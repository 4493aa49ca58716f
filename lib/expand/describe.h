// What the planner is told of a print: each argument's type, and its value where that is proven.
#ifndef HCPRINTF_EXPAND_DESCRIBE_H
#define HCPRINTF_EXPAND_DESCRIBE_H

#include "format/plan.h"
#include "print.h"

argument describe_argument(lowering *l, arena *pool, const print_argument *given);

typedef struct planned_print {
  plan plan;
  const argument *arguments;
} planned_print;

planned_print plan_with_arguments(lowering *l, arena *pool, const print *p, span format);

#endif
