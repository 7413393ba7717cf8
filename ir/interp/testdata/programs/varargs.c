#include <stdarg.h>

int vprintf(const char *, va_list);

struct triple { long long a, b, c; };

static double total(int count, ...) {
  va_list list, again;
  va_start(list, count);
  va_copy(again, list);
  double sum = va_arg(again, int);
  while (count--)
    sum += va_arg(list, int);
  sum += va_arg(list, double);
  sum += va_arg(list, struct triple).c;
  va_end(again);
  va_end(list);
  return sum;
}

static void say(const char *format, ...) {
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
}

int main(void) { say("%d %s=%g\n", 10, "sum", total(3, 1, 2, 3, 0.5, (struct triple){20, 30, 40})); }
