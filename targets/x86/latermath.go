package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// A function whose processor can round and fuse does not call the C library for
// that. The library's own functions may be nothing but these intrinsics.

// roundingImmediates holds a direction, or 4 for that of MXCSR, plus 8 if the result may be inexact without an exception.
var roundingImmediates = [...]int32{
	columnar.IntrinsicRoundEven: 8, columnar.IntrinsicFloor: 9, columnar.IntrinsicCeil: 10, columnar.IntrinsicTrunc: 11,
	columnar.IntrinsicRint: 4, columnar.IntrinsicNearbyInt: 12,
}

// laterMath holds, for each type, the instructions beyond SSE2 that do the library's work.
var laterMath = [...]struct {
	round opcode
	fuse  vexOpcode
}{
	columnar.Float:  {opROUNDSS, vexOpcode{name: "vfmadd231ss", prefix: 1, escape: 2, code: 0xb9}},
	columnar.Double: {opROUNDSD, vexOpcode{name: "vfmadd231sd", prefix: 1, escape: 2, w: 1, code: 0xb9}},
	columnar.V4F32:  {opROUNDPS, vexOpcode{name: "vfmadd231ps", prefix: 1, escape: 2, code: 0xb8}},
	columnar.V2F64:  {opROUNDPD, vexOpcode{name: "vfmadd231pd", prefix: 1, escape: 2, w: 1, code: 0xb8}},
}

// selectLaterMath selects fma or a rounding, and reports whether the intrinsic was one.
func (s *selector) selectLaterMath(id columnar.Intrinsic, t columnar.TypeID, args []columnar.Value) bool {
	switch {
	case id == columnar.IntrinsicFMA:
		x, y, sum := s.reg(args[0]), s.reg(args[1]), s.reg(args[2])
		s.use(sum)
		s.use(x)
		s.use(y)
		s.set(s.tied(infoOf(t).class, 0))
		s.code.EndRow(opFMA, 0, int64(t), 0, s.current)
	case int(id) >= len(roundingImmediates) || roundingImmediates[id] == 0:
		return false
	case isVector(t):
		s.set(s.unaryImm(laterMath[t].round, 0, classVector, inReg(s.reg(args[0])), roundingImmediates[id]))
	default:
		s.set(s.binaryImm(laterMath[t].round, 0, classFloat, s.zero(classFloat), inReg(s.reg(args[0])), roundingImmediates[id]))
	}
	return true
}

// emitFMA expands an opFMA row, whose Imm is its type.
func (e *emitter) emitFMA(t columnar.TypeID, operands []machine.Operand) {
	operand := func(i int) vexOperand { return vexOperand{vexXMM, operands[i].Reg} }
	e.putVEX(&vexInstruction{vexOpcode: laterMath[t].fuse, reg: operand(0), extra: operand(1), rm: operand(2)})
}
