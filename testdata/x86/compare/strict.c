// Prints the exceptions that comparisons and unsigned conversions raise.
// FLAGS: -ffp-model=strict
#include <fenv.h>
#include <stdio.h>

#define TRY(expression)                                         \
  feclearexcept(FE_ALL_EXCEPT), result = (expression);          \
  printf("%lx/%x ", result, fetestexcept(FE_ALL_EXCEPT));

#define TRY_TYPE(T)                                                                           \
  for (int i = 0; i < 6; i++) {                                                               \
    volatile T x = numbers[i], one = 1;                                                       \
    TRY(x < one) TRY(one >= x) TRY(x == one) TRY(__builtin_isless(x, one)) TRY((x > one, 0))  \
    if (i > 1) { TRY(x) }                                                                     \
    puts(#T);                                                                                 \
  }

static volatile double numbers[] = {__builtin_nan(""), __builtin_inf(), 0, 3, 2.5, 0x1.8p63};
static volatile unsigned long result;

int main(void) {
  TRY_TYPE(float) TRY_TYPE(double) TRY_TYPE(long double)
}
