// Prints a hash of what each intrinsic gives, for those that this processor has.
#include <immintrin.h>
#include <stdio.h>
#include <string.h>

static union { unsigned char bytes[192]; float floats[48]; __m128i x[12]; __m256i y[6]; __m512i z[3]; } in;
static unsigned char out[64];

static void fill(unsigned round) {
  static const float special[] = {0, -0.0f, 1.5f, -2.5f, 1e20f, __builtin_nanf(""), 1.5f, 7};
  unsigned state = round * 2654435761u + 1;
  for (int i = 0; i < 192; i++) {
    state = state * 1664525 + 1013904223;
    in.bytes[i] = round % 4 == 0 ? state >> 24 : round % 4 == 1 ? (i % 8 ? 0 : state >> 26) : state >> 30 << round % 7;
    if (round % 4 == 3 && i % 4 == 3) in.floats[i / 4] = special[state >> 29];
  }
}

__attribute__((noinline)) static void report(const char *name, void (*compute)(void)) {
  unsigned long hash = 0;
  for (unsigned round = 0; round < 64; round++) {
    fill(round), memset(out, 0, sizeof out), compute();
    for (int i = 0; i < 64; i++) hash = hash * 1000003 + out[i];
  }
  printf("%016lx %s\n", hash, name);
}

