// A program that runs print_lines in one thread of a kernel or, given an argument, with glibc.
#pragma once
#include "program.h"

__host__ __device__ void print_lines(int n);

__global__ void kernel(int n) { print_lines(n); }

int main(int argc, char **) {
  if (argc > 1) {
    print_lines(3);
    return 0;
  }
  kernel<<<1, 1>>>(3);
  finish();
}
