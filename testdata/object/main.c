#include <stdio.h>

void run(void);
__thread long in_main = 5;

int main(void) {
  run();
  puts("ok");
}
