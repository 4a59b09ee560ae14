package amdgpu

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// destination is the target of an edge, and the range of selector.edgeArgs that it carries.
type destination struct {
	label      machine.Label
	first, end int
}

func (s *selector) edge(op machine.Opcode, imm int64, to destination) {
	for _, v := range s.edgeArgs[to.first:to.end] {
		s.addOperand(v, machine.EdgeArg, 0, machine.NoReg)
	}
	s.endRow(op, 0, imm, uint32(to.label))
}

func (s *selector) jump(to destination) { s.edge(machine.OpJump, 0, to) }

// newBlock returns a destination within the current IR block.
func (s *selector) newBlock() destination { return destination{label: s.code.NewLabels(1)} }

// carrying returns a destination whose arguments are the vector words of a list.
func (s *selector) carrying(to destination, words []value) destination {
	to.first = len(s.edgeArgs)
	for _, word := range words {
		s.edgeArgs = append(s.edgeArgs, s.register(word, classVector))
	}
	to.end = len(s.edgeArgs)
	return to
}

// hasParams reports whether a block's phis become parameters, as they need to only where paths meet.
func (s *selector) hasParams(block columnar.BlockID) bool { return len(s.b.Flow().Pred.Of(block)) > 1 }

// classOfPhi returns the registers of a phi's words. Where lanes rejoin, a uniform
// value may be in only some of them, so it is scalar even if it is floating-point.
func (s *selector) classOfPhi(phi columnar.Row, block columnar.BlockID) machine.Class {
	t := s.b.Type[phi]
	if t != columnar.I1 && (s.isDivergent(phi.Value()) || floatTypes.Has(t) && s.structure.Branch[block] == columnar.None) {
		return classVector
	}
	return classScalar
}

// enterBlock gives a block's phis their values and the block its lanes, and returns the row after the phis.
func (s *selector) enterBlock(row columnar.Row) columnar.Row {
	b, before := s.b, len(s.draft.Operands)
	for ; b.Op[row] == columnar.OpPhi; row++ {
		switch {
		case s.rows[row].uses == 0 || s.rows[row].home != 0:
		case !s.hasParams(s.block):
			s.set(row, s.value(b.Operand(row, 0)))
		default:
			class := s.classOfPhi(row, s.block)
			v := s.build(b.Type[row], func() value { return s.define(class, machine.Param, machine.NoReg) })
			if b.Type[row] == columnar.I1 && !s.isDivergent(row.Value()) {
				v |= isWhole
			}
			s.set(row, v)
		}
	}
	for phi := range s.gatheredMasks(s.block) {
		s.rows[phi].home = s.define(classScalar, machine.Param, machine.NoReg)
	}
	if len(s.draft.Operands) > before {
		s.endRow(machine.OpPhi, 0, 0, 0)
	}
	// Lanes that only end need not be switched on.
	if mask := s.blocks[s.block].mask; mask != 0 && (!s.fn.isKernel || b.Op[row] != columnar.OpRet) {
		s.rejoin(mask)
	}
	return row
}

// toward returns the destination of an edge to a block. It emits the rows that
// the arguments need, which may change SCC. If the edge is one that a branch may
// take, constants are built before it, so that it needs no code of its own.
func (s *selector) toward(target columnar.Value, isConditional bool) destination {
	b, block := s.b, target.Block()
	to := destination{label: s.labelOf(block), first: len(s.edgeArgs)}
	pass := func(word value, class machine.Class) {
		if isConditional && word.isConstant() && !word.has(isUndefined) {
			word = s.copyTo(word, class)
		}
		s.edgeArgs = append(s.edgeArgs, s.register(word, class))
	}
	if phi := b.Blocks.FirstRow[block]; b.Op[phi] == columnar.OpPhi && s.hasParams(block) {
		s.inputs = s.phiInputs.Along(s.inputs[:0], b, s.block, block)
		for i, input := range s.inputs {
			if phi := phi + columnar.Row(i); s.rows[phi].uses != 0 {
				v, class := s.incoming(phi, block, input), s.classOfPhi(phi, block)
				pass(s.low(v), class)
				if v.kind() == inList {
					pass(s.item(v, 1), class)
				}
			}
		}
	}
	for phi := range s.gatheredMasks(block) {
		pass(cmp.Or(s.rows[phi].home, undefined), classScalar)
	}
	to.end = len(s.edgeArgs)
	return to
}

// incoming returns what the current block's edge brings to a phi.
func (s *selector) incoming(phi columnar.Row, block columnar.BlockID, input columnar.Value) value {
	v, branch := s.value(input), s.structure.Branch[block]
	switch {
	case s.b.Type[phi] != columnar.I1:
		return v
	case !s.isDivergent(phi.Value()):
		return s.toWhole(v) &^ isUndefined
	case branch == columnar.None || branch == s.block:
		return v
	}
	// The wave has one mask for the lanes that come from the region and those that skipped it.
	values, blocks := s.b.Incoming(phi)
	return s.mergeMasks(s.value(values[slices.Index(blocks, branch.Value())]), v)
}

func (s *selector) selectBranch(operands []columnar.Value) {
	s.edgeArgs = s.edgeArgs[:0]
	if len(operands) == 1 {
		s.enterLoop(operands[0].Block())
		s.jump(s.toward(operands[0], false))
		return
	}
	condition, isInverse := s.withoutNot(s.value(operands[0]))
	ifSet, ifClear := operands[1], operands[2]
	if isInverse {
		ifSet, ifClear = ifClear, ifSet
	}
	if s.structure.Reconvergence[s.block] != columnar.None {
		s.selectDivergentBranch(condition, ifSet, ifClear)
		return
	}
	taken, otherwise := s.toward(ifSet, true), s.toward(ifClear, true)
	s.test(condition)
	s.edge(opBranch, 1, taken)
	s.jump(otherwise)
}

func (s *selector) endProgram() { s.compute(isa.SEndpgm) }
