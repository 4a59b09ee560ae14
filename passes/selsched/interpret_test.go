package selsched

import (
	"slices"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/regalloc"
)

// outcome is all that can be seen of a run of toy code.
type outcome struct {
	events []uint64        // stores, calls and the result, in order
	loaded map[uint64]bool // any other address might have trapped
}

// refines reports whether a run does what another does, and could trap only where that could.
func (o *outcome) refines(old *outcome) bool {
	for address := range o.loaded {
		if !old.loaded[address] {
			return false
		}
	}
	return slices.Equal(o.events, old.events)
}

// interpreter runs allocated toy code, as an emitter would lay it out.
type interpreter struct {
	outcome
	code       *machine.Code
	allocation *regalloc.Allocation
	regs       [toyRegisters + 1]uint64
	slots      map[uint32]uint64
	memory     [memoryWords]uint64
}

func scramble(x uint64) uint64 { return (x ^ x>>29 + 1) * 0x9e3779b97f4a7c15 >> 3 }

func interpret(code *machine.Code, allocation *regalloc.Allocation, f int, seed uint64) *outcome {
	const maxBlocks = 20_000
	m := interpreter{outcome: outcome{loaded: map[uint64]bool{}}, code: code, allocation: allocation, slots: map[uint32]uint64{}}
	for r := range m.regs {
		m.regs[r] = scramble(seed<<8 + uint64(r))
	}
	for b, steps := code.Funcs[f].FirstBlock, 0; b != machine.BlockID(noBlock) && steps < maxBlocks; steps++ {
		b = m.runBlock(b)
	}
	return &m.outcome
}

func (m *interpreter) runBlock(b machine.BlockID) machine.BlockID {
	code := m.code
	edge, _ := code.Edges.Out(b)
	for row, end := code.BlockRows(b); row < end; row++ {
		first, _ := slices.BinarySearchFunc(m.allocation.Edits, row, func(e regalloc.Edit, row machine.Row) int { return int(e.Before) - int(row) })
		for _, edit := range m.allocation.Edits[first:] {
			if edit.Before != row {
				break
			}
			m.runEdit(edit)
		}
		switch op := code.Op[row]; {
		case op == machine.OpJump || op == opBranch && m.regs[flagRegister]&1 != 0:
			for _, edit := range m.allocation.OnEdge(edge) {
				m.runEdit(edit)
			}
			m.regs[flagRegister] = 0
			return code.Edges.To[edge]
		case op == opBranch:
			edge++
		case op != machine.OpPhi && op != opEntry:
			m.runRow(op, uint64(code.Imm[row]), code.OperandsOf(row))
		}
	}
	return machine.BlockID(noBlock)
}

func (m *interpreter) runEdit(edit regalloc.Edit) {
	switch {
	case edit.From == machine.NoReg:
		m.regs[edit.To] = uint64(m.code.ConstantOf(edit.Value).Imm)
	case edit.From == machine.InSlot:
		m.regs[edit.To] = m.slots[m.allocation.Slot[edit.Value]]
	case edit.To == machine.InSlot:
		m.slots[m.allocation.Slot[edit.Value]] = m.regs[edit.From]
	default:
		m.regs[edit.To] = m.regs[edit.From]
	}
}

func (m *interpreter) runRow(op machine.Opcode, imm uint64, operands []machine.Operand) {
	if op == opEarly {
		m.regs[operands[2].Reg] = 0
	}
	var sources []uint64
	value := uint64(op)<<8 + imm
	if op == opOffset {
		value = uint64(opAdd)<<8 + imm
	}
	for _, operand := range operands {
		if operand.Role.IsUse() {
			sources = append(sources, m.regs[operand.Reg])
			value = scramble(value + m.regs[operand.Reg])
		}
	}
	flags := &m.regs[flagRegister]
	switch op {
	case opAdd, opCompare:
		*flags = value >> 20
	case opQuirk:
		if operands[1].Reg%2 == 1 {
			*flags = value >> 20
		}
	case opSelect:
		value = sources[*flags&1]
	case opCount:
		value, *flags = sources[0]-1, min(sources[0]-1, 1)
	case opOverlap:
		*flags = 1 - min((sources[0]+imm-sources[1])%memoryWords, 1)
	case opLoad:
		value, m.loaded[sources[0]+imm] = scramble(m.memory[(sources[0]+imm)%memoryWords]+sources[0]), true
	case opStore:
		m.memory[(sources[0]+imm)%memoryWords], m.events = sources[1], append(m.events, value)
	case opVolatile, opCall, opReturn:
		m.memory[value%memoryWords]++
		m.events = append(m.events, value)
	}
	for i, operand := range operands {
		if operand.Role == machine.Clobber {
			for r := range m.code.RegSets[operand.VReg].All() {
				m.regs[r] = 0
			}
		} else if operand.Role.IsDef() {
			m.regs[operand.Reg] = value + uint64(i-len(sources))
		}
	}
}
