// The two sides of calls in other conventions than C's. CALLEES picks the side.
#include <stdio.h>
#include <stdlib.h>

#define WIN64 __attribute__((ms_abi))
#define NONE __attribute__((preserve_none))
typedef struct { long a, b, c; } Triple;
typedef float Floats __attribute__((vector_size(16)));

WIN64 double mixed(char a, double b, long c, float d, int e, double f, short g);
WIN64 Triple byReference(Triple t, Floats v, __int128 wide, Floats w, long double x);
WIN64 double variadic(double first, int count, ...);
WIN64 long hop(long a, long b, long c, long d, long e, long f);
NONE long step(long a, long b, long c, long d, long e, long f, long g, long h, long i, long count, double x);
long callBack(long n);

#ifdef CALLEES
WIN64 double mixed(char a, double b, long c, float d, int e, double f, short g) {
  return callBack(a) + b * 3 + c * 5 + d * 7 + e * 11 + f * 13 + g * 17;
}

WIN64 Triple byReference(Triple t, Floats v, __int128 wide, Floats w, long double x) { return (Triple){t.c + x, v[2] - w[1], wide >> 64}; }

WIN64 double variadic(double first, int count, ...) {
  __builtin_ms_va_list list;
  __builtin_ms_va_start(list, count);
  for (; count > 0; count--) first = first * 2 + __builtin_va_arg(list, double), first += __builtin_va_arg(list, int);
  return first;
}

WIN64 long hop(long a, long b, long c, long d, long e, long f) {
  if (f == 0) return a + b * 3 + c * 5 + d * 7 + e * 11;
  static __typeof__(hop) *volatile next = hop;
  __attribute__((musttail)) return next(b, c, d, e, a, f - 1);
}

NONE long step(long a, long b, long c, long d, long e, long f, long g, long h, long i, long count, double x) {
  if (count == 0) return callBack(a) + b * 2 + c * 3 + d * 4 + e * 5 + f * 6 + g * 7 + h * 8 + i * 9 + x;
  static __typeof__(step) *volatile next = step;
  __attribute__((musttail)) return next(b, c, d, e, f, g, h, i, a, count - 1, x + 1);
}
#else
// It spoils the registers that win64 preserves and C does not.
long callBack(long n) {
  __asm__ volatile("xor %%esi, %%esi; xor %%edi, %%edi; xorps %%xmm6, %%xmm6; xorps %%xmm15, %%xmm15" ::: "rsi", "rdi", "xmm6", "xmm15");
  return n + 1;
}

__attribute__((noinline)) static long lastCall(long n) { return step(n, 2, 3, 4, 5, 6, 7, 8, 9, 1000001, 0.5); }

int main(int one, char **unused) {
  double sum = 0, product = 1;
  long total = 0;
  for (long i = one; i < 4; i++) {
    sum += mixed(-i, 1.5, i << 33, 2.5, 6, 7.5, -8) + product;
    product *= variadic(sum / 1e10, 3, 1.5, 2, 3.5, 4, 5.5, 6);
    Triple t = byReference((Triple){1, 2, i}, (Floats){4, 5, 6, 7}, (__int128)i << 70, (Floats){8, 9}, i * 2.5L);
    total = total * 31 + t.a + t.b * 2 + t.c * 3 + hop(i, 2, 3, 4, 5, 1000002) + lastCall(i);
  }
  printf("%a %a %ld\n", sum, product, total);
}
#endif
