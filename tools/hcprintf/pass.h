// What `flags` and `lower` share: the options of the pass, and its diagnostics.
#ifndef HCPRINTF_TOOLS_CLI_PASS_H
#define HCPRINTF_TOOLS_CLI_PASS_H

#include <hcprintf/hcprintf.h>

// Joins $HCPRINTF_OPTIONS and `words` into one checked "name=value;..." string, which the caller
// frees. Returns the exit code.
int cli_pass_options(int count, char **words, char **options);

// An hcprintf_handler. `input` names the file for a diagnostic with no location, or is NULL.
void cli_print_diagnostic(const hcprintf_diagnostic *diagnostic, void *input);

#endif
