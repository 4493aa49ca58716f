// Copies and sets, most of which the runtime does with kernels of its own, seen from both sides.
// RUN: %if full %{ %{hip5} %{ours} %s -o %t %}
// RUN: %if full %{ %{exec-gfx90a} %t | FileCheck %s --match-full-lines %}
// RUN: %{hip6-gfx90a} %{ours} --offload-arch=gfx942 \
// RUN:   %if full %{ --offload-arch=gfx1100 --offload-arch=gfx1201 %} %s -o %t
// RUN: %{exec-gfx90a} %t | FileCheck %s --match-full-lines
// RUN: %{exec-gfx942} %t | FileCheck %s --match-full-lines
// RUN: %if full %{ %{exec-gfx1100} %t | FileCheck %s --match-full-lines %}
// RUN: %if full %{ %{exec-gfx1201} %t | FileCheck %s --match-full-lines %}
#include "program.h"

#include <cstring>
#include <vector>

__device__ char variable[16] = "initial";

__global__ void show(const char *text) { printf("[%s]\n", text ? text : variable); }

void show_text(const char *text) {
  show<<<1, 1>>>(text);
  finish();
}

void small_pieces(char *a, char *b) {
  MUST(hipMemcpy(a, "from the host", 14, hipMemcpyHostToDevice));
  show_text(a); // CHECK: [from the host]
  MUST(hipMemset(a + 5, '*', 3));
  show_text(a); // CHECK-NEXT: [from *** host]
  MUST(hipMemcpy(b + 1, a + 2, 12, hipMemcpyDeviceToDevice));
  show_text(b + 1); // CHECK-NEXT: [om *** host]
  MUST(hipMemsetD32(a, 0x2e636261, 2));
  show_text(a); // CHECK-NEXT: [abc.abc. host]
  MUST(hipMemset2D(a, 4, '-', 2, 2));
  show_text(a); // CHECK-NEXT: [--c.--c. host]
  MUST(hipMemcpy2D(a, 4, "1234", 2, 2, 2, hipMemcpyHostToDevice));
  show_text(a); // CHECK-NEXT: [12c.34c. host]
  MUST(hipMemcpy2D(b + 1, 3, a, 4, 2, 2, hipMemcpyDeviceToDevice));
  show_text(b + 1); // CHECK-NEXT: [12 34* host]
}

void other_memory() {
  show_text(nullptr); // CHECK-NEXT: [initial]
  MUST(hipMemcpyToSymbol(HIP_SYMBOL(variable), "replaced", 9));
  show_text(nullptr); // CHECK-NEXT: [replaced]

  char *pinned;
  MUST(hipHostMalloc(&pinned, 16));
  strcpy(pinned, "pinned");
  show_text(pinned); // CHECK-NEXT: [pinned]
  MUST(hipHostFree(pinned));

  alignas(4096) static char registered[4096] = "registered";
  MUST(hipHostRegister(registered, sizeof registered, hipHostRegisterDefault));
  MUST(hipHostGetDevicePointer((void **)&pinned, registered, 0));
  show_text(pinned); // CHECK-NEXT: [registered]
}

// Large enough for the runtime to pin the host's side.
void large_pieces(char *a, char *b, size_t size) {
  std::vector<char> expected(size), found(size);
  for (size_t i = 0; i < size; ++i)
    expected[i] = i % 251;
  MUST(hipMemcpy(a, expected.data(), size, hipMemcpyHostToDevice));
  MUST(hipMemset(a + 3, 7, 70001));
  memset(&expected[3], 7, 70001);
  MUST(hipMemcpy(b, a, size, hipMemcpyDeviceToDevice));
  MUST(hipMemcpy(found.data(), b, size, hipMemcpyDeviceToHost));
  puts(found == expected ? "equal" : "different"); // CHECK-NEXT: equal
}

int main() {
  const size_t size = (2 << 20) + 5;
  char *a, *b;
  MUST(hipMalloc(&a, size));
  MUST(hipMalloc(&b, size));
  small_pieces(a, b);
  other_memory();
  large_pieces(a, b, size);
  MUST(hipFree(a));
  MUST(hipFree(b));
}
