#include "mini.h"

EXTERN_C DEV float __ocml_tanh_f32(float);

KERNEL void math(float x) { printf("%.4f\n", __ocml_tanh_f32(x)); }
