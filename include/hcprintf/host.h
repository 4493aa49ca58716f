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

#ifdef __cplusplus
}
#endif

#endif
