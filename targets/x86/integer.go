package x86

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// aluOp is an operation's forms with r/m and with an immediate.
type aluOp struct{ withPlace, withImmediate opcode }

var aluOps = [...]aluOp{
	columnar.OpAdd: {opADD, opADDI}, columnar.OpSub: {opSUB, opSUBI}, columnar.OpMul: {opIMUL, 0},
	columnar.OpAnd: {opAND, opANDI}, columnar.OpOr: {opOR, opORI}, columnar.OpXor: {opXOR, opXORI},
	columnar.OpShl: {opSHL, opSHLI}, columnar.OpLShr: {opSHR, opSHRI}, columnar.OpAShr: {opSAR, opSARI},
}

func (s *selector) selectIntBinary(op columnar.Opcode, t *typeInfo, left, right columnar.Value) {
	switch op {
	case columnar.OpShl, columnar.OpLShr, columnar.OpAShr:
		s.selectShift(op, t, left, right)
	case columnar.OpUDiv, columnar.OpSDiv, columnar.OpURem, columnar.OpSRem:
		s.selectDivision(op, t, left, right)
	case columnar.OpMulHighU, columnar.OpMulHighS:
		_, high := s.multiplyWide(op == columnar.OpMulHighS, t.size, s.reg(left), s.source(right))
		s.set(high)
	default:
		if op != columnar.OpSub && (left.IsConst() || s.canFoldLoad(left)) && !right.IsConst() {
			left, right = right, left
		}
		// Narrow operations are done in 32 bits, which avoids prefixes and partial writes.
		size := max(t.size, size32)
		if n, isImmediate := s.immediate(right); isImmediate {
			s.selectWithImmediate(op, size, left, n)
		} else {
			s.setSized(s.aluWithValue(op, t, left, right), size)
		}
	}
}

func (s *selector) selectWithImmediate(op columnar.Opcode, size mode, left columnar.Value, n int32) {
	v := s.reg(left)
	switch {
	case op == columnar.OpAdd:
		s.setSized(s.unary(opLEA, size, classInt, at(v, n)), size)
	case op == columnar.OpMul:
		s.set(s.multiplyByConstant(v, int64(n), size))
	case op == columnar.OpXor && n == -1:
		s.setSized(s.modify(opNOT, size, v, 0), size)
	case op == columnar.OpAnd && n > 0:
		s.setClean(s.modify(opANDI, size32, v, n), uint8(bits.Len32(uint32(n))))
	default:
		s.setSized(s.modify(aluOps[op].withImmediate, size, v, n), size)
	}
}

func (s *selector) aluWithValue(op columnar.Opcode, t *typeInfo, left, right columnar.Value) machine.VReg {
	size := max(t.size, size32)
	if n, isImmediate := s.immediate(left); isImmediate && n == 0 && op == columnar.OpSub {
		return s.modify(opNEG, size, s.reg(right), 0)
	}
	if n, _ := s.b.Int(right); op == columnar.OpAnd && n == 1<<32-1 && s.b.IsConstKind(right, columnar.ConstInt) {
		return s.extendPlace(inReg(s.reg(left)), size32, false, size64)
	}
	v := s.reg(left)
	if t.size == size && s.canFoldLoad(right) {
		return s.binary(aluOps[op].withPlace, size, classInt, v, s.source(right))
	}
	if op == columnar.OpAdd { // lea leaves both operands intact
		return s.unary(opLEA, size, classInt, at(v, 0).indexed(s.reg(right), 0))
	}
	return s.intOp(aluOps[op].withPlace, size, v, s.reg(right))
}

func (s *selector) multiplyByConstant(v machine.VReg, n int64, size mode) machine.VReg {
	switch {
	case n == 1:
		return v
	case n == 2, n == 3, n == 5, n == 9:
		return s.unary(opLEA, size, classInt, at(v, 0).indexed(v, uint8(bits.TrailingZeros64(uint64(n-1)))))
	case n > 0 && n&(n-1) == 0:
		return s.modify(opSHLI, size, v, int32(bits.TrailingZeros64(uint64(n))))
	case fitsInt32(n):
		return s.unaryImm(opIMULI, size, classInt, inReg(v), int32(n))
	}
	return s.intOp(opIMUL, size, s.intConstant(n, size), v)
}

// multiplyWide returns both halves of a product. For bytes, the low half holds it all.
func (s *selector) multiplyWide(signed bool, size mode, left machine.VReg, right place) (low, high machine.VReg) {
	op := opMULWIDE
	if signed {
		op = opIMULWIDE
	}
	s.usePlace(op, right)
	s.useFixed(left, rax)
	high, low = s.defFixed(rdx), s.defFixed(rax)
	s.rowAt(op, size, right, 0)
	return low, high
}

