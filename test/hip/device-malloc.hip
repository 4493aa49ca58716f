// AMD's device malloc gets its memory by hostcall, through the buffer that our prints use. A kernel
// that allocates keeps that buffer although it does not print.
// REQUIRES: device-libs
// RUN: %{hip6-gfx90a} %{libraries} -fpass-plugin=%{plugin} %s -o %t
// RUN: %{exec-gfx90a} %t | FileCheck %s --match-full-lines
//
// With host=own, HIP still serves malloc, while the library serves the prints.
// RUN: %if full %{ env HCPRINTF_OPTIONS=host=own %{hip6-gfx90a} %{libraries} -fpass-plugin=%{plugin} %s -o %t %}
// RUN: %if full %{ %{exec-gfx90a} hcprintf with -- %t | FileCheck %s --match-full-lines %}
#include "program.h"

// Too large for the slabs that the heap starts with.
constexpr size_t LARGE = 4 << 20;

__device__ char *large, *small;

__global__ void allocate() {
  large = (char *)malloc(LARGE);
  small = (char *)malloc(16);
  memcpy(large + LARGE - 6, "large", 6);
  memcpy(small, "small", 6);
}

__global__ void release() {
  printf("%s and %s\n", large + LARGE - 6, small); // CHECK: large and small
  free(large);
  free(small);
  printf("freed\n"); // CHECK-NEXT: freed
}

int main() {
  allocate<<<1, 1>>>();
  release<<<1, 1>>>();
  finish();
}
