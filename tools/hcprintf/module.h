// Reads and writes LLVM modules. Both functions report their failures.
#ifndef HCPRINTF_TOOLS_CLI_MODULE_H
#define HCPRINTF_TOOLS_CLI_MODULE_H

#include <llvm-c/Types.h>
#include <stdbool.h>

// A verified module from bitcode or text, or NULL. Exits if the file crashes LLVM's reader.
LLVMModuleRef cli_read_module(LLVMContextRef context, const char *path);

bool cli_write_module(LLVMModuleRef module, const char *path, bool as_text);

#endif
