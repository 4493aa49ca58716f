// usage: lower < IN.bc > OUT.bc
// Lowers a module through the C API. It fails on any diagnostic, and on invalid IR.
#include <hcprintf/hcprintf.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <stdio.h>
#include <stdlib.h>

static void refuse(const hcprintf_diagnostic *diagnostic, void *unused) {
  (void)unused;
  fprintf(stderr, "%s\n", diagnostic->message);
  exit(1);
}

int main(void) {
  LLVMMemoryBufferRef input;
  LLVMModuleRef module;
  char *message;
  return LLVMCreateMemoryBufferWithSTDIN(&input, &message) ||
         LLVMParseBitcodeInContext2(LLVMContextCreate(), input, &module) ||
         hcprintf_lower(module, "", refuse, NULL) != HCPRINTF_CHANGED ||
         LLVMVerifyModule(module, LLVMPrintMessageAction, NULL) ||
         LLVMWriteBitcodeToFile(module, "-");
}
