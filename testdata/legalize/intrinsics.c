// Cases for compare.c that call the x86 intrinsics. A test compiles this to IR.
#include <immintrin.h>
#include <x86intrin.h>

#define I(n) _mm_loadu_si128((const __m128i *)in + (n))
#define D(n) _mm_loadu_pd((const double *)in + 256 + 2 * (n))
#define F(n) _mm_movelh_ps(_mm_cvtpd_ps(D(n)), _mm_cvtpd_ps(D((n) + 8)))
#define N(n) (((const unsigned long long *)in)[n])
#define PUT(value) { __auto_type v = (value); __builtin_memcpy(out, &v, sizeof v); out += 16; }
#define BOTH(name, x, y) PUT(_mm_##name##_ps(F(x), F(y))) PUT(_mm_##name##_ss(F(x), F(y))) \
                         PUT(_mm_##name##_pd(D(x), D(y))) PUT(_mm_##name##_sd(D(x), D(y)))
#define ORDER(name) PUT(_mm_comi##name##_ss(F(0), F(1))) PUT(_mm_ucomi##name##_ss(F(0), F(0))) \
                    PUT(_mm_comi##name##_sd(D(0), D(0))) PUT(_mm_ucomi##name##_sd(D(0), D(1)))
#define SHIFT(name, lanes) PUT(_mm_##name##_##lanes(I(0), _mm_cvtsi32_si128(N(4) & 63))) \
                           PUT(_mm_##name##i_##lanes(I(0), N(5) & 63)) PUT(_mm_##name##i_##lanes(I(0), 3))
#define PAIR(name) PUT(_mm_##name(I(0), I(1)))

void mine_0(const void *in, char *out) {
  BOTH(min, 0, 1) BOTH(max, 2, 3) BOTH(cmplt, 0, 1) BOTH(cmpneq, 0, 1) BOTH(cmpnle, 0, 1) BOTH(cmpord, 0, 1)
  ORDER(eq) ORDER(neq) ORDER(lt) ORDER(le) ORDER(gt) ORDER(ge)
  PUT(_mm_rcp_ps(F(0))) PUT(_mm_rcp_ss(F(1))) PUT(_mm_rsqrt_ps(F(0))) PUT(_mm_rsqrt_ss(F(1)))
  PUT(_mm_cvtss_si32(F(0))) PUT(_mm_cvtss_si64(F(0))) PUT(_mm_cvttss_si32(F(0))) PUT(_mm_cvttss_si64(F(0)))
  PUT(_mm_cvtsd_si32(D(0))) PUT(_mm_cvtsd_si64(D(0))) PUT(_mm_cvttsd_si32(D(0))) PUT(_mm_cvttsd_si64(D(0)))
  PUT(_mm_cvtps_epi32(F(0))) PUT(_mm_cvttps_epi32(F(0))) PUT(_mm_cvtpd_epi32(D(0))) PUT(_mm_cvttpd_epi32(D(0)))
  PUT(_mm_cvtsd_ss(F(0), D(1))) PUT(_mm_movemask_ps((__m128)I(0))) PUT(_mm_movemask_pd((__m128d)I(0)))
}

void mine_1(const void *in, char *out) {
  PAIR(packs_epi16) PAIR(packs_epi32) PAIR(packus_epi16) PAIR(avg_epu8) PAIR(avg_epu16) PAIR(sad_epu8)
  PAIR(mulhi_epi16) PAIR(mulhi_epu16) PAIR(madd_epi16) PAIR(mul_epu32) PUT(_mm_movemask_epi8(I(0)))
  SHIFT(sll, epi16) SHIFT(sll, epi32) SHIFT(sll, epi64) SHIFT(srl, epi16) SHIFT(srl, epi32) SHIFT(srl, epi64)
  SHIFT(sra, epi16) SHIFT(sra, epi32) PUT(_mm_slli_si128(I(0), 3)) PUT(_mm_srli_si128(I(0), 5))
  _mm_maskmoveu_si128(I(0), I(1), out);
  _mm_clflush(out), _mm_sfence(), _mm_lfence(), _mm_mfence(), _mm_pause(), _mm_empty();
  out += 16;
  _mm_setcsr(_mm_getcsr());
  PUT(_mm_getcsr() & _MM_MASK_MASK)
}

void mine_2(const void *in, char *out) {
  unsigned long long wide;
  unsigned narrow;
  PUT(_addcarry_u64(N(2), N(0), N(1), &wide)) PUT(wide) PUT(_subborrow_u64(N(2), N(0), N(1), &wide)) PUT(wide)
  PUT(_addcarry_u32(N(2), N(0), N(1), &narrow)) PUT(narrow) PUT(_subborrow_u32(N(2), N(0), N(1), &narrow)) PUT(narrow)
  wide = __rdtsc();
  PUT((char)(__rdtscp(&narrow) - wide < 1ull << 40))
}

__attribute__((target("sse4.2,aes,pclmul,bmi,bmi2,xsave"))) static void later(const void *in, char *out) {
  PAIR(shuffle_epi8) PAIR(maddubs_epi16) PAIR(mulhrs_epi16) PAIR(hadd_epi16) PAIR(hadd_epi32) PAIR(packus_epi32)
  PAIR(sign_epi8) PAIR(sign_epi16) PAIR(sign_epi32) PUT(_mm_round_ps(F(0), 1)) PUT(_mm_round_pd(D(0), 2))
  PAIR(aesenc_si128) PAIR(aesenclast_si128) PAIR(aesdec_si128) PAIR(aesdeclast_si128) PUT(_mm_aesimc_si128(I(0)))
  PUT(_mm_aeskeygenassist_si128(I(0), 0x80)) PUT(_mm_clmulepi64_si128(I(0), I(1), 0x10))
  PUT(_mm_crc32_u8(N(0), N(1))) PUT(_mm_crc32_u16(N(0), N(1))) PUT(_mm_crc32_u32(N(0), N(1))) PUT(_mm_crc32_u64(N(0), N(1)))
  PUT(__bextr_u32(N(0), N(1) & 0x1f1f)) PUT(__bextr_u64(N(0), N(1) & 0x3f3f)) PUT(_bzhi_u32(N(0), N(1))) PUT(_bzhi_u64(N(0), N(1)))
  PUT(_pdep_u32(N(0), N(1))) PUT(_pdep_u64(N(0), N(1))) PUT(_pext_u32(N(0), N(1))) PUT(_pext_u64(N(0), N(1)))
  PUT(_xgetbv(0))
}

void mine_3(const void *in, char *out) {
  if (__builtin_cpu_supports("bmi2") && __builtin_cpu_supports("aes")) later(in, out);
}

void (*const mine_cases[])(const void *, char *) = {mine_0, mine_1, mine_2, mine_3, 0};
