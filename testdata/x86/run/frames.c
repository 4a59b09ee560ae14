// Frames of every kind: dynamic, over-aligned, probed, variadic and re-entered.
#include <alloca.h>
#include <fenv.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

OPAQUE uintptr_t address(void *p) {
  volatile uintptr_t bits = (uintptr_t)p;
  return bits;
}

OPAQUE long sum9(long a, long b, long c, long d, long e, long f, long g, long h, long i) {
  return a + b + c + d + e + f + g + h + i;
}

// Realigned, with dynamic allocas above the arguments that it passes on the stack.
OPAQUE long everything(int n, long a, long b, long c, long d, long e, long onStack) {
  _Alignas(128) char fixed[40];
  long total = 0;
  memset(fixed, 3, sizeof fixed);
  for (int i = 1; i <= n; i++) {
    char varying[i * 7];
    char *wide = __builtin_alloca_with_align(i, 64 * 8);
    memset(varying, i, sizeof varying);
    CHECK(address(wide) % 64 == 0 && address(fixed) % 128 == 0 && address(varying) % 16 == 0);
    total += sum9(a, b, c, d, e, onStack, -1, -1, -1);
    total += varying[0] + fixed[39];
  }
  return total;
}

OPAQUE long double mixed(int count, ...) {
  va_list list, again;
  long double total = 0;
  va_start(list, count);
  va_copy(again, list);
  for (int i = 0; i < count; i++) {
    total += va_arg(list, int);
    total += va_arg(list, double);
    total += va_arg(list, long double);
  }
  return total + va_arg(again, int);
}

static jmp_buf buffer;
static void *builtinBuffer[5];
OPAQUE void leave(void) { longjmp(buffer, 7); }
OPAQUE void leaveBuiltin(void) { __builtin_longjmp(builtinBuffer, 1); }

// What is kept across setjmp must not share a slot with what comes before the longjmp.
OPAQUE long reentered(long x) {
  long a = address((void *)x), b = address((void *)x + 1), c = address((void *)x + 2), d = address((void *)x + 3);
  long e = address((void *)x + 4), f = address((void *)x + 5), g = address((void *)x + 6), h = address((void *)x + 7);
  if (setjmp(buffer)) return a + b + c + d + e + f + g + h;
  address((void *)sum9(address(0), address(0), address(0), address(0), address(0), address(0), address(0), address(0), 0));
  leave();
  return -1;
}

OPAQUE long reenteredBuiltin(long x) {
  long kept = address((void *)x);
  if (__builtin_setjmp(builtinBuffer)) return kept;
  leaveBuiltin();
  return -1;
}

OPAQUE int interpret(const char *program) {
  static void *const handlers[] = {&&stop, &&add, &&twice};
  int value = 0;
  goto *handlers[*program++];
add:
  value += 3;
  goto *handlers[*program++];
twice:
  value *= 2;
  goto *handlers[*program++];
stop:
  return value;
}

OPAQUE void *caller(void) { return __builtin_return_address(0); }

int main(void) {
  CHECK(everything(3, 1, 2, 3, 4, 5, 6) == 3 * 18 + 6 + 9);
  CHECK(mixed(9, 1, .5, 2.L, 1, .5, 2.L, 1, .5, 2.L, 1, .5, 2.L, 1, .5, 2.L, 1, .5, 2.L, 1, .5, 2.L, 1, .5, 2.L, 1, .5, 2.L) == 32.5L);
  CHECK(reentered(10) == 108);
  CHECK(reenteredBuiltin(12) == 12);
  CHECK(interpret("\1\2\1\2") == 18);
  CHECK(address(caller()) - address(main) < 4096);
  fesetround(FE_UPWARD);
  CHECK(__builtin_flt_rounds() == 2);
  __builtin_set_flt_rounds(3);
  CHECK(fegetround() == FE_DOWNWARD);
  return 0;
}
