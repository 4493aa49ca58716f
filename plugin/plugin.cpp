// Registers the pass with LLVM.
#include "compat.h"
#include "forward.h"
#include "options.h"

#include <llvm-c/Core.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

using namespace llvm;
using namespace hcprintf;

namespace {

// Clang and lld optimise and compile a module even after an error, which can take minutes, and then
// discard the result. This leaves them nothing to do: each function only traps.
void abandon(Module &module) {
  LLVMContextRef context = wrap(&module.getContext());
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), nullptr, 0, false);
  LLVMValueRef trap = LLVMGetNamedFunction(wrap(&module), "llvm.trap");
  if (!trap)
    trap = LLVMAddFunction(wrap(&module), "llvm.trap", type);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    function.dropAllReferences();
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, wrap(&function), ""));
    LLVMBuildCall2(builder, type, trap, nullptr, 0, "");
    LLVMBuildUnreachable(builder);
  }
  LLVMDisposeBuilder(builder);
}

// The first stage of a default pipeline, named so that a printed pipeline can be run again.
constexpr const char *CaptureName = "hcprintf-capture";

struct HCPrintfPass : RequiredPass<HCPrintfPass> {
  decltype(&hcprintf_lower) stage;
  std::shared_ptr<std::string> parameters = std::make_shared<std::string>();
  // Shared by the stages of one pipeline, so that a module's errors are reported once.
  std::shared_ptr<const Module *> failed = std::make_shared<const Module *>(nullptr);

  PreservedAnalyses run(Module &module, ModuleAnalysisManager & /*unused*/) const {
    if (std::exchange(*failed, nullptr) == &module)
      return PreservedAnalyses::all();
    std::string options = gatherOptions(module, *parameters);
    hcprintf_result result =
        stage(wrap(&module), options.c_str(), forwardDiagnostic, &module.getContext());
    if (result == HCPRINTF_FAILED) {
      abandon(module);
      *failed = stage == hcprintf_capture ? &module : nullptr;
    }
    return result == HCPRINTF_UNCHANGED ? PreservedAnalyses::all() : PreservedAnalyses::none();
  }

  void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)> /*unused*/) const {
    out << (stage == hcprintf_capture ? CaptureName : PassName);
    if (!parameters->empty())
      out << '<' << *parameters << '>';
  }

  static StringRef name() { return PassName; }
};

// LLVM splits a pipeline at every comma, even within `hcprintf<prefix=a,b>`, so the parameters may
// arrive in several pieces. The pass is added at the first, so that a missing `>` cannot drop it:
// the parameters then end in a comma, which is an error.
class PipelineParser {
public:
  bool operator()(StringRef piece, ModulePassManager &passes) {
    if (piece == PassName || piece == CaptureName) {
      passes.addPass(HCPrintfPass{{}, piece == PassName ? hcprintf_lower : hcprintf_capture});
      return true;
    }
    if (piece.consume_front("hcprintf<")) {
      unfinished = std::make_shared<std::string>();
      passes.addPass(HCPrintfPass{{}, hcprintf_lower, unfinished});
    }
    if (!unfinished)
      return false;
    bool isLast = piece.consume_back(">");
    unfinished->append(piece).append(isLast ? "" : ",");
    if (isLast)
      unfinished.reset();
    return true;
  }

private:
  std::shared_ptr<std::string> unfinished;
};

// For SPIR-V, Clang builds no pipeline, and only writes the module out. The library has a warning
// for that, so it is called before the first pass unless one of ours is in the pipeline.
void watchForSpirv(PassBuilder &builder, const std::shared_ptr<bool> &isScheduled) {
  PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks();
  if (callbacks == nullptr)
    return;
  callbacks->registerBeforeNonSkippedPassCallback(
      [isScheduled](StringRef /*name*/, const auto &unit) {
        if (std::exchange(*isScheduled, true))
          return;
        auto *module = const_cast<Module *>(asModule(unit));
        if (module && StringRef(tripleOf(*module)).starts_with("spirv"))
          hcprintf_lower(wrap(module), gatherOptions(*module, "").c_str(), forwardDiagnostic,
                         &module->getContext());
      });
}

void registerCallbacks(PassBuilder &builder) {
  auto isScheduled = std::make_shared<bool>(false);
  watchForSpirv(builder, isScheduled);
  builder.registerPipelineParsingCallback(
      [isScheduled, parse = PipelineParser()](StringRef piece, ModulePassManager &passes,
                                              ArrayRef<PassBuilder::PipelineElement>) mutable {
        bool isOurs = parse(piece, passes);
        *isScheduled |= isOurs;
        return isOurs;
      });

  HCPrintfPass capture{{}, hcprintf_capture};
  HCPrintfPass lower{{}, hcprintf_lower, capture.parameters, capture.failed};
  auto adding = [&](const HCPrintfPass &pass) {
    return [pass, isScheduled](ModulePassManager &passes, auto... /*unused*/) {
      *isScheduled = true;
      passes.addPass(HCPrintfPass(pass));
    };
  };
  // Before LLVM's own printf pass; then after the inliner, and before the AMDGPU attributor.
  builder.registerPipelineStartEPCallback(adding(capture));
  builder.registerOptimizerEarlyEPCallback(adding(lower));
  builder.registerFullLinkTimeOptimizationEarlyEPCallback(adding(lower));
}

} // namespace

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo llvmGetPassPluginInfo() {
  PassPluginLibraryInfo info{};
  info.APIVersion = LLVM_PLUGIN_API_VERSION;
  info.PluginName = PassName;
  info.PluginVersion = hcprintf_version();
  info.RegisterPassBuilderCallbacks = registerCallbacks;
  return info;
}
