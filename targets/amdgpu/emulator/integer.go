package emulator

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// lanewise makes an operation from a function of one lane. The compiler inlines both, which leaves a
// tight loop for each operation. Sources that the instruction lacks hold leftovers.
func lanewise(f func(a, b, c int64) int64) operation {
	return func(v *operands) {
		for i := range v.result[:v.count] {
			v.result[i] = f(v.sources[0][i], v.sources[1][i], v.sources[2][i])
		}
	}
}

// integerOperation returns the operation with this stem, or nil. Sources arrive extended as their
// types say, and results of up to 32 bits are exact, so that they can be saturated.
func integerOperation(stem string, in *instruction) operation {
	for _, find := range [...]func(string, *instruction) operation{sumOperation, logicOperation, orderOperation, shiftOperation, bitOperation, packingOperation} {
		if operation := find(stem, in); operation != nil {
			return operation
		}
	}
	return nil
}

func sumOperation(stem string, _ *instruction) operation {
	switch stem {
	case "mov", "movk", "movrels", "movreld", "sext", "cvt":
		return lanewise(func(a, _, _ int64) int64 { return a })
	case "add", "addk", "add_co":
		return lanewise(func(a, b, _ int64) int64 { return a + b })
	case "add3", "addc", "add_co_ci":
		return lanewise(func(a, b, c int64) int64 { return a + b + c })
	case "sub", "sub_co":
		return lanewise(func(a, b, _ int64) int64 { return a - b })
	case "subb", "sub_co_ci":
		return lanewise(func(a, b, c int64) int64 { return a - b - c })
	case "subrev", "subrev_co", "rsub":
		return lanewise(func(a, b, _ int64) int64 { return b - a })
	case "subrev_co_ci":
		return lanewise(func(a, b, c int64) int64 { return b - a - c })
	case "mul", "mulk", "mul_lo":
		return lanewise(func(a, b, _ int64) int64 { return a * b })
	case "mul_hi":
		return lanewise(func(a, b, _ int64) int64 { return a * b >> 32 })
	case "mad":
		return lanewise(func(a, b, c int64) int64 { return a*b + c })
	case "xad":
		return lanewise(func(a, b, c int64) int64 { return (a ^ b) + c })
	case "abs":
		return lanewise(func(a, _, _ int64) int64 { return max(a, -a) })
	case "absdiff": // the difference wraps first
		return lanewise(func(a, b, _ int64) int64 { return max(int64(int32(a-b)), -int64(int32(a-b))) })
	}
	return nil
}

func logicOperation(stem string, _ *instruction) operation {
	switch stem {
	case "not":
		return lanewise(func(a, _, _ int64) int64 { return ^a })
	case "and":
		return lanewise(func(a, b, _ int64) int64 { return a & b })
	case "or":
		return lanewise(func(a, b, _ int64) int64 { return a | b })
	case "xor":
		return lanewise(func(a, b, _ int64) int64 { return a ^ b })
	case "nand":
		return lanewise(func(a, b, _ int64) int64 { return ^(a & b) })
	case "nor":
		return lanewise(func(a, b, _ int64) int64 { return ^(a | b) })
	case "xnor":
		return lanewise(func(a, b, _ int64) int64 { return ^(a ^ b) })
	case "and_not0":
		return lanewise(func(a, b, _ int64) int64 { return b &^ a })
	case "and_not1":
		return lanewise(func(a, b, _ int64) int64 { return a &^ b })
	case "or_not0":
		return lanewise(func(a, b, _ int64) int64 { return ^a | b })
	case "or_not1":
		return lanewise(func(a, b, _ int64) int64 { return a | ^b })
	case "or3":
		return lanewise(func(a, b, c int64) int64 { return a | b | c })
	case "xor3":
		return lanewise(func(a, b, c int64) int64 { return a ^ b ^ c })
	case "and_or":
		return lanewise(func(a, b, c int64) int64 { return a&b | c })
	case "bfi":
		return lanewise(func(a, b, c int64) int64 { return a&b | c&^a })
	case "cndmask": // here and below, c is 0 or 1
		return lanewise(func(a, b, c int64) int64 { return a&(c-1) | b&-c })
	case "cselect", "cmov", "cmovk":
		return lanewise(func(a, b, c int64) int64 { return a&-c | b&(c-1) })
	}
	return nil
}

// A relation is a set of the ways in which two numbers can compare.
type relation uint8

const (
	less relation = 1 << iota
	equal
	greater
	unordered
)

