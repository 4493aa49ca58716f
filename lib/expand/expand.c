#include "expand/expand.h"

// One message, while it is expanded: a print, and those that join it.
typedef struct sending {
  lowering *l;
  arena *pool;
  LLVMValueRef call; // The last, in front of which the code goes.
  print_list line;
  print *print; // The first.
  label prefix;
  branches branches;
  word_array *shared_array;
  known_string formats[MAX_STRING_CHOICES];
  size_t format_count; // 0 if the device must read the format.
} sending;

static LLVMValueRef finish(sending *s, LLVMValueRef result) {
  return has_uses(s->call) ? discount_prefix(s->l, &s->prefix, result) : result;
}

// A message so far.
typedef struct draft {
  text source, format; // As it was written, and as the host gets it.
  operand_list operands;
  uint32_t rewrites;
} draft;

static void add_print(lowering *l, draft *to, const print *p, const known_string *format) {
  plan planned = plan_with_arguments(l, to->operands.pool, p, format->bytes);
  warn_about_plan(l, p->origin, format, &planned, p->arguments.count);
  text_add(&to->source, format->bytes);
  text_add(&to->format, text_span(&planned.format));
  to->rewrites |= planned.rewrites;
  for (size_t i = 0; i < planned.items.count; ++i)
    add_item(l, &to->operands, &planned.items.items[i], p);
}

static LLVMValueRef send_constant(sending *s, unsigned stream, const known_string *format) {
  lowering *l = s->l;
  draft whole = {.source = text_new(s->pool),
                 .format = text_new(s->pool),
                 .operands = {.pool = s->pool, .drops_result = !has_uses(s->call)}};
  text_add(&whole.format, text_span(&s->prefix.format));
  for (size_t i = 0; i < s->prefix.numbers.count; ++i)
    add_word(l, &whole.operands, s->prefix.numbers.items[i]);
  add_print(l, &whole, s->print, format);
  known_string joined;
  for (size_t i = 1; i < s->line.count && find_string(l, s->line.items[i].format, &joined); ++i)
    add_print(l, &whole, &s->line.items[i], &joined);

  span sent = text_span(&whole.format);
  remark_on_plan(l, s->print->origin, text_span(&whole.source),
                 &(plan){.format = whole.format, .rewrites = whole.rewrites},
                 measure_message(sent, &whole.operands));
  return finish(s, build_message(l, stream, sent, &whole.operands));
}

static LLVMValueRef build_equal(lowering *l, LLVMValueRef a, LLVMValueRef b) {
  return LLVMBuildICmp(l->builder, LLVMIntEQ, a, b, "");
}

// With `condition`, each format is a case. Without, the last one is what remains, and is returned.
static LLVMValueRef send_to_stream(sending *s, unsigned stream, LLVMValueRef condition) {
  lowering *l = s->l;
  for (size_t i = 0; i < s->format_count; ++i) {
    LLVMValueRef chosen = condition;
    if (i + 1 < s->format_count) {
      chosen = build_equal(l, s->print->format, address_of_string(l, &s->formats[i]));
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
static LLVMValueRef send(sending *s) {
  lowering *l = s->l;
  if (s->print->flags & PRINT_UNPACKED)
    return int32(l, 1);
  s->prefix = build_prefix(l, s->pool, s->print->origin, s->print->flags);
  uint64_t stream;
  bool knows_stream = is_known_integer(s->print->stream, &stream);
  if (knows_stream && stream >= INVALID_STREAM) {
    warn(l, s->call, "the stream is neither stdout nor stderr, so nothing is printed");
    return int32(l, -1);
  }
  if (!s->format_count) {
    remark_on_run_time_format(l, s->call);
    return finish(s, build_run_time_print(l, s->pool, s->print, &s->prefix, s->shared_array));
  }
  if (knows_stream)
    return send_to_stream(s, (unsigned)stream, NULL);
  for (unsigned each = 0; each < INVALID_STREAM; ++each)
    send_to_stream(s, each, build_equal(l, s->print->stream, int32(l, each)));
  return int32(l, -1);
}

static size_t find_formats(sending *s) {
  if (s->print->flags & PRINT_VA_LIST)
    return 0;
  size_t count = find_string_choices(s->l, s->print->format, s->formats);
  for (size_t i = 0; i < count; ++i)
    if (s->formats[i].bytes.length > MAX_FORMAT_BYTES)
      return 0;
  return count;
}

static LLVMValueRef build_site(sending *s) {
  lowering *l = s->l;
  if (is_stripped(l, s->print->flags))
    return int32(l, 0);
  s->format_count = find_formats(s);
  s->branches = open_branches(l, s->call);
  LLVMValueRef chosen = build_filter(l, s->print->flags);
  permit drawn = draw_permit(l, &s->line, &chosen);
  if (chosen) {
    open_case(&s->branches, LLVMBuildNot(l->builder, chosen, ""));
    close_case(&s->branches, int32(l, 0));
  }
  LLVMValueRef result = close_branches(&s->branches, send(s));
  end_permit(l, s->print, drawn, s->call);
  return result;
}

// What the prints of a module share while they are expanded.
typedef struct expansion {
  map fatal;   // The prints after which the thread can only die.
  map results; // From each print that is done.
  word_array shared_array;
} expansion;

static void expand_line(lowering *l, expansion *e, LLVMValueRef call) {
  arena pool = {0};
  sending s = {.l = l, .pool = &pool, .shared_array = &e->shared_array};
  s.line = gather_line(l, &pool, call);
  s.print = s.line.items;
  s.call = s.line.items[s.line.count - 1].origin;
  s.print->flags |= map_get(&e->fatal, s.call) ? PRINT_FATAL : 0;
  for (size_t i = 1; i < s.line.count; ++i)
    s.print->flags &= s.line.items[i].flags | ~PRINT_CHARACTER;
  LLVMValueRef result = build_site(&s);
  for (size_t i = 0; i < s.line.count; ++i)
    map_put(&e->results, s.line.items[i].origin, (uintptr_t)result);
  arena_free(&pool);
}

// Before any block is split.
static map find_fatal(lowering *l, const value_list *prints) {
  map fatal = {.pool = &l->pool};
  endings known = new_endings(l);
  for (size_t i = 0; drops_lines(&l->options) && i < prints->count; ++i)
    if (precedes_death(&known, prints->items[i]))
      map_add(&fatal, prints->items[i]);
  return fatal;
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
  forget_variables(l);
  value_list prints = {0};
  value_list dead = {0};
  FOR_EACH_FUNCTION(each, l->module) { find_prints(l, each, &prints, &dead); }
  expansion e = {find_fatal(l, &prints), {.pool = &l->pool}, {0}};
  for (size_t i = 0; i < prints.count; ++i)
    if (!map_get(&e.results, prints.items[i]))
      expand_line(l, &e, prints.items[i]);
  // Only now: this erases loads, of which the variables keep lists.
  for (size_t i = 0; i < prints.count; ++i)
    replace_call(l, prints.items[i], (LLVMValueRef)map_get(&e.results, prints.items[i]));
  for (size_t i = 0; i < dead.count; ++i)
    replace_call(l, dead.items[i], int32(l, 0));
  delete_if_unused(l, PRINT_FUNCTION);
}
