typedef __SIZE_TYPE__ size_t;
int printf(const char *, ...), puts(const char *), atexit(void (*)(void)), strcmp(const char *, const char *);
void *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);
char *strcpy(char *, const char *), *strcat(char *, const char *), *strchr(const char *, int);
double sqrt(double), floor(double), fmod(double, double), pow(double, double);

typedef int lanes __attribute__((vector_size(16)));
struct flags { unsigned low : 3; int high : 9; };
struct big { long values[5]; };

static volatile int seven = 7;

__attribute__((constructor)) static void first(void) { puts("first"); }
static void last(void) { puts("last"); }

__attribute__((noinline)) static long spoil(struct big copy) { return copy.values[4]++; }

__attribute__((noinline)) static const char *name(int n) {
  switch (n) {
  case 4: return "four";
  case 5: return "five";
  case 6: return "six";
  case 7: return "seven";
  default: return "many";
  }
}

static int threaded(const char *code) {
  static void *const labels[] = {&&stop, &&add, &&twice};
  int total = 0;
  goto *labels[*code++];
add:
  total++;
  goto *labels[*code++];
twice:
  total *= 2;
  goto *labels[*code++];
stop:
  return total;
}

int main(int argc, char **argv) {
  atexit(last);
  unsigned __int128 wide = 1;
  for (int i = 0; i < 5 * seven; i++)
    wide = wide * 11 + i;
  printf("%llx %llx\n", (unsigned long long)(wide >> 64), (unsigned long long)(wide % 1000000007));

  lanes v = {1, -2, 3, seven}, w = __builtin_shufflevector(v, v, 3, 2, 1, 0) * v - (v > 2);
  printf("%d %d %d\n", w[0], w[2], __builtin_reduce_max(w));

  struct flags f;
  f.high = -seven, f.low = seven;
  struct big b = {{[4] = seven}};
  spoil(b);
  printf("%d %d %ld %s %d\n", f.low, f.high, spoil(b), name(seven), threaded("\1\2\2\1"));

  int *grown = calloc(2, sizeof(int)), sum = 0;
  for (int n = 1; n < seven; n++) {
    int scratch[n];
    scratch[n - 1] = n;
    grown = realloc(grown, (n + 2) * sizeof(int));
    grown[n + 1] = grown[n] + scratch[n - 1];
    sum += grown[n + 1];
  }
  free(grown);

  char text[16];
  strcat(strcpy(text, name(seven - 1)), "teen");
  printf("%d %s %d %d\n", sum, strchr(text, 't'), strcmp(text, "sixty") < 0, argc + (argv[argc] == 0));
  printf("%.15g %g %g %g\n", sqrt(seven), floor(-0.5 * seven), fmod(seven, 2.5), pow(2, seven));
  return seven;
}
