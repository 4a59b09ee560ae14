// Scalar loops for an in-order processor. They are compiled and timed by a model, never run.
#include <stddef.h>
#include <stdint.h>

void scale_and_add(size_t n, float a, const float *restrict x, float *restrict y) {
  for (size_t i = 0; i < n; i++) y[i] += a * x[i];
}

double distance_squared(size_t n, const double *x, const double *y) {
  double sum = 0;
  for (size_t i = 0; i < n; i++) sum += (x[i] - y[i]) * (x[i] - y[i]);
  return sum;
}

void complex_product(size_t n, const float *restrict x, const float *restrict y, float *restrict z) {
  for (size_t i = 0; i < 2 * n; i += 2) {
    z[i] = x[i] * y[i] - x[i + 1] * y[i + 1];
    z[i + 1] = x[i] * y[i + 1] + x[i + 1] * y[i];
  }
}

void smooth(size_t n, const float *restrict in, float *restrict out) {
  for (size_t i = 1; i + 1 < n; i++) out[i] = 0.25f * in[i - 1] + 0.5f * in[i] + 0.25f * in[i + 1];
}

uint32_t checksum(size_t n, const uint8_t *bytes) {
  uint32_t low = 1, high = 0;
  for (size_t i = 0; i < n; i++) {
    low += bytes[i];
    high += low;
  }
  return high << 16 ^ low;
}

void to_gray(size_t n, const uint8_t *restrict rgb, uint8_t *restrict gray) {
  for (size_t i = 0; i < n; i++) gray[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

size_t count_in_range(size_t n, const int *values, int low, int high) {
  size_t count = 0;
  for (size_t i = 0; i < n; i++) count += values[i] >= low && values[i] < high;
  return count;
}