func (s *selector) selectShift(op columnar.Opcode, t *typeInfo, left, count columnar.Value) {
	size := t.size
	if op == columnar.OpShl {
		size = max(size, size32)
	}
	switch n, isConstant := s.b.Int(count); {
	case t.bits == 1 || isConstant && n&int64(t.bits-1) == 0: // the count is zero, or the result is poison
		s.alias(left)
	case !isConstant:
		s.set(s.shiftByCL(aluOps[op].withPlace, size, s.reg(left), s.reg(count)))
	case op == columnar.OpLShr:
		n &= int64(t.bits - 1)
		s.setClean(s.modify(opSHRI, max(size, size32), s.extend(left, false, size32), int32(n)), t.bits-uint8(n))
	default:
		s.setSized(s.modify(aluOps[op].withImmediate, size, s.reg(left), int32(n)&int32(t.bits-1)), size)
	}
}

func (s *selector) shiftByCL(op opcode, size mode, v, count machine.VReg) machine.VReg {
	s.use(v)
	s.useFixed(count, rcx)
	v = s.tied(classInt, 0)
	s.row(op, size, 0)
	return v
}

// selectFunnelShift handles fshl and fshr of 32 and 64 bits.
func (s *selector) selectFunnelShift(left bool, t *typeInfo, args []columnar.Value) {
	rotate, double := aluOp{opROR, opRORI}, aluOp{opSHRD, opSHRDI}
	kept, filler := s.reg(args[1]), s.reg(args[0])
	if left {
		rotate, double = aluOp{opROL, opROLI}, aluOp{opSHLD, opSHLDI}
		kept, filler = filler, kept
	}
	n, isConstant := s.b.Int(args[2])
	amount := int32(n) & int32(t.bits-1)
	switch {
	case args[0] == args[1] && isConstant:
		s.set(s.modify(rotate.withImmediate, t.size, kept, amount))
	case args[0] == args[1]:
		s.set(s.shiftByCL(rotate.withPlace, t.size, kept, s.reg(args[2])))
	case isConstant:
		s.use(filler)
		s.use(kept)
		s.set(s.tied(classInt, 1))
		s.row(double.withImmediate, t.size, amount)
	default:
		count := s.reg(args[2])
		s.use(filler)
		s.use(kept)
		s.useFixed(count, rcx)
		s.set(s.tied(classInt, 1))
		s.row(double.withPlace, t.size, 0)
	}
}

// selectCountZeros handles ctlz and cttz of 32 and 64 bits. bsr and bsf set the
// zero flag for a zero operand, and then leave no result that we rely on.
func (s *selector) selectCountZeros(leading bool, t *typeInfo, args []columnar.Value) {
	op, width := opBSF, int64(t.bits)
	if leading {
		op, width = opBSR, 2*width-1 // so that the xor below gives the width
	}
	position := s.unary(op, t.size, classInt, s.source(args[0]))
	if zeroIsPoison, _ := s.b.Int(args[1]); zeroIsPoison == 0 {
		position = s.choose(condE, size32, classInt, s.intConstant(width, size32), position)
	}
	if leading {
		position = s.modify(opXORI, size32, position, int32(t.bits-1))
	}
	s.set(position)
}

// selectOverflow leaves the result and the flag in consecutive registers.
func (s *selector) selectOverflow(op columnar.Opcode, signed bool, args []columnar.Value) {
	size, overflow := infoOf(s.b.TypeOf(args[0])).size, condO
	if !signed && op != columnar.OpMul {
		overflow = condB
	}
	left := s.reg(args[0])
	switch n, isImmediate := s.immediate(args[1]); {
	case op == columnar.OpMul && (!signed || size == size8):
		low, _ := s.multiplyWide(signed, size, left, s.source(args[1]))
		s.set(low)
	case isImmediate && op != columnar.OpMul:
		s.set(s.modify(aluOps[op].withImmediate, size, left, n))
	default:
		s.set(s.binary(aluOps[op].withPlace, size, classInt, left, s.source(args[1])))
	}
	s.setIf(overflow)
}

// selectMinMax gives the first argument if it compares to the second as keep says.
func (s *selector) selectMinMax(keep condition, t *typeInfo, args []columnar.Value) {
	left, right := s.reg(args[0]), s.reg(args[1])
	size := t.size
	if t.bits == 1 {
		signed := keep >= condL
		left, right, size = s.extend(args[0], signed, size32), s.extend(args[1], signed, size32), size32
	}
	s.consume(opCMP, size, left, inReg(right))
	s.set(s.choose(keep, size, classInt, left, right))
}

func (s *selector) selectAbs(t *typeInfo, operand columnar.Value) {
	size := max(t.size, size32)
	v := s.extend(operand, true, size)
	negated := s.modify(opNEG, size, v, 0)
	s.set(s.choose(condS, size, classInt, v, negated))
}
