// Every model of thread-local storage.
#include "check.h"
#include <pthread.h>

#define MODEL(name) __attribute__((tls_model(name)))

__thread long general = 1;
static __thread long local MODEL("local-dynamic") = 2;
__thread long initial[3] MODEL("initial-exec") = {0, 0, 3};
#if defined __PIE__ || !defined __PIC__
__thread long executable MODEL("local-exec") = 4;
#else
__thread long executable = 4;
#endif
static __thread char zeros[100] __attribute__((aligned(64)));
extern __thread long in_main;

OPAQUE static long bump(int i) { return ++general + ++local + ++initial[i] + ++executable + ++zeros[97 + i] + ++in_main; }

static void *work(void *address) {
  CHECK(bump(2) == 21 && bump(2) == 27 && (long)zeros % 64 == 0 && address != &general);
  return 0;
}

void run(void) {
  work(0);
  pthread_t thread;
  CHECK(!pthread_create(&thread, 0, work, &general) && !pthread_join(thread, 0));
  CHECK(general == 3 && in_main == 7);
}
