#include "scale.h"

static int mask(int x) { return x ^ 85; }

__kernel void k(__global int *out) {
  int x = out[0];
  int scaled = scale(x);
  out[1] = mask(scaled);
}
