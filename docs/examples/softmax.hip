// A softmax over each row of a matrix, with a planted bug. docs/hunting.md finds it.
#include <cassert>
#include <hip/hip_runtime.h>

constexpr int ROWS = 10, COLUMNS = 128;

__device__ float row_max(float *partial, int t, float x) {
  partial[t] = x;
  __syncthreads();
  for (int stride = COLUMNS / 4; stride > 0; stride /= 2) {
    if (t < stride) {
      printf("stride %d takes [", stride);
      for (int i = 0; i < 2; ++i)
        printf(" %d:%g", t + i * stride, partial[t + i * stride]);
      printf(" ]\n");
      partial[t] = __builtin_fmaxf(partial[t], partial[t + stride]);
    }
    __syncthreads();
  }
  return partial[0];
}

__global__ void softmax(float *matrix) {
  __shared__ float partial[COLUMNS], powers[COLUMNS];
  int t = threadIdx.x;
  float *row = matrix + blockIdx.x * COLUMNS;
  float top = row_max(partial, t, row[t]);
  powers[t] = __builtin_expf(row[t] - top);
  printf("x=%g max=%g power=%g\n", row[t], top, powers[t]);
  __syncthreads();
  float sum = 0;
  for (float power : powers)
    sum += power;
  assert(sum <= COLUMNS);
  row[t] = powers[t] / sum;
}

int main() {
  float *matrix;
  if (hipHostMalloc(&matrix, ROWS * COLUMNS * sizeof(float)) != hipSuccess)
    return 1;
  for (int i = 0; i < ROWS * COLUMNS; ++i)
    matrix[i] = i % 8;
  matrix[5 * COLUMNS + 77] = 500;
  softmax<<<ROWS, COLUMNS>>>(matrix);
  return hipDeviceSynchronize() != hipSuccess;
}
