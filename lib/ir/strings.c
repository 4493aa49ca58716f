#include "ir/strings.h"

#include "ir/build.h"
#include "ir/ir.h"
#include "ir/variables.h"

#include <llvm-c/Target.h>
#include <string.h>

enum { MAX_HOPS = 32, MAX_VISITS = 256 };

static uint64_t size_of(lowering *l, LLVMTypeRef type) {
  return LLVMABISizeOfType(LLVMGetModuleDataLayout(l->module), type);
}

static LLVMValueRef fixed_initializer(LLVMValueRef value) {
  bool is_fixed = LLVMIsAGlobalVariable(value) && LLVMIsGlobalConstant(value) &&
                  !LLVMIsExternallyInitialized(value) && !is_interposable(value);
  return is_fixed ? LLVMGetInitializer(value) : NULL;
}

// The innermost constant that holds the byte at `offset`, which becomes relative to it. NULL for
// padding and for offsets outside.
static LLVMValueRef leaf_at(lowering *l, LLVMValueRef constant, uint64_t *offset) {
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(l->module);
  while (*offset < size_of(l, LLVMTypeOf(constant))) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    unsigned index;
    if (LLVMIsAConstantStruct(constant)) {
      index = LLVMElementAtOffset(layout, type, *offset);
      *offset -= LLVMOffsetOfElement(layout, type, index);
    } else if (LLVMIsAConstantArray(constant)) {
      uint64_t stride = size_of(l, LLVMGetElementType(type));
      index = (unsigned)(*offset / stride);
      *offset %= stride;
    } else {
      return constant;
    }
    constant = LLVMGetOperand(constant, index);
  }
  return NULL;
}

static bool is_zero_at(lowering *l, LLVMValueRef initializer, uint64_t offset) {
  LLVMValueRef leaf = leaf_at(l, initializer, &offset);
  return leaf && LLVMIsNull(leaf);
}

static bool read_global(lowering *l, LLVMValueRef global, uint64_t start, known_string *found) {
  LLVMValueRef initializer = fixed_initializer(global);
  if (!initializer)
    return false;
  *found = (known_string){span_of(""), true, false, global, start};
  if (is_zero_at(l, initializer, start))
    return true;
  uint64_t offset = start;
  LLVMValueRef leaf = leaf_at(l, initializer, &offset);
  if (!leaf || !LLVMIsAConstantDataArray(leaf) || !LLVMIsConstantString(leaf))
    return false;
  size_t length;
  const char *bytes = LLVMGetAsString(leaf, &length) + offset;
  const char *nul = memchr(bytes, 0, length - offset);
  found->bytes = (span){bytes, nul ? (size_t)(nul - bytes) : length - offset};
  uint64_t end = start + found->bytes.length;
  found->is_terminated = nul || is_zero_at(l, initializer, end);
  return found->is_terminated || end == size_of(l, LLVMTypeOf(initializer));
}

static LLVMValueRef find_base(lowering *l, LLVMValueRef pointer, int64_t *offset, unsigned *hops);

// The pointer that a load takes out of a constant, or NULL.
static LLVMValueRef loaded_constant(lowering *l, LLVMValueRef load, unsigned *hops) {
  int64_t start = 0;
  LLVMValueRef initializer = fixed_initializer(find_base(l, LLVMGetOperand(load, 0), &start, hops));
  uint64_t offset = (uint64_t)start;
  LLVMValueRef leaf = initializer ? leaf_at(l, initializer, &offset) : NULL;
  return leaf && !offset && LLVMTypeOf(leaf) == LLVMTypeOf(load) ? leaf : NULL;
}

static LLVMValueRef find_base(lowering *l, LLVMValueRef pointer, int64_t *offset, unsigned *hops) {
  while (++*hops < MAX_HOPS) {
    pointer = stored_value(l, pointer);
    LLVMValueRef next = LLVMIsALoadInst(pointer) ? loaded_constant(l, pointer, hops)
                                                 : strip_offset(l->module, pointer, offset);
    if (!next)
      break;
    pointer = next;
  }
  return pointer;
}

// A walk over the pointers into a stack array, in search of whatever may write to it.
typedef struct write_search {
  lowering *l;
  LLVMValueRef copy; // The one memcpy that fills it.
  map seen;
  unsigned visits;
} write_search;

static bool is_only_read(write_search *s, LLVMValueRef pointer);

static bool only_prints(LLVMValueRef user) {
  return calls_prefix(user, OWN_PREFIX) || calls_prefix(user, "__ockl_printf_append_") ||
         calls_prefix(user, "__ockl_fprintf_append_");
}

// An address that is only printed, compared or taken from another cannot become a pointer again.
static bool stays_a_number(LLVMValueRef address) {
  FOR_EACH_USE(use, address) {
    LLVMValueRef user = LLVMGetUser(use);
    bool is_distance = opcode_of(user) == LLVMSub &&
                       opcode_of(LLVMGetOperand(user, 0)) == LLVMPtrToInt &&
                       opcode_of(LLVMGetOperand(user, 1)) == LLVMPtrToInt;
    if (!is_distance && !LLVMIsAICmpInst(user) && !only_prints(user))
      return false;
  }
  return true;
}

