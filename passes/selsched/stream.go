package selsched

import (
	"iter"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

type (
	// insnID is a place in the instruction stream.
	insnID uint32
	// blockID numbers blocks so that an edge is a back edge unless it leads to a higher one.
	blockID uint32
)

const (
	noInsn  insnID  = kernels.None
	noBlock blockID = kernels.None
)

// statement is what an insn does.
type statement struct {
	vinsn  vinsnID
	regs   resultRegs
	source columnar.Row
}

// insn is a node of a block's circular list, which starts at a head that has no vinsn.
type insn struct {
	statement
	prev, next insnID

	priority int32 // cycles from its issue to the end of the longest chain that it starts
	cycle    int32 // of its issue, from the start of its block
	cache    uint32
	renames  uint8
	// refusedAt is how far below a fence it was when no register could be found for it, or 0.
	refusedAt uint8
	isUrgent  bool // it has a long latency, or leads to one that has
	isIssued  bool
	hasLapped bool // it has crossed the back edge in this sweep
}

type block struct {
	head insnID
	// scheduled is the last insn above the block's fence.
	scheduled insnID
	// origin is the block of the input that this is, or that its edge leaves.
	origin machine.BlockID
	isEdge bool // it stands for an edge, and has no code if it is left empty
	// isFrozen keeps the block as it is, and isSealed lets nothing cross the edges
	// that leave it, nor isWalled those that enter it.
	isFrozen, isSealed, isWalled bool

	progress progress
	region   uint32 // the stamp of the region that it was last in
	index    uint32 // within that region
}

// progress says where a block is in a sweep.
type progress uint8

const (
	untouched progress = iota
	started
	finished
)

// stream is one function as lists of instructions, with the allocator's edits
// among them. No edge that may be crossed leads from a fork to a join.
type stream struct {
	vinsnTable
	flagRegs   machine.RegSet // those of the model's Flags
	insns      []insn
	blocks     []block
	succ, pred kernels.Graph[blockID]

	// ahead lists what has moved up across the head of each block, in order. It is
	// the checker's witness: at that head, the new code is so far ahead of the old.
	ahead []crossing
}

type crossing struct {
	block blockID
	statement
}

func (s *stream) vinsnOf(i insnID) *vinsn { return &s.rows[s.insns[i].vinsn] }

// newList returns the head of an empty list.
func (s *stream) newList() insnID {
	head := insnID(len(s.insns))
	s.insns = append(s.insns, insn{prev: head, next: head})
	return head
}

func (s *stream) insertAfter(prev insnID, what statement) insnID {
	i := insnID(len(s.insns))
	s.insns = append(s.insns, insn{})
	in := &s.insns[i]
	in.vinsn, in.regs, in.source = what.vinsn, what.regs, what.source
	s.link(prev, i)
	return i
}

func (s *stream) link(prev, i insnID) {
	next := s.insns[prev].next
	s.insns[i].prev, s.insns[i].next = prev, next
	s.insns[prev].next, s.insns[next].prev = i, i
}

// unlink takes an insn out of a block, and returns the one before it.
func (s *stream) unlink(b blockID, i insnID) insnID {
	prev, next := s.insns[i].prev, s.insns[i].next
	s.insns[prev].next, s.insns[next].prev = next, prev
	if s.blocks[b].scheduled == i {
		s.blocks[b].scheduled = prev
	}
	return prev
}

// in yields the insns of a block.
func (s *stream) in(b blockID) iter.Seq[insnID] {
	return func(yield func(insnID) bool) {
		head := s.blocks[b].head
		for i := s.insns[head].next; i != head && yield(i); i = s.insns[i].next {
		}
	}
}

// beforeEdges returns the last insn of a block that is not of those that close it, or its head.
func (s *stream) beforeEdges(b blockID) insnID {
	i := s.insns[s.blocks[b].head].prev
	for s.vinsnOf(i).closesBlock {
		i = s.insns[i].prev
	}
	return i
}

// isBare reports whether a block is an edge with nothing on it.
func (s *stream) isBare(b blockID) bool {
	return s.blocks[b].isEdge && s.vinsnOf(s.insns[s.blocks[b].head].next).isEdge
}

// addRegs adds those of the places that are registers to a set.
func addRegs(set *machine.RegSet, places []place) {
	for _, p := range places {
		if p < firstSlot {
			set.Add(machine.Reg(p))
		}
	}
}

// hasAny reports whether a set has one of the places.
func hasAny(set *machine.RegSet, places []place) bool {
	for _, p := range places {
		if p < firstSlot && set.Has(machine.Reg(p)) {
			return true
		}
	}
	return false
}

func (s *stream) hasFlags(set *machine.RegSet) bool {
	return overlap(set, &s.flagRegs)
}

// writesPlace reports whether a statement writes a place.
func (s *stream) writesPlace(what *statement, p place) bool {
	v := &s.rows[what.vinsn]
	return p-place(what.regs[0]) < place(v.results[0].width) || p-place(what.regs[1]) < place(v.results[1].width) ||
		v.writeSignature&p.signature() != 0 && slices.Contains(s.allWrites(v), p)
}

// replace makes a block hold the given statements, reusing its insns.
func (s *stream) replace(b blockID, statements []statement) {
	head := s.blocks[b].head
	last := head
	for _, what := range statements {
		if next := s.insns[last].next; next != head {
			s.insns[next].statement, last = what, next
		} else {
			last = s.insertAfter(last, what)
		}
	}
	s.insns[last].next, s.insns[head].prev = head, last
}

// sourceOf returns the block of the input that a block is, or that its edge leaves.
func (s *stream) sourceOf(b blockID) blockID {
	if s.blocks[b].isEdge {
		return s.pred.Of(b)[0]
	}
	return b
}

// operandOf returns an operand of an insn with its register.
func (s *stream) operandOf(i insnID, operand int) machine.Operand {
	v := s.vinsnOf(i)
	op := s.operandsOf(v)[operand]
	for k, r := range v.results {
		if offset := uint(operand) - uint(r.operand); offset < uint(r.width) {
			op.Reg = s.insns[i].regs[k] + machine.Reg(offset)
		}
	}
	return op
}
