// All that the plugin's C++ needs to know of how LLVMs differ. It asks for features rather than
// versions, because AMD ships snapshots from between releases.
#ifndef HCPRINTF_PLUGIN_COMPAT_H
#define HCPRINTF_PLUGIN_COMPAT_H

#include <llvm/IR/PassManager.h>

// The header moved shortly before LLVM 22.
#if __has_include(<llvm/Plugins/PassPlugin.h>)
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

namespace hcprintf {

// The base of a pass that runs at -O0 too. LLVM 23 adds one, and 24 hides PassInfoMixin.
#ifdef HAVE_RequiredPassInfoMixin
template <typename Pass> using RequiredPass = llvm::RequiredPassInfoMixin<Pass>;
#else
template <typename Pass> struct RequiredPass : llvm::PassInfoMixin<Pass> {
  static bool isRequired() { return true; }
};
#endif

} // namespace hcprintf

#endif
