package amdgpu

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// integerBinary computes a binary operation on integers of so many bits.
func (s *selector) integerBinary(op columnar.Opcode, width int, a, b value) value {
	if width == 1 {
		return s.maskBinary(op, a, b)
	}
	isSigned := op == columnar.OpSDiv || op == columnar.OpSRem || op == columnar.OpAShr
	switch op {
	case columnar.OpAnd:
		return s.wordwise(a, b, (*selector).and)
	case columnar.OpOr:
		return s.wordwise(a, b, (*selector).or)
	case columnar.OpXor:
		return s.wordwise(a, b, (*selector).xor)
	case columnar.OpAdd:
		return s.add(a, b)
	case columnar.OpSub:
		return s.sub(a, b)
	case columnar.OpMul:
		return s.mul(a, b)
	case columnar.OpMulHighU:
		return s.mulHigh(a, b, false)
	case columnar.OpShl: // an amount is less than the width, so bits above a byte's do not matter
		return s.shift(op, a, s.low(b))
	case columnar.OpLShr, columnar.OpAShr:
		return s.shift(op, s.extend(a, width, isSigned), s.low(b))
	}
	quotient, remainder := s.divide(s.extend(a, width, isSigned), s.extend(b, width, isSigned), isSigned)
	if op == columnar.OpUDiv || op == columnar.OpSDiv {
		return quotient
	}
	return remainder
}

// extend fills the word of an integer of fewer than 32 bits, and leaves any other as it is.
func (s *selector) extend(v value, width int, isSigned bool) value {
	switch {
	case width >= 32:
		return v
	case width == 1 && isSigned:
		return s.choose(v, allOnes, zero)
	case width == 1:
		return s.choose(v, constant(1), zero)
	case !isSigned:
		return s.and(v, constant(1<<width-1))
	case v.width() < width, v.has(signedByte), width == 16 && v.has(signedShort):
		return v
	case v.isConstant():
		return constant(uint32(columnar.SignExtend(uint64(v.bits()), uint64(width))))
	}
	op, fact := isa.SSextI32I8, signedByte
	if width == 16 {
		op, fact = isa.SSextI32I16, signedShort
	}
	if !v.isVector() {
		return s.compute(op, v) | fact
	}
	from, offset := s.shiftedField(v, width)
	return s.compute(isa.VBfeI32, from, offset, constant(uint32(width))) | fact
}

// shiftedField returns where the low bits of a vector word can be extracted from.
func (s *selector) shiftedField(v value, width int) (from, offset value) {
	if m := s.absorbable(v); m.op == isa.VLshrrevB32 && m.a.isConstant() && int(m.a.bits())+width <= 32 {
		return m.b, m.a
	}
	return v, zero
}

// either computes on the scalar unit if it can.
func (s *selector) either(scalarOp, vectorOp isa.Op, a, b value) value {
	if a.isVector() || b.isVector() {
		return s.compute(vectorOp, a, b)
	}
	return s.compute(scalarOp, a, b)
}

func (s *selector) unary(scalarOp, vectorOp isa.Op, v value) value {
	if v.isVector() {
		return s.compute(vectorOp, v)
	}
	return s.compute(scalarOp, v)
}

// A fusion is an instruction that does an inner operation on its first two sources, and then another with the third.
type fusion struct{ inner, fused isa.Op }

// fuse computes a commutative operation together with what made one of its operands, or else alone.
func (s *selector) fuse(scalarOp, vectorOp isa.Op, a, b value, fusions ...fusion) value {
	for range 2 {
		if m := s.absorbable(a); m.op != 0 {
			for _, f := range fusions {
				if f.inner == isa.VLshlrevB32 && m.op == f.inner {
					return s.compute(f.fused, m.b, m.a, b)
				} else if m.op == f.inner {
					return s.compute(f.fused, m.a, m.b, b)
				}
			}
		}
		a, b = b, a
	}
	return s.either(scalarOp, vectorOp, a, b)
}

