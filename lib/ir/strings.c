#include "ir/ir.h"

#include <llvm-c/Target.h>
#include <string.h>

enum { MAX_HOPS = 32, MAX_VISITS = 256 };

static uint64_t size_of(lowering *l, LLVMTypeRef type) {
  return LLVMABISizeOfType(LLVMGetModuleDataLayout(l->module), type);
}

// HIP marks a __constant__ variable, which the host may fill, and a constexpr member alike:
//
//   @_ZN4bits4textE = linkonce_odr addrspace(4) externally_initialized constant [3 x i8] c"%d\00"
static LLVMValueRef fixed_initializer(LLVMValueRef value) {
  bool is_fixed = LLVMIsAGlobalVariable(value) && LLVMIsGlobalConstant(value) &&
                  !is_interposable(value) && !LLVMIsExternallyInitialized(value);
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

LLVMValueRef base_of(lowering *l, LLVMValueRef pointer, int64_t *offset) {
  unsigned hops = 0;
  return find_base(l, pointer, offset, &hops);
}

LLVMValueRef parameter_behind(lowering *l, LLVMValueRef pointer) {
  int64_t offset = 0;
  LLVMValueRef base = base_of(l, pointer, &offset);
  return offset ? NULL : LLVMIsAArgument(base);
}

// A walk over every value that is computed from a stack array's address, numbers included: a
// distance to the array is as good as a pointer.
typedef struct write_search {
  lowering *l;
  LLVMValueRef copy; // The one memcpy that fills it.
  map seen;
  unsigned visits;
} write_search;

static bool is_only_read(write_search *s, LLVMValueRef derived);

static bool is_harmless(write_search *s, LLVMValueRef user, LLVMValueRef derived) {
  if (LLVMIsALoadInst(user) || LLVMIsAICmpInst(user))
    return true;
  if (is_pure(user))
    return is_only_read(s, user);
  if (LLVMIsAStoreInst(user)) {
    const variable *holder = variable_at(s->l, LLVMGetOperand(user, 1));
    bool is_read = holder && LLVMGetOperand(user, 1) != derived;
    for (size_t i = 0; is_read && i < holder->loads.count; ++i)
      is_read = is_only_read(s, holder->loads.items[i]);
    return is_read;
  }
  if (LLVMIsAMemCpyInst(user) && LLVMGetOperand(user, 0) == derived) {
    bool is_first = !s->copy;
    s->copy = user;
    return is_first;
  }
  return LLVMIsAMemCpyInst(user) || calls_prefix(user, "llvm.lifetime.") || only_prints(user);
}

static bool is_only_read(write_search *s, LLVMValueRef derived) {
  if (!map_add(&s->seen, derived))
    return true;
  FOR_EACH_USE(use, derived) {
    if (++s->visits > MAX_VISITS || !is_harmless(s, LLVMGetUser(use), derived))
      return false;
  }
  return true;
}

// `const char text[] = "..."` in a function:
//
//   %text = alloca [4 x i8]
//   call void @llvm.memcpy(ptr %text, ptr @constant, i64 4, i1 false)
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
  if (base_of(l, LLVMGetOperand(search.copy, 0), &to) != array || to)
    return false;
  LLVMValueRef source = base_of(l, LLVMGetOperand(search.copy, 1), &from);
  if (start >= length || !read_global(l, source, (uint64_t)from + start, found))
    return false;
  found->is_copy = true;
  return found->is_terminated && start + found->bytes.length < length;
}

bool find_string(lowering *l, LLVMValueRef pointer, known_string *found) {
  int64_t offset = 0;
  LLVMValueRef base = base_of(l, pointer, &offset);
  return LLVMIsAAllocaInst(base) ? read_stack_array(l, base, (uint64_t)offset, found)
                                 : read_global(l, base, (uint64_t)offset, found);
}

LLVMValueRef address_of_string(lowering *l, const known_string *string) {
  LLVMValueRef offset = int64(l, string->offset);
  return LLVMConstPointerCast(LLVMConstInBoundsGEP2(l->i8, string->global, &offset, 1),
                              l->flat_pointer);
}
