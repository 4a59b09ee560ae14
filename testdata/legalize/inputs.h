// The inputs of generated programs.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef void Case(const void *in, void *out);

enum { OUTPUT = 8192 };

static struct {
  unsigned char bytes[2048];
  double doubles[256];
} input;

static uint64_t next(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 33;
}

// Runs of edge values make carries, overflows and equal operands likely.
static void fill(void) {
  static const unsigned char edges[] = {0, 0, 0xff, 0xff, 0x80, 0x7f, 1};
  static const double special[] = {0.0, -0.0, 1, -1, 0.5, 2.5, 65504, 65520, 0x1p31, -0x1p31, 0x1p63, 0x1p64,
                                   0x1p127, 0x1p-20, 0x1p-140, 0x1p-1060, INFINITY, -INFINITY, NAN};
  unsigned longest = 1u << next() % 7;
  for (size_t at = 0; at < sizeof input.bytes;) {
    unsigned edge = next() % (2 * sizeof edges);
    for (unsigned run = 1 + next() % longest; run > 0 && at < sizeof input.bytes; run--)
      input.bytes[at++] = edge < sizeof edges ? edges[edge] : next();
  }
  for (size_t i = 0; i < sizeof input.doubles / sizeof(double); i++) {
    double random = ldexp((double)next() * next() - 0x1p60, (int)(next() % (next() % 4 ? 40 : 600)) - 70);
    input.doubles[i] = next() % 3 ? random : special[next() % (sizeof special / sizeof(double))];
  }
}
