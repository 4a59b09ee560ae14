// Vectors in ymm and zmm registers. With CALLEES this is the functions, and without it their callers.
#include <stdarg.h>
#include <stdio.h>

#define FAMILY(V, feature, bytes)                                                              \
  typedef int V __attribute__((vector_size(bytes)));                                           \
  __attribute__((target(feature))) V many##V(V a, double x, V b, V c, V d, V e, V f, V g, int n, V h, V i); \
  __attribute__((target(feature))) V forward##V(V a, V b);                                     \
  __attribute__((target(feature))) V back##V(V a, V b);                                        \
  __attribute__((target(feature))) V variadic##V(int n, ...);

#define CALLEES_OF(V, feature)                                                                 \
  __attribute__((target(feature))) V many##V(V a, double x, V b, V c, V d, V e, V f, V g, int n, V h, V i) { \
    return a + 2 * b + 3 * c + 5 * d + 7 * e + 11 * f + 13 * g + n * h + (int)x * i;           \
  }                                                                                            \
  __attribute__((target(feature))) V forward##V(V a, V b) { __attribute__((musttail)) return back##V(b + 1, a); } \
  __attribute__((target(feature))) V variadic##V(int n, ...) {                                 \
    va_list list;                                                                              \
    va_start(list, n);                                                                         \
    V sum = {0};                                                                               \
    while (n--) sum = 3 * sum + va_arg(list, V);                                               \
    return sum;                                                                                \
  }

#define CALLERS_OF(V, feature)                                                                 \
  __attribute__((target(feature), noinline)) V back##V(V a, V b) { return a - 9 * b; }         \
  __attribute__((target(feature), noinline)) static V local##V(V a, V b) { return a ^ b << 3; } \
  __attribute__((target(feature))) static void try##V(int seed) {                              \
    V v[9];                                                                                    \
    for (unsigned i = 0; i < sizeof v / 4; i++) ((int *)v)[i] = seed + i * i;                  \
    V first = many##V(v[0], 17, v[1], v[2], v[3], v[4], v[5], v[6], 19, v[7], v[8]);           \
    V all = local##V(first + forward##V(v[1], first), variadic##V(2, v[2], v[5]));             \
    for (unsigned i = 0; i < sizeof all / 4; i++) printf("%d ", all[i]);                       \
  }

FAMILY(Y, "avx2", 32)
FAMILY(Z, "avx512f", 64)

// The caller keeps a ymm register across the first, and rax across the second.
struct big { long words[4]; };
__attribute__((target("avx2"), preserve_all)) void wipe(void);
__attribute__((preserve_most)) struct big build(long n);

#ifdef CALLEES
__attribute__((target("avx2"), preserve_all)) void wipe(void) { __asm__ volatile("vzeroall" ::: "xmm0", "xmm1", "xmm2", "xmm3", "xmm4",
    "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"); }
__attribute__((preserve_most)) struct big build(long n) { return (struct big){{n, n}}; }
CALLEES_OF(Y, "avx2")
CALLEES_OF(Z, "avx512f")
#else
CALLERS_OF(Y, "avx2")
CALLERS_OF(Z, "avx512f")

__attribute__((target("avx2"))) static void tryPreserved(long kept) {
  Y v = (Y){1, 2, 3, 4, 5, 6, 7, 8} * (int)kept;
  __asm__ volatile("" : "+x"(v), "+a"(kept));
  wipe();
  struct big made = build(9);
  __asm__ volatile("" : "+x"(v), "+a"(kept));
  printf("%d %ld %ld ", v[7], kept, made.words[1]);
}

int main(int count, char **args) {
  if (__builtin_cpu_supports("avx2")) tryY(count), tryPreserved(count);
  if (__builtin_cpu_supports("avx512f")) tryZ(count);
}
#endif
