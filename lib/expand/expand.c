#include "expand/expand.h"

// What the prints of a module share while they are expanded.
typedef struct expansion {
  lowering *l;
  site_table table;
  map last_words; // The prints after which the thread can only die.
  map results;    // From each print that is done.
  word_array shared_array;
} expansion;

// One message while it is expanded: a print, and those that join it.
typedef struct sending {
  expansion *e;
  arena *pool;
  print_list line;
  bool needs_result;
  span report; // The format of a trap's report.
  line_start start;
} sending;

// A message whose format is constant, so far.
typedef struct draft {
  text source, format; // As it was written, and as the host gets it.
  operand_list operands;
  uint32_t rewrites;
} draft;

static void add_numbers(lowering *l, draft *to, const line_start *start) {
  value_list numbers = build_prefix_numbers(l, to->operands.pool, start);
  for (size_t i = 0; i < numbers.count; ++i)
    add_word(l, &to->operands, numbers.items[i]);
}

static void add_print(lowering *l, draft *to, const print *p) {
  known_string format;
  find_string(l, p->format, &format);
  plan planned = plan_with_arguments(l, to->operands.pool, p, format.bytes);
  warn_about_plan(l, p->origin, &format, &planned, p->arguments.count);
  text_add(&to->source, format.bytes);
  text_add(&to->format, text_span(&planned.format));
  to->rewrites |= planned.rewrites;
  for (size_t i = 0; i < planned.items.count; ++i)
    add_item(l, &to->operands, &planned.items.items[i], p);
}

static void add_report(lowering *l, draft *to, const sending *s) {
  text_add(&to->source, s->report);
  text_add(&to->format, s->report);
  add_numbers(l, to, &(line_start){.possible_parts = HC_PREFIX_THREAD, .ids = s->start.ids});
}

static LLVMValueRef send_constant(sending *s, unsigned stream) {
  lowering *l = s->e->l;
  draft whole = {.source = text_new(s->pool),
                 .format = text_new(s->pool),
                 .operands = {.pool = s->pool, .drops_result = !s->needs_result}};
  text_add(&whole.format, s->start.format);
  if (!s->start.site_offset)
    add_numbers(l, &whole, &s->start);
  if (s->report.bytes)
    add_report(l, &whole, s);
  for (size_t i = 0; !s->report.bytes && i < s->line.count; ++i)
    add_print(l, &whole, &s->line.items[i]);

  span sent = text_span(&whole.format);
  remark_on_plan(l, s->line.items->origin, text_span(&whole.source),
                 &(plan){.format = whole.format, .rewrites = whole.rewrites},
                 measure_message(sent, &whole.operands));
  if (!s->start.site_offset)
    return build_message(l, stream, sent, &whole.operands);
  set_sent_format(&s->e->table, sent);
  return finish_message(
      l, call_begin_at_site(l, s->start.site_offset | stream, s->start.ids, s->start.clock),
      &whole.operands);
}

static LLVMValueRef build_equal(lowering *l, LLVMValueRef a, LLVMValueRef b) {
  return LLVMBuildICmp(l->builder, LLVMIntEQ, a, b, "");
}

static LLVMValueRef send_to_stream(sending *s) {
  lowering *l = s->e->l;
  const print *p = s->line.items;
  uint64_t stream;
  bool knows_stream = is_known_integer(p->stream, &stream);
  if (knows_stream && stream >= INVALID_STREAM) {
    warn(l, p->origin, "the stream is neither stdout nor stderr, so nothing is printed");
    return int32(l, -1);
  }
  known_string format;
  if (p->flags & PRINT_VA_LIST || !find_string(l, p->format, &format) ||
      format.bytes.length > MAX_FORMAT_BYTES) {
    remark_on_run_time_format(l, p->origin);
    return build_run_time_print(l, s->pool, p, &s->start, &s->e->shared_array);
  }
  if (knows_stream)
    return send_constant(s, (unsigned)stream);
  LLVMValueRef result = int32(l, -1);
  for (unsigned each = 0; each < INVALID_STREAM; ++each) {
    branch chosen = open_branch(l, build_equal(l, p->stream, int32(l, each)), "printf.stream");
    result = close_branch(l, chosen, send_constant(s, each), result);
  }
  return result;
}

