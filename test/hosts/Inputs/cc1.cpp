// Clang's compiler proper, to be linked statically as AMD's is. It takes the words of a -cc1 line.
#include "../../../plugin/compat.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/FrontendTool/Utils.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace {

// createDiagnostics has taken a file system in some versions, and needs one made first in others.
template <typename Compiler>
auto diagnose(Compiler &compiler, int /*best*/) -> decltype(compiler.createVirtualFileSystem()) {
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics();
}
template <typename Compiler>
auto diagnose(Compiler &compiler, long /*next*/) -> decltype(compiler.createDiagnostics()) {
  compiler.createDiagnostics();
}
template <typename Compiler> void diagnose(Compiler &compiler, ...) {
  compiler.createDiagnostics(*llvm::vfs::getRealFileSystem());
}

} // namespace

// Debian's Clang expects Polly, whose archives are in another package.
llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  llvm::PassPluginLibraryInfo info{};
  info.RegisterPassBuilderCallbacks = [](llvm::PassBuilder & /*unused*/) {};
  return info;
}

int main(int argc, const char **argv) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
  clang::CompilerInstance compiler;
  diagnose(compiler, 0);
  bool isDone = clang::CompilerInvocation::CreateFromArgs(
                    compiler.getInvocation(), {argv + 2, argv + argc}, compiler.getDiagnostics()) &&
                clang::ExecuteCompilerInvocation(&compiler);
  return isDone ? 0 : 1;
}
