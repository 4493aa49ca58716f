// The six work-item functions, in three dimensions, where each last group is partial. Code object
// v4 has the sizes in the dispatch packet, and later versions in the hidden arguments. Only a
// module's kernel can be launched with a partial group.
// DEFINE: %{module} = %{ours} --offload-device-only -fno-offload-uniform-block %s -o %t.hsaco
// RUN: %{hip5} -nogpulib --offload-host-only %s -o %t
// RUN: %t | sort > %t.expected
// RUN: count 105 < %t.expected
// RUN: %{hip5} %{module}
// RUN: %{exec-gfx90a} %t %t.hsaco | sort | diff %t.expected -
//
// RUN: %if full %{ %{hip6-gfx1100} -nogpulib --offload-host-only %s -o %t %}
// RUN: %if full %{ %{hip6-gfx1100} %{module} %}
// RUN: %if full %{ %{exec-gfx1100} %t %t.hsaco | sort | diff %t.expected - %}
#include "program.h"

#include <algorithm>
#include <hip/hip_ext.h>

extern "C" __device__ size_t __ockl_get_global_id(unsigned);

struct axis {
  size_t global_id, global_size, local_id, local_size, group_id, groups;
};

__host__ __device__ void print(axis x, axis y, axis z) {
#define FORMAT "%zu/%zu = %zu/%zu in %zu/%zu"
#define FIELDS(a) a.global_id, a.global_size, a.local_id, a.local_size, a.group_id, a.groups
  printf(FORMAT ", " FORMAT ", " FORMAT "\n", FIELDS(x), FIELDS(y), FIELDS(z));
}

__device__ axis ask(unsigned d) {
  return {__ockl_get_global_id(d),  __ockl_get_global_size(d), __ockl_get_local_id(d),
          __ockl_get_local_size(d), __ockl_get_group_id(d),    __ockl_get_num_groups(d)};
}

#ifdef __HIP_DEVICE_COMPILE__
extern "C" __global__ void kernel() { print(ask(0), ask(1), ask(2)); }
#endif

axis work_out(size_t id, size_t size, size_t block) {
  size_t group = id / block;
  return {id,         size,
          id % block, std::min(block, size - group * block),
          group,      (size + block - 1) / block};
}

// Without a module to run, prints what its kernel should.
int main(int argc, char **argv) {
  const dim3 size(7, 5, 3), block(4, 3, 2);
  if (argc < 2) {
    for (size_t i = 0; i < size.x * size.y * size.z; ++i)
      print(work_out(i % size.x, size.x, block.x), work_out(i / size.x % size.y, size.y, block.y),
            work_out(i / size.x / size.y, size.z, block.z));
    return 0;
  }
  hipModule_t module;
  hipFunction_t function;
  MUST(hipModuleLoad(&module, argv[1]));
  MUST(hipModuleGetFunction(&function, module, "kernel"));
  MUST(hipExtModuleLaunchKernel(function, size.x, size.y, size.z, block.x, block.y, block.z, 0,
                                nullptr, nullptr, nullptr));
  finish();
  MUST(hipModuleUnload(module));
}
