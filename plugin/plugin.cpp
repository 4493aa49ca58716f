// Registers the pass with LLVM, and gathers its options.
#include "compat.h"
#include "forward.h"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/TargetParser/Triple.h>

#include <cstdlib>

using namespace llvm;
using namespace hcprintf;

namespace {

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): LLVM's options register this way.
cl::list<std::string> commandLineOptions("hcprintf-options", cl::value_desc("a=b;c=d"),
                                         cl::desc("Options for the hcprintf pass"));

// One of LLVM's own options, if the host has it and was given it.
template <typename T> std::optional<T> hostOption(StringRef name) {
  cl::Option *option = cl::getRegisteredOptions().lookup(name);
  if (option == nullptr || option->getNumOccurrences() == 0)
    return std::nullopt;
  return static_cast<cl::opt<T> *>(option)->getValue();
}

bool hasTriple(Module &module) { return !Triple(module.getTargetTriple()).str().empty(); }

// What the host was given that leaves no trace in the module.
// opt ignores -mcpu where there is no triple.
std::string hostOptions(Module &module) {
  std::string options;
  if (auto version = hostOption<unsigned>("amdhsa-code-object-version"))
    options = "code-object=" + std::to_string(*version);
  auto cpu = hasTriple(module) ? std::nullopt : hostOption<std::string>("mcpu");
  if (cpu && StringRef(*cpu).starts_with("gfx"))
    options += ";cpu=" + *cpu;
  // Clang passes this for HIP without -fgpu-rdc.
  if (hostOption<bool>("amdgpu-internalize-symbols").value_or(false))
    options += ";whole-program=on";
  return options;
}

// The last value of an option holds, so the most specific source goes last.
std::string gatherOptions(Module &module, const std::string &parameters) {
  std::string options = hostOptions(module);
  if (wantsRemarks(module.getContext()))
    options += ";remarks=on";
  if (const char *environment = std::getenv("HCPRINTF_OPTIONS"))
    options.append(";").append(environment);
  for (const std::string &given : commandLineOptions)
    options.append(";").append(given);
  return options + ";" + parameters;
}

// The first stage of a default pipeline, named so that a printed pipeline can be run again.
constexpr const char *CaptureName = "hcprintf-capture";

struct HCPrintfPass : PassInfoMixin<HCPrintfPass> {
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
    if (result == HCPRINTF_FAILED && stage == hcprintf_capture)
      *failed = &module;
    return result == HCPRINTF_CHANGED ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

  void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)> /*unused*/) const {
    out << (stage == hcprintf_capture ? CaptureName : PassName);
    if (!parameters->empty())
      out << '<' << *parameters << '>';
  }

  static bool isRequired() { return true; }
  static StringRef name() { return PassName; }
};

// LLVM splits a pipeline at every comma, even within `hcprintf<prefix=a,b>`, so the parameters may
// arrive in several pieces. The pass is added at the first, so that a missing `>` cannot drop it:
// the parameters then end in a comma, which is an error.
class PipelineParser {
public:
  bool operator()(StringRef piece, ModulePassManager &passes,
                  ArrayRef<PassBuilder::PipelineElement> /*unused*/) {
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

void registerCallbacks(PassBuilder &builder) {
  builder.registerPipelineParsingCallback(PipelineParser());

  HCPrintfPass capture{{}, hcprintf_capture};
  HCPrintfPass lower{{}, hcprintf_lower, capture.parameters, capture.failed};
  auto adding = [](const HCPrintfPass &pass) {
    return [pass](ModulePassManager &passes, auto... /*unused*/) {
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
