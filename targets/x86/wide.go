package x86

import "github.com/batchc/batchc/columnar/machine"

// A vector of 256 or 512 bits is two or four parts in xmm registers, but a call,
// an intrinsic or inline assembly may want it whole in a ymm or zmm register.
// Its first part is then an ordinary fixed operand of that row. The rest lie above
// the first 128 bits, where the allocator does not look and where none of its
// moves, which are all SSE instructions, can reach. So rows just before put them
// there, and rows just after take them out.

// upperPart is 128 bits of a ymm or zmm register, other than the first.
type upperPart struct {
	v        machine.VReg
	whole    vexOperand
	position uint8 // from 1 to 3
}

// widthOf returns the vector register that holds so many parts.
func widthOf(parts int) vexKind { return vexXMM + vexKind(parts/2) }

// noteUppers notes that register r holds these parts, for joinUppers or splitUppers.
func (s *selector) noteUppers(r machine.Reg, parts []machine.VReg) {
	for i, v := range parts[1:] {
		s.uppers = append(s.uppers, upperPart{v, vexOperand{widthOf(len(parts)), r}, uint8(i + 1)})
	}
}

// joinUppers puts the noted parts in their registers. No other VEX instruction
// and no call may come between it and the row that reads them.
func (s *selector) joinUppers() {
	if len(s.uppers) > 0 { // every call asks, so this much is inlined
		s.addJoinRows()
	}
}

func (s *selector) addJoinRows() {
	for _, part := range s.uppers {
		s.use(part.v)
		s.code.EndRow(opJOIN, 0, part.pack(), 0, s.current)
	}
	s.uppers = s.uppers[:0]
}

// splitUppers defines the noted parts, and clears the upper bits of all registers,
// which would slow down SSE instructions. A part goes to its stack slot because
// writing a register would wipe out whatever that has yet to give.
func (s *selector) splitUppers() {
	for _, part := range s.uppers {
		s.operand(part.v, machine.DefSlot, machine.NoReg)
		s.code.EndRow(opSPLIT, 0, part.pack(), 0, s.current)
	}
	s.uppers = s.uppers[:0]
	s.row(opVZEROUPPER, 0, 0)
}

// pack returns the Imm of an opJOIN or opSPLIT row.
func (p upperPart) pack() int64 {
	return int64(p.whole.r&15)<<16 | int64(p.whole.kind)<<8 | int64(p.position)
}

// These move 128 bits into and out of a ymm and a zmm register.
var (
	partInserts  = [...]vexOpcode{vexYMM: {"vinsertf128", false, 1, 3, 0, 0x18, false}, vexZMM: {"vinsertf32x4", true, 1, 3, 0, 0x18, false}}
	partExtracts = [...]vexOpcode{vexYMM: {"vextractf128", false, 1, 3, 0, 0x19, false}, vexZMM: {"vextractf32x4", true, 1, 3, 0, 0x19, false}}
)

// emitUpperPart expands an opJOIN or opSPLIT row.
func (e *emitter) emitUpperPart(op opcode, packed int64, part machine.Operand) {
	whole := vexOperand{vexKind(packed >> 8), machine.Reg(packed >> 16)}
	in := vexInstruction{reg: whole, hasImm: true, imm: uint8(packed)}
	if op == opJOIN {
		in.vexOpcode, in.extra, in.rm = partInserts[whole.kind], whole, vexOperand{vexXMM, part.Reg}
	} else {
		slot := e.slotOf(part.VReg)
		in.vexOpcode, in.rm, in.disp, in.writesRM = partExtracts[whole.kind], vexOperand{vexMemory, slot.base}, slot.disp, true
	}
	e.putVEX(&in)
}
