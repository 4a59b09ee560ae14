// Prints how often the functions call mcount, and that the guard is a variable.
// FLAGS: -pg -fstack-protector-all -mstack-protector-guard=global
#include <stdio.h>
#include <stdlib.h>

#define HOOK __attribute__((no_instrument_function, no_stack_protector))
long __stack_chk_guard = 1;
int calls;

HOOK void mcount(void) { calls++; }
HOOK void __stack_chk_fail(void) { puts("the guard changed"), exit(0); }

__attribute__((noinline)) double scale(double x, long n) { return x * n; }

int main(int count, char **arguments) {
  double scaled = scale(1.5, count + 1);
  printf("%g %d\n", scaled, *(volatile int *)&calls);
  *(volatile long *)&__stack_chk_guard = 2;
}
