// Prints what tracers see: their hooks' calls, the patch sites, and the signatures of -fsanitize=function.
// FLAGS: -finstrument-functions-after-inlining -fsanitize=function -fsanitize-trap=function -fcf-protection
#include <stdio.h>

#define HOOK __attribute__((no_instrument_function))
int main(void);
static int calls;

HOOK void __cyg_profile_func_enter(void *function, void *site) { printf("enter %d %d\n", function == main, site != 0), calls++; }
HOOK void __cyg_profile_func_exit(void *function, void *site) { printf("exit %d\n", function == main), calls++; }

__attribute__((noinline, patchable_function_entry(5, 5))) double padded(double x, int n) { return x * n + calls; }
__attribute__((noinline, patchable_function_entry(1, 0))) double last(double x, int n) { return padded(x + 1, n); }
__attribute__((noinline)) double must(double x, int n) { __attribute__((musttail)) return last(x * 2, n); }

extern unsigned char *__start___patchable_function_entries[], *__stop___patchable_function_entries[];

int main(void) {
  printf("%g\n", must(1.5, 3));
  unsigned char **sites = __start___patchable_function_entries;
  printf("%td sites\n", __stop___patchable_function_entries - sites);
  printf("%td %x %x\n", sites[0] - (unsigned char *)padded, sites[0][0], sites[0][4]);
  printf("%td %x\n", sites[1] - (unsigned char *)last, sites[1][0]);
  unsigned *volatile entry = (unsigned *)must;
  printf("%x %x\n", entry[-2], entry[-1]);
}
