package x86

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar/machine"
)

// spec is a row of the instruction table, which feeds the encoder, the assembly
// printer and the target-neutral passes. Its notation is close to Intel's manual.
type spec struct {
	// name is the AT&T mnemonic, where ? stands for the size suffix and * for the condition.
	name string
	// encoding lists prefix and opcode bytes in hexadecimal, W for REX.W, and:
	//
	//	/r, /0../7  a ModRM byte with a register or a digit
	//	+r, +cc     a register or the condition added to the opcode
	//	ib, iz, id, iq  an immediate of 8 bits, of the operand size up to 32, of 32 and of 64
	//	w           there is an 8-bit form, whose opcode is one less
	//	long        there are only 32 and 64-bit forms
	//	short       an immediate that fits 8 bits takes the opcode that is two more
	//
	// It is empty for a pseudo-instruction.
	encoding string
	// operands are in Intel's order, destination first, after = if it is only written:
	//
	//	r, r32, r64, x       a general or an xmm register in ModRM.reg; r has the row's size
	//	rm, rm8..rm64, m     a general register or memory, or only memory, in ModRM.rm
	//	xm, xp               an xmm register, or a scalar or all 16 bytes in memory
	//	xr, rr32             only a register, in ModRM.rm
	//	i, cl                the immediate, and the shift count
	//
	// A row lists the ModRM.reg operand first, then those of ModRM.rm, then any
	// others; but a ModRM.reg that is only written comes last. * marks a jump's target.
	operands string
	effects  effects
}

// effects are what an instruction does besides defining its operands.
type effects uint16

const (
	isEdge effects = 1 << iota
	constrained
	clobbersEarly
	commutes
	ordered     // nothing may be moved across it
	stores      // an r/m operand in memory is written and not read
	updates     // an r/m operand in memory is read and written
	addressOnly // an r/m operand in memory is not accessed
	readsFlags
	writesFlags
	movesStack
	usesX87Stack
	movesObjects

	calls      = constrained | ordered | writesFlags | movesStack | usesX87Stack
	onX87      = constrained | usesX87Stack
	shiftsByCL = constrained | updates | readsFlags | writesFlags // a count of zero leaves the flags
)

// form says where an instruction's operands go.
type form uint8

const (
	formPseudo   form = iota
	formPlain         // no operands are encoded
	formRegFirst      // ModRM.reg is the first operand
	formRegLast       // ModRM.reg is the last operand
	formDigit
	formInOpcode // the first operand is added to the opcode
)

// operandKind says which registers an operand field takes.
type operandKind uint8

const (
	kindNone operandKind = iota
	kindSized
	kind8
	kind16
	kind32
	kind64
	kindXMM
	kindPacked
	kindMemory
)

var operandKinds = map[string]operandKind{
	"r": kindSized, "r32": kind32, "r64": kind64, "x": kindXMM,
	"rm": kindSized, "rm8": kind8, "rm16": kind16, "rm32": kind32, "rm64": kind64, "rr32": kind32,
	"m": kindMemory, "xm": kindXMM, "xp": kindPacked, "xr": kindXMM,
}

// immediateKind is the size of an immediate.
type immediateKind uint8

const (
	immNone immediateKind = iota
	imm8
	immSized
	imm32
	imm64
)

// instruction is a spec parsed.
type instruction struct {
	form      form
	prefix    byte    // 0x66, 0xf2, 0xf3 or 0
	rexW      byte    // the REX bit that it always needs, or 0
	bytes     [8]byte // the opcode with its escapes
	length    uint8
	digit     uint8
	reg, rm   operandKind
	immediate immediateKind

	sized, hasByteForm, onlyLong, hasShortForm bool
	conditional, toRM, byCL, indirect          bool
	registerOnly                               bool // ModRM.rm cannot be memory

	name string
}

// tables are what the instruction table yields.
type tables struct {
	instructions []instruction
	encodings    []encoding // by opcode, then size
	addresses    addressFields
	description  machine.Description
}

