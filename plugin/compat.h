// All that the plugin's C++ needs to know of how LLVMs differ. It asks for features rather than
// versions, because AMD ships snapshots from between releases.
#ifndef HCPRINTF_PLUGIN_COMPAT_H
#define HCPRINTF_PLUGIN_COMPAT_H

// The header moved shortly before LLVM 22.
#if __has_include(<llvm/Plugins/PassPlugin.h>)
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#endif
