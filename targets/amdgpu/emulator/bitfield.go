package emulator

import (
	"cmp"
	"math/bits"
	"strings"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

func shiftOperation(stem string, in *instruction) operation {
	last := int64(cmp.Or(in.resultType, in.info.Src[0].Type).Bits() - 1) // masks a shift count
	switch stem {
	case "lshl":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a << (b & last & 63) }) }
	case "lshr":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return int64(uint64(a) >> (b & last & 63)) }) }
	case "ashr":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a >> (b & last & 63) }) }
	case "lshlrev":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return b << (a & last & 63) }) }
	case "lshrrev":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return int64(uint64(b) >> (a & last & 63)) }) }
	case "ashrrev":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return b >> (a & last & 63) }) }
	case "lshl1_add", "lshl2_add", "lshl3_add", "lshl4_add":
		count := stem[4] - '0'
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a<<count + b }) }
	case "lshl_add":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a<<(b&31) + c }) }
	case "add_lshl":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return (a + b) << (c & 31) }) }
	case "lshl_or":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a<<(b&31) | c }) }
	case "alignbit":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return (a<<32 | b) >> (c & 31) }) }
	case "alignbyte":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return (a<<32 | b) >> (c & 3 * 8) }) }
	case "bfm":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return (1<<(a&last) - 1) << (b & last) }) }
	case "bfe":
		isSigned := in.resultType.IsSigned()
		if in.info.Format.IsSALU() {
			return func(v *operands) {
				v.each(func(a, b, _ int64) int64 { return bitField(a, b&last, b>>16&0x7f, isSigned) })
			}
		}
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return bitField(a, b&31, c&31, isSigned) }) }
	case "bitset0":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return b &^ (1 << (a & last)) }) }
	case "bitset1":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return b | 1<<(a&last) }) }
	case "bitcmp0":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return ^a >> (b & last) & 1 }) }
	case "bitcmp1":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a >> (b & last) & 1 }) }
	}
	return nil
}

func bitField(value, offset, width int64, isSigned bool) int64 {
	width = min(width, 64)
	if isSigned {
		return signExtend(value>>offset, int(width))
	}
	return int64(uint64(value) >> offset & (1<<width - 1))
}

func bitOperation(stem string, in *instruction) operation {
	width := in.info.Src[0].Type.Bits()
	// The instructions that look for a bit give -1 if there is none.
	position := func(value int64, zeros int) int64 { return int64(zeros) | -toInt(value == 0) }
	switch stem {
	case "brev", "bfrev":
		return func(v *operands) {
			v.each(func(a, _, _ int64) int64 { return int64(bits.Reverse64(uint64(a)) >> (64 - width)) })
		}
	case "ctz":
		return func(v *operands) {
			v.each(func(a, _, _ int64) int64 { return position(a, bits.TrailingZeros64(uint64(a))) })
		}
	case "clz":
		return func(v *operands) {
			v.each(func(a, _, _ int64) int64 { return position(a, width-bits.Len64(uint64(a))) })
		}
	case "cls":
		return func(v *operands) {
			v.each(func(a, _, _ int64) int64 { return position(a^a>>63, width-bits.Len64(uint64(a^a>>63))) })
		}
	case "bcnt0":
		return func(v *operands) {
			v.each(func(a, _, _ int64) int64 { return int64(width - bits.OnesCount64(uint64(a))) })
		}
	case "bcnt1":
		return func(v *operands) { v.each(func(a, _, _ int64) int64 { return int64(bits.OnesCount64(uint64(a))) }) }
	case "bcnt":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return int64(bits.OnesCount64(uint64(a))) + b }) }
	case "mbcnt_lo":
		return func(v *operands) {
			for lane := range v.count {
				v.result[lane] = int64(bits.OnesCount64(uint64(v.sources[0][lane]&(1<<lane-1)))) + v.sources[1][lane]
			}
		}
	case "mbcnt_hi": // a wave has no lanes above 31
		return func(v *operands) { v.each(func(_, b, _ int64) int64 { return b }) }
	case "bitreplicate":
		return func(v *operands) {
			v.each(func(a, _, _ int64) (result int64) {
				for i := range 32 {
					result |= a >> i & 1 * 3 << (2 * i)
				}
				return result
			})
		}
	}
	return nil
}

// packingOperation returns the operations that see a word as several narrow fields.
func packingOperation(stem string, in *instruction) operation {
	switch stem {
	case "pack", "pack_ll", "pack_lh", "pack_hl", "pack_hh":
		low, high := 16*toInt(strings.Contains(stem, "_h")), 16*toInt(strings.HasSuffix(stem, "h"))
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a>>low&0xffff | b>>high<<16 }) }
	case "cvt_pk":
		least, greatest := integerRange(isa.U16)
		if in.info.Src[0].Type.IsSigned() {
			least, greatest = integerRange(isa.I16)
		}
		return func(v *operands) {
			v.each(func(a, b, _ int64) int64 {
				return min(max(a, least), greatest)&0xffff | min(max(b, least), greatest)<<16
			})
		}
	case "perm":
		return func(v *operands) { v.each(permuteBytes) }
	case "lerp":
		return func(v *operands) {
			v.each(func(a, b, c int64) (result int64) {
				for at := 0; at < 32; at += 8 {
					result |= (a>>at&0xff + b>>at&0xff + c>>at&1) >> 1 << at
				}
				return result
			})
		}
	case "sad":
		width := map[isa.Op]int64{isa.VSadU8: 8, isa.VSadU16: 16, isa.VSadU32: 32}[in.Op]
		return sumOfFields(width, false, false, func(x, y int64) int64 { return max(x-y, y-x) })
	case "dot4", "dot8": // neg marks a source as signed
		return sumOfFields(32/int64(stem[3]-'0'), in.Neg&1 != 0, in.Neg&2 != 0, func(x, y int64) int64 { return x * y })
	}
	return nil
}

// sumOfFields returns the operation that adds to c a term for each pair of fields in a and b.
func sumOfFields(width int64, isASigned, isBSigned bool, term func(x, y int64) int64) operation {
	return func(v *operands) {
		v.each(func(a, b, c int64) int64 {
			for at := int64(0); at < 32; at += width {
				c += term(bitField(a, at, width, isASigned), bitField(b, at, width, isBSigned))
			}
			return c
		})
	}
}

func permuteBytes(a, b, selectors int64) (result int64) {
	both := a<<32 | b
	for at := 0; at < 32; at += 8 {
		switch selector := selectors >> at & 0xff; {
		case selector < 8:
			result |= both >> (8 * selector) & 0xff << at
		case selector < 12: // the sign of one of the four halves
			result |= both >> (16*(selector-8) + 15) & 1 * 0xff << at
		case selector > 12:
			result |= 0xff << at
		}
	}
	return result
}