var loadTables = sync.OnceValue(func() *tables {
	specs := slices.Concat(scalarSpecs[:], vectorSpecs[numScalarOpcodes:])
	t := &tables{instructions: make([]instruction, len(specs)), encodings: make([]encoding, 4*len(specs))}
	t.description = machine.Description{
		Ops: append(make([]machine.OpInfo, 0, len(specs)), machine.CommonOps[:]...),
		Classes: []machine.ClassInfo{
			classInt:    {Name: "int", Starts: intRegs, Width: 1, SlotSize: 8},
			classFloat:  {Name: "float", Starts: xmmRegs, Width: 1, SlotSize: 8},
			classVector: {Name: "vector", Starts: xmmRegs, Width: 1, SlotSize: 16},
		},
		RegNames:    slices.Concat(gprNames[size64][:], xmmNames[:], []string{"eflags", "st"}),
		Implicit:    []machine.Reg{eflags, x87, rsp},
		Spell:       t.spell,
		Allocatable: allocatable,
		Preserved:   calleeSaved,
		Arriving:    machine.SetOf(rax, rdx),
	}
	t.addresses.fill()
	for op := machine.FirstTargetOpcode; int(op) < len(specs); op++ {
		in := &t.instructions[op]
		in.name, in.sized = specs[op].name, strings.Contains(specs[op].name, "?")
		in.parseEncoding(specs[op].encoding)
		in.parseOperands(specs[op].operands)
		for size := range sizeMask + 1 {
			t.encodings[int(op)<<2|int(size)] = in.encodingAt(size)
		}
		t.description.Ops = append(t.description.Ops, specs[op].describe(in))
	}
	return t
})

func (in *instruction) parseEncoding(encoding string) {
	for token := range strings.FieldsSeq(encoding) {
		in.form = max(in.form, formPlain)
		switch token {
		case "W":
			in.rexW = rexW
		case "/r":
			in.form = formRegFirst
		case "+r":
			in.form = formInOpcode
		case "+cc":
			in.conditional = true
		case "ib":
			in.immediate = imm8
		case "iz":
			in.immediate = immSized
		case "id":
			in.immediate = imm32
		case "iq":
			in.immediate = imm64
		case "w":
			in.hasByteForm = true
		case "long":
			in.onlyLong = true
		case "short":
			in.hasShortForm = true
		default:
			in.parseByte(token)
		}
	}
}

func (in *instruction) parseByte(token string) {
	n, err := strconv.ParseUint(strings.TrimPrefix(token, "/"), 16, 8)
	switch {
	case err != nil:
		panic("x86: bad encoding for " + in.name)
	case token[0] == '/':
		in.form, in.digit = formDigit, uint8(n)
	case in.length == 0 && in.prefix == 0 && (n == 0x66 || n == 0xf2 || n == 0xf3):
		in.prefix = byte(n)
	default:
		in.bytes[in.length] = byte(n)
		in.length++
	}
}

func (in *instruction) parseOperands(operands string) {
	first := true
	for token := range strings.SplitSeq(operands, ", ") {
		token, writtenOnly := strings.CutPrefix(token, "=")
		token, indirect := strings.CutPrefix(token, "*")
		in.indirect = in.indirect || indirect
		switch token {
		case "", "i":
		case "cl":
			in.byCL = true
		case "r", "r32", "r64", "x":
			if in.reg = operandKinds[token]; writtenOnly && in.form == formRegFirst {
				in.form = formRegLast
			}
		default:
			if in.rm = operandKinds[token]; in.rm == kindNone {
				panic("x86: bad operand for " + in.name)
			}
			in.toRM, in.registerOnly = first, token == "xr" || token == "rr32"
		}
		first = false
	}
}

// describe returns what target-neutral passes know of the instruction. Its
// memory traits apply to a row whose r/m operand is in memory.
func (s *spec) describe(in *instruction) machine.OpInfo {
	info := machine.OpInfo{Name: strings.TrimRight(s.name, "*?")}
	for _, pair := range [...]struct {
		effect effects
		trait  machine.Traits
	}{
		{isEdge, machine.IsEdge}, {constrained, machine.Constrained}, {clobbersEarly, machine.ClobbersEarly},
		{commutes, machine.Commutes}, {ordered, machine.HasEffects}, {stores | updates, machine.WritesMemory},
		{movesObjects, machine.MovesObjects},
	} {
		if s.effects&pair.effect != 0 {
			info.Traits |= pair.trait
		}
	}
	if in.rm != kindNone && !in.registerOnly && s.effects&(stores|addressOnly) == 0 {
		info.Traits |= machine.ReadsMemory
	}
	if s.effects&readsFlags != 0 {
		info.Reads |= usesFlags
	}
	if s.effects&writesFlags != 0 {
		info.Writes |= usesFlags
	}
	if s.effects&movesStack != 0 {
		info.Reads, info.Writes = info.Reads|usesRSP, info.Writes|usesRSP
	}
	if s.effects&usesX87Stack != 0 {
		info.Reads, info.Writes = info.Reads|usesX87, info.Writes|usesX87
	}
	return info
}