// relationOf returns the relation that a stem such as "cmpx_nlt" tests.
func relationOf(stem string) (r relation, isComparison bool) {
	kind, name, _ := strings.Cut(strings.Replace(stem+" ", "_ne ", "_lg ", 1), "_")
	index := slices.Index([]string{"f", "lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "t"}, strings.TrimSpace(name))
	return relation(index), index >= 0 && strings.HasPrefix(kind, "cmp")
}

func orderOperation(stem string, in *instruction) operation {
	var top int64 // flipping it makes unsigned 64-bit numbers compare as signed ones
	if in.info.Src[1].Type == isa.U64 {
		top = math.MinInt64
	}
	if r, ok := relationOf(stem); ok {
		return lanewise(func(a, b, _ int64) int64 { return int64(r) >> (toInt(a^top >= b^top) + toInt(a^top > b^top)) & 1 })
	}
	switch stem {
	case "min":
		return lanewise(func(a, b, _ int64) int64 { return min(a^top, b^top) ^ top })
	case "max":
		return lanewise(func(a, b, _ int64) int64 { return max(a^top, b^top) ^ top })
	case "min3":
		return lanewise(func(a, b, c int64) int64 { return min(a, b, c) })
	case "max3":
		return lanewise(func(a, b, c int64) int64 { return max(a, b, c) })
	case "med3":
		return lanewise(func(a, b, c int64) int64 { return max(min(a, b), min(max(a, b), c)) })
	case "maxmin":
		return lanewise(func(a, b, c int64) int64 { return min(max(a, b), c) })
	case "minmax":
		return lanewise(func(a, b, c int64) int64 { return max(min(a, b), c) })
	}
	return nil
}

func shiftOperation(stem string, in *instruction) operation {
	last := int64(max(in.resultType.Bits(), in.info.Src[0].Type.Element().Bits())-1) & 63 // masks a shift count
	if in.resultType.Bits() == 16 {
		last = 15
	}
	switch stem {
	case "lshl":
		return lanewise(func(a, b, _ int64) int64 { return a << (b & last & 63) })
	case "lshr":
		return lanewise(func(a, b, _ int64) int64 { return int64(uint64(a) >> (b & last & 63)) })
	case "ashr":
		return lanewise(func(a, b, _ int64) int64 { return a >> (b & last & 63) })
	case "lshlrev":
		return lanewise(func(a, b, _ int64) int64 { return b << (a & last & 63) })
	case "lshrrev":
		return lanewise(func(a, b, _ int64) int64 { return int64(uint64(b) >> (a & last & 63)) })
	case "ashrrev":
		return lanewise(func(a, b, _ int64) int64 { return b >> (a & last & 63) })
	case "lshl1_add", "lshl2_add", "lshl3_add", "lshl4_add":
		count := stem[4] - '0'
		return lanewise(func(a, b, _ int64) int64 { return a<<count + b })
	case "lshl_add":
		return lanewise(func(a, b, c int64) int64 { return a<<(b&31) + c })
	case "add_lshl":
		return lanewise(func(a, b, c int64) int64 { return (a + b) << (c & 31) })
	case "lshl_or":
		return lanewise(func(a, b, c int64) int64 { return a<<(b&31) | c })
	case "alignbit":
		return lanewise(func(a, b, c int64) int64 { return (a<<32 | b) >> (c & 31) })
	case "alignbyte":
		return lanewise(func(a, b, c int64) int64 { return (a<<32 | b) >> (c & 3 * 8) })
	case "bfm":
		return lanewise(func(a, b, _ int64) int64 { return (1<<(a&last) - 1) << (b & last) })
	case "bfe":
		isSigned := in.resultType.IsSigned()
		if in.info.Format.IsSALU() {
			return lanewise(func(a, b, _ int64) int64 { return bitField(a, b&last, b>>16&0x7f, isSigned) })
		}
		return lanewise(func(a, b, c int64) int64 { return bitField(a, b&31, c&31, isSigned) })
	case "bitset0":
		return lanewise(func(a, b, _ int64) int64 { return b &^ (1 << (a & last)) })
	case "bitset1":
		return lanewise(func(a, b, _ int64) int64 { return b | 1<<(a&last) })
	case "bitcmp0":
		return lanewise(func(a, b, _ int64) int64 { return ^a >> (b & last) & 1 })
	case "bitcmp1":
		return lanewise(func(a, b, _ int64) int64 { return a >> (b & last) & 1 })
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
		return lanewise(func(a, _, _ int64) int64 { return int64(bits.Reverse64(uint64(a)) >> (64 - width)) })
	case "ctz":
		return lanewise(func(a, _, _ int64) int64 { return position(a, bits.TrailingZeros64(uint64(a))) })
	case "clz":
		return lanewise(func(a, _, _ int64) int64 { return position(a, width-bits.Len64(uint64(a))) })
	case "cls":
		return lanewise(func(a, _, _ int64) int64 { return position(a^a>>63, width-bits.Len64(uint64(a^a>>63))) })
	case "bcnt0":
		return lanewise(func(a, _, _ int64) int64 { return int64(width - bits.OnesCount64(uint64(a))) })
	case "bcnt1":
		return lanewise(func(a, _, _ int64) int64 { return int64(bits.OnesCount64(uint64(a))) })
	case "bcnt":
		return lanewise(func(a, b, _ int64) int64 { return int64(bits.OnesCount64(uint64(a))) + b })
	case "mbcnt_lo":
		return func(v *operands) {
			for lane := range v.count {
				v.result[lane] = int64(bits.OnesCount64(uint64(v.sources[0][lane]&(1<<lane-1)))) + v.sources[1][lane]
			}
		}
	case "mbcnt_hi": // a wave has no lanes above 31
		return lanewise(func(_, b, _ int64) int64 { return b })
	case "bitreplicate":
		return lanewise(func(a, _, _ int64) (result int64) {
			for i := range 32 {
				result |= a >> i & 1 * 3 << (2 * i)
			}
			return result
		})
	}
	return nil
}

// packingOperation returns the operations that see a word as several narrow fields.
func packingOperation(stem string, in *instruction) operation {
	switch stem {
	case "pack", "pack_ll", "pack_lh", "pack_hl", "pack_hh":
		low, high := 16*toInt(strings.Contains(stem, "_h")), 16*toInt(strings.HasSuffix(stem, "h"))
		return lanewise(func(a, b, _ int64) int64 { return a>>low&0xffff | b>>high<<16 })
	case "cvt_pk":
		least, greatest := integerRange(isa.U16)
		if in.info.Src[0].Type.IsSigned() {
			least, greatest = integerRange(isa.I16)
		}
		return lanewise(func(a, b, _ int64) int64 {
			return min(max(a, least), greatest)&0xffff | min(max(b, least), greatest)<<16
		})
	case "perm":
		return lanewise(permuteBytes)
	case "lerp":
		return lanewise(func(a, b, c int64) (result int64) {
			for at := 0; at < 32; at += 8 {
				result |= (a>>at&0xff + b>>at&0xff + c>>at&1) >> 1 << at
			}
			return result
		})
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
	return lanewise(func(a, b, c int64) int64 {
		for at := int64(0); at < 32; at += width {
			c += term(bitField(a, at, width, isASigned), bitField(b, at, width, isBSigned))
		}
		return c
	})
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

// flagRuleOf returns how an instruction sets its carry or SCC.
func flagRuleOf(stem string, in *instruction) flagRule {
	switch {
	case stem == "div_scale":
		t := in.resultType
		return func(_, b, c, _ int64) bool {
			_, _, isRescaled := divisionScales(asFloat(b), asFloat(c), t)
			return isRescaled
		}
	case in.Op == isa.VMadU64U32: // the flag is bit 64 of the sum
		return func(_, _, c, result int64) bool { return uint64(result) < uint64(c) }
	case in.Op == isa.VMadI64I32:
		return func(a, b, c, result int64) bool { return a*b&c|(a*b^c)&result < 0 }
	case strings.Contains(stem, "add") || strings.Contains(stem, "sub"): // a carry, a borrow or an overflow
		least, greatest := integerRange(in.resultType)
		return func(_, _, _, result int64) bool { return result < least || result > greatest }
	case stem == "min":
		return func(a, b, _, _ int64) bool { return a < b }
	case stem == "max":
		return func(a, b, _, _ int64) bool { return a >= b }
	case in.resultType.Bits() == 64:
		return func(_, _, _, result int64) bool { return result != 0 }
	}
	return func(_, _, _, result int64) bool { return uint32(result) != 0 }
}

// integerRange returns the bounds of a type of up to 32 bits.
func integerRange(t isa.Type) (least, greatest int64) {
	if t.IsSigned() {
		return -1 << (t.Bits() - 1), 1<<(t.Bits()-1) - 1
	}
	return 0, 1<<t.Bits() - 1
}

func signExtend(value int64, width int) int64 { return value << (64 - width) >> (64 - width) }

func toInt(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
