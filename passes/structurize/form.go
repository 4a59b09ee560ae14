package structurize

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
)

// Regions describes the divergent ifs and loops. Each column has a row for each
// block, which is None where it does not apply.
type Regions struct {
	// Reconvergence is, for a block with a divergent branch, where its lanes meet
	// again: the join of an if, or the exit block of a latch.
	Reconvergence []columnar.BlockID
	// Branch is the inverse of Reconvergence.
	Branch []columnar.BlockID
	// Header is the loop header of a divergent latch, and Latch is its inverse.
	Header, Latch []columnar.BlockID
}

func (r *Regions) reset(blocks int) {
	for _, column := range [...]*[]columnar.BlockID{&r.Reconvergence, &r.Branch, &r.Header, &r.Latch} {
		*column = kernels.Filled(*column, blocks, columnar.None)
	}
}

// checkForm fills in the regions, and marks the functions that are not yet in the form.
func (s *Structurizer) checkForm() {
	b, a, flow := s.b, &s.Uniformity, s.b.Flow()
	for f := range s.funcs {
		state := &s.funcs[f]
		state.malformed = state.everything && !state.finished
	}
	for blocks := a.Terminators.Iterator(); blocks.HasNext(); {
		block := columnar.BlockID(blocks.Next())
		if len(flow.Succ.Of(block)) < 2 || !flow.Reachable(block) {
			continue
		}
		// An approximate analysis does not list all that leaves a loop.
		if !s.matchBranch(block) {
			s.funcs[b.FindFunc(block)].malformed = true
		} else if a.Approximate {
			state := &s.funcs[b.FindFunc(block)]
			state.malformed = state.malformed || !state.finished
		}
	}
	for _, use := range a.TemporalUses {
		latch, block := s.Latch[a.Cycles.Header[use.Cycle]], b.FindBlock(use.User)
		if latch != columnar.None && (b.Op[use.User] != columnar.OpPhi || block != s.Reconvergence[latch]) {
			s.funcs[b.FindFunc(block)].malformed = true
		}
	}
}

func (s *Structurizer) matchBranch(block columnar.BlockID) bool {
	if s.b.Op[s.b.Terminator(block)] != columnar.OpBr {
		return false
	}
	successors := s.b.Flow().Succ.Of(block)
	for i, inside := range successors {
		outside := successors[1-i]
		if s.isLatch(block, inside, outside) {
			s.Header[block], s.Latch[inside] = inside, block
		} else if !s.isIf(block, inside, outside) {
			continue
		}
		s.Reconvergence[block], s.Branch[outside] = outside, block
		return true
	}
	return false
}

// hasOneMoreJump reports whether a block has two predecessors: from, and one that ends in a jump.
func (s *Structurizer) hasOneMoreJump(block, from columnar.BlockID) bool {
	predecessors := s.b.Flow().Pred.Of(block)
	if len(predecessors) != 2 {
		return false
	}
	last := s.b.Terminator(predecessors[0] + predecessors[1] - from)
	return s.b.Op[last] == columnar.OpBr && len(s.b.OperandsOf(last)) == 1
}

func (s *Structurizer) isIf(block, first, join columnar.BlockID) bool {
	of, region := s.Uniformity.Cycles.Of, &s.shapes.of[first]
	return of[first] == of[block] && len(s.b.Flow().Pred.Of(first)) == 1 &&
		region.target == cfg.Node(join) && !region.ends && s.hasOneMoreJump(join, block)
}

func (s *Structurizer) isLatch(block, header, exit columnar.BlockID) bool {
	cycles, levels := &s.Uniformity.Cycles, &s.Uniformity.Levels
	cycle := cycles.Of[block]
	if cycle == cfg.NoCycle || cycles.Header[cycle] != header || cycles.Irreducible[cycle] || cycles.Contains(cycle, exit) {
		return false
	}
	const startAndAgain = 2
	return len(levels.Pred.Of(levels.NodeOf(cycle, cfg.LeaveNode))) == startAndAgain+1 &&
		len(s.b.Flow().Pred.Of(exit)) == 1 && s.hasOneMoreJump(header, block)
}

// completeUniformPhis puts the value of a uniform phi on the edge from the
// region. A wave takes that edge if any lane does, and has one copy of the phi.
func (s *Structurizer) completeUniformPhis() {
	b := s.b
	for join, branch := range s.Branch {
		if branch == columnar.None || s.Header[branch] != columnar.None {
			continue
		}
		for phi := b.Blocks.FirstRow[join]; b.Op[phi] == columnar.OpPhi; phi++ {
			values, blocks := b.Incoming(phi)
			skip := 0
			if blocks[1] == branch.Value() {
				skip = 1
			}
			if !s.Uniformity.IsDivergent(phi.Value()) && !b.IsUndefined(values[skip]) {
				values[1-skip] = values[skip]
			}
		}
	}
}
