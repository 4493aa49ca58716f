// Waits for the kernels that HIP has launched, on every device.
#include "host/library.h"

#include <pthread.h>
#include <string.h>

typedef struct hip_calls {
  int (*count_devices)(int *count);
  int (*get_device)(int *device);
  int (*set_device)(int device);
  int (*synchronize)(void);
  int (*last_error)(void);
  int status;
} hip_calls;

static void *synchronize_all(void *context) {
  hip_calls *hip = context;
  int count = 0, current = 0;
  hip->status = hip->count_devices(&count);
  hip->get_device(&current);
  for (int device = 0; device < count && !hip->status; ++device) {
    hip->status = hip->set_device(device);
    if (!hip->status)
      hip->status = hip->synchronize();
  }
  hip->set_device(current);
  return NULL;
}

// HIP keeps the last error for each thread, and any call may clear it. So an error that the program
// has yet to read takes a thread of its own. Nothing else does, since a new thread's first call of
// HIP waits for the loader's lock, which a library's constructor holds.
static int run_keeping_error(hip_calls *hip) {
  if (!hip->last_error()) {
    synchronize_all(hip);
    return 0;
  }
  pthread_t thread;
  int cause = pthread_create(&thread, NULL, synchronize_all, hip);
  return cause ? cause : pthread_join(thread, NULL);
}

bool wait_for_kernels(text *error) {
  hip_calls hip = {.count_devices = (int (*)(int *))find_hip_function("hipGetDeviceCount"),
                   .get_device = (int (*)(int *))find_hip_function("hipGetDevice"),
                   .set_device = (int (*)(int))find_hip_function("hipSetDevice"),
                   .synchronize = (int (*)(void))find_hip_function("hipDeviceSynchronize"),
                   .last_error = (int (*)(void))find_hip_function("hipPeekAtLastError")};
  if (!hip.count_devices || !hip.get_device || !hip.set_device || !hip.synchronize ||
      !hip.last_error)
    return true; // The program uses HSA without HIP.
  int cause = run_keeping_error(&hip);
  if (cause)
    text_printf(error, "cannot start a thread: %s", strerror(cause));
  else if (hip.status)
    text_printf(error, "cannot wait for the kernels: HIP's error is %d", hip.status);
  return !cause && !hip.status;
}