static bool is_harmless(write_search *s, LLVMValueRef user, LLVMValueRef pointer) {
  switch (opcode_of(user)) {
  case LLVMLoad:
  case LLVMICmp: return true;
  case LLVMPtrToInt: return stays_a_number(user);
  case LLVMAddrSpaceCast:
  case LLVMGetElementPtr:
  case LLVMPHI:
  case LLVMSelect: return is_only_read(s, user);
  case LLVMStore: {
    const variable *holder = variable_at(s->l, LLVMGetOperand(user, 1));
    bool is_read = holder && LLVMGetOperand(user, 1) != pointer;
    for (size_t i = 0; is_read && i < holder->loads.count; ++i)
      is_read = is_only_read(s, holder->loads.items[i]);
    return is_read;
  }
  default: break;
  }
  if (LLVMIsAMemCpyInst(user) && LLVMGetOperand(user, 0) == pointer) {
    bool is_first = !s->copy;
    s->copy = user;
    return is_first;
  }
  return LLVMIsAMemCpyInst(user) || calls_prefix(user, "llvm.lifetime.") || only_prints(user);
}

static bool is_only_read(write_search *s, LLVMValueRef pointer) {
  if (++s->visits > MAX_VISITS)
    return false;
  if (!map_add(&s->seen, pointer))
    return true;
  FOR_EACH_USE(use, pointer) {
    if (++s->visits > MAX_VISITS || !is_harmless(s, LLVMGetUser(use), pointer))
      return false;
  }
  return true;
}

// `const char text[] = "..."` in a function is a stack array and one copy from a constant.
static bool read_stack_array(lowering *l, LLVMValueRef array, uint64_t start, known_string *found) {
  arena pool = {0};
  write_search search = {.l = l, .seen = {.pool = &pool}};
  bool is_filled_once = is_only_read(&search, array) && search.copy;
  arena_free(&pool);
  uint64_t length;
  if (!is_filled_once || !is_known_integer(LLVMGetOperand(search.copy, 2), &length))
    return false;

  int64_t to = 0;
  int64_t from = 0;
  unsigned hops = 0;
  if (find_base(l, LLVMGetOperand(search.copy, 0), &to, &hops) != array || to)
    return false;
  LLVMValueRef source = find_base(l, LLVMGetOperand(search.copy, 1), &from, &hops);
  if (start >= length || !read_global(l, source, (uint64_t)from + start, found))
    return false;
  found->is_copy = true;
  return found->is_terminated && start + found->bytes.length < length;
}

bool find_string(lowering *l, LLVMValueRef pointer, known_string *found) {
  int64_t offset = 0;
  unsigned hops = 0;
  LLVMValueRef base = find_base(l, pointer, &offset, &hops);
  return LLVMIsAAllocaInst(base) ? read_stack_array(l, base, (uint64_t)offset, found)
                                 : read_global(l, base, (uint64_t)offset, found);
}

LLVMValueRef address_of_string(lowering *l, const known_string *string) {
  LLVMValueRef offset = int64(l, string->offset);
  return LLVMConstPointerCast(LLVMConstInBoundsGEP2(l->i8, string->global, &offset, 1),
                              l->flat_pointer);
}

typedef struct choice_search {
  lowering *l;
  known_string *choices;
  size_t count;
  map seen;
  unsigned visits;
} choice_search;

// The choices are told apart by address, which a copy on the stack does not share.
static bool add_choice(choice_search *s, const known_string *string) {
  if (string->is_copy)
    return false;
  for (size_t i = 0; i < s->count; ++i)
    if (s->choices[i].global == string->global && s->choices[i].offset == string->offset)
      return true;
  if (s->count == MAX_STRING_CHOICES)
    return false;
  s->choices[s->count++] = *string;
  return true;
}

static bool add_choices(choice_search *s, LLVMValueRef pointer) {
  known_string string;
  if (++s->visits > MAX_VISITS || !has_type(pointer, LLVMPointerTypeKind))
    return false;
  if (!map_add(&s->seen, pointer))
    return true;
  if (find_string(s->l, pointer, &string))
    return add_choice(s, &string);

  int64_t offset = 0;
  LLVMValueRef same = strip_offset(s->l->module, pointer, &offset);
  if (same)
    return !offset && add_choices(s, same);

  const variable *read = variable_read_by(s->l, pointer);
  LLVMOpcode opcode = opcode_of(pointer);
  if (!read && opcode != LLVMSelect && opcode != LLVMPHI)
    return false;
  size_t count = read ? read->stores.count : (size_t)LLVMGetNumOperands(pointer);
  for (size_t i = opcode == LLVMSelect; i < count; ++i)
    if (!add_choices(s, read ? LLVMGetOperand(read->stores.items[i], 0)
                             : LLVMGetOperand(pointer, (unsigned)i)))
      return false;
  return true;
}

size_t find_string_choices(lowering *l, LLVMValueRef pointer,
                           known_string choices[MAX_STRING_CHOICES]) {
  if (find_string(l, pointer, choices))
    return 1;
  arena pool = {0};
  choice_search search = {.l = l, .choices = choices, .seen = {.pool = &pool}};
  bool is_known = add_choices(&search, pointer);
  arena_free(&pool);
  return is_known ? search.count : 0;
}
