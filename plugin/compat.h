// All that the plugin's C++ needs to know of how LLVMs differ. It asks for features rather than
// versions, because AMD ships snapshots from between releases.
#ifndef HCPRINTF_PLUGIN_COMPAT_H
#define HCPRINTF_PLUGIN_COMPAT_H

#include <llvm/ADT/Any.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>
#include <llvm/TargetParser/Triple.h>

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
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the pass is an aggregate.
template <typename Pass> struct RequiredPass : llvm::PassInfoMixin<Pass> {
  static bool isRequired() { return true; }
};
#endif

// A string until LLVM 21, and a Triple since.
inline std::string tripleOf(const llvm::Module &module) {
  return llvm::Triple(module.getTargetTriple()).str();
}

// What an instrumentation callback is given, if that is a module. LLVM 24 passes an IRUnitRef.
template <typename Unit> const llvm::Module *asModule(const Unit &unit) {
  if constexpr (std::is_same_v<Unit, llvm::Any>) {
    const auto *module = llvm::any_cast<const llvm::Module *>(&unit);
    return module ? *module : nullptr;
  } else {
    return llvm::dyn_cast<llvm::Module>(unit);
  }
}

} // namespace hcprintf

#endif
