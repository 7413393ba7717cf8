int printf(const char *, ...);
int snprintf(char *, __SIZE_TYPE__, const char *, ...);

int main(void) {
  const char *integers[] = {"%d", "%5d", "%-5d", "%05d", "%+d", "% d", "%.3d", "%.0d", "%8.3d", "%u", "%#x", "%#X", "%#o", "%hhd", "%hu"};
  int numbers[] = {0, 7, -42, 100000, -2147483647 - 1};
  for (int f = 0; f < sizeof integers / sizeof *integers; f++)
    for (int i = 0; i < 5; i++)
      printf(integers[f], numbers[i]), printf(i < 4 ? "|" : "\n");

  const char *floats[] = {"%f", "%.0f", "%#.0f", "%10.2f", "%-+10.1f", "%010.3f", "%e", "%.0E", "%g", "%G", "%#g", "%.10g", "%.0g", "%a", "%.2a"};
  double reals[] = {0, -0.0, 0.5, 2.5, 1e-5, 123456.789, 9.9999996, -1e100, __builtin_inf(), __builtin_nan("")};
  for (int f = 0; f < sizeof floats / sizeof *floats; f++)
    for (int i = 0; i < 10; i++)
      printf(floats[f], reals[i]), printf(i < 9 ? "|" : "\n");

  printf("%lld %llu %zu %*d|%-*d|%.*s|%5s|%-3c|%%|%p\n", -1LL, -1ULL, sizeof(int), 4, 1, -4, 2, 2, "abc", "de", 'x', (void *)0);
  volatile long double third = 1;
  printf("%.25Lf %Lg\n", third / 3, third * 1e300 * 1e300);
  char small[4];
  int length = snprintf(small, sizeof small, "%d", 123456);
  printf("%s %d\n", small, length);
}
