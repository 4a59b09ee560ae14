// The constraints and modifiers of inline assembly.
#include "check.h"

typedef float floats __attribute__((vector_size(16)));
typedef unsigned __int128 wide;

static long table[4] = {10, 20, 30, 40};
static __thread int per_thread = 7;
long exported = 5;

OPAQUE static void registers(long a, int b, short c, char d) {
  long sum;
  __asm__("lea (%1,%q2), %0" : "=r"(sum) : "r"(a), "r"((long)b));
  CHECK(sum == 3);
  __asm__("addw %1, %0" : "+r"(c) : "r"((short)b));
  __asm__("addb %b1, %0" : "+q"(d) : "r"(b));
  CHECK(c == 5 && d == 6);
  unsigned high = 0x1200;
  __asm__("movb %h0, %b0" : "+Q"(high));
  CHECK(high == 0x1212);
  register long chosen __asm__("r9") = a;
  __asm__("shl $4, %%r9" : "+r"(chosen));
  CHECK(chosen == 16);
  long early;
  __asm__("mov $100, %0; add %1, %0; add %1, %0" : "=&r"(early) : "r"(a));
  CHECK(early == 102);
  long same = a;
  __asm__("inc %0; add %1, %0" : "+&r"(same) : "r"(a));
  CHECK(same == 3);
}

OPAQUE static void fixed(unsigned long a, unsigned long b) {
  unsigned long low, high;
  __asm__("mulq %3" : "=a"(low), "=d"(high) : "0"(a), "rm"(b) : "cc");
  CHECK(low == 0 && high == 2);
  wide product;
  __asm__("mulq %2" : "=A"(product) : "a"(a), "r"(b));
  CHECK(product == (wide)2 << 64);
  __asm__("" : "+r"(product));
  CHECK(product == (wide)2 << 64);
  char to[6], *end;
  long left;
  const char *from = "hello";
  __asm__ volatile("rep movsb" : "=D"(end), "=c"(left), "+S"(from) : "0"(to), "1"(6L) : "memory");
  CHECK(end == to + 6 && left == 0 && to[4] == 'o');
}

OPAQUE static long clobbers(long a, long b) {
  long kept = a * 3, result;
  __asm__ volatile("xor %%ebx, %%ebx; xor %%r12d, %%r12d; xor %%edi, %%edi; xor %%esi, %%esi; xor %%eax, %%eax; mov %1, %0"
                   : "=r"(result) : "r"(b) : "rbx", "r12", "rdi", "rsi", "rax", "xmm0");
  return kept + result + a;
}

OPAQUE static void crowded(long n) {
  long a = n, b = n + 1, c = n + 2, d = n + 3, e = n + 4, f = n + 5, g = n + 6, h = n + 7, i = n + 8, j = n + 9, k = n + 10, l;
  __asm__("add %1, %0; add %2, %1; add %3, %2; add %4, %3; add %5, %4; add %6, %5; add %7, %6; add %8, %7; add %9, %8\n"
          "mov %12, %11; add %10, %11; add %11, %9"
          : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f), "+r"(g), "+r"(h), "+r"(i), "+r"(j), "+r"(k), "=&r"(l) : "r"(n * 100));
  CHECK(a == 3 && b == 5 && c == 7 && d == 9 && e == 11 && f == 13 && g == 15 && h == 17 && i == 19 && j == 121 && k == 11 && l == 111);
}

OPAQUE static void memory(long *p, int index) {
  long local = 1, out;
  __asm__("addq $2, %0" : "+m"(local));
  __asm__("mov %H1, %0" : "=r"(out) : "m"(*(long(*)[2])p));
  CHECK(local == 3 && out == 20);
  __asm__("incq %0; incq %1; incl %2; incq %3" : "+m"(table[3]), "+m"(p[index]), "+m"(per_thread), "+m"(exported));
  CHECK(table[3] == 41 && table[2] == 31 && per_thread == 8 && exported == 6);
  __asm__("addq %1, %0" : "+g"(local) : "er"(4L));
  __asm__("movq $9, %0" : "=rm"(out));
  CHECK(local == 7 && out == 9);
  __asm__("mov %a1, %0" : "=r"(out) : "p"(p));
  CHECK(out == 10);
  __asm__("addq %1, %0" : "+r,m"(out) : "m,r"(*p));
  CHECK(out == 20);
  void *self;
  __asm__("mov %1, %0" : "=r"(self) : "m"(*(void *__seg_fs *)0));
  CHECK(self == __builtin_thread_pointer());
}

