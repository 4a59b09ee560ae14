// Prints how far into a function its call of __fentry__ returns.
// FLAGS: -pg -mfentry
#include <stdio.h>

char *returnsTo;
__asm__(".globl __fentry__\n__fentry__: mov (%rsp), %r11; mov %r11, returnsTo(%rip); ret");

int main(void) { printf("%td\n", *(char *volatile *)&returnsTo - (char *)main); }
