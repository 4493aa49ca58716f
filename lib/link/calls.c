#include "device/program.h"
#include "link/link.h"

#define CALL(l, name, ...)                                                                         \
  call_runtime(l, name, (LLVMValueRef[]){__VA_ARGS__},                                             \
               sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(LLVMValueRef))

static LLVMValueRef member(lowering *l, LLVMValueRef pair, unsigned index, const char *name) {
  return LLVMBuildExtractElement(l->builder, pair, int32(l, index), name);
}

open_port port_returned_by(lowering *l, LLVMValueRef call) {
  LLVMValueRef ticket = member(l, call, 0, "ticket");
  return (open_port){ticket, member(l, call, 1, "slot.address")};
}

open_port call_printf_begin(lowering *l, unsigned stream, uint32_t offset, uint32_t words) {
  LLVMValueRef start = int32(l, offset | (words + 1) / 2 << HC_BEGIN_PAIRS_SHIFT | stream);
  return port_returned_by(l, CALL(l, "printf_begin", start));
}

open_port call_append_format(lowering *l, open_port port, uint32_t offset, uint32_t words) {
  return port_returned_by(
      l, CALL(l, "append_format", port.ticket, port.slot, int32(l, offset), int32(l, words)));
}

open_port call_append_args(lowering *l, open_port port, uint32_t descriptor) {
  return port_returned_by(l, CALL(l, "append_args", port.ticket, port.slot, int32(l, descriptor)));
}

LLVMValueRef call_print_result(lowering *l, open_port port) {
  return CALL(l, "print_result", port.ticket);
}

writer_state call_append_string_n(lowering *l, writer_state state, uint32_t kinds,
                                  const LLVMValueRef *words, bool is_last) {
  LLVMValueRef call = CALL(l, "append_string_n", state.ticket, state.descriptor, int32(l, kinds),
                           words[0], words[1], words[2], words[3], int32(l, is_last));
  LLVMValueRef ticket = member(l, call, 0, is_last ? "result" : "ticket");
  return (writer_state){ticket, build_resize(l, member(l, call, 1, "descriptor"), l->i32, false)};
}

LLVMValueRef call_print_format(lowering *l, const run_time_call *c) {
  return CALL(l, c->va_list ? "print_va_list" : "print_format", c->stream, c->format, c->prefix,
              c->values, c->table, c->prefix_count, c->va_list ? c->va_list : int32(l, c->count));
}

LLVMValueRef call_thread_ids(lowering *l) { return call_runtime(l, "thread_ids", NULL, 0); }

LLVMValueRef call_gate(lowering *l, unsigned steps, LLVMValueRef ids, LLVMValueRef counter) {
  return CALL(l, "gate", int32(l, steps), ids, counter);
}

void call_end_line(lowering *l, LLVMValueRef permit, LLVMValueRef counter) {
  CALL(l, "end_line", permit, counter);
}

void call_end_notice(lowering *l, LLVMValueRef permit, LLVMValueRef counter) {
  CALL(l, "end_notice", permit, counter);
}

LLVMValueRef call_prefix_number(lowering *l, LLVMValueRef parts, unsigned index, LLVMValueRef ids,
                                LLVMValueRef clock) {
  return CALL(l, "prefix_number", parts, int32(l, index), ids, clock);
}

LLVMValueRef call_prefix_digits(lowering *l, LLVMValueRef parts, LLVMValueRef ids,
                                LLVMValueRef clock) {
  return CALL(l, "prefix_digits", parts, ids, clock);
}

open_port call_begin_at_site(lowering *l, uint32_t site_and_stream, LLVMValueRef ids,
                             LLVMValueRef clock) {
  return port_returned_by(l, CALL(l, "begin_at_site", int32(l, site_and_stream), ids, clock));
}
