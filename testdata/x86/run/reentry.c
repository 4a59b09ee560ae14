// A variable that has not changed since setjmp keeps its value after longjmp,
// although on the way there it is dead and a loop goes on from its value.
#include <setjmp.h>

static jmp_buf buffer;
static volatile long limit = 40, sum;

__attribute__((noinline)) static void step(long a, double b) {
  if (sum += b, a >= limit) longjmp(buffer, 1);
}

__attribute__((noinline)) static int twice(long start, double real) {
  for (volatile int round = 0; round < 3; round++) {
    long first = start + round;
    double second = real * 2;
    if (setjmp(buffer)) {
      if (first != start + round || second != 3) return 1;
      continue;
    }
    double b = second;
    for (long a = first;; a++, b++) step(a, b);
  }
  return 0;
}

int main(int one, char **unused) { return twice(one, one * 1.5); }
