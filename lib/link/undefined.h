// Explains the linker error that follows where a kernel needs AMD's libraries and has none.
#ifndef HCPRINTF_LINK_UNDEFINED_H
#define HCPRINTF_LINK_UNDEFINED_H

#include "lowering.h"

// Only under the option whole-program is it known that nothing else will supply them.
void warn_of_missing_libraries(lowering *l);

#endif
