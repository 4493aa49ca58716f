// Control flow, calls, and memory in every address space behave as on the host.
// RUN: %if full %{ env ALSO='gfx908 gfx1030' %} %{compare} '0 1 3'
// RUN: %if !full %{ env TARGETS=gfx942 %} %{compare} s -mcode-object-version=4
#include "Inputs/cases.h"

#define CALLED static __attribute__((noinline))

typedef struct __attribute__((packed)) record_type {
  i8 small;
  u64 wide;
  i16 middle;
  u32 words[7];
} record_type;

CALLED u32 fibonacci(u32 n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
CALLED u32 triple(u32 n) { return 3 * n; }
CALLED u32 flip(u32 n) { return ~n; }
static u32 (*const functions[])(u32) = {fibonacci, triple, flip};
static const char *const names[] = {"zero", "one", "two and a bit"};

CALLED u64 checksum(const void *bytes, u32 size) {
  u64 sum = 0;
  for (u32 i = 0; i < size; ++i)
    sum = sum * 31 + ((const u8 *)bytes)[i];
  return sum;
}

CALLED record_type change(record_type old, u32 index) {
  old.words[index % 7] += old.small * old.middle;
  old.wide ^= index;
  return old;
}

__attribute__((unused)) CALLED u64 add_all(u32 count, ...) {
  __builtin_va_list rest;
  __builtin_va_start(rest, count);
  u64 sum = (u64) __builtin_va_arg(rest, f64);
  while (count--)
    sum += __builtin_va_arg(rest, u64);
  __builtin_va_end(rest);
  return sum;
}

CALLED void sort(i16 *items, u32 count) {
  for (u32 i = 1; i < count; ++i)
    for (u32 j = i; j && items[j] < items[j - 1]; --j) {
      i16 moved = items[j];
      items[j] = items[j - 1];
      items[j - 1] = moved;
    }
}

INLINE u32 collatz(u64 n) {
  u32 steps = 0;
  for (; n > 1 && steps < 40; ++steps) {
    if (n % 13 == 5)
      break;
    n = n % 2 ? 3 * n + 1 : n / 2;
  }
  return steps;
}

INLINE u64 choose(u32 which, u64 p, u64 q) {
  switch (which % 9) {
  case 0: return p + q;
  case 1: p ^= 5; __attribute__((fallthrough));
  case 2: return p * q;
  case 4: return triple(p);
  case 7: return q >> 3;
  default: return which;
  }
}

INLINE void index_registers(context *at, u64 a, u64 b, u64 c) {
  VECTOR(u32, 32) many = 0;
  for (u32 i = 0; i < 5; ++i)
    many[(a >> 5 * i) % 32] += (u32)b + i;
  SAME(many[c % 32] + many[a % 32]);
  VECTOR(u16, 8) few = {a, b, c, a >> 16, b >> 16, 5, 6, 7};
  few[b % 8] = 99;
  SAME(few[c % 8]);
}

CASES {
  SAME(collatz(a));
  SAME(choose(a, b, c));
  SAME(functions[a % 3](b % 7));
  SAME(checksum(names[b % 3], 4));
  WHERE(__clang_major__ > 18) // Clang 18 has no va_arg for AMDGPU.
  SAME(add_all(c % 4, 2.5, a, b, c));
  index_registers(at, a, b, c);

  record_type first = {a, b, c, {1, a, 3, b, 5, c}}, second = change(first, b);
  SAME(checksum(&second, sizeof second));
  SAME(checksum(a % 2 ? (const void *)&first : names[2], 13));

  i16 items[12];
  for (u32 i = 0; i < 12; ++i)
    items[i] = (i16)(a >> 4 * i);
  sort(items, 4 + b % 9);
  SAME(checksum(items, sizeof items));
  SAME(items[c % 12]);

  // Global memory, through the results that follow.
  volatile record_type *global = (volatile record_type *)(at->result + 8);
  *global = second;
  SAME(global->small + global->middle + global->wide + global->words[c % 7]);
}
