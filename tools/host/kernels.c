// Waits for the kernels that HIP has launched, on every device.
#include "host/library.h"

#include <pthread.h>
#include <string.h>

typedef struct hip_calls {
  int (*count_devices)(int *count);
  int (*set_device)(int device);
  int (*synchronize)(void);
  int status;
} hip_calls;

static void *synchronize_all(void *context) {
  hip_calls *hip = context;
  int count = 0;
  hip->status = hip->count_devices(&count);
  for (int device = 0; device < count && !hip->status; ++device) {
    hip->status = hip->set_device(device);
    if (!hip->status)
      hip->status = hip->synchronize();
  }
  return NULL;
}

// On a thread of its own, since HIP keeps the current device and the last error for each thread.
bool wait_for_kernels(text *error) {
  hip_calls hip = {.count_devices = (int (*)(int *))find_hip_function("hipGetDeviceCount"),
                   .set_device = (int (*)(int))find_hip_function("hipSetDevice"),
                   .synchronize = (int (*)(void))find_hip_function("hipDeviceSynchronize")};
  if (!hip.count_devices || !hip.set_device || !hip.synchronize)
    return true; // The program uses HSA without HIP.
  pthread_t thread;
  int cause = pthread_create(&thread, NULL, synchronize_all, &hip);
  if (cause) {
    text_printf(error, "cannot start a thread: %s", strerror(cause));
    return false;
  }
  pthread_join(thread, NULL);
  if (hip.status)
    text_printf(error, "cannot wait for the kernels: HIP's error is %d", hip.status);
  return !hip.status;
}
