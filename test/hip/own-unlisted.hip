// With host=own, no kernel lists the hostcall buffer for reading its sizes, whether those come from
// our work-item functions or AMD's, and however it is optimised.
// REQUIRES: device-libs
// RUN: for libraries in -nogpulib %{libraries}; do \
// RUN:   for flags in -O0 '-O2 -fno-offload-uniform-block' \
// RUN:       %if full %{ '-O0 -mcode-object-version=4' -O1 -O2 %}; do \
// RUN:     env HCPRINTF_OPTIONS=host=own clang++ -x hip --offload-device-only --offload-arch=gfx90a -nogpuinc \
// RUN:       $libraries $flags -fpass-plugin=%{plugin} %s -o - | hcprintf inspect - \
// RUN:       | grep 'hostcall buffer: not listed'; \
// RUN:   done; \
// RUN: done
#define SIZE(name) extern "C" __attribute__((device, const)) unsigned long name(unsigned)
SIZE(__ockl_get_local_size);
SIZE(__ockl_get_num_groups);
SIZE(__ockl_get_global_size);
SIZE(__ockl_get_global_id);
extern "C" __attribute__((device)) int printf(const char *, ...);

__attribute__((global)) void sizes(unsigned dimension) {
  printf("%lu %lu %lu %lu %lu\n", __ockl_get_local_size(0), __ockl_get_local_size(dimension),
         __ockl_get_num_groups(dimension), __ockl_get_global_size(dimension),
         __ockl_get_global_id(dimension));
}
