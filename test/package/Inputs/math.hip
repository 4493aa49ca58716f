#include <hip/hip_runtime.h>

__global__ void math(float x) {
  printf("unwanted\n");
  printf("tanh, of <\"$x\">: %.4f\n", tanhf(x));
}

int main() {
  math<<<1, 1>>>(0.5F);
  return hipDeviceSynchronize() != hipSuccess;
}
