// HIP's host API alone, for programs built with %{lean}. The device headers take seconds to compile.
#pragma once
#define __HIP_PLATFORM_AMD__
#include "must.h"

extern "C" __device__ int printf(const char *, ...);
