package emulator

import (
	"math"
	"slices"
	"strings"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// each applies a function of one lane. Called with a literal, both are inlined, which leaves a tight
// loop for each operation. Sources that the instruction lacks hold leftovers.
func (v *operands) each(f func(a, b, c int64) int64) {
	for i := range v.result[:v.count] {
		v.result[i] = f(v.sources[0][i], v.sources[1][i], v.sources[2][i])
	}
}

// integerOperation returns the operation with this stem, or nil. Sources arrive extended as their
// types say, and results of up to 32 bits are exact, so that they can be saturated.
func integerOperation(stem string, in *instruction) operation {
	for _, find := range [...]func(string, *instruction) operation{
		sumOperation, logicOperation, orderOperation, shiftOperation, bitOperation, packingOperation,
	} {
		if operation := find(stem, in); operation != nil {
			return operation
		}
	}
	return nil
}

func sumOperation(stem string, _ *instruction) operation {
	switch stem {
	case "mov", "movk", "movrels", "movreld", "sext", "cvt":
		return func(v *operands) { v.each(func(a, _, _ int64) int64 { return a }) }
	case "add", "addk", "add_co":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a + b }) }
	case "add3", "addc", "add_co_ci":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a + b + c }) }
	case "sub", "sub_co":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a - b }) }
	case "subb", "sub_co_ci":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a - b - c }) }
	case "subrev", "subrev_co", "rsub":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return b - a }) }
	case "subrev_co_ci":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return b - a - c }) }
	case "mul", "mulk", "mul_lo":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a * b }) }
	case "mul_hi":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a * b >> 32 }) }
	case "mad":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a*b + c }) }
	case "xad":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return (a ^ b) + c }) }
	case "abs":
		return func(v *operands) { v.each(func(a, _, _ int64) int64 { return max(a, -a) }) }
	case "absdiff": // the difference wraps first
		return func(v *operands) {
			v.each(func(a, b, _ int64) int64 { return max(int64(int32(a-b)), -int64(int32(a-b))) })
		}
	}
	return nil
}

func logicOperation(stem string, _ *instruction) operation {
	switch stem {
	case "not":
		return func(v *operands) { v.each(func(a, _, _ int64) int64 { return ^a }) }
	case "and":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a & b }) }
	case "or":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a | b }) }
	case "xor":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a ^ b }) }
	case "nand":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return ^(a & b) }) }
	case "nor":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return ^(a | b) }) }
	case "xnor":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return ^(a ^ b) }) }
	case "and_not0":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return b &^ a }) }
	case "and_not1":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a &^ b }) }
	case "or_not0":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return ^a | b }) }
	case "or_not1":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return a | ^b }) }
	case "or3":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a | b | c }) }
	case "xor3":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a ^ b ^ c }) }
	case "and_or":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a&b | c }) }
	case "bfi":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a&b | c&^a }) }
	case "cndmask": // here and below, c is 0 or 1
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a&(c-1) | b&-c }) }
	case "cselect", "cmov", "cmovk":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return a&-c | b&(c-1) }) }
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

// relationNames is indexed by relation.
var relationNames = [...]string{"f", "lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "t"}

// relationOf returns the relation that a stem such as "cmpx_nlt" tests.
func relationOf(stem string) (r relation, isComparison bool) {
	kind, name, _ := strings.Cut(stem, "_")
	if name == "ne" {
		name = "lg"
	}
	index := slices.Index(relationNames[:], name)
	return relation(index), index >= 0 && strings.HasPrefix(kind, "cmp")
}

func orderOperation(stem string, in *instruction) operation {
	var top int64 // flipping it makes unsigned 64-bit numbers compare as signed ones
	if in.info.Src[1].Type == isa.U64 {
		top = math.MinInt64
	}
	if r, ok := relationOf(stem); ok {
		return func(v *operands) {
			v.each(func(a, b, _ int64) int64 { return int64(r) >> (toInt(a^top >= b^top) + toInt(a^top > b^top)) & 1 })
		}
	}
	switch stem {
	case "min":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return min(a^top, b^top) ^ top }) }
	case "max":
		return func(v *operands) { v.each(func(a, b, _ int64) int64 { return max(a^top, b^top) ^ top }) }
	case "min3":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return min(a, b, c) }) }
	case "max3":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return max(a, b, c) }) }
	case "med3":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return max(min(a, b), min(max(a, b), c)) }) }
	case "maxmin":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return min(max(a, b), c) }) }
	case "minmax":
		return func(v *operands) { v.each(func(a, b, c int64) int64 { return max(min(a, b), c) }) }
	}
	return nil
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
