// Writes conversions for the host, and the text of those whose values are constant.
#ifndef HCPRINTF_FORMAT_RENDER_H
#define HCPRINTF_FORMAT_RENDER_H

#include "format/item.h"

// Adds a scalar conversion in the plainest form that means the same: no positions, no vector
// size, and the widths and precisions that are constant written out.
void render_conversion(text *format, const item *field, char letter);

// Adds what the conversion prints, as literal text. Returns false, having added nothing, where
// that is not known or would lengthen the message.
bool render_constant(text *format, const item *field, char letter, const argument *value);

#endif