// The line with `first` in place of its first print: its site, its gate and its message.
static LLVMValueRef send_variant(sending *s, print first) {
  lowering *l = s->e->l;
  s->line.items[0] = first;
  site where = site_of_line(l, &s->line);
  warn_without_lines(l, &where);
  where.is_reached = is_reached(&s->e->table, current_function(l));
  if (!l->options.at_launch && !is_awake(&l->options, &where))
    return int32(l, 0);
  if (first.flags & PRINT_TRAP && !first.arguments.count) // Earlier releases gave it arguments.
    s->report = compose_report(l, s->pool, first.origin, &where);
  gate passed = open_gate(&s->e->table, &first, &where);
  if (first.flags & PRINT_UNPACKED)
    return close_gate(l, &passed, &where, int32(l, 1));
  s->start = build_line_start(l, s->pool, &where, passed.site_offset);
  LLVMValueRef result = send_to_stream(s);
  return close_gate(l, &passed, &where,
                    s->needs_result ? discount_prefix(l, &s->start, result) : int32(l, 0));
}

// Each variant but the last has a test. The last is the print as it is, if there may be others.
static LLVMValueRef send_variants(sending *s) {
  lowering *l = s->e->l;
  print given = s->line.items[0];
  variants found = find_variants(l, s->pool, &given);
  size_t count = found.choices.strings.count;
  size_t tested = count && found.choices.is_complete ? count - 1 : count;
  print last = tested < count ? found.prints[tested] : given;
  if (!tested)
    return send_variant(s, last);
  LLVMValueRef result = int32(l, 0);
  LLVMValueRef is_left = LLVMConstAllOnes(LLVMInt1TypeInContext(l->context));
  for (size_t i = 0; i < tested; ++i) {
    LLVMValueRef address = address_of_string(l, &found.choices.strings.items[i]);
    LLVMValueRef is_equal = build_equal(l, build_flat(l, found.chooser), address);
    branch chosen =
        open_branch(l, LLVMBuildAnd(l->builder, is_left, is_equal, ""), "printf.format");
    result = close_branch(l, chosen, send_variant(s, found.prints[i]), result);
    is_left = LLVMBuildAnd(l->builder, is_left, LLVMBuildNot(l->builder, is_equal, ""), "");
  }
  branch other = open_branch(l, is_left, "printf.format");
  return close_branch(l, other, send_variant(s, last), result);
}

static void expand_line(expansion *e, LLVMValueRef call) {
  arena pool = {0};
  sending s = {.e = e, .pool = &pool, .line = gather_line(e->l, &pool, call)};
  print *first = s.line.items;
  LLVMValueRef last = s.line.items[s.line.count - 1].origin;
  s.needs_result = has_uses(last);
  first->flags |= map_get(&e->last_words, last) ? PRINT_LAST_WORDS : 0;
  for (size_t i = 1; i < s.line.count; ++i)
    first->flags &= s.line.items[i].flags | ~PRINT_CHARACTER;
  LLVMValueRef result = is_stripped(e->l, first->flags) ? int32(e->l, 0) : send_variants(&s);
  for (size_t i = 0; i < s.line.count; ++i)
    map_put(&e->results, s.line.items[i].origin, (uintptr_t)result);
  arena_free(&pool);
}

// Before any block is split.
static map find_last_words(lowering *l, const value_list *prints) {
  map found = {.pool = &l->pool};
  endings known = new_endings(l, ANY_DEATH);
  for (size_t i = 0; drops_lines(&l->options) && i < prints->count; ++i)
    if (precedes_death(&known, prints->items[i]))
      map_add(&found, prints->items[i]);
  return found;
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
  expansion e = {l, open_table(l), find_last_words(l, &prints), {.pool = &l->pool}, {0}};
  for (size_t i = 0; i < prints.count; ++i)
    if (!map_get(&e.results, prints.items[i]))
      expand_line(&e, prints.items[i]);
  close_table(&e.table);
  // Only now: this erases loads, of which the variables keep lists.
  for (size_t i = 0; i < prints.count; ++i)
    replace_call(l, prints.items[i], (LLVMValueRef)map_get(&e.results, prints.items[i]));
  for (size_t i = 0; i < dead.count; ++i)
    replace_call(l, dead.items[i], int32(l, 0));
  delete_if_unused(l, PRINT_FUNCTION);
}
