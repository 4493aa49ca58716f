// The hcprintf C API: lowers the prints of an AMDGPU module to self-contained hostcall IR.
//
// The library keeps no state between calls. Calls on modules of different LLVM contexts may run
// at the same time.
#ifndef HCPRINTF_HCPRINTF_H
#define HCPRINTF_HCPRINTF_H

#include <llvm-c/Types.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef HCPRINTF_API
#define HCPRINTF_API __attribute__((visibility("default")))
#endif

typedef enum hcprintf_result {
  HCPRINTF_FAILED = -1, // An error was reported, and the module is as it was.
  HCPRINTF_UNCHANGED = 0,
  HCPRINTF_CHANGED = 1,
} hcprintf_result;

typedef enum hcprintf_severity {
  HCPRINTF_ERROR,
  HCPRINTF_WARNING,
  HCPRINTF_REMARK, // Sent only with the option remarks=on.
} hcprintf_severity;

// Valid until the handler returns. Later releases may add fields at the end.
typedef struct hcprintf_diagnostic {
  hcprintf_severity severity;
  const char *message;         // Plain text, with no location and no final newline.
  const char *name;            // A remark's kind, such as "Print"; NULL for errors and warnings.
  const char *file;            // NULL where the IR has no debug location.
  unsigned line;               // 0 where unknown.
  unsigned column;             // 0 where unknown.
  LLVMValueRef function;       // NULL if it concerns the whole module.
  LLVMValueRef instruction;    // NULL if it concerns a whole function or the module.
  const char *source_function; // The function's name in the source. NULL if `function` is.
} hcprintf_diagnostic;

// May be NULL wherever one is taken, which discards the diagnostics.
typedef void (*hcprintf_handler)(const hcprintf_diagnostic *diagnostic, void *context);

// Lowers every print in `module`. `options` is "name=value;name=value", or NULL for the defaults;
// where a name repeats, the last value holds.
HCPRINTF_API hcprintf_result hcprintf_lower(LLVMModuleRef module, const char *options,
                                            hcprintf_handler handler, void *context);

// The first half of hcprintf_lower, for a caller that runs an optimisation pipeline: call it
// before any other pass, and hcprintf_lower with the same options after the inliner. It hides the
// prints from LLVM's own printf pass, and leaves calls that only hcprintf_lower can resolve.
HCPRINTF_API hcprintf_result hcprintf_capture(LLVMModuleRef module, const char *options,
                                              hcprintf_handler handler, void *context);

// Whether `options` is valid. If not, the handler gets an error that lists the valid choices.
HCPRINTF_API bool hcprintf_check_options(const char *options, hcprintf_handler handler,
                                         void *context);

// The library's release, as "major.minor.patch".
HCPRINTF_API const char *hcprintf_version(void);

#ifdef __cplusplus
}
#endif

#endif
