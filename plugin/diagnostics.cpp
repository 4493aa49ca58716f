#include "plugin.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/LLVMContext.h>

using namespace llvm;

namespace {

// The LLVMs from 18 on share no diagnostic for a whole module.
class ModuleWarning final : public DiagnosticInfo {
public:
  explicit ModuleWarning(StringRef message)
      : DiagnosticInfo(DK_FirstPluginKind, DS_Warning), message(message) {}
  void print(DiagnosticPrinter &printer) const override { printer << message; }

private:
  StringRef message;
};

void forwardRemark(const hcprintf_diagnostic &diagnostic, LLVMContext &context) {
  const auto *instruction = cast_or_null<Instruction>(unwrap(diagnostic.instruction));
  OptimizationRemark remark =
      instruction ? OptimizationRemark(hcprintf::PassName, diagnostic.name, instruction)
                  : OptimizationRemark(hcprintf::PassName, diagnostic.name,
                                       unwrap<Function>(diagnostic.function));
  remark << diagnostic.message;
  context.diagnose(remark);
}

} // namespace

void hcprintf::forwardDiagnostic(const hcprintf_diagnostic *diagnostic, void *opaque) {
  auto &context = *static_cast<LLVMContext *>(opaque);
  if (diagnostic->severity == HCPRINTF_REMARK) {
    forwardRemark(*diagnostic, context);
    return;
  }
  DiagnosticSeverity severity = diagnostic->severity == HCPRINTF_ERROR ? DS_Error : DS_Warning;
  std::string message = std::string(PassName) + ": " + diagnostic->message;
  if (!diagnostic->function) {
    // rustc drops the kinds that it does not know, and would go on after an error.
    if (severity == DS_Error)
      context.diagnose(DiagnosticInfoInlineAsm(/*LocCookie=*/0, message));
    else
      context.diagnose(ModuleWarning(message));
    return;
  }
  // Clang shows the source line for this kind.
  const auto *instruction = cast_or_null<Instruction>(unwrap(diagnostic->instruction));
  context.diagnose(DiagnosticInfoUnsupported(*unwrap<Function>(diagnostic->function), message,
                                             instruction ? instruction->getDebugLoc() : DebugLoc(),
                                             severity));
}

bool hcprintf::wantsRemarks(LLVMContext &context) {
  return context.getLLVMRemarkStreamer() != nullptr ||
         context.getDiagHandlerPtr()->isPassedOptRemarkEnabled(PassName);
}
