#include "device/gate/gate.h"
#include "expand/expand.h"

LLVMValueRef build_thread_ids(lowering *l) {
  return l->options.at_launch ? call_thread_ids(l) : LLVMGetPoison(l->i32);
}

line_start build_line_start(lowering *l, arena *pool, const site *s, uint32_t site_offset) {
  prefix made =
      make_prefix(pool, &l->options, site_offset ? ALL_PREFIX_PARTS : l->options.prefix, s);
  line_start start = {.possible_parts = made.parts, .site_offset = site_offset};
  start.format = site_offset ? span_of("") : text_span(&made.format);
  start.ids = build_thread_ids(l);
  const char *gpu = span_copy(pool, gpu_of(l, current_function(l)));
  start.clock = int64(l, 0);
  if (made.parts & HC_PREFIX_CLOCK) {
    start.clock = build_clock(l->builder, l->module, gpu);
    mark_as_print(l, start.clock);
  }
  start.length = made.length;
  return start;
}

static LLVMValueRef site_field(lowering *l, const line_start *start, size_t field, size_t fixed) {
  return start->site_offset ? load_from_table(l, start->site_offset + field) : int32(l, fixed);
}

static LLVMValueRef build_parts(lowering *l, const line_start *start) {
  return site_field(l, start, offsetof(hc_site, prefix_parts), start->possible_parts);
}

value_list build_prefix_numbers(lowering *l, arena *pool, const line_start *start) {
  value_list numbers = {0};
  unsigned first_id = hc_prefix_number_count(start->possible_parts & HC_PREFIX_PIECE);
  unsigned ids_end = hc_prefix_number_count(start->possible_parts & ~HC_PREFIX_CLOCK);
  for (unsigned i = 0; i < hc_prefix_number_count(start->possible_parts); ++i) {
    LLVMValueRef number = call_prefix_number(l, build_parts(l, start), i, start->ids, start->clock);
    // Knowing that it has 32 bits saves a register. At launch, the clock may take an id's place.
    bool is_id = !start->site_offset && first_id <= i && i < ids_end;
    PUSH(pool, numbers, is_id ? build_resize(l, number, l->i32, false) : number);
  }
  return numbers;
}

LLVMValueRef build_prefix_format(lowering *l, const line_start *start) {
  if (!start->site_offset)
    return build_flat(l, constant_string_global(l, OWN_PREFIX "prefix", start->format));
  LLVMValueRef offset = site_field(l, start, offsetof(hc_site, start), 0);
  return build_flat(l, LLVMBuildGEP2(l->builder, l->i8, l->table, &offset, 1, "printf.prefix"));
}

LLVMValueRef discount_prefix(lowering *l, const line_start *start, LLVMValueRef result) {
  if (!start->length)
    return result;
  LLVMValueRef length = site_field(l, start, offsetof(hc_site, prefix_length), start->length);
  LLVMValueRef digits = call_prefix_digits(l, build_parts(l, start), start->ids, start->clock);
  LLVMValueRef own =
      LLVMBuildSub(l->builder, result, LLVMBuildAdd(l->builder, length, digits, ""), "");
  LLVMValueRef failed = LLVMBuildICmp(l->builder, LLVMIntSLT, result, int32(l, 0), "");
  return LLVMBuildSelect(l->builder, failed, result, own, "");
}
