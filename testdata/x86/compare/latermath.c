// A library whose functions are the intrinsics must not call itself. The results must also be LLVM's.
// FLAGS: -fno-math-errno
#include <stdio.h>

typedef float Floats __attribute__((vector_size(32)));
typedef double Doubles __attribute__((vector_size(16)));
#define LATER __attribute__((target("fma"), noinline))

LATER double floor(double x) { return __builtin_floor(x); }
LATER double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }

#define ROUNDINGS(x) (__builtin_elementwise_floor(x) + 3 * __builtin_elementwise_ceil(x) + 9 * __builtin_elementwise_trunc(x) + \
                      27 * __builtin_elementwise_roundeven(x) + 81 * __builtin_elementwise_rint(x) + __builtin_elementwise_nearbyint(x))

LATER static void print(double d) {
  float f = d;
  Floats fs = {f, -f, f + 1, f / 3};
  Doubles ds = {d, d / 7};
  Floats fusedFloats = __builtin_elementwise_fma(fs, fs, ROUNDINGS(fs));
  Doubles fusedDoubles = __builtin_elementwise_fma(ds, ds + 1, ROUNDINGS(ds));
  printf("%a %a %a %a ", floor(d), fma(d, 0.1, -d / 10), ROUNDINGS(d), __builtin_fmaf(f, 0.3f, ROUNDINGS(f)));
  printf("%a %a %a %a\n", fusedFloats[1], fusedFloats[3], fusedDoubles[0], fusedDoubles[1]);
}

int main(int count, char **args) {
  puts("start");
  for (double d = -2.5 * count; d < 3 && __builtin_cpu_supports("fma"); d += 0.625) print(d);
}
