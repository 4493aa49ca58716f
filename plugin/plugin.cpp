// Registers the pass with LLVM.
#include "plugin.h"

#include <llvm-c/Core.h>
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

// Clang has the back end internalise a HIP module unless -fgpu-rdc will link it with others. The
// module does not say so, and at -O0 no pass runs for it, so this asks what would run at -O1.
bool wouldInternalize(PassBuilder &builder) {
  std::string pipeline;
  raw_string_ostream out(pipeline);
  builder.buildModuleSimplificationPipeline(OptimizationLevel::O1, ThinOrFullLTOPhase::None)
      .printPipeline(out, [](StringRef name) { return name; });
  return StringRef(pipeline).contains("InternalizePass");
}

// What the passes of one PassBuilder share.
struct Pipeline {
  bool isWholeProgram;
  bool hasOurPass = false;
  const Module *failed = nullptr; // In capture, so that its errors are reported once.
};

// The first stage of a default pipeline, named so that a printed pipeline can be run again.
constexpr const char *CaptureName = "hcprintf-capture";

struct HCPrintfPass : RequiredPass<HCPrintfPass> {
  std::shared_ptr<Pipeline> pipeline;
  decltype(&hcprintf_lower) stage;
  std::shared_ptr<std::string> parameters = std::make_shared<std::string>();

  hcprintf_result runStage(Module &module) const {
    std::string options = pipeline->isWholeProgram ? "whole-program=on;" : "";
    options += gatherOptions(module) + ";" + *parameters;
    return stage(wrap(&module), options.c_str(), forwardDiagnostic, &module.getContext());
  }

  PreservedAnalyses run(Module &module, ModuleAnalysisManager & /*unused*/) const {
    if (std::exchange(pipeline->failed, nullptr) == &module)
      return PreservedAnalyses::all();
    hcprintf_result result = runStage(module);
    if (result == HCPRINTF_FAILED) {
      abandon(module);
      pipeline->failed = stage == hcprintf_capture ? &module : nullptr;
    }
    return result == HCPRINTF_UNCHANGED ? PreservedAnalyses::all() : PreservedAnalyses::none();
  }

  void addTo(ModulePassManager &passes) const {
    pipeline->hasOurPass = true;
    passes.addPass(HCPrintfPass(*this));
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
struct PipelineParser {
  std::shared_ptr<Pipeline> pipeline;
  std::shared_ptr<std::string> unfinished;

  bool operator()(StringRef piece, ModulePassManager &passes,
                  ArrayRef<PassBuilder::PipelineElement> /*unused*/) {
    auto [name, rest] = piece.split('<');
    if (name == PassName || name == CaptureName) {
      HCPrintfPass pass{{}, pipeline, name == PassName ? hcprintf_lower : hcprintf_capture};
      pass.addTo(passes);
      if (name == piece)
        return true;
      unfinished = pass.parameters;
      piece = rest;
    }
    if (!unfinished)
      return false;
    bool isLast = piece.consume_back(">");
    unfinished->append(piece).append(isLast ? "" : ",");
    if (isLast)
      unfinished.reset();
    return true;
  }
};

// For SPIR-V, Clang builds no pipeline, and only writes the module out. The library has a warning
// for that, so it is called before the first pass unless one of ours is in the pipeline.
void watchForSpirv(PassInstrumentationCallbacks &callbacks, const HCPrintfPass &lower) {
  callbacks.registerBeforeNonSkippedPassCallback([lower](StringRef /*name*/, const auto &unit) {
    if (std::exchange(lower.pipeline->hasOurPass, true))
      return;
    auto *module = const_cast<Module *>(asModule(unit));
    if (module && StringRef(tripleOf(*module)).starts_with("spirv"))
      lower.runStage(*module);
  });
}

void registerCallbacks(PassBuilder &builder) {
  auto pipeline = std::make_shared<Pipeline>(Pipeline{wouldInternalize(builder)});
  HCPrintfPass capture{{}, pipeline, hcprintf_capture};
  HCPrintfPass lower{{}, pipeline, hcprintf_lower};
  if (PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks())
    watchForSpirv(*callbacks, lower);
  builder.registerPipelineParsingCallback(PipelineParser{pipeline, nullptr});

  auto adding = [](const HCPrintfPass &pass) {
    return [pass](ModulePassManager &passes, auto... /*unused*/) { pass.addTo(passes); };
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
#if LLVM_PLUGIN_API_VERSION >= 3
  info.ParseArguments = parseArguments;
#endif
  return info;
}