static void immediates(void) {
  long a, b, c, d;
  __asm__("mov %4, %0; mov $%c5, %1; mov $%n5, %2; lea %a6, %3" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "i"(-3), "I"(31), "i"(table + 1));
  CHECK(a == -3 && b == 31 && c == -31 && d == (long)(table + 1));
  __asm__("movq %1, %0" : "=r"(a) : "N"(200));
  __asm__("movq %1, %0" : "=r"(b) : "er"(1L << 40));
  CHECK(a == 200 && b == 1L << 40);
  for (int i = 0; i < 2; i++) {
    __asm__ volatile("jmp .Lover%=; ud2; .Lover%=: {movq $1, %0|mov %0, 2}" : "=r"(a));
    __asm__ volatile("jmp .Lover%=; ud2; .Lover%=: // a comment\n movb $'#', %b0" : "+r"(a));
  }
  CHECK(a == '#');
}

OPAQUE static void flags(unsigned a, unsigned b) {
  _Bool below;
  int equal, greater;
  __asm__("cmp %4, %3" : "=@ccc"(below), "=@ccz"(equal), "=@ccnle"(greater) : "r"(a), "r"(b));
  CHECK(below && !equal && greater);
}

OPAQUE static void vectors(float f, double d, floats v) {
  __asm__("addss %0, %0; addsd %1, %1; addps %2, %2" : "+x"(f), "+x"(d), "+x"(v));
  CHECK(f == 3 && d == 5 && v[3] == 8);
  __asm__("btc $31, %0; btc $63, %1" : "+r"(f), "+r"(d));
  CHECK(f == -3 && d == -5);
  int bits = 3;
  __asm__("paddd %0, %0" : "+x"(bits));
  CHECK(bits == 6);
}

OPAQUE static void x87(long double x, double y) {
  // Nine rounds overflow the stack if one leaves anything on it.
  for (int i = 0; i < 9; i++) {
    long double root, one, zero, sum, product;
    __asm__ volatile("fsqrt" : "=t"(root) : "0"(x));
    __asm__ volatile("fldz; fld1" : "=t"(one), "=u"(zero));
    __asm__ volatile("fadd %2, %0" : "=t"(sum) : "0"(x), "f"((long double)y));
    __asm__ volatile("fmulp" : "=t"(product) : "0"(x), "u"((long double)y) : "st(1)");
    int rounded;
    __asm__ volatile("fistpl %0" : "=m"(rounded) : "t"(y) : "st");
    CHECK(root == 4 && one == 1 && zero == 0 && sum == 19 && product == 48 && rounded == 3);
  }
}

OPAQUE static int jumps(int n) {
  int twice;
  __asm__ goto("lea (%q1,%q1), %0; cmp $1, %1; je %l[one]; jg %l3" : "=&r"(twice) : "r"(n) : "cc" : one, more);
  return twice - 1;
one:
  return twice + 100;
more:
  __asm__ goto("" :::: one);
  return twice + 200;
}

__attribute__((naked)) static int naked(int n) { __asm__("lea 1(%rdi), %eax; ret"); }

OPAQUE static int bare(void) {
  unsigned a = 0, b, c = 0, d;
  __asm__ volatile("cpuid # the vendor" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
  __asm__ volatile("rep; nop" ::: "memory");
  return a > 0 && b != 0;
}

void run(void) {
  registers(1, 2, 3, 4);
  fixed(1UL << 63, 4);
  CHECK(clobbers(2, 5) == 13);
  crowded(1);
  memory(table, 2);
  immediates();
  flags(1, -1);
  vectors(1.5, 2.5, (floats){1, 2, 3, 4});
  x87(16, 3);
  CHECK(jumps(0) == -1 && jumps(1) == 102 && jumps(2) == 204);
  CHECK(naked(1) == 2 && bare());
}
