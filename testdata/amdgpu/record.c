// Writes ROUNDS inputs for a generated program, and then each case's output for each of them.
#include "../legalize/inputs.h"

extern Case *const mine_cases[];

int main(void) {
  static __typeof__(input) inputs[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    fill();
    inputs[round] = input;
  }
  fwrite(inputs, sizeof inputs, 1, stdout);
  for (int i = 0; mine_cases[i]; i++)
    for (int round = 0; round < ROUNDS; round++) {
      _Alignas(16) unsigned char output[OUTPUT] = {0};
      mine_cases[i](&inputs[round], output);
      fwrite(output, sizeof output, 1, stdout);
    }
}
