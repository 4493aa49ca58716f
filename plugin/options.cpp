#include "plugin.h"

#include <llvm/Support/CommandLine.h>

#include <cstdlib>
#include <cstring>

using namespace llvm;

namespace {

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): LLVM's options register this way.
cl::list<std::string> commandLineOptions("hcprintf-options", cl::value_desc("a=b;c=d"),
                                         cl::desc("Options for the hcprintf pass"));

// A dynamic_cast for hosts without RTTI: objects of one class start with the same vtable pointer.
template <typename T> const cl::opt<T> *asOptionOf(const cl::Option *option) {
  cl::SubCommand unregistered;
  cl::opt<T> specimen("specimen", cl::sub(unregistered));
  const void *expected = static_cast<const cl::Option *>(&specimen), *actual = option;
  bool isSame = std::memcmp(expected, actual, sizeof(void *)) == 0;
  return isSame ? static_cast<const cl::opt<T> *>(option) : nullptr;
}

// One of LLVM's own options, if the host was given it. Its type is private, and may change.
template <typename T>
std::optional<T> hostOption(Module &module, const std::string &name, const std::string &ours) {
  const cl::Option *option = cl::getRegisteredOptions().lookup(name);
  if (option == nullptr || option->getNumOccurrences() == 0)
    return std::nullopt;
  if (const cl::opt<T> *typed = asOptionOf<T>(option))
    return typed->getValue();
  std::string message = "cannot read -" + name + " in this LLVM; give the option '" + ours + "'";
  hcprintf_diagnostic warning{};
  warning.severity = HCPRINTF_WARNING;
  warning.message = message.c_str();
  hcprintf::forwardDiagnostic(&warning, &module.getContext());
  return std::nullopt;
}

// What the host was given that leaves no trace in the module.
std::string hostOptions(Module &module) {
  std::string options;
  if (auto version = hostOption<unsigned>(module, "amdhsa-code-object-version", "code-object"))
    options = "code-object=" + std::to_string(*version);
  // opt ignores -mcpu where there is no triple.
  auto cpu = hcprintf::tripleOf(module).empty() ? hostOption<std::string>(module, "mcpu", "cpu")
                                                : std::nullopt;
  if (cpu && StringRef(*cpu).starts_with("gfx"))
    options += ";cpu=" + *cpu;
  return options;
}

// `hcprintf flags` writes a pattern as in a URL, so that no shell or build tool changes it.
std::string decoded(StringRef given) {
  if (!given.consume_front("encoded:"))
    return given.str();
  std::string plain;
  for (size_t i = 0; i < given.size(); ++i) {
    unsigned char byte = given[i];
    if (byte == '%' && !given.substr(i + 1, 2).getAsInteger(16, byte))
      i += 2;
    plain += static_cast<char>(byte);
  }
  return plain;
}

} // namespace

std::string hcprintf::gatherOptions(Module &module) {
  std::string options = hostOptions(module);
  if (wantsRemarks(module.getContext()))
    options += ";remarks=on";
  if (const char *environment = std::getenv("HCPRINTF_OPTIONS"))
    options.append(";").append(environment);
  for (const std::string &given : commandLineOptions)
    options.append(";").append(decoded(given));
  return options;
}

Error hcprintf::parseArguments(ArrayRef<const char *> arguments) {
  for (const char *given : arguments)
    commandLineOptions.push_back(given);
  return Error::success();
}
