#include "expand/controls.h"

#include "diagnostics.h"
#include "format/conversion.h"
#include "ir/build.h"
#include "ir/ir.h"
#include "link/repair.h"
#include "link/runtime.h"
#include "print.h"
#include "target.h"

enum { DIMENSIONS = 3 };

static const char *const THREAD_IDS[DIMENSIONS] = {
    "llvm.amdgcn.workitem.id.x", "llvm.amdgcn.workitem.id.y", "llvm.amdgcn.workitem.id.z"};
static const char *const BLOCK_IDS[DIMENSIONS] = {
    "llvm.amdgcn.workgroup.id.x", "llvm.amdgcn.workgroup.id.y", "llvm.amdgcn.workgroup.id.z"};

static LLVMValueRef build_id(lowering *l, const char *intrinsic) {
  note_needs(l, NEED_IDS);
  return build_intrinsic(l, intrinsic, NULL, NULL);
}

static LLVMValueRef or_ids(lowering *l, const char *const ids[DIMENSIONS], LLVMValueRef bits) {
  for (size_t i = 0; i < DIMENSIONS; ++i)
    bits = LLVMBuildOr(l->builder, build_id(l, ids[i]), bits, "");
  return bits;
}

LLVMValueRef build_filter(lowering *l, unsigned flags) {
  unsigned only = flags & PRINT_TRAP ? ONLY_WAVE : l->options.only;
  if (only == ONLY_ALL || flags & PRINT_ASSERT)
    return NULL;
  if (only == ONLY_WAVE)
    return LLVMBuildIsNotNull(l->builder, call_runtime(l, "is_first_in_wave", NULL, 0), "");
  LLVMValueRef bits = or_ids(l, THREAD_IDS, int32(l, 0));
  return LLVMBuildIsNull(l->builder, only == ONLY_GRID ? or_ids(l, BLOCK_IDS, bits) : bits, "");
}

void add_location(lowering *l, label *to, LLVMValueRef instruction) {
  location place = location_of(instruction);
  if (!place.file.length)
    place.file.bytes = LLVMGetSourceFileName(l->module, &place.file.length);
  text_add_literal(&to->format, place.file);
  if (place.line)
    text_printf(&to->format, ":%u", place.line);
  else
    text_printf(&to->format, ":?");
}

static void add_ids(lowering *l, label *to, const char *const ids[DIMENSIONS]) {
  text_add(&to->format, span_of("%u,%u,%u"));
  for (size_t i = 0; i < DIMENSIONS; ++i)
    PUSH(to->format.pool, to->numbers, build_id(l, ids[i]));
}

void add_thread(lowering *l, label *to) {
  text_add(&to->format, span_of("block "));
  add_ids(l, to, BLOCK_IDS);
  text_add(&to->format, span_of(" thread "));
  add_ids(l, to, THREAD_IDS);
}

static void add_clock(lowering *l, label *to) {
  text_add(&to->format, span_of("clock %ju"));
  const char *gpu = span_copy(to->format.pool, gpu_of(l, current_function(l)));
  PUSH(to->format.pool, to->numbers, build_clock(l->builder, l->module, gpu));
}

static bool open_part(label *prefix, unsigned is_wanted) {
  if (is_wanted)
    text_repeat(&prefix->format, prefix->format.length ? ' ' : '[', 1);
  return is_wanted;
}

label build_prefix(lowering *l, arena *pool, LLVMValueRef call, unsigned flags) {
  label prefix = {.format = text_new(pool)};
  unsigned parts = flags & PRINT_CHARACTER ? 0 : l->options.prefix;
  // These lines already say that much.
  if (flags & (PRINT_ASSERT | PRINT_TRAP))
    parts &= flags & PRINT_TRAP ? PREFIX_CLOCK : PREFIX_THREAD | PREFIX_CLOCK;

  if (open_part(&prefix, parts & PREFIX_LOCATION)) {
    add_location(l, &prefix, call);
    if (!location_of(call).file.length)
      warn(l, NULL, "prefix=location needs line numbers; compile with -gline-tables-only or -g");
  }
  if (open_part(&prefix, parts & PREFIX_THREAD))
    add_thread(l, &prefix);
  if (open_part(&prefix, parts & PREFIX_CLOCK))
    add_clock(l, &prefix);
  if (parts)
    text_add(&prefix.format, span_of("] "));
  return prefix;
}

// What the format prints apart from its numbers.
static int64_t literal_length(const char *format) {
  int64_t length = 0;
  for (; *format; ++format) {
    if (*format != '%') {
      ++length;
      continue;
    }
    hc_conversion conversion = hc_read_conversion(format);
    length += conversion.kind == HC_CLASS_PERCENT;
    format = conversion.letter;
  }
  return length;
}

LLVMValueRef discount_prefix(lowering *l, const label *prefix, LLVMValueRef result) {
  if (!prefix->format.length)
    return result;
  LLVMValueRef own =
      LLVMBuildSub(l->builder, result, int32(l, literal_length(prefix->format.bytes)), "");
  for (size_t i = 0; i < prefix->numbers.count; ++i) {
    LLVMValueRef number = build_resize(l, prefix->numbers.items[i], l->i64, false);
    own = LLVMBuildSub(l->builder, own, call_runtime(l, "decimal_length", &number, 1), "");
  }
  LLVMValueRef failed = LLVMBuildICmp(l->builder, LLVMIntSLT, result, int32(l, 0), "");
  return LLVMBuildSelect(l->builder, failed, result, own, "");
}