#define NAME(prefix, n) prefix##n
#define CASE(n, feature, ...)                                                            \
  __attribute__((target(feature))) static void NAME(compute, n)(void) {                  \
    __auto_type result = (__VA_ARGS__);                                                  \
    memcpy(out, &result, sizeof result);                                                 \
  }                                                                                      \
  __attribute__((constructor)) static void NAME(run, n)(void) {                          \
    if (__builtin_cpu_init(), __builtin_cpu_supports(feature)) report(#__VA_ARGS__, NAME(compute, n)); \
  }
#define TRY(feature, ...) CASE(__COUNTER__, feature, __VA_ARGS__)
#define X(i) in.x[i]
#define Y(i) in.y[i]
#define Z(i) in.z[i]
#define XF(i) (__m128) in.x[i]
#define YF(i) (__m256) in.y[i]
#define XD(i) (__m128d) in.x[i]
#define YD(i) (__m256d) in.y[i]

// At 128 and 256 bits.
#define INTEGERS(name) TRY("sse4.1", _mm_##name(X(0), X(1))) TRY("avx2", _mm256_##name(Y(0), Y(1)))
#define FLOATS(name) TRY("sse3", _mm_##name##_ps(XF(0), XF(1))) TRY("avx", _mm256_##name##_pd(YD(0), YD(1)))
#define VARIABLE(name) TRY("avx2", _mm_##name(X(0), X(1))) TRY("avx2", _mm256_##name(Y(0), Y(1)))
#define PREDICATE(p) TRY("avx", compare(XF(0), XF(1), p))
#define STRINGS(name) TRY("sse4.2", _mm_cmpistr##name(X(0), X(1), 0x4c)) TRY("sse4.2", _mm_cmpestr##name(X(0), in.bytes[40], X(1), in.bytes[48], 4))
#define TESTS(name) TRY("sse4.1", _mm_##name##_si128(X(0), X(1))) TRY("avx", _mm256_##name##_si256(Y(0), Y(1)))

INTEGERS(shuffle_epi8) INTEGERS(maddubs_epi16) INTEGERS(madd_epi16) INTEGERS(mulhrs_epi16) INTEGERS(sad_epu8)
INTEGERS(hadd_epi16) INTEGERS(hadds_epi16) INTEGERS(hsub_epi16) INTEGERS(hsub_epi32) INTEGERS(hsubs_epi16)
INTEGERS(packs_epi16) INTEGERS(packus_epi32) INTEGERS(sign_epi8) INTEGERS(avg_epu8) INTEGERS(mulhi_epi16)
FLOATS(hadd) FLOATS(hsub) FLOATS(addsub) FLOATS(min)
VARIABLE(sllv_epi32) VARIABLE(sllv_epi64) VARIABLE(srlv_epi32) VARIABLE(srlv_epi64) VARIABLE(srav_epi32)
STRINGS(i) STRINGS(m) STRINGS(a) STRINGS(c) STRINGS(o) STRINGS(s) STRINGS(z)
TESTS(testz) TESTS(testc) TESTS(testnzc)

// Clang turns its own comparisons into fcmp; rustc calls the intrinsic.
__m128 compare(__m128, __m128, char) __asm__("llvm.x86.sse.cmp.ps");
PREDICATE(1) PREDICATE(4) PREDICATE(8) PREDICATE(9) PREDICATE(10) PREDICATE(11) PREDICATE(12) PREDICATE(13)
PREDICATE(14) PREDICATE(15) PREDICATE(17) PREDICATE(30)

TRY("sse3", _mm_lddqu_si128((void *)(in.bytes + 1)))
TRY("sse4.1", _mm_blendv_epi8(X(0), X(1), X(2)))
TRY("sse4.1", _mm_blendv_epi8(X(0), X(1), X(0)))
TRY("sse4.1", _mm_blendv_pd(XD(0), XD(1), XD(2)))
TRY("sse4.1", _mm_dp_pd(XD(0), XD(1), 0x31))
TRY("sse4.1", _mm_insert_ps(XF(0), XF(1), 0x91))
TRY("sse4.1", _mm_minpos_epu16(X(0)))
TRY("sse4.1", _mm_round_ss(XF(0), XF(1), 9))
TRY("sse4.1", _mm_round_sd(XD(0), XD(1), 10))
TRY("avx", _mm256_lddqu_si256((void *)(in.bytes + 3)))
TRY("avx", _mm256_blendv_ps(YF(0), YF(1), YF(2)))
TRY("avx", _mm256_dp_ps(YF(0), YF(1), 0x13))
TRY("avx", _mm256_round_ps(YF(0), 9))
TRY("avx", _mm256_cvtps_epi32(YF(0)))
TRY("avx", _mm256_cvttpd_epi32(YD(0)))
TRY("avx", _mm256_cvtpd_ps(YD(0)))
TRY("avx", _mm256_movemask_ps(YF(0)))
TRY("avx", _mm256_movemask_pd(YD(0)))
TRY("avx", _mm256_permutevar_ps(YF(0), Y(1)))
TRY("avx", _mm256_permutevar_pd(YD(0), Y(1)))
TRY("avx", _mm256_zeroupper(), _mm256_maskload_ps(in.floats + 1, Y(2)))
TRY("avx", _mm256_maskstore_pd((double *)&Y(0), Y(1), YD(2)), Y(0))
TRY("f16c", _mm_cvtps_ph(XF(0), 3))
TRY("f16c", _mm256_cvtps_ph(YF(0), 4))
TRY("avx2", _mm256_maskload_epi64((long long *)&Y(0), Y(2)))
TRY("avx2", _mm_maskstore_epi32((int *)&X(0), X(1), X(2)), X(0))
TRY("avx2", _mm256_movemask_epi8(Y(0)))
TRY("avx2", _mm256_blendv_epi8(Y(0), Y(1), Y(2)))
TRY("avx2", _mm256_mpsadbw_epu8(Y(0), Y(1), 0x2b))
TRY("avx2", _mm256_sll_epi16(Y(0), X(2)))
TRY("avx2", _mm256_srai_epi32(Y(0), in.bytes[64]))
TRY("avx2", _mm256_permutevar8x32_epi32(Y(0), Y(1)))
TRY("avx2", _mm256_permutevar8x32_ps(YF(0), Y(1)))
TRY("avx512bw", _mm512_shuffle_epi8(Z(0), Z(1)))
TRY("avx512bw", _mm512_maddubs_epi16(Z(0), Z(1)))
TRY("avx512bw", _mm512_madd_epi16(Z(0), Z(1)))
TRY("avx512bw", _mm512_srlv_epi64(Z(0), Z(1)))
TRY("avx", _mm256_testz_ps(YF(0), YF(1)) + 2 * _mm_testc_pd(XD(0), XD(1)) + 4 * _mm256_testnzc_ps(YF(0), YF(1)))
TRY("fma", _mm256_fmaddsub_pd(YD(0), _mm256_set1_pd(3), _mm256_set1_pd(0.1)))
TRY("bmi2", _pdep_u64(X(0)[0], X(1)[0]) + _pext_u32(X(0)[1], X(1)[1]) + _bzhi_u64(X(2)[0], in.bytes[0]))
TRY("avx2", _mm256_i32gather_epi32(in.floats, Y(0) & _mm256_set1_epi32(31), 4))
TRY("avx2", _mm256_mask_i64gather_ps(XF(0), in.floats, Y(1) & 15, XF(4), 8) + XF(4) * 0)
TRY("gfni", _mm_gf2p8affine_epi64_epi8(_mm_gf2p8mul_epi8(X(0), X(1)), X(2), 9))
TRY("avx512f", _mm512_ternarylogic_epi32(Z(0), Z(1), Z(2), 0xca))
TRY("avx512f", _mm512_permutex2var_epi64(Z(0), Z(1), Z(2)))
TRY("avx512f", _mm512_srai_epi64(Z(0), in.bytes[64]))
TRY("avx512f", _mm512_mask_cvtsepi32_epi8(X(0), X(1)[0], Z(1)))
TRY("avx512f", _mm512_mask_cvtusepi64_storeu_epi16(&X(0), X(1)[0], Z(1)), X(0))
TRY("avx512f", _mm512_mask_i32gather_epi32(Z(0), X(1)[0], Z(1) & _mm512_set1_epi32(31), in.floats, 4))
TRY("avx512f", _mm512_i64scatter_epi64(&Z(0), Z(1) & 7, Z(2), 8), Z(0))
TRY("avx512f", _mm512_cvt_roundps_epi32((__m512)Z(0), _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC))
TRY("avx512f", _mm_cvt_roundi64_ss(XF(0), X(1)[0], _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC))
TRY("avx512f", _mm512_maskz_fixupimm_round_ps(X(0)[0], (__m512)Z(0), (__m512)Z(1), Z(2), 0, _MM_FROUND_NO_EXC))
TRY("avx512f", _mm_mask_cmp_ss_mask(in.bytes[40], XF(0), XF(1), _CMP_GE_OQ))
TRY("avx512dq", _mm512_fpclass_ps_mask((__m512)Z(0), 0x47))
TRY("avx512bw", _ktestc_mask32_u8(X(0)[0], X(1)[0]) + _kadd_mask64(X(0)[1], X(1)[1]))
TRY("avx512vbmi2", _mm512_maskz_compress_epi8(X(0)[0], Z(1)))
TRY("avx512bitalg", _mm512_bitshuffle_epi64_mask(Z(0), Z(1)))
TRY("avx512vnni", _mm512_dpbusd_epi32(Z(0), Z(1), Z(2)))
TRY("avx2", ({ __m256i sum = Y(0), other; __asm__("vpsubd %2, %0, %1; vpaddw %3, %0, %0" : "+x"(sum), "=&x"(other) : "x"(Y(1)), "x"(Y(2))); sum ^ other; }))
TRY("avx512f", ({ __m512i shifted; __asm__("vpsllq %2, %1, %0" : "=v"(shifted) : "v"(Z(0)), "x"(X(5) & 15)); shifted; }))
TRY("sha", _mm_sha1rnds4_epu32(_mm_sha1nexte_epu32(X(0), X(1)), _mm_sha1msg2_epu32(_mm_sha1msg1_epu32(X(2), X(3)), X(4)), 2))
TRY("sha", _mm_sha256rnds2_epu32(X(0), X(1), _mm_sha256msg2_epu32(_mm_sha256msg1_epu32(X(2), X(3)), X(4))))
TRY("rdrnd", ({ unsigned long long a = 0, b = 0; while (!_rdrand64_step(&a) || !_rdrand64_step(&b)) {} a != b; }))

int main(void) { return 0; }
