// A little of everything that clang 10 to 22 encode differently. It needs no headers.
typedef int v4 __attribute__((vector_size(16)));
struct big { long a[4]; };
struct node { struct node *next; struct big payload; };

extern int maybe __attribute__((weak));
void use(void *, ...);

_Thread_local int counter = 7;
const char greeting[] = "hello, \"world\"\n";
short table[3] __attribute__((section(".table"), aligned(32))) = {1, -2, 3};
short *middle = &table[1];
long double third = 1.0L / 3;
__int128 wide = -((__int128)5 << 70);
struct node ring = {&ring, {{1, 2}}};
extern int tally __attribute__((alias("total")));
int total;

__attribute__((noinline)) struct big copy(struct big from) { return from; }

long first(struct node *n) {
  struct big b = copy(n->payload);
  use(&b, 1.5, greeting);
  return b.a[0] + (&maybe != 0) + counter;
}

int atomics(int *p, int seen) {
  __atomic_compare_exchange_n(p, &seen, 1, 1, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  __atomic_store_n(p, seen, __ATOMIC_RELEASE);
  return __atomic_fetch_add(p, 2, __ATOMIC_RELAXED) + __atomic_load_n(p, __ATOMIC_ACQUIRE);
}

v4 lanes(v4 a, v4 b) {
  a[1] = b[2];
  return __builtin_shufflevector(a, b, 7, 0, 5, 2) > b;
}

double pick(int n, double x) {
  static void *const labels[] = {&&even, &&odd};
  switch (n) {
  case 3: use(0); break;
  case 1000: return -x;
  }
  goto *labels[n & 1];
even:
  return x * n;
odd:
  use(&n);
  return x < 0 ? x : 2;
}

int assembly(int n) {
  __asm__ volatile("" : "+m"(total), "+r"(n) : "m"(table));
  __asm__ goto("" : : "r"(n) : : out);
  return n;
out:
  return 0;
}
