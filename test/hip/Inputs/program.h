// What the test programs share.
#pragma once
#include <hip/hip_runtime.h>

#include "must.h"

#include <cstdio>
#include <cstdlib>

// HIP never flushes what a kernel prints, and it aborts after a trap.
inline void flush_each_line() { setvbuf(stdout, nullptr, _IOLBF, 0); }
