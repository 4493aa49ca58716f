// The API of libhcprintf-host.so, which runs in a HIP program. It needs no LLVM.
//
// The library must be there before HIP is: link it into the executable, or start the program with
// `hcprintf with`. Any thread may call these functions.
#ifndef HCPRINTF_HOST_H
#define HCPRINTF_HOST_H

#include <stddef.h>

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
// where that is not allowed: in a callback, or while a stream is captured. No other thread may
// launch a kernel that prints until it returns.
//
// Returns 0. On failure it says why on standard error, changes nothing, and returns -1.
HCPRINTF_API int hcprintf_control(const char *options);

// Gets the text of one print, or with join=lines of one line, which does not end in a NUL. `stream`
// is 1 for standard output and 2 for standard error.
typedef void hcprintf_text_callback(const char *text, size_t length, int stream, void *context);

// Hands the text of kernels that were built with host=own to `callback`, and no longer to the
// streams or the file. NULL undoes that. Lines that wait for their newline first go where they
// would have gone, and once this returns the earlier callback is not called again.
//
// The callback runs on a thread of the library's, one call at a time, and must not call HIP. The wave
// waits for it for a second at most, so it may need a lock that the program holds while it waits for
// the kernel. The text then waits instead, in order. It goes to the streams or the file if it passes
// 256 MiB, if a kernel dies, or if the program ends. Remove the callback before what it uses is
// destroyed; lines that are still held at exit do not come to it.
//
// Returns 0. If the library came after HIP, it says so on standard error and returns -1.
HCPRINTF_API int hcprintf_on_text(hcprintf_text_callback *callback, void *context);

#ifdef __cplusplus
}
#endif

#endif
