package selsched

import (
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar/machine"
)

// passage is what becomes of a vinsn that moves up across one insn.
type passage struct {
	form vinsnID // above the insn, or noVinsn if it cannot pass
	// isRechecked says that the insn is a store which the vinsn, a load, may overlap.
	isRechecked bool
}

// moveUp decides whether a vinsn can move up across an insn. The registers of its
// results and the flags that it writes play no part: they depend on the whole route.
func (s *Scheduler) moveUp(id vinsnID, across insnID) passage {
	what := &s.insns[across].statement
	v, other := &s.rows[id], &s.rows[what.vinsn]
	if other.Traits&Barrier != 0 {
		return passage{}
	}
	written := other.writeSignature | signature(other.results[0].bitsAt(what.regs[0])|other.results[1].bitsAt(what.regs[1]))
	if v.writeSignature&(written|other.readSignature) != 0 {
		for _, p := range s.writes(v) {
			if s.writesPlace(what, p) || slices.Contains(s.reads(other), p) {
				return passage{}
			}
		}
	}
	if v.readSignature&written != 0 {
		for _, p := range s.reads(v) {
			if s.writesPlace(what, p) {
				return passage{form: s.substitute(id, what)}
			}
		}
	}
	switch {
	case (v.Traits|other.Traits)&Stores == 0 || v.Traits&(Loads|Stores) == 0 || other.Traits&(Loads|Stores) == 0:
	case v.Traits&other.Traits&Stores != 0: // stores keep their order
		return passage{}
	case v.Access.mayOverlap(&other.Access, s.haveSameAddress(v, other)):
		if !s.canRecheck(id, what.vinsn) {
			return passage{}
		}
		return passage{id, true}
	}
	return passage{form: id}
}

func (s *Scheduler) haveSameAddress(a, b *vinsn) bool {
	left, right := a.Access.Address, b.Access.Address
	for ; left != 0 && right != 0; left, right = left&(left-1), right&(right-1) {
		if s.operandsOf(a)[bits.TrailingZeros16(left)].Reg != s.operandsOf(b)[bits.TrailingZeros16(right)].Reg {
			return false
		}
	}
	return left == right
}

// substitute returns a vinsn that reads the source of a copy in place of its
// result, or noVinsn if the statement is no copy or the vinsn cannot.
func (s *Scheduler) substitute(id vinsnID, what *statement) vinsnID {
	v, other := &s.rows[id], &s.rows[what.vinsn]
	// A copy under a mask is good only for what reads under the same mask.
	if other.Kind != Copy || other.isPinned() || v.isPinned() || other.Reads&^v.Reads != 0 {
		return noVinsn
	}
	to, from := what.regs[0], s.operandsOf(other)[0].Reg
	operands := s.operandsOf(v)
	for i, op := range operands {
		switch op.Role {
		case machine.DefEarly, machine.DefFixedEarly, machine.Clobber:
			return noVinsn
		case machine.Tied:
			if op.Reg == to {
				return noVinsn
			}
		}
		if op.Role.IsUse() && op.Reg == to {
			if op.Role > machine.UseAny || s.tupleAround(operands, i).width > 1 || !s.classOf(op).Starts.Has(from) {
				return noVinsn
			}
		}
	}
	s.expand(&s.scratch, id, v.sample)
	for i, op := range s.scratch.Operands {
		if op.Role.IsUse() && op.Reg == to {
			s.scratch.Operands[i].Reg = from
		}
	}
	variant, _ := s.internVariant(&s.scratch, id)
	return variant
}
