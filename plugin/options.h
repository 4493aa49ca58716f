// Gathers the pass's options from the host, the environment and the command line.
#ifndef HCPRINTF_PLUGIN_OPTIONS_H
#define HCPRINTF_PLUGIN_OPTIONS_H

#include <string>

namespace llvm {
class Module;
}

namespace hcprintf {

// The last value of an option holds, and `parameters`, from `hcprintf<...>`, come last.
std::string gatherOptions(llvm::Module &module, const std::string &parameters);

} // namespace hcprintf

#endif
