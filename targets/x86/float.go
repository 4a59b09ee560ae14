package x86

import (
	"math"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// scalarSSE holds the instructions for float or for double.
type scalarSSE struct {
	arithmetic                             [4]opcode // from OpFAdd to OpFDiv
	sqrt, compare, fromInt, toInt, convert opcode    // convert gives this type from the other
	pushX87, popX87                        opcode
	sign, twoTo63                          uint64
}

var (
	floatOps = scalarSSE{[...]opcode{opADDSS, opSUBSS, opMULSS, opDIVSS}, opSQRTSS, opUCOMISS, opCVTSI2SS, opCVTTSS2SI,
		opCVTSD2SS, opFLD32, opFSTP32, 1 << 31, uint64(math.Float32bits(1 << 63))}
	doubleOps = scalarSSE{[...]opcode{opADDSD, opSUBSD, opMULSD, opDIVSD}, opSQRTSD, opUCOMISD, opCVTSI2SD, opCVTTSD2SI,
		opCVTSS2SD, opFLD64, opFSTP64, 1 << 63, math.Float64bits(1 << 63)}
)

func (s *selector) scalarOps(t columnar.TypeID) *scalarSSE {
	if t == columnar.Float {
		return &floatOps
	}
	if t != columnar.Double {
		s.refuseRow()
	}
	return &doubleOps
}

func (s *selector) selectFloatBinary(op columnar.Opcode, t columnar.TypeID, left, right columnar.Value) {
	switch {
	case op == columnar.OpFRem:
		s.refuseRow()
	case t == columnar.X86FP80:
		s.set(s.computeExtended(extendedArithmetic[op-columnar.OpFAdd], s.reg(left), s.reg(right)))
	default:
		if op.Is(columnar.Commutative) && (left.IsConst() || s.canFoldLoad(left)) && !right.IsConst() {
			left, right = right, left
		}
		s.set(s.binary(s.scalarOps(t).arithmetic[op-columnar.OpFAdd], 0, classFloat, s.reg(left), s.source(right)))
	}
}

// floatUnary names an operation on one number by its x87 instruction.
type floatUnary opcode

const (
	floatNegate = floatUnary(opFCHS)
	floatAbs    = floatUnary(opFABS)
	floatSqrt   = floatUnary(opFSQRT)
)

func (s *selector) selectFloatUnary(op floatUnary, t columnar.TypeID, operand columnar.Value) {
	v := s.reg(operand)
	if t == columnar.X86FP80 {
		s.set(s.computeExtended(opcode(op), v))
		return
	}
	switch ops := s.scalarOps(t); op {
	case floatNegate:
		s.set(s.binary(opXORPS, 0, classFloat, v, s.poolWords(ops.sign, 0)))
	case floatAbs:
		s.set(s.binary(opANDPS, 0, classFloat, v, s.poolWords(ops.sign-1, 0)))
	default:
		s.set(s.intoZero(ops.sqrt, 0, inReg(v)))
	}
}

// intoZero emits an instruction that writes only the low lane. Starting from
// zero keeps it from waiting for whatever last wrote the register.
func (s *selector) intoZero(op opcode, m mode, source place) machine.VReg {
	return s.binary(op, m, classFloat, s.zero(classFloat), source)
}

func (s *selector) convertFloat(to, from columnar.TypeID, operand columnar.Value) machine.VReg {
	switch {
	case to == columnar.X86FP80:
		s.pushScalar(from, s.reg(operand))
		return s.popExtended()
	case from == columnar.X86FP80:
		s.pushExtended(s.reg(operand))
		return s.popScalar(to)
	}
	s.scalarOps(from)
	return s.intoZero(s.scalarOps(to).convert, 0, s.source(operand))
}

func (s *selector) intToFloat(signed bool, t columnar.TypeID, operand columnar.Value) machine.VReg {
	from := infoOf(s.b.TypeOf(operand))
	signed = signed || s.b.Flags[s.current]&columnar.FlagNonNeg != 0
	if t == columnar.X86FP80 {
		return s.intToExtended(s.extend(operand, signed, size64), !signed && from.size == size64)
	}
	ops := s.scalarOps(t)
	if signed || from.size < size64 {
		size := size32
		if from.size == size64 || from.size == size32 && !signed {
			size = size64
		}
		return s.intoZero(ops.fromInt, size, inReg(s.extend(operand, signed, size)))
	}
	// A number with its top bit set is halved, keeping the bit that rounding needs, and doubled afterwards.
	v := s.reg(operand)
	halved := s.intOp(opOR, size64, s.modify(opSHRI, size64, v, 1), s.modify(opANDI, size32, v, 1))
	s.consume(opTEST, size64, v, inReg(v))
	converted := s.intoZero(ops.fromInt, size64, inReg(s.choose(condS, size64, classInt, halved, v)))
	doubled := s.binary(ops.arithmetic[0], 0, classFloat, converted, inReg(converted))
	return s.choose(condS, 0, classFloat, doubled, converted)
}

func (s *selector) floatToInt(signed bool, to *typeInfo, from columnar.TypeID, operand columnar.Value) machine.VReg {
	v, needsTopBit := s.reg(operand), !signed && to.size == size64
	var truncated, beyond machine.VReg
	if from == columnar.X86FP80 {
		s.pushExtended(v)
		if truncated = s.popTruncated(); needsTopBit {
			s.pushExtended(v)
			s.inspect(opFLD64, 0, s.poolWords(doubleOps.twoTo63, 0), 0)
			s.row(opFSUBP, 0, 0)
			beyond = s.popTruncated()
		}
	} else {
		ops, size := s.scalarOps(from), size64
		if to.size < size32 || to.size == size32 && signed {
			size = size32
		}
		if truncated = s.unary(ops.toInt, size, classInt, inReg(v)); needsTopBit {
			less := s.binary(ops.arithmetic[columnar.OpFSub-columnar.OpFAdd], 0, classFloat, v, s.poolWords(ops.twoTo63, 0))
			beyond = s.unary(ops.toInt, size64, classInt, inReg(less))
		}
	}
	if !needsTopBit {
		return truncated
	}
	// From 2^63 up, the signed conversion gives just the top bit, and beyond holds the rest.
	return s.intOp(opOR, size64, s.intOp(opAND, size64, s.modify(opSARI, size64, truncated, 63), beyond), truncated)
}
