// Prints variables that lie beyond 2 GiB. It touches only a few pages.
// FLAGS: -mcmodel=medium
#include <stdio.h>

static volatile char first[9L << 27];
char second[9L << 27];
const char constant[1 << 17] = {7}, *table[1 << 14] = {second + (1L << 30)};
int small;

int main(int one, char **unused) {
  first[sizeof first - one] = 1, second[1L << 30] = 2, small += one;
  printf("%d %d %d %d\n", first[sizeof first - 1], *table[one - 1], constant[one - 1], small);
}