// constantLast orders the operands of a commutative operation.
func constantLast(a, b value) (value, value) {
	if a.isConstant() {
		return b, a
	}
	return a, b
}

func (s *selector) and(a, b value) value {
	a, b = constantLast(a, b)
	width := min(a.width(), b.width())
	switch {
	case a.isConstant():
		return constant(a.bits() & b.bits())
	case !b.isConstant():
	case bits.TrailingZeros32(b.bits()) >= a.width():
		return zero
	case bits.TrailingZeros32(^b.bits()) >= a.width():
		return a
	case b.bits()&(b.bits()+1) == 0:
		if from, offset := s.shiftedField(a, width); !offset.is(zero) {
			return s.compute(isa.VBfeU32, from, offset, constant(uint32(width))).within(width)
		}
	}
	return s.either(isa.SAndB32, isa.VAndB32, a, b).within(width)
}

func (s *selector) or(a, b value) value {
	a, b = constantLast(a, b)
	switch {
	case a.isConstant():
		return constant(a.bits() | b.bits())
	case b.is(zero):
		return a
	}
	return s.fuse(isa.SOrB32, isa.VOrB32, a, b, fusion{isa.VLshlrevB32, isa.VLshlOrB32}, fusion{isa.VAndB32, isa.VAndOrB32},
		fusion{isa.VOrB32, isa.VOr3B32}).within(max(a.width(), b.width()))
}

func (s *selector) xor(a, b value) value {
	a, b = constantLast(a, b)
	switch {
	case a.isConstant():
		return constant(a.bits() ^ b.bits())
	case b.is(zero):
		return a
	}
	if blend := s.asBlend(a, b); blend != 0 {
		return blend
	} else if blend := s.asBlend(b, a); blend != 0 {
		return blend
	}
	return s.fuse(isa.SXorB32, isa.VXorB32, a, b, fusion{isa.VXorB32, isa.VXor3B32}).within(max(a.width(), b.width()))
}

// asBlend computes masked^y in one instruction if masked is (x^y)&mask, and otherwise returns none.
func (s *selector) asBlend(masked, y value) value {
	m := s.absorbable(masked)
	for try := 0; try < 2 && m.op == isa.VAndB32; try++ {
		if difference := s.absorbable(m.a); difference.op == isa.VXorB32 && difference.b.is(y) {
			return s.compute(isa.VBfiB32, m.b, difference.a, y)
		} else if difference.op == isa.VXorB32 && difference.a.is(y) {
			return s.compute(isa.VBfiB32, m.b, difference.b, y)
		}
		m.a, m.b = m.b, m.a
	}
	return 0
}

// The operations from here on take values of one word or two.

func (s *selector) add(a, b value) value {
	a, b = constantLast(a, b)
	switch {
	case a.kind() == inList:
		return s.addWide(a, b)
	case a.isConstant():
		return constant(a.bits() + b.bits())
	case b.is(zero):
		return a
	}
	return s.fuse(isa.SAddI32, isa.VAddNcU32, a, b, fusion{isa.VLshlrevB32, isa.VLshlAddU32}, fusion{isa.VMulU32U24, isa.VMadU32U24},
		fusion{isa.VMulI32I24, isa.VMadI32I24}, fusion{isa.VAddNcU32, isa.VAdd3U32}, fusion{isa.VXorB32, isa.VXadU32},
	).within(max(a.width(), b.width()) + 1)
}

func (s *selector) sub(a, b value) value {
	switch {
	case a.kind() == inList:
		return s.subWide(a, b)
	case b.isConstant():
		return s.add(a, constant(-b.bits()))
	}
	return s.either(isa.SSubI32, isa.VSubNcU32, a, b)
}

// shortFactorBits is the width of the factors that multiply at full rate.
const shortFactorBits = 24

func isShortSigned(v value) bool {
	return v.width() < shortFactorBits || v.has(signedByte|signedShort) ||
		v.isConstant() && int32(v.bits())>>(shortFactorBits-1) == -1
}

