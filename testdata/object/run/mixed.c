// Functions in text and in machine code that refer to each other.
#include "check.h"

__asm__(".pushsection .text\n"
        ".intel_syntax\n"
        "in_assembly: lea eax, [rdi + 1]\n"
        "  jmp back_in_c\n"
        ".att_syntax\n"
        ".popsection\n"
        ".set renamed, doubled\n");

__attribute__((visibility("hidden"))) int in_assembly(int), renamed(int);
__attribute__((used)) static int back_in_c(int n) { return n + 10; }
__attribute__((used)) static int doubled(int n) { return 2 * n; }

static const char *const names[] = {"zero", "one", "two"};
int counter;
int exported(int n) { return n + ++counter; }

OPAQUE static int plain(int n) { return names[n][0]; }

OPAQUE static double in_text(int n, double x) {
  static void *const targets[] = {&&first, &&second};
  __asm__("xchg %0, %0" : "+r"(n));
  switch (n) {
  case 0: return plain(n) + x * 1.25;
  case 1: return exported(n);
  case 2: return doubled(n);
  case 3: x += 2;
  case 4: goto *targets[n - 3];
  case 5: return -x;
  }
first:
  return x + 7;
second:
  return x + 8;
}

OPAQUE static int relative_labels(int n) {
  static const int offsets[] = {&&first - &&first, &&second - &&first};
  goto *(&&first + offsets[n]);
first:
  return 5;
second:
  return 6;
}

struct probe { int address, number; };
extern const struct probe __start_probes[] __attribute__((visibility("hidden"))), __stop_probes[] __attribute__((visibility("hidden")));

OPAQUE static void probed(void) {
  __asm__ volatile("1: nop\n.pushsection probes,\"aR\"\n.balign 4\n.long 1b-., %c0\n.popsection" : : "i"(77));
}

static int chosen_body(void) { return 9; }
static void *choose(void) { return chosen_body; }
static int chosen(void) __attribute__((ifunc("choose")));
int other_name(int) __attribute__((weak, alias("exported")));
extern int absent(void) __attribute__((weak));

static volatile int order;
__attribute__((constructor)) static void last(void) { order = order * 10 + 3; }
__attribute__((constructor(1000))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor(200))) static void first(void) { order = order * 10 + 1; }

void run(void) {
  CHECK(in_assembly(1) == 11 && renamed(4) == 8);
  CHECK(in_text(0, 4) == 'z' + 5 && in_text(1, 0) == 2 && in_text(2, 0) == 4);
  CHECK(in_text(3, 0) == 9 && in_text(4, 0) == 8 && in_text(5, 1) == -1);
  CHECK(relative_labels(counter - 1) == 5 && relative_labels(counter) == 6);
  probed();
  CHECK(__stop_probes - __start_probes == 1 && __start_probes->number == 77);
  CHECK(*((unsigned char *)__start_probes + __start_probes->address) == 0x90);
  CHECK(chosen() == 9 && other_name(1) == 3 && !absent && order == 123);
}
