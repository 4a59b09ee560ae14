package x86

import (
	"encoding/binary"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// byType holds an instruction for each vector type from V16I8 on, or 0.
type byType [6]opcode

func (ops *byType) of(t columnar.TypeID) opcode { return ops[t-columnar.V16I8] }

// laneSize returns the size of a vector type's lanes.
func laneSize(t columnar.TypeID) mode {
	return [...]mode{size8, size16, size32, size64, size32, size64}[t-columnar.V16I8]
}

func hasFloatLanes(t columnar.TypeID) bool { return t >= columnar.V4F32 }

var (
	packedArithmetic = [...]byType{
		columnar.OpAdd: {opPADDB, opPADDW, opPADDD, opPADDQ}, columnar.OpSub: {opPSUBB, opPSUBW, opPSUBD, opPSUBQ},
		columnar.OpMul: {1: opPMULLW}, columnar.OpAnd: {opPAND, opPAND, opPAND, opPAND},
		columnar.OpOr: {opPOR, opPOR, opPOR, opPOR}, columnar.OpXor: {opPXOR, opPXOR, opPXOR, opPXOR},
		columnar.OpFAdd: {4: opADDPS, opADDPD}, columnar.OpFSub: {4: opSUBPS, opSUBPD},
		columnar.OpFMul: {4: opMULPS, opMULPD}, columnar.OpFDiv: {4: opDIVPS, opDIVPD},
	}
	// packedShifts holds shl, lshr and ashr by a register, and packedShiftsBy by an immediate.
	packedShifts   = [...]byType{{1: opPSLLW, opPSLLD, opPSLLQ}, {1: opPSRLW, opPSRLD, opPSRLQ}, {1: opPSRAW, opPSRAD}}
	packedShiftsBy = [...]byType{{1: opPSLLWI, opPSLLDI, opPSLLQI}, {1: opPSRLWI, opPSRLDI, opPSRLQI}, {1: opPSRAWI, opPSRADI}}
)

// selectVector selects a row that computes on vectors.
func (s *selector) selectVector(row columnar.Row) {
	b := s.b
	op, t, operands := b.Op[row], b.Type[row], b.OperandsOf(row)
	switch op {
	case columnar.OpLaneCompare:
		s.set(s.compareLanes(b.Flags[row].Predicate(), operands[0], operands[1]))
	case columnar.OpLaneShift:
		s.set(s.shiftLanes(columnar.Opcode(b.Aux[row]), t, operands[0], operands[1]))
	case columnar.OpLaneConvert:
		s.set(s.unary(packedConversion(b.TypeOf(operands[0]), t), 0, classVector, s.source(operands[0])))
	case columnar.OpLaneSigns:
		s.setClean(s.signsOf(laneSize(b.TypeOf(operands[0])), s.reg(operands[0])), 16)
	case columnar.OpLaneShuffle:
		s.selectShuffle(operands)
	case columnar.OpLaneBuild:
		s.set(s.buildLanes(laneSize(t), operands))
	case columnar.OpExtractElement:
		s.extractLane(operands[0], s.laneIndex(operands[1]))
	case columnar.OpInsertElement:
		s.set(s.insertLane(laneSize(t), s.reg(operands[0]), operands[1], s.laneIndex(operands[2])))
	case columnar.OpIntrinsic:
		s.selectPackedIntrinsic(b.IntrinsicOf(row), t, b.Args(row))
	default:
		s.selectPackedArithmetic(row, op, t, operands)
	}
}

func (s *selector) selectPackedArithmetic(row columnar.Row, op columnar.Opcode, t columnar.TypeID, operands []columnar.Value) {
	switch {
	case s.isFoldedNot(row):
	case op == columnar.OpAnd && operands[0] == (row-1).Value() && s.isFoldedNot(row-1):
		s.set(s.packedOp(opPANDN, s.b.Operand(row-1, 0), operands[1]))
	case op.Is(columnar.MayTrap):
		s.set(s.divideLanes(op, t, s.reg(operands[0]), operands[1]))
	case op == columnar.OpMul && t != columnar.V8I16:
		s.set(s.multiplyLanes(laneSize(t), operands[0], operands[1]))
	case int(op) < len(packedArithmetic) && packedArithmetic[op].of(t) != 0:
		s.set(s.packedOp(packedArithmetic[op].of(t), operands[0], operands[1]))
	default:
		s.refuseRow()
	}
}

// isFoldedNot reports whether a row is a complement that only the next row uses, as the left side of an and.
func (s *selector) isFoldedNot(row columnar.Row) bool {
	b := s.b
	if b.Op[row] != columnar.OpXor || s.rows[row].uses != 1 || b.Op[row+1] != columnar.OpAnd || b.Operand(row+1, 0) != row.Value() {
		return false
	}
	low, high, isConstant := s.constantWords(b.Operand(row, 1))
	return isConstant && low&high == allOnes
}

const allOnes = ^uint64(0)

// constantWords returns the halves of a vector that is zero or data.
func (s *selector) constantWords(v columnar.Value) (low, high uint64, isConstant bool) {
	if !s.b.IsConstKind(v, columnar.ConstData) {
		return 0, 0, s.b.IsConstKind(v, columnar.ConstZero)
	}
	data := s.b.Const(v).Data()
	return binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:]), true
}

