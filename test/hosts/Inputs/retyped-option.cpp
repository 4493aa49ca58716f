// Loaded into opt, this makes it a host in which one of LLVM's options has another type.
#include <llvm/Support/CommandLine.h>

__attribute__((constructor)) static void retype() {
  const char *name = "amdhsa-code-object-version";
  llvm::cl::getRegisteredOptions().lookup(name)->removeArgument();
  static llvm::cl::opt<std::string> option{llvm::StringRef(name)};
}
