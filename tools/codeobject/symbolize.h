// Names the source behind an address of a linked code object, by running llvm-symbolizer.
#ifndef HCPRINTF_TOOLS_SYMBOLIZE_H
#define HCPRINTF_TOOLS_SYMBOLIZE_H

#include "codeobject/codeobject.h"

// A function's name as its source spells it, or `symbol` itself if that cannot be had.
void co_demangle(const co_object *object, const char *symbol, char *text, size_t size);

// "at a.h:3:10, inlined at a.hip:12:5", or why the line is not known. Empty without line tables.
void co_describe_line(const co_object *object, uint64_t address, char *text, size_t size);

#endif