// packedOp emits left op right, with a constant or a load as the memory operand if it can.
func (s *selector) packedOp(op opcode, left, right columnar.Value) machine.VReg {
	commutative := s.code.Target.Ops[op].Traits&machine.Commutes != 0
	if commutative && (left.IsConst() || s.canFoldLoad(left)) && !right.IsConst() {
		left, right = right, left
	}
	return s.binary(op, 0, classVector, s.reg(left), s.source(right))
}

// packed emits left op right on registers.
func (s *selector) packed(op opcode, left, right machine.VReg) machine.VReg {
	return s.packedImm(op, left, right, 0)
}

func (s *selector) packedImm(op opcode, left, right machine.VReg, imm int) machine.VReg {
	return s.binaryImm(op, 0, classVector, left, inReg(right), int32(imm))
}

// withPattern emits v op a constant whose halves are both this word.
func (s *selector) withPattern(op opcode, v machine.VReg, word uint64) machine.VReg {
	return s.binary(op, 0, classVector, v, s.poolWords(word, word))
}

// shifted emits a shift by an immediate.
func (s *selector) shifted(op opcode, v machine.VReg, by int) machine.VReg {
	s.use(v)
	v = s.tied(classVector, 0)
	s.row(op, 0, int32(by))
	return v
}

// permuted emits pshufd, pshuflw or pshufhw.
func (s *selector) permuted(op opcode, v machine.VReg, a, b, c, d int) machine.VReg {
	return s.unaryImm(op, 0, classVector, inReg(v), int32(selectors(a, b, c, d)))
}

// selectors returns the immediate that picks four lanes of four.
func selectors(a, b, c, d int) int { return a&3 | b&3<<2 | c&3<<4 | d&3<<6 }

func (s *selector) shiftLanes(op columnar.Opcode, t columnar.TypeID, v, amount columnar.Value) machine.VReg {
	if n, isConstant := s.b.Int(amount); isConstant {
		return s.shifted(packedShiftsBy[op-columnar.OpShl].of(t), s.reg(v), int(min(uint32(n), 64)))
	}
	return s.packed(packedShifts[op-columnar.OpShl].of(t), s.reg(v), s.intoLane(amount))
}

func packedConversion(from, to columnar.TypeID) opcode {
	switch to {
	case columnar.V4F32:
		return (&byType{2: opCVTDQ2PS, 5: opCVTPD2PS}).of(from)
	case columnar.V2F64:
		return (&byType{2: opCVTDQ2PD, 4: opCVTPS2PD}).of(from)
	}
	return (&byType{4: opCVTTPS2DQ, opCVTTPD2DQ}).of(from)
}

func (s *selector) signsOf(size mode, v machine.VReg) machine.VReg {
	if size == size16 {
		v = s.packed(opPACKSSWB, v, s.zero(classVector))
	}
	return s.unary([...]opcode{opPMOVMSKB, opPMOVMSKB, opMOVMSKPS, opMOVMSKPD}[size], 0, classInt, inReg(v))
}

func (s *selector) selectPackedIntrinsic(id columnar.Intrinsic, t columnar.TypeID, args []columnar.Value) {
	var ops byType
	switch id {
	case columnar.IntrinsicSqrt:
		s.set(s.unary((&byType{4: opSQRTPS, opSQRTPD}).of(t), 0, classVector, s.source(args[0])))
		return
	case columnar.IntrinsicSMin:
		ops = byType{1: opPMINSW}
	case columnar.IntrinsicSMax:
		ops = byType{1: opPMAXSW}
	case columnar.IntrinsicUMin:
		ops = byType{opPMINUB}
	case columnar.IntrinsicUMax:
		ops = byType{opPMAXUB}
	case columnar.IntrinsicSAddSat:
		ops = byType{opPADDSB, opPADDSW}
	case columnar.IntrinsicUAddSat:
		ops = byType{opPADDUSB, opPADDUSW}
	case columnar.IntrinsicSSubSat:
		ops = byType{opPSUBSB, opPSUBSW}
	case columnar.IntrinsicUSubSat:
		ops = byType{opPSUBUSB, opPSUBUSW}
	}
	if ops.of(t) == 0 {
		s.refuseRow()
	}
	s.set(s.packedOp(ops.of(t), args[0], args[1]))
}
