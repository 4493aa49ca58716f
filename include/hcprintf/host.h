// The API of libhcprintf-host.so, which runs in a HIP program. It needs no LLVM.
//
// The library must be there before HIP is: link it into the executable, or start the program with
// `hcprintf with`. Any thread may call these functions.
#ifndef HCPRINTF_HOST_H
#define HCPRINTF_HOST_H

#ifdef __cplusplus
extern "C" {
#endif

#ifndef HCPRINTF_API
#define HCPRINTF_API __attribute__((visibility("default")))
#endif

// Chooses the prints of all code that was built with control=launch, whether it is loaded already or
// later, and starts their limits again. `options` is "name=value;name=value", as for `hcprintf with`.
// They replace those of the last call, and override by name those that the program was started and
// compiled with. So NULL or "" goes back to those.
//
// It first waits for the kernels on every device, as hipDeviceSynchronize does, so do not call it
// where that is not allowed: in a callback, or while a stream is captured.
//
// Returns 0. On failure it says why on standard error, changes nothing, and returns -1.
HCPRINTF_API int hcprintf_control(const char *options);

#ifdef __cplusplus
}
#endif

#endif
