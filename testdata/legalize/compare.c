// Runs two builds of a generated program on the same inputs, and prints each
// case whose outputs differ.
#include "inputs.h"

extern Case *const batchc_cases[], *const llc_cases[];

enum { ROUNDS = 200 };

static void print(const char *label, const unsigned char *bytes) {
  printf("  %s", label);
  for (int i = 0; i < 32; i++) printf(" %02x", bytes[i]);
  printf("\n");
}

int main(void) {
  static char reported[1 << 16];
  for (int round = 0; round < ROUNDS; round++) {
    fill();
    for (int i = 0; batchc_cases[i]; i++) {
      _Alignas(16) unsigned char got[OUTPUT + 32] = {0}, want[OUTPUT + 32] = {0};
      batchc_cases[i](&input, got);
      llc_cases[i](&input, want);
      if (reported[i] || memcmp(got, want, OUTPUT) == 0) continue;
      int at = 0;
      while (got[at] == want[at]) at++;
      printf("case %d differs in round %d, from byte %d:\n", i, round, at & ~15);
      print("batchc", got + (at & ~15));
      print("llc   ", want + (at & ~15));
      reported[i] = 1;
    }
  }
}
