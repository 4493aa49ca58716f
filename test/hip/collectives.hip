// Shuffles, votes, reductions and scans from HIP's headers and AMD's libraries agree with loops on
// the host.
//
// REQUIRES: device-libs, full
// RUN: %if full %{ %{hip6-gfx90a} %{libraries} %s -o %t && %{exec-gfx90a} %t | %{check-all} %}
// RUN: %{hip6-gfx1100} %{libraries} %s -o %t && %{exec-gfx1100} %t | %{check-all}
// CHECK: 2048 results agree
#include <algorithm>
#include <cstdio>
#include <hip/hip_runtime.h>
#include <numeric>

constexpr int THREADS = 128, RESULTS = 16;

extern "C" {
__device__ int __ockl_wfred_add_i32(int);
__device__ float __ockl_wfred_max_f32(float);
__device__ double __ockl_wfred_add_f64(double);
__device__ int __ockl_wfscan_add_i32(int, bool);
__device__ int __ockl_wfscan_min_i32(int, bool);
}

struct Data {
  int values[THREADS], results[THREADS][RESULTS], wave_size, total;
};

__global__ void collect(Data *data) {
  int value = data->values[threadIdx.x];
  data->wave_size = warpSize;
  atomicAdd(&data->total, value);
  int found[RESULTS] = {__shfl(value, 5),
                        __shfl(value, 3, 8),
                        __shfl_up(value, 3),
                        __shfl_down(value, 17),
                        __shfl_xor(value, 21),
                        (int)__popcll(__ballot(value > 0)),
                        __any(value > 480),
                        __syncthreads_count(value > 0),
                        __syncthreads_and(value > -490),
                        __syncthreads_or(value > 490),
                        __ockl_wfred_add_i32(value),
                        (int)__ockl_wfred_max_f32((float)value),
                        (int)__ockl_wfred_add_f64(value),
                        __ockl_wfscan_add_i32(value, false),
                        __ockl_wfscan_min_i32(value, true),
                        atomicAdd(&data->total, 0)};
  for (int i = 0; i < RESULTS; ++i)
    data->results[threadIdx.x][i] = found[i];
}

static int agreeing(const Data &data, int thread) {
  int size = data.wave_size, lane = thread % size;
  const int *block = data.values, *wave = block + thread - lane, *end = wave + size;
  auto above = [](const int *from, const int *to, int limit) {
    return (int)std::count_if(from, to, [=](int value) { return value > limit; });
  };
  int right[RESULTS] = {wave[5],
                        wave[lane / 8 * 8 + 3],
                        wave[lane >= 3 ? lane - 3 : lane],
                        wave[lane + 17 < size ? lane + 17 : lane],
                        wave[lane ^ 21],
                        above(wave, end, 0),
                        above(wave, end, 480) > 0,
                        above(block, block + THREADS, 0),
                        above(block, block + THREADS, -490) == THREADS,
                        above(block, block + THREADS, 490) > 0,
                        std::accumulate(wave, end, 0),
                        *std::max_element(wave, end),
                        std::accumulate(wave, end, 0),
                        std::accumulate(wave, wave + lane, 0),
                        *std::min_element(wave, wave + lane + 1),
                        std::accumulate(block, block + THREADS, 0)};
  int count = 0;
  for (int i = 0; i < RESULTS; ++i)
    if (data.results[thread][i] == right[i])
      ++count;
    else
      printf("thread %d, result %d: %d, not %d\n", thread, i, data.results[thread][i], right[i]);
  return count;
}

int main() {
  static Data data;
  for (int i = 0; i < THREADS; ++i)
    data.values[i] = (i * i * 7919 + 123) % 1001 - 500;
  Data *on_device;
  if (hipMalloc(&on_device, sizeof data) ||
      hipMemcpy(on_device, &data, sizeof data, hipMemcpyHostToDevice))
    return 1;
  collect<<<1, THREADS>>>(on_device);
  if (hipMemcpy(&data, on_device, sizeof data, hipMemcpyDeviceToHost))
    return 1;
  int count = 0;
  for (int thread = 0; thread < THREADS; ++thread)
    count += agreeing(data, thread);
  printf("%d results agree\n", count);
}
