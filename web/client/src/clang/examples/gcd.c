// Step through the passes, then pick "LLVM's own
// -O2" from the pipeline's menu to see the real
// ones.
static int remainder_of(int a, int b) { return a % b; }

int gcd(int a, int b) {
  while (b != 0) {
    int rest = remainder_of(a, b);
    a = b;
    b = rest;
  }
  return a;
}
