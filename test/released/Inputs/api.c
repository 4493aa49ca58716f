// A client of release 0.1.0, built on that release's header, which is kept beside it.
#include "hcprintf/hcprintf.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>

static void show(const hcprintf_diagnostic *d, void *out) {
  fprintf(out, "%d|%s|%s:%u:%u|%d%d|%s\n", d->severity, d->name ? d->name : "-",
          d->file ? d->file : "-", d->line, d->column, d->function != NULL, d->instruction != NULL,
          d->message);
}

int main(void) {
  LLVMMemoryBufferRef input;
  LLVMModuleRef module;
  char *error;
  LLVMContextRef context = LLVMContextCreate();
  if (LLVMCreateMemoryBufferWithSTDIN(&input, &error) ||
      LLVMParseIRInContext(context, input, &module, &error))
    return 1;
  fprintf(stderr, "version %s\n", hcprintf_version());
  fprintf(stderr, "valid %d\n", hcprintf_check_options("only=wave", show, stderr));
  fprintf(stderr, "valid %d\n", hcprintf_check_options("only=nobody", show, stderr));
  fprintf(stderr, "result %d\n", hcprintf_lower(module, "only=nobody", NULL, NULL));
  fprintf(stderr, "result %d\n", hcprintf_capture(module, NULL, show, stderr));
  fprintf(stderr, "result %d\n", hcprintf_lower(module, "remarks=on", show, stderr));
  fprintf(stderr, "result %d\n", hcprintf_lower(module, NULL, show, stderr));
  char *text = LLVMPrintModuleToString(module);
  fputs(text, stdout);
  LLVMDisposeMessage(text);
  LLVMContextDispose(context);
  return 0;
}
