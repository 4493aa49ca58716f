// Tells the messages of failed asserts from other prints, which the option `strip` treats
// differently. Such a message is a sequence on stderr that leads to the trap:
//
//   %0 = call i64 @__ockl_fprintf_stderr_begin()
//   ...                                            ; no way out
//   call void @llvm.trap()
#ifndef HCPRINTF_CAPTURE_ASSERTS_H
#define HCPRINTF_CAPTURE_ASSERTS_H

#include "capture/inventory.h"

typedef struct asserts {
  map beginnings; // The begin calls of their sequences.
  map functions;  // With strip=prints: where those are, and all that is called from there.
} asserts;

asserts find_asserts(lowering *l, const inventory *found);
// PRINT_ASSERT or 0, for a call of a sequence. An append counts if an assert may run it.
unsigned flags_of_call(const asserts *a, occurrence call);

#endif
