package amdgpu

import (
	"iter"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// A divergent branch keeps its edges, which are then those of single lanes:
//
//	if:    mask = exec; exec &= condition      loop:  mask = exec
//	       skip to join if exec is empty              header: ...
//	       ...                                        exec &= condition
//	       join: exec = mask                          repeat header if exec is not empty
//	                                                  exit: exec = mask
//
// A lane that is off keeps its vector registers, so a vector phi needs nothing more.
// Scalar registers belong to the whole wave, and what they hold for a lane that
// leaves must be copied or merged before it does.

// narrow switches off the lanes that are not in a mask, or those that are. It returns the lanes that were on, if asked to.
func (s *selector) narrow(mask value, isInverse, saves bool) value {
	op := isa.SAndSaveexecB32
	if isInverse {
		op = isa.SAndNot0SaveexecB32
	}
	return s.emit(form{op: opcodeOf(op), discard: !saves}, mask)
}

// rejoin starts the open block by switching on the lanes of a mask.
func (s *selector) rejoin(mask value) {
	s.flags |= machine.Rejoins
	s.emit(form{op: opcodeOf(isa.SOrSaveexecB32), discard: true}, mask)
}

func (s *selector) currentLanes() value { return s.emit(form{op: opCopyExec}, fixed(isa.Exec)) }

// enterLoop notes the lanes that start a divergent loop, if the current block leads into one.
func (s *selector) enterLoop(header columnar.BlockID) {
	if latch := s.structure.Latch[header]; latch != columnar.None {
		s.blocks[s.structure.Reconvergence[latch]].mask = s.currentLanes()
	}
}

// exitPhis yields the used phis of a divergent loop's exit that differ between lanes.
func (s *selector) exitPhis(latch columnar.BlockID) iter.Seq[columnar.Row] {
	return func(yield func(columnar.Row) bool) {
		for phi := s.b.Blocks.FirstRow[s.structure.Reconvergence[latch]]; s.b.Op[phi] == columnar.OpPhi; phi++ {
			if s.rows[phi].uses != 0 && s.isDivergent(phi.Value()) && !yield(phi) {
				return
			}
		}
	}
}

// gatheredMasks yields, if a block heads a divergent loop, the exit's phis of type
// i1. Each is one more parameter of the header, which gathers the bits of the lanes that have left.
func (s *selector) gatheredMasks(header columnar.BlockID) iter.Seq[columnar.Row] {
	return func(yield func(columnar.Row) bool) {
		if latch := s.structure.Latch[header]; latch != columnar.None {
			for phi := range s.exitPhis(latch) {
				if s.b.Type[phi] == columnar.I1 && !yield(phi) {
					return
				}
			}
		}
	}
}

func (s *selector) selectDivergentBranch(condition value, ifSet, ifClear columnar.Value) {
	meeting := s.structure.Reconvergence[s.block]
	inside, isInverse := ifSet, ifSet.Block() == meeting
	if isInverse {
		inside = ifClear
	}
	if s.structure.Header[s.block] == columnar.None {
		skip, region := s.toward(meeting.Value(), true), s.toward(inside, false)
		s.blocks[meeting].mask = s.narrow(condition, isInverse, true)
		s.edge(opSkip, 0, skip)
		s.jump(region)
		return
	}
	for phi := range s.exitPhis(s.block) {
		s.set(phi, s.keepForLane(phi))
	}
	again := s.toward(inside, true)
	s.narrow(condition, isInverse, false)
	s.edge(opRepeat, 0, again)
	s.jump(s.toward(meeting.Value(), false))
}

// keepForLane returns the input of a loop's exit phi in a form that later rounds leave alone for a lane that exits now.
func (s *selector) keepForLane(phi columnar.Row) value {
	v := s.value(s.b.Operand(phi, 0))
	if s.b.Type[phi] == columnar.I1 {
		return s.mergeMasks(s.rows[phi].home, v)
	}
	return s.eachWord(v, func(word value) value {
		if word.isConstant() || word.isVector() {
			return word
		}
		return s.copyTo(word, classVector)
	})
}

// forEachCallee emits a loop that runs a call once for each address among the
// lanes, with just the lanes that have it. It returns the words of the results.
func (s *selector) forEachCallee(callee value, call func(address value) []value) []value {
	s.edgeArgs = s.edgeArgs[:0]
	header, region, join, exit := s.newBlock(), s.newBlock(), s.newBlock(), s.newBlock()
	all := s.currentLanes()
	s.jump(header)

	s.continueAt(header.label)
	address := s.eachWord(callee, s.toScalar)
	isServed := s.compare(columnar.IntEQ, callee, address)
	waiting := s.narrow(isServed, false, true)
	unserved := make([]value, s.resultWords(s.b.Type[s.current]))
	for i := range unserved {
		unserved[i] = undefined
	}
	s.edge(opSkip, 0, s.carrying(join, unserved))
	s.jump(region)

	s.continueAt(region.label)
	results := call(address)
	s.jump(s.carrying(join, results))

	s.continueAt(join.label)
	for i := range results {
		results[i] = s.define(classVector, machine.Param, machine.NoReg)
	}
	if len(results) > 0 {
		s.endRow(machine.OpPhi, 0, 0, 0)
	}
	s.rejoin(waiting)
	s.narrow(isServed, true, false)
	s.edge(opRepeat, 0, header)
	s.jump(exit)

	s.continueAt(exit.label)
	s.rejoin(all)
	return results
}
