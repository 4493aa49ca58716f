#include "plugin.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/LLVMContext.h>

using namespace llvm;

namespace {

// Clang puts this kind under -Wbackend-plugin. LLVM's own kinds are in no group, or in one that
// many builds turn off.
class PluginWarning final : public DiagnosticInfo {
public:
  explicit PluginWarning(StringRef message)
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

std::string placeOf(const hcprintf_diagnostic &diagnostic) {
  if (diagnostic.file)
    return std::string(diagnostic.file) + ":" + std::to_string(diagnostic.line) + ":" +
           std::to_string(diagnostic.column) + ": ";
  if (!diagnostic.function)
    return "";
  return unwrap<Function>(diagnostic.function)->getParent()->getSourceFileName() +
         ": in function " + diagnostic.source_function + ": ";
}

// rustc drops the kinds that it does not know.
bool isFromRust(const hcprintf_diagnostic &diagnostic) {
  const NamedMDNode *idents =
      diagnostic.function
          ? unwrap<Function>(diagnostic.function)->getParent()->getNamedMetadata("llvm.ident")
          : nullptr;
  return idents && any_of(idents->operands(), [](const MDNode *ident) {
           return cast<MDString>(ident->getOperand(0))->getString().starts_with("rustc");
         });
}

} // namespace

void hcprintf::forwardDiagnostic(const hcprintf_diagnostic *diagnostic, void *opaque) {
  auto &context = *static_cast<LLVMContext *>(opaque);
  DiagnosticSeverity severity = diagnostic->severity == HCPRINTF_ERROR ? DS_Error : DS_Warning;
  std::string message = std::string(PassName) + ": " + diagnostic->message;
  const auto *instruction = cast_or_null<Instruction>(unwrap(diagnostic->instruction));
  if (diagnostic->severity == HCPRINTF_REMARK)
    forwardRemark(*diagnostic, context);
  else if (severity == DS_Warning && !isFromRust(*diagnostic))
    context.diagnose(PluginWarning(placeOf(*diagnostic) + message));
  else if (!diagnostic->function)
    context.diagnose(DiagnosticInfoInlineAsm(/*LocCookie=*/0, message));
  else // Clang shows the source line for this kind.
    context.diagnose(
        DiagnosticInfoUnsupported(*unwrap<Function>(diagnostic->function), message,
                                  instruction ? instruction->getDebugLoc() : DebugLoc(), severity));
}

bool hcprintf::wantsRemarks(LLVMContext &context) {
  return context.getLLVMRemarkStreamer() != nullptr ||
         context.getDiagHandlerPtr()->isPassedOptRemarkEnabled(PassName);
}
