#include <hip/hip_runtime.h>

__device__ void print_elsewhere(int n) {
  printf("other unit: %d in thread %u\n", n, (unsigned)threadIdx.x);
}
