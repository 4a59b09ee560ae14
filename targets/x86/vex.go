package x86

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar/machine"
)

// Instructions with a VEX or an EVEX prefix appear only where the IR asks for
// them, so they are not in the instruction table. A row of opVEX has fixed
// registers, and its Ref indexes a vexInstruction that is complete at selection.

// vexOpcode is what an instruction's encoding has apart from its operands.
type vexOpcode struct {
	name   string
	isEVEX bool
	prefix uint8 // 1 for 66, 2 for F3, 3 for F2
	escape uint8 // 1 for 0F, 2 for 0F38, 3 for 0F3A
	w      uint8
	code   uint8
	// extraIsLast says that Intel's syntax has the vvvv operand after ModRM.rm.
	extraIsLast bool
}

// vexKind is the register file of an operand and its width, or memory.
type vexKind uint8

const (
	vexAbsent vexKind = iota
	vexXMM
	vexYMM
	vexZMM
	vex32
	vex64
	vexMask
	vexMemory
)

func (k vexKind) isVector() bool { return vexXMM <= k && k <= vexZMM }

// vexOperand is a register, or the base of an address. Only its low four bits count.
type vexOperand struct {
	kind vexKind
	r    machine.Reg
}

// maskRegister holds the mask of one instruction at a time. It is never allocated.
var maskRegister = vexOperand{vexMask, 1}

// vexRounding is EVEX's control of rounding and exceptions.
type vexRounding uint8

const (
	roundAsMXCSR   vexRounding = iota
	roundQuietly               // as MXCSR, but no exception is raised
	roundToNearest             // the other three directions follow, in the order of the encoding
)

var roundingNames = [...]string{"", "{sae}", "{rn-sae}", "{rd-sae}", "{ru-sae}", "{rz-sae}"}

// vexInstruction is an instruction with its operands.
type vexInstruction struct {
	vexOpcode
	reg, extra, rm vexOperand // extra goes in vvvv
	writesRM       bool
	index          vexOperand // a vector of offsets from rm
	scaleLog       uint8
	disp           int32

	isMasked, isZeroing bool
	rounding            vexRounding
	hasImm              bool
	imm                 uint8
}

// widest returns the kind of the longest vector, which is the length that the prefix states.
func (in *vexInstruction) widest() vexKind {
	widest := vexXMM
	for _, operand := range [...]vexOperand{in.reg, in.extra, in.rm, in.index} {
		if operand.kind.isVector() {
			widest = max(widest, operand.kind)
		}
	}
	return widest
}

func (s *selector) vexRow(in *vexInstruction) {
	s.code.EndRow(opVEX, 0, 0, uint32(len(s.vex)), s.current)
	s.vex = append(s.vex, *in)
}

func (e *emitter) putVEX(in *vexInstruction) {
	if e.inText {
		e.out.Code = in.appendText(e.out.Code)
		return
	}
	e.list(in.name)
	e.out.Code = in.appendCode(e.out.Code)
}

func (in *vexInstruction) appendCode(out []byte) []byte {
	high := func(operand vexOperand) byte { return byte(operand.r>>3) & 1 }
	extensions := ^(high(in.reg)<<2 | high(in.index)<<1 | high(in.rm)) << 5
	second, length := in.w<<7|^byte(in.extra.r)&15<<3|in.prefix, byte(in.widest()-vexXMM)
	if in.isEVEX {
		const regBelow16, fixedOne, extraBelow16, controlsRounding, zeroing = 1 << 4, 1 << 2, 1 << 3, 1 << 4, 1 << 7
		third := length<<5 | extraBelow16
		if in.rounding != roundAsMXCSR { // the direction takes the place of the length
			third = byte(max(in.rounding, roundToNearest)-roundToNearest)<<5 | controlsRounding | extraBelow16
		}
		if in.isMasked {
			third |= byte(maskRegister.r)
		}
		if in.isZeroing {
			third |= zeroing
		}
		out = append(out, 0x62, extensions|regBelow16|in.escape, second|fixedOne, third)
	} else {
		out = append(out, 0xc4, extensions|in.escape, second|length<<2)
	}
	if out = in.appendModRM(append(out, in.code)); in.hasImm {
		out = append(out, in.imm)
	}
	return out
}

// appendModRM gives an address 32 bits of displacement, since EVEX would scale one of 8.
func (in *vexInstruction) appendModRM(out []byte) []byte {
	modRM, base := byte(in.reg.r&7)<<3, byte(in.rm.r&7)
	switch {
	case in.rm.kind != vexMemory:
		return append(out, isRegister|modRM|base)
	case in.index.kind != vexAbsent:
		out = append(out, withDisp32|modRM|sibFollows, in.scaleLog<<6|byte(in.index.r&7)<<3|base)
	case base == sibFollows:
		out = append(out, withDisp32|modRM|sibFollows, noIndex<<3|base)
	default:
		out = append(out, withDisp32|modRM|base)
	}
	return binary.LittleEndian.AppendUint32(out, uint32(in.disp))
}

// appendText appends a line of AT&T assembly. It names the prefix, since an
// assembler would otherwise choose one that the processor may lack.
func (in *vexInstruction) appendText(out []byte) []byte {
	order := []vexOperand{in.reg, in.extra, in.rm} // Intel's, destination first
	if in.writesRM {
		slices.Reverse(order)
	} else if in.extraIsLast {
		order[1], order[2] = in.rm, in.extra
	}
	var operands []string
	for _, operand := range order {
		if operand.kind != vexAbsent {
			operands = append(operands, in.spell(operand))
		}
	}
	if in.isMasked {
		operands[0] += " {" + in.spell(maskRegister) + "}"
	}
	if in.isZeroing {
		operands[0] += " {z}"
	}
	if in.rounding != roundAsMXCSR {
		at := len(operands)
		if in.rm.kind == vex32 || in.rm.kind == vex64 {
			at--
		}
		operands = slices.Insert(operands, at, roundingNames[in.rounding])
	}
	if in.hasImm {
		operands = append(operands, fmt.Sprint("$", in.imm))
	}
	slices.Reverse(operands)
	prefix := "{vex}"
	if in.isEVEX {
		prefix = "{evex}"
	}
	return fmt.Appendf(out, "\t%s %s %s\n", prefix, in.name, strings.Join(operands, ", "))
}

func (in *vexInstruction) spell(operand vexOperand) string {
	switch number := operand.r & 15; operand.kind {
	case vex32:
		return "%" + gprNames[size32][number]
	case vex64:
		return "%" + gprNames[size64][number]
	case vexMask:
		return fmt.Sprintf("%%k%d", number)
	case vexMemory:
		if in.index.kind != vexAbsent {
			return fmt.Sprintf("%d(%%%s,%s,%d)", in.disp, gprNames[size64][number], in.spell(in.index), 1<<in.scaleLog)
		}
		return fmt.Sprintf("%d(%%%s)", in.disp, gprNames[size64][number])
	}
	return "%" + vectorName(operand.r, operand.kind)
}

// vectorName spells a vector register at a width.
func vectorName(r machine.Reg, width vexKind) string {
	return "xyz"[width-vexXMM:][:1] + xmmNames[r&15][1:]
}
