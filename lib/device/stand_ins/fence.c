// __atomic_work_item_fence, behind __syncthreads and __threadfence in HIP 5's headers. Newer device
// libraries no longer have it. Its operands are constants, so one fence is left of it.
#include <stdint.h>

// The builtin takes only literals.
#define FENCE(order, scope)                                                                        \
  switch (order) {                                                                                 \
  case __ATOMIC_RELAXED: break;                                                                    \
  case __ATOMIC_ACQUIRE: __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, scope); break;                   \
  case __ATOMIC_RELEASE: __builtin_amdgcn_fence(__ATOMIC_RELEASE, scope); break;                   \
  case __ATOMIC_ACQ_REL: __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, scope); break;                   \
  default: __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope); break;                                 \
  }

// It orders every address space, whichever `spaces` names. The result means nothing.
uint32_t hc_work_item_fence(uint32_t spaces, uint32_t order, uint32_t scope) {
  (void)spaces;
  switch (scope) {
  case __OPENCL_MEMORY_SCOPE_WORK_ITEM: break;
  case __OPENCL_MEMORY_SCOPE_SUB_GROUP: FENCE(order, "wavefront") break;
  case __OPENCL_MEMORY_SCOPE_WORK_GROUP: FENCE(order, "workgroup") break;
  case __OPENCL_MEMORY_SCOPE_DEVICE: FENCE(order, "agent") break;
  default: FENCE(order, "") break;
  }
  return 0;
}
