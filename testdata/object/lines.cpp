// Dies of a division by zero, so that a debugger shows a frame for each function.
#include <stdio.h>

template <class T> T in_group(T n) {
  return n / (n - 3);
}

int in_text(int n) {
  __asm__("xchg %0, %0" : "+r"(n));
  return in_group(n) + 1;
}

#line 1000 "elsewhere.h"
static int in_other_file(int n) {
  return in_text(n) + 1;
}
#line 18 "lines.cpp"

int main(int argc, char **) {
  printf("%d\n", in_other_file(argc + 2));
}
