// AMD's math library, which is code that nobody here wrote, agrees with glibc's.
// REQUIRES: device-libs
// RUN: env DEVICE_LIBS=%{device-libs} %{compare} 2
#include "Inputs/cases.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define UNARY(name, value)                                                                         \
  {                                                                                                \
    f32 __ocml_##name##_f32(f32);                                                                  \
    f64 __ocml_##name##_f64(f64);                                                                  \
    NEAR(EITHER(__ocml_##name##_f32, name##f)((f32)(value)), 2e-6);                                \
    NEAR(EITHER(__ocml_##name##_f64, name)(value), 4e-15);                                         \
  }
#define BINARY(name, p, q)                                                                         \
  {                                                                                                \
    f32 __ocml_##name##_f32(f32, f32);                                                             \
    f64 __ocml_##name##_f64(f64, f64);                                                             \
    NEAR(EITHER(__ocml_##name##_f32, name##f)((f32)(p), (f32)(q)), 2e-6);                          \
    NEAR(EITHER(__ocml_##name##_f64, name)(p, q), 4e-15);                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

CASES {
  f64 x = (i16)a / 512.0, y = (i16)b / 4096.0, large = (i64)c;
  UNARY(sin, x)
  UNARY(cos, large)
  UNARY(tan, y)
  UNARY(asin, y / 8)
  UNARY(atan, x)
  UNARY(exp, x)
  UNARY(exp2, x)
  UNARY(expm1, y)
  UNARY(log, large)
  UNARY(log10, x)
  UNARY(tanh, y)
  UNARY(erf, y)
  UNARY(cbrt, large)
  UNARY(sqrt, x)
  BINARY(pow, x, y)
  BINARY(atan2, x, y)
  BINARY(hypot, x, large)
  BINARY(fmod, large, x)
}
