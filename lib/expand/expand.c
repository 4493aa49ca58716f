#include "expand/expand.h"

#include "diagnostics.h"
#include "expand/describe.h"
#include "expand/explain.h"
#include "expand/run_time_format.h"
#include "ir/build.h"
#include "ir/erase.h"
#include "ir/ir.h"
#include "ir/variables.h"

// One print, while it is expanded.
typedef struct site {
  lowering *l;
  arena *pool;
  LLVMValueRef call;
  print print;
  label prefix;
  branches branches;
  word_array *shared_array;
  known_string formats[MAX_STRING_CHOICES];
  size_t format_count; // 0 if the device must read the format.
} site;

static LLVMValueRef finish(site *s, LLVMValueRef result) {
  return has_uses(s->call) ? discount_prefix(s->l, &s->prefix, result) : result;
}

static LLVMValueRef send_constant(site *s, unsigned stream, const known_string *format) {
  lowering *l = s->l;
  size_t count = s->print.arguments.count;
  argument *described = NEW_ARRAY(s->pool, argument, count);
  for (size_t i = 0; i < count; ++i)
    described[i] = describe_argument(l, s->pool, &s->print.arguments.items[i]);
  plan planned = plan_print(s->pool, span_copy(s->pool, format->bytes), described, count);
  if (s->print.flags & PRINT_ANY_FORMAT) // They may be there for another format.
    planned.unused_arguments = 0;
  warn_about_plan(l, s->call, format, &planned, count);

  text whole = text_new(s->pool);
  text_add(&whole, text_span(&s->prefix.format));
  text_add(&whole, text_span(&planned.format));
  operand_list operands = {.pool = s->pool, .drops_result = !has_uses(s->call)};
  for (size_t i = 0; i < s->prefix.numbers.count; ++i)
    add_word(l, &operands, s->prefix.numbers.items[i]);
  for (size_t i = 0; i < planned.items.count; ++i)
    add_item(l, &operands, &planned.items.items[i], &s->print, described);

  remark_on_plan(l, s->call, format->bytes, &planned,
                 measure_message(text_span(&whole), &operands));
  return finish(s, build_chunks(l, stream, text_span(&whole), &operands));
}

static LLVMValueRef build_equal(lowering *l, LLVMValueRef a, LLVMValueRef b) {
  return LLVMBuildICmp(l->builder, LLVMIntEQ, a, b, "");
}

// With `condition`, each format is a case. Without, the last one is what remains, and is returned.
static LLVMValueRef send_to_stream(site *s, unsigned stream, LLVMValueRef condition) {
  lowering *l = s->l;
  for (size_t i = 0; i < s->format_count; ++i) {
    LLVMValueRef chosen = condition;
    if (i + 1 < s->format_count) {
      chosen = build_equal(l, s->print.format, address_of_string(l, &s->formats[i]));
      chosen = condition ? LLVMBuildAnd(l->builder, condition, chosen, "") : chosen;
    }
    if (!chosen)
      return send_constant(s, stream, &s->formats[i]);
    open_case(&s->branches, chosen);
    close_case(&s->branches, send_constant(s, stream, &s->formats[i]));
  }
  return NULL;
}

// Returns the result where none of the cases that it opens holds.
static LLVMValueRef send(site *s) {
  lowering *l = s->l;
  uint64_t stream;
  bool knows_stream = is_known_integer(s->print.stream, &stream);
  if (knows_stream && stream >= INVALID_STREAM) {
    warn(l, s->call, "the stream is neither stdout nor stderr, so nothing is printed");
    return int32(l, -1);
  }
  if (!s->format_count) {
    remark_on_run_time_format(l, s->call);
    return finish(s, build_run_time_print(l, s->pool, &s->print, &s->prefix, s->shared_array));
  }
  if (knows_stream)
    return send_to_stream(s, (unsigned)stream, NULL);
  for (unsigned each = 0; each < INVALID_STREAM; ++each)
    send_to_stream(s, each, build_equal(l, s->print.stream, int32(l, each)));
  return int32(l, -1);
}

static size_t find_formats(site *s) {
  if (s->print.flags & PRINT_VA_LIST)
    return 0;
  size_t count = find_string_choices(s->l, s->print.format, s->formats);
  for (size_t i = 0; i < count; ++i)
    if (s->formats[i].bytes.length > MAX_FORMAT_BYTES)
      return 0;
  return count;
}

static LLVMValueRef build_site(site *s) {
  lowering *l = s->l;
  if (is_stripped(l, s->print.flags))
    return int32(l, 0);
  s->format_count = find_formats(s);
  s->branches = open_branches(l, s->call);
  LLVMValueRef allowed = build_filter(l, s->print.flags);
  if (allowed) {
    open_case(&s->branches, LLVMBuildNot(l->builder, allowed, ""));
    close_case(&s->branches, int32(l, 0));
  }
  s->prefix = build_prefix(l, s->pool, s->call, s->print.flags);
  return close_branches(&s->branches, send(s));
}

static LLVMValueRef expand_print(lowering *l, LLVMValueRef call, word_array *shared_array) {
  arena pool = {0};
  site s = {.l = l, .pool = &pool, .call = call, .shared_array = shared_array};
  s.print = read_print(l, &pool, call);
  LLVMValueRef result = build_site(&s);
  arena_free(&pool);
  return result;
}

// A print that can never run would link a runtime that the back end then finds uncalled, which
// crashes LLVM 19.
static void find_prints(lowering *l, LLVMValueRef function, value_list *live, value_list *dead) {
  block_list blocks = {0};
  map reachable = {0};
  FOR_EACH_INSTRUCTION(instruction, function) {
    if (!is_print(instruction))
      continue;
    if (!reachable.pool) {
      reachable = blocks_after(&l->pool, first_instruction(function), &blocks);
      map_add(&reachable, LLVMGetEntryBasicBlock(function));
    }
    value_list *list = map_get(&reachable, LLVMGetInstructionParent(instruction)) ? live : dead;
    PUSH(&l->pool, *list, instruction);
  }
}

void expand_prints(lowering *l) {
  LLVMValueRef function = LLVMGetNamedFunction(l->module, PRINT_FUNCTION);
  if (!function)
    return;
  forget_variables(l);
  value_list prints = {0};
  value_list dead = {0};
  FOR_EACH_FUNCTION(each, l->module) { find_prints(l, each, &prints, &dead); }
  word_array shared_array = {0};
  LLVMValueRef *results = NEW_ARRAY(&l->pool, LLVMValueRef, prints.count);
  for (size_t i = 0; i < prints.count; ++i)
    results[i] = expand_print(l, prints.items[i], &shared_array);
  // Only now: this erases loads, of which the variables keep lists.
  for (size_t i = 0; i < prints.count; ++i)
    replace_call(l, prints.items[i], results[i]);
  for (size_t i = 0; i < dead.count; ++i)
    replace_call(l, dead.items[i], int32(l, 0));
  if (!has_uses(function))
    LLVMDeleteFunction(function);
}
