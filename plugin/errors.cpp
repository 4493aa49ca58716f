// The C API for errors. c-api.cmake cannot take LLVM's, whose file also defines the addresses that
// tell the kinds of error apart. These use the host's.
#include <llvm/Support/Error.h>

#include <cstdlib>
#include <cstring>

void LLVMConsumeError(LLVMErrorRef Err) { llvm::consumeError(llvm::unwrap(Err)); }

char *LLVMGetErrorMessage(LLVMErrorRef Err) {
  return strdup(llvm::toString(llvm::unwrap(Err)).c_str());
}

void LLVMDisposeErrorMessage(char *ErrMsg) { std::free(ErrMsg); }
