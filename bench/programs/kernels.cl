// Looping kernels as people write them. launches.json runs each once.

#define kernel_of(size) __kernel __attribute__((reqd_work_group_size(size, 1, 1)))
#define GROUP 64

static uint local_id(void) { return __builtin_amdgcn_workitem_id_x(); }
static uint group_id(void) { return __builtin_amdgcn_workgroup_id_x(); }
static uint global_id(void) { return group_id() * GROUP + local_id(); }

static void sync(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// One element of c = a * b for each work-item.
kernel_of(GROUP) void matrix_product(__global const float *restrict a, __global const float *restrict b,
                                     __global float *restrict c, int n) {
  int row = global_id() / n, column = global_id() % n;
  float sum = 0;
#pragma unroll 4
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

// The same through tiles in local memory.
kernel_of(GROUP) void tiled_product(__global const float *restrict a, __global const float *restrict b,
                                    __global float *restrict c, int n) {
  __local float left[8][8], right[8][8];
  int x = local_id() % 8, y = local_id() / 8;
  int row = group_id() / (n / 8) * 8 + y, column = group_id() % (n / 8) * 8 + x;
  float sum = 0;
  for (int tile = 0; tile < n; tile += 8) {
    left[y][x] = a[row * n + tile + x];
    right[y][x] = b[(tile + y) * n + column];
    sync();
    for (int k = 0; k < 8; k++) sum += left[y][k] * right[k][x];
    sync();
  }
  c[row * n + column] = sum;
}

// Five points, down one column of a grid for each work-item.
kernel_of(GROUP) void stencil(__global const float *restrict in, __global float *restrict out, int width, int height) {
  int x = global_id() + 1;
  if (x >= width - 1) return;
  for (int y = 1; y < height - 1; y++) {
    int at = y * width + x;
    out[at] = 0.5f * in[at] + 0.125f * (in[at - 1] + in[at + 1] + in[at - width] + in[at + width]);
  }
}

// A dot product: strided sums, and then a tree in local memory.
kernel_of(GROUP) void reduction(__global const float *restrict a, __global const float *restrict b,
                                __global float *restrict sums, int n, int stride) {
  __local float partial[GROUP];
  float sum = 0;
#pragma unroll 2
  for (int i = global_id(); i < n; i += stride) sum += a[i] * b[i];
  partial[local_id()] = sum;
  for (uint step = GROUP / 2; step > 0; step /= 2) {
    sync();
    if (local_id() < step) partial[local_id()] += partial[local_id() + step];
  }
  if (local_id() == 0) sums[group_id()] = partial[0];
}

// Counts the top six bits of each byte in local memory, and adds them up at the end.
kernel_of(GROUP) void histogram(__global const uint *restrict words, __global uint *restrict bins, int n, int stride) {
  __local uint counts[GROUP];
  counts[local_id()] = 0;
  sync();
  for (int i = global_id(); i < n; i += stride) {
    uint word = words[i];
    for (int shift = 2; shift < 32; shift += 8) __atomic_fetch_add(&counts[word >> shift & 63], 1, __ATOMIC_RELAXED);
  }
  sync();
  __atomic_fetch_add(&bins[local_id()], counts[local_id()], __ATOMIC_RELAXED);
}

// A matrix in compressed sparse rows times a vector, one row for each work-item.
kernel_of(GROUP) void sparse_product(__global const int *restrict first, __global const int *restrict columns,
                                     __global const float *restrict values, __global const float *restrict x,
                                     __global float *restrict y) {
  uint row = global_id();
  float sum = 0;
#pragma unroll 2
  for (int i = first[row]; i < first[row + 1]; i++) sum += values[i] * x[columns[i]];
  y[row] = sum;
}

// Running sums down the columns of a table. It may work in place, so nothing is restrict.
kernel_of(GROUP) void scan(__global const uint *in, __global uint *out, int width, int height) {
  uint sum = 0;
#pragma unroll 4
  for (int y = 0; y < height; y++) {
    sum += in[y * width + global_id()];
    out[y * width + global_id()] = sum;
  }
}

// The pull of all bodies on each. A body is a position and a mass.
kernel_of(GROUP) void n_body(__global const float4 *restrict bodies, __global float4 *restrict pulls, int n) {
  float4 self = bodies[global_id()];
  float3 pull = 0;
#pragma unroll 4
  for (int j = 0; j < n; j++) {
    float3 d = bodies[j].xyz - self.xyz;
    float inverse = __builtin_amdgcn_rsqf(d.x * d.x + d.y * d.y + d.z * d.z + 0.01f);
    pull += d * (bodies[j].w * inverse * inverse * inverse);
  }
  pulls[global_id()] = (float4)(pull, 0);
}

static uint rotate_left(uint x, uint n) { return x << n | x >> (32 - n); }

// A multiply-and-rotate hash with four accumulators, of one interleaved message for each work-item.
kernel_of(GROUP) void hash(__global const uint *restrict messages, __global uint *restrict digests, int words, int count) {
  uint state[4] = {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344};
  for (int i = 0; i < words; i += 4)
    for (int k = 0; k < 4; k++)
      state[k] = rotate_left(state[k] + messages[(i + k) * count + global_id()] * 0x9e3779b1u, 11) * 0x7feb352du;
  uint digest = state[0] ^ rotate_left(state[1], 8) ^ rotate_left(state[2], 16) ^ rotate_left(state[3], 24);
  digests[global_id()] = (digest ^ digest >> 15) * 0x846ca68bu;
}

// A filter of any length along a signal.
kernel_of(GROUP) void convolution(__global const float *restrict signal, __constant float *taps, __global float *restrict out, int n) {
  float sum = 0;
  for (int k = 0; k < n; k++) sum += signal[global_id() + k] * taps[k];
  out[global_id()] = sum;
}
