// The public API, and the order of the stages.
#include "capture/capture.h"
#include "expand/expand.h"
#include "link/link.h"

typedef void stages(lowering *l);

// Both halves start so. Returns whether the module has anything of ours, and no error.
static bool capture_prints(lowering *l) {
  check_not_too_late(l);
  upgrade_prints(l);
  if (l->failed || !capture(l))
    return false;
  if (reports_traps(l))
    report_all_traps(l);
  if (needs_sites(&l->options) || l->options.remarks)
    mark_callers_of_wrappers(l);
  hoist_allocas(l);
  link_runtime(l);
  repair_attributes(l);
  delete_captured_functions(l);
  return true;
}

static void lower_prints(lowering *l) {
  inline_assert_handler(l);
  inline_marked(l);
  delete_unused_locals(l);
  if (drops_lines(&l->options) || shapes_lines(&l->options))
    keep_own_copies(l);
  if (may_filter(&l->options))
    report_filtered_traps(l);
  expand_prints(l);
  if (has_slot_stores(l))
    separate_loads_from_slots(l);
  link_runtime(l);
  repair_attributes(l);
  keep_register_limits(l);
  work_around_traps(l);
  record_options(l);
}

// Before LLVM optimises. It makes no remarks, since the second half follows.
static void first_half(lowering *l) {
  l->precedes_optimiser = true;
  if (!is_amdgpu(l) || !capture_prints(l))
    return;
  // Where this leaves no print, the second half finds nothing to do.
  infer_no_hostcall(l);
  if (l->options.strip && !has_lowered_prints(l))
    record_options(l);
}

static void second_half(lowering *l) {
  if (!is_amdgpu(l)) {
    warn_of_spirv(l);
    return;
  }
  warn_of_foreign_prints(l);
  warn_if_lowered(l);
  if (capture_prints(l))
    lower_prints(l);
  if (l->failed || is_openmp(l))
    return;
  // With `strip`, a kernel must launch without PCIe atomics even if its module never had a print.
  if (l->changed || l->options.strip != STRIP_NONE)
    infer_no_hostcall(l);
  inline_marked(l);
  warn_of_missing_libraries(l);
}

static bool read_options(lowering *l, const char *string) {
  text error = text_new(&l->pool);
  if (!parse_options(string, &l->options, &error))
    fail(l, NULL, "%s", error.bytes);
  else
    check_gpu_option(l);
  return !l->failed;
}

static void run_on_module(lowering *l, stages *run) {
  l->context = LLVMGetModuleContext(l->module);
  l->builder = LLVMCreateBuilderInContext(l->context);
  l->i8 = LLVMInt8TypeInContext(l->context);
  l->i32 = LLVMInt32TypeInContext(l->context);
  l->i64 = LLVMInt64TypeInContext(l->context);
  l->flat_pointer = LLVMPointerTypeInContext(l->context, FLAT_SPACE);
  l->warned.pool = l->origins.pool = l->variables.pool = l->needs.pool = &l->pool;
  run(l);
  dispose_runtime(l);
  LLVMDisposeBuilder(l->builder);
}

static hcprintf_result run_stages(stages *run, LLVMModuleRef module, const char *options,
                                  hcprintf_handler handler, void *context) {
  lowering l = {.module = module, .handler = handler, .handler_context = context};
  if (!module)
    fail(&l, NULL, "the module is null");
  else if (read_options(&l, options))
    run_on_module(&l, run);
  arena_free(&l.pool);
  if (l.failed)
    return HCPRINTF_FAILED;
  return l.changed ? HCPRINTF_CHANGED : HCPRINTF_UNCHANGED;
}

hcprintf_result hcprintf_lower(LLVMModuleRef module, const char *options, hcprintf_handler handler,
                               void *context) {
  return run_stages(second_half, module, options, handler, context);
}

hcprintf_result hcprintf_capture(LLVMModuleRef module, const char *options,
                                 hcprintf_handler handler, void *context) {
  return run_stages(first_half, module, options, handler, context);
}

bool hcprintf_check_options(const char *options, hcprintf_handler handler, void *context) {
  lowering l = {.handler = handler, .handler_context = context};
  bool is_valid = read_options(&l, options);
  arena_free(&l.pool);
  return is_valid;
}

const char *hcprintf_version(void) { return HCPRINTF_VERSION; }
