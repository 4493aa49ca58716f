// usage: client FILE OPTIONS
// Lowers a module through the C API, and says what each entry point returned and did to it.
#include <hcprintf/hcprintf.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void show(const hcprintf_diagnostic *diagnostic, void *out) {
  fprintf(out, "%s %s:%u:%u: %s\n", diagnostic->severity == HCPRINTF_ERROR ? "error" : "note",
          diagnostic->file ? diagnostic->file : "-", diagnostic->line, diagnostic->column,
          diagnostic->message);
}

static LLVMModuleRef read_module(LLVMContextRef context, const char *path) {
  LLVMMemoryBufferRef buffer;
  LLVMModuleRef module;
  char *message;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &message) ||
      LLVMParseIRInContext(context, buffer, &module, &message)) {
    fputs(message, stderr);
    exit(1);
  }
  return module;
}

static void report(const char *name, __typeof__(hcprintf_lower) *stage, const char *path,
                   const char *options, hcprintf_handler handler) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(context, path);
  char *before = LLVMPrintModuleToString(module);
  hcprintf_result result = stage(module, options, handler, stdout);
  char *after = LLVMPrintModuleToString(module);
  printf("%s: %d, %s\n", name, result, strcmp(before, after) == 0 ? "as it was" : "different");
  LLVMDisposeMessage(before);
  LLVMDisposeMessage(after);
  LLVMContextDispose(context);
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  report("lower", hcprintf_lower, argv[1], argv[2], show);
  report("capture", hcprintf_capture, argv[1], argv[2], NULL);
  return 0;
}