func (s *selector) mul(a, b value) value {
	a, b = constantLast(a, b)
	op := isa.VMulLoU32
	switch {
	case a.kind() == inList:
		return s.mulWide(a, b)
	case a.isConstant() || b.is(zero):
		return constant(a.bits() * b.bits())
	case b.isConstant() && bits.OnesCount32(b.bits()) == 1:
		return s.shiftBy(columnar.OpShl, a, b.width()-1)
	case max(a.width(), b.width()) <= shortFactorBits:
		op = isa.VMulU32U24
	case isShortSigned(a) && isShortSigned(b):
		op = isa.VMulI32I24
	}
	return s.either(isa.SMulI32, op, a, b).within(a.width() + b.width())
}

// mulHigh returns the upper half of a product. Only single words may be signed.
func (s *selector) mulHigh(a, b value, isSigned bool) value {
	switch {
	case a.kind() == inList:
		return s.mulHighWide(a, b)
	case isSigned:
		return s.either(isa.SMulHiI32, isa.VMulHiI32, a, b)
	case a.width()+b.width() <= 32:
		return zero
	}
	return s.either(isa.SMulHiU32, isa.VMulHiU32, a, b).within(a.width() + b.width() - 32)
}

// shifts holds the scalar and the vector instruction for OpShl, OpLShr and OpAShr, on one word and on two.
var shifts = [2][3][2]isa.Op{
	{{isa.SLshlB32, isa.VLshlrevB32}, {isa.SLshrB32, isa.VLshrrevB32}, {isa.SAshrI32, isa.VAshrrevI32}},
	{{isa.SLshlB64, isa.VLshlrevB64}, {isa.SLshrB64, isa.VLshrrevB64}, {isa.SAshrI64, isa.VAshrrevI64}},
}

func (s *selector) shiftBy(op columnar.Opcode, v value, n int) value {
	return s.shift(op, v, constant(uint32(n)))
}

// shift shifts by the low five bits of a word, or six for a value of two words.
func (s *selector) shift(op columnar.Opcode, v, amount value) value {
	if v.kind() == inList {
		return s.shiftWide(op, v, amount)
	}
	if op == columnar.OpAShr && v.width() < 32 {
		op = columnar.OpLShr
	}
	width, n := 32, int(amount.bits()%32)
	if op == columnar.OpLShr {
		width = v.width()
	}
	switch {
	case !amount.isConstant():
	case n == 0:
		return v
	case v.isConstant():
		return constant([...]uint32{v.bits() << n, v.bits() >> n, uint32(int32(v.bits()) >> n)}[op-columnar.OpShl])
	case op == columnar.OpShl:
		width = v.width() + n
	case op == columnar.OpLShr:
		width -= n
		if width <= 0 {
			return zero
		}
	}
	if m := s.absorbable(v); m.op == isa.VAddNcU32 && op == columnar.OpShl {
		return s.compute(isa.VAddLshlU32, m.a, m.b, amount).within(width)
	}
	return s.shiftWith(shifts[0][op-columnar.OpShl], v, amount).within(width)
}

func (s *selector) shiftWith(ops [2]isa.Op, v, amount value) value {
	if s.isPerLane(v) || amount.isVector() {
		return s.compute(ops[1], amount, v)
	}
	return s.compute(ops[0], v, amount)
}

// funnel returns the low word of two that are shifted right together by the low five bits of an amount.
func (s *selector) funnel(high, low, amount value) value {
	switch n := int(amount.bits() % 32); {
	case !amount.isConstant():
	case n == 0:
		return low
	case high.isConstant() || low.isConstant() || !high.isVector() && !low.isVector():
		return s.or(s.shiftBy(columnar.OpShl, high, 32-n), s.shiftBy(columnar.OpLShr, low, n))
	default:
		amount = constant(uint32(n))
	}
	if high.isVector() || low.isVector() || amount.isVector() {
		return s.compute(isa.VAlignbitB32, high, low, amount)
	}
	return s.low(s.compute(isa.SLshrB64, s.pair(low, high), s.and(amount, constant(31))))
}
