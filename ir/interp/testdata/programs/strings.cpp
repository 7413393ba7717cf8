#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>

int main() {
  char *path = strdup("Usr/lib/z@[`{.so");
  printf("%s %s %s %d\n", strchr(path, '/'), strrchr(path, '/'), strstr(path, "lib"), strrchr(path, '?') == nullptr);

  char padded[8], cut[4] = "xyz";
  memset(padded, '#', sizeof padded);
  strncpy(padded, strrchr(path, '.'), 6);
  strncpy(cut, path, 2);
  for (char c : padded) printf("%d ", c);
  puts(cut);

  // Through pointers, or glibc's headers turn the calls into reads of its tables.
  int (*volatile upper)(int) = toupper, (*volatile lower)(int) = tolower;
  for (char *p = path; *p; p++) printf("%c%c", upper(*p), lower(*p));
  printf(" %d\n", upper(EOF));
  free(path);
}
