// Writes an option of the pass so that it reaches the plugin whole. It needs no LLVM.
#ifndef HCPRINTF_TOOLS_CLI_ENCODE_H
#define HCPRINTF_TOOLS_CLI_ENCODE_H

// The value of -hcprintf-options for one "name=value". The caller frees it.
char *cli_encode_option(const char *option);

#endif
