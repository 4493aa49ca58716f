// What the pass in plugin.cpp takes from its host, and gives back.
#ifndef HCPRINTF_PLUGIN_PLUGIN_H
#define HCPRINTF_PLUGIN_PLUGIN_H

#include "compat.h"

#include <hcprintf/hcprintf.h>

namespace hcprintf {

inline constexpr char PassName[] = "hcprintf";

// diagnostics.cpp: passes the library's diagnostics on to LLVM's.

// An hcprintf_handler, whose context is the LLVMContext.
void forwardDiagnostic(const hcprintf_diagnostic *diagnostic, void *opaque);
// Whether anyone would see or record a remark.
bool wantsRemarks(llvm::LLVMContext &context);

// options.cpp: gathers the options from the host, the environment and the command line.

// In that order, since the last value of an option holds.
std::string gatherOptions(llvm::Module &module);
// For -plugin-arg=hcprintf,OPTIONS, which plugin API 3 has. Some hosts pass a context first.
llvm::Error parseArguments(llvm::ArrayRef<const char *> arguments);
template <typename Context>
llvm::Error parseArguments(Context & /*unused*/, llvm::ArrayRef<const char *> arguments) {
  return parseArguments(arguments);
}

} // namespace hcprintf

#endif
