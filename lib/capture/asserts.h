// Tells the chains of failed asserts from other prints, which `strip` and `only` treat differently.
#ifndef HCPRINTF_CAPTURE_ASSERTS_H
#define HCPRINTF_CAPTURE_ASSERTS_H

#include "capture/inventory.h"

typedef struct asserts {
  map beginnings; // The begin calls of their chains.
  map functions;  // With strip=prints: where those are, and all that is called from there.
} asserts;

asserts find_asserts(lowering *l, const inventory *found);
// PRINT_ASSERT or 0, for a call of a chain's link. An append counts if an assert may run it.
unsigned flags_of_link(const asserts *a, occurrence link);

#endif
