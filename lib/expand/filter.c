#include "expand/expand.h"
#include "link/link.h"

LLVMValueRef build_id(lowering *l, id_kind kind, unsigned dimension) {
  static const char *const INTRINSICS[][HC_DIMENSIONS] = {
      [ID_OF_THREAD] = {"llvm.amdgcn.workitem.id.x", "llvm.amdgcn.workitem.id.y",
                        "llvm.amdgcn.workitem.id.z"},
      [ID_OF_BLOCK] = {"llvm.amdgcn.workgroup.id.x", "llvm.amdgcn.workgroup.id.y",
                       "llvm.amdgcn.workgroup.id.z"}};
  note_needs(l, NEED_IDS);
  return build_intrinsic(l, INTRINSICS[kind][dimension], NULL, NULL);
}

// Adds to `chosen`, which may be NULL. With `takes_one`, only the first of each range counts.
static LLVMValueRef narrow(lowering *l, LLVMValueRef chosen, id_kind kind,
                           const hc_range ranges[HC_DIMENSIONS], bool takes_one) {
  for (unsigned i = 0; i < HC_DIMENSIONS; ++i) {
    if (ranges[i].last == UINT64_MAX && !takes_one)
      continue;
    uint32_t beyond_first = takes_one ? 0 : ranges[i].last - ranges[i].first;
    LLVMValueRef id = LLVMBuildSub(l->builder, build_id(l, kind, i), int32(l, ranges[i].first), "");
    LLVMValueRef fits = LLVMBuildICmp(l->builder, LLVMIntULE, id, int32(l, beyond_first), "");
    chosen = chosen ? LLVMBuildAnd(l->builder, chosen, fits, "") : fits;
  }
  return chosen;
}

static LLVMValueRef first_in_wave(lowering *l, LLVMValueRef chosen) {
  LLVMValueRef takes_part = chosen ? build_resize(l, chosen, l->i32, false) : int32(l, 1);
  return LLVMBuildIsNotNull(l->builder, call_runtime(l, "is_first_in_wave", &takes_part, 1), "");
}

LLVMValueRef build_filter(lowering *l, unsigned flags) {
  if (flags & PRINT_TRAP)
    return first_in_wave(l, NULL);
  if (flags & (PRINT_ASSERT | PRINT_FATAL)) // A filter never hides why a kernel died.
    return NULL;
  const hc_settings *o = &l->options.settings;
  bool one_thread = o->only == HC_ONLY_BLOCK || o->only == HC_ONLY_GRID;
  LLVMValueRef chosen = narrow(l, NULL, ID_OF_THREAD, o->threads, one_thread);
  chosen = narrow(l, chosen, ID_OF_BLOCK, o->blocks, o->only == HC_ONLY_GRID);
  return o->only == HC_ONLY_WAVE ? first_in_wave(l, chosen) : chosen;
}
