// OpenCL's vector conversions, in HIP and C++. The text is the OpenCL C specification's: each
// element converted alone, with commas between.
// RUN: %{both} --flags=-DCONSTANT --flags=-DAT_RUN_TIME --deal %s -- --arg i32:3 --seeds 2
#include "Inputs/expect.h"

template <class T, int N> using vector = T __attribute__((ext_vector_type(N)));

KERNEL void vectors(int n) {
  vector<float, 4> four = n * 0.5f;
  vector<float, 2> two = four.xy;
  SAYS("1.5,1.5,1.5,1.5", "%.1v4hlf", four);
  SAYS("1.5,1.5", "%.1v2hlf", two);

  vector<float, 4> counting = {1, 2, 3, 4};
  vector<unsigned char, 4> bytes = {0xfa, 0xfb, 0xfc, 0xfd};
  SAYS("f4 = 1.00,2.00,3.00,4.00", "f4 = %2.2v4hlf", counting);
  SAYS("uc = 0xfa,0xfb,0xfc,0xfd", "uc = %#v4hhx", bytes);
  SAYS("-6,-5,-4,-3 250,251,252,253", "%v4hhd %v4hhu", bytes, bytes);

  vector<short, 3> three = {(short)-n, 0, (short)n};
  vector<int, 8> eight = {n, 1, 2, 3, 4, 5, 6, -n};
  vector<long, 2> longs = {(long)n << 40, -1};
  vector<double, 2> doubles = {n / 4.0, 1e10};
  vector<char, 16> sixteen = (char)n;
  SAYS("[ -3,  0,  3] text 3", "[%3v3hd] %s %d", three, "text", n);
  SAYS("+3,+1,+2,+3,+4,+5,+6,-3", "%+v8hli", eight);
  SAYS("30000000000,ffffffffffffffff 0.75,1e+10", "%v2lx %v2lg", longs, doubles);
  SAYS("3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3", "%v16hho", sixteen);
  SAYS("1.500,1.500|  1.5,  1.5", "%2$.*1$v2hlf|%2$5v2hlg", n, two);
  SAYS("-3,0,3", "%v3d", three);
#ifndef HOST_REF
  vector<_Float16, 2> halves = {(_Float16)n, 0.25};
#endif
  SAYS("3.00,0.25", "%.2v2hf", halves);

  // Clang folds the casts on a constant.
  SAYS("1,2 0.5,1.5", "%v2hld %v2hlg", vector<int, 2>{1, 2}, vector<float, 2>{0.5, 1.5});
  SAYS("0,0 11,0,1111111111111101", "%v2hld %v3hb", vector<int, 2>{0, 0}, three.zyx);
  FAILS("3 %f %v4f %v5f 4", hide("%d %f %v4f %v5f %d"), n, two, two, two, n + 1);
}
