package x86

import (
	"math"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// An x86_fp80 is a 16-byte value like any other to the allocator. Each operation
// pushes its operands from their stack slots and pops its result into one, so
// the x87 stack is empty between IR rows.

// extendedArithmetic lists the instructions from OpFAdd to OpFDiv.
var extendedArithmetic = [...]opcode{opFADDP, opFSUBP, opFMULP, opFDIVP}

func (s *selector) pushExtended(v machine.VReg) {
	if !v.IsConstant() {
		s.operand(v, machine.UseSlot, machine.NoReg)
		s.row(opFLD80, 0, 0)
	} else if c := s.code.ConstantOf(v); c.Op == opMOVAPS {
		s.inspect(opFLD80, 0, place{mode: baseSymbol, symbol: c.Ref}, 0)
	} else {
		s.inspect(opFLD80, 0, s.poolWords(0, 0), 0)
	}
}

func (s *selector) popExtended() machine.VReg {
	v := s.code.NewVReg(classVector)
	s.popInto(columnar.X86FP80, v)
	return v
}

// popInto pops a number of any x87 type into a virtual register.
func (s *selector) popInto(t columnar.TypeID, v machine.VReg) {
	s.operand(v, machine.DefSlot, machine.NoReg)
	if t == columnar.X86FP80 {
		s.row(opFSTP80, 0, 0)
	} else {
		s.row(s.scalarOps(t).popX87, 0, 0)
	}
}

func (s *selector) popScalar(t columnar.TypeID) machine.VReg {
	v := s.code.NewVReg(classFloat)
	s.popInto(t, v)
	return v
}

// pushScalar pushes a number of any x87 type.
func (s *selector) pushScalar(t columnar.TypeID, v machine.VReg) {
	if t == columnar.X86FP80 {
		s.pushExtended(v)
		return
	}
	s.store(t, v, s.scratch())
	s.inspect(s.scalarOps(t).pushX87, 0, s.scratch(), 0)
}

func (s *selector) computeExtended(op opcode, operands ...machine.VReg) machine.VReg {
	for _, v := range operands {
		s.pushExtended(v)
	}
	s.row(op, 0, 0)
	return s.popExtended()
}

// compareExtended sets the flags as ucomisd would.
func (s *selector) compareExtended(left, right machine.VReg) {
	s.pushExtended(right)
	s.pushExtended(left)
	s.row(opFUCOMIP, 0, 0)
	s.row(opFPOP, 0, 0)
}

func (s *selector) intToExtended(v machine.VReg, isUnsigned bool) machine.VReg {
	s.store(columnar.I64, v, s.scratch())
	s.inspect(opFILD64, 0, s.scratch(), 0)
	if isUnsigned { // add 2^64 if the top bit is set
		corrections := s.poolWords(0, math.Float64bits(1<<64))
		s.inspect(opFLD64, 0, s.withIndex(corrections, s.modify(opSHRI, size64, v, 63), 3), 0)
		s.row(opFADDP, 0, 0)
	}
	return s.popExtended()
}

// The rounding control of the x87 control word.
const (
	x87RoundingShift = 10
	x87Truncate      = 3 << x87RoundingShift
)

// popTruncated pops a number as a 64-bit integer, rounded toward zero.
func (s *selector) popTruncated() machine.VReg {
	result := s.scratch()
	saved, truncating := result.offset(8), result.offset(10)
	s.inspect(opFNSTCW, 0, saved, 0)
	s.store(columnar.I16, s.modify(opORI, size32, s.load(columnar.I16, saved), x87Truncate), truncating)
	s.inspect(opFLDCW, 0, truncating, 0)
	s.inspect(opFISTP64, 0, result, 0)
	s.inspect(opFLDCW, 0, saved, 0)
	return s.load(columnar.I64, result)
}

// FLT_ROUNDS numbers the rounding modes toward zero, to nearest, up and down.
// The hardware numbers them to nearest, down, up and toward zero. Each of these
// holds four 2-bit fields that map one numbering to the other.
const (
	hardwareToFltRounds = 0<<6 | 2<<4 | 3<<2 | 1
	fltRoundsToHardware = 1<<6 | 2<<4 | 0<<2 | 3
	mxcsrRoundingShift  = 13
)

// lookUpField returns 2-bit field number index of table.
func (s *selector) lookUpField(table int64, index machine.VReg) machine.VReg {
	shift := s.modify(opSHLI, size32, s.modify(opANDI, size32, index, 3), 1)
	return s.modify(opANDI, size32, s.shiftByCL(opSHR, size32, s.intConstant(table, size32), shift), 3)
}

func (s *selector) selectGetRounding() {
	s.inspect(opFNSTCW, 0, s.scratch(), 0)
	s.set(s.lookUpField(hardwareToFltRounds, s.modify(opSHRI, size32, s.load(columnar.I16, s.scratch()), x87RoundingShift)))
}

func (s *selector) selectSetRounding(operand columnar.Value) {
	field, word := s.lookUpField(fltRoundsToHardware, s.reg(operand)), s.scratch()
	for _, unit := range [...]struct {
		save, restore opcode
		shift         int32
	}{{opFNSTCW, opFLDCW, x87RoundingShift}, {opSTMXCSR, opLDMXCSR, mxcsrRoundingShift}} {
		s.inspect(unit.save, 0, word, 0)
		s.inspect(opANDI, size32, word, ^(3 << unit.shift))
		s.consume(opORM, size32, s.modify(opSHLI, size32, field, unit.shift), word)
		s.inspect(unit.restore, 0, word, 0)
	}
}
