// Passes the library's diagnostics on to LLVM's.
#ifndef HCPRINTF_PLUGIN_FORWARD_H
#define HCPRINTF_PLUGIN_FORWARD_H

#include <hcprintf/hcprintf.h>

#include <string>

namespace llvm {
class LLVMContext;
}

namespace hcprintf {

inline constexpr char PassName[] = "hcprintf";

// An hcprintf_handler, whose context is the LLVMContext.
void forwardDiagnostic(const hcprintf_diagnostic *diagnostic, void *opaque);
void warn(llvm::LLVMContext &context, const std::string &message);
// Whether anyone would see or record a remark.
bool wantsRemarks(llvm::LLVMContext &context);

} // namespace hcprintf

#endif
