#include "link/link.h"

#include <stdlib.h>

#define WAVES "amdgpu-waves-per-eu"

static const char *const LIMITS[] = {"amdgpu-num-vgpr", "amdgpu-num-sgpr", WAVES};
enum { LIMIT_COUNT = sizeof LIMITS / sizeof *LIMITS };

// Higher for fewer registers, and 0 where a function without the limit would keep it anyway.
static uint32_t strictness(lowering *l, LLVMValueRef function, const char *limit) {
  enum { DEFAULT_WAVES = 4 }; // Every function leaves room for a block of 1,024 threads.
  uint32_t number = strtoul(span_copy(&l->pool, attribute_value(function, limit)), NULL, 10);
  if (span_is(span_of(limit), WAVES))
    return number > DEFAULT_WAVES ? number : 0;
  return -number;
}

// Returns whether the callee now has a stricter limit.
static bool pass_limits_on(lowering *l, LLVMValueRef caller, LLVMValueRef callee) {
  bool is_stricter = false;
  for (size_t i = 0; i < LIMIT_COUNT; ++i)
    if (strictness(l, caller, LIMITS[i]) > strictness(l, callee, LIMITS[i])) {
      set_attribute_value(callee, LIMITS[i], attribute_value(caller, LIMITS[i]));
      is_stricter = true;
    }
  return is_stricter;
}

static void inline_runtime(lowering *l, LLVMValueRef call) {
  if (l->options.inlining == INLINE_NEVER)
    warn(l, function_of(call),
         "inline=never does not apply here: a shared copy of the runtime would overstep the "
         "kernel's limit on registers");
  make_inlinable(callee_of(call));
  mark_for_inlining(l, call);
}

static void keep_limits_of(lowering *l, const callers *printing, LLVMValueRef function,
                           value_list *limited) {
  bool calls_pointer = false;
  FOR_EACH_INSTRUCTION(call, function) {
    LLVMValueRef callee = callee_of(call);
    calls_pointer |= is_indirect_call(call);
    if (callee && is_own(callee) && has_attribute(callee, "noinline"))
      inline_runtime(l, call);
    else if (callee && may_call(printing, call) && pass_limits_on(l, function, callee))
      PUSH(&l->pool, *limited, callee);
  }
  for (size_t i = 0; calls_pointer && i < printing->functions.count; ++i) {
    LLVMValueRef callee = printing->functions.items[i];
    if (!is_kernel(callee) && is_address_taken(callee) && pass_limits_on(l, function, callee))
      PUSH(&l->pool, *limited, callee);
  }
}

void keep_register_limits(lowering *l) {
  callers printing = find_callers_of_all(l, is_printing_runtime);
  value_list limited = {0};
  FOR_EACH_FUNCTION(function, l->module) {
    for (size_t i = 0; is_kernel(function) && i < LIMIT_COUNT; ++i)
      if (strictness(l, function, LIMITS[i]))
        PUSH(&l->pool, limited, function);
  }
  for (size_t i = 0; i < limited.count; ++i)
    keep_limits_of(l, &printing, limited.items[i], &limited);
}
