// Package loopform puts natural loops in the two forms that passes over loops
// rely on: simplified, and loop-closed (LCSSA).
package loopform

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
)

// Simplifier adds blocks around loops. The zero value is ready, and keeps its storage.
//
// An edge into a pad, or out of an indirectbr or a callbr, cannot be split, so a
// loop with such an edge may stay without a preheader, one latch or dedicated exits.
type Simplifier struct {
	editor *columnar.Editor
	nest   *cfg.Nest

	// A funnel is a new block that takes a group of the edges into an old one.
	funnels  []funnel
	funnelOf map[edgeGroup]int
	sources  []columnar.BlockID // of the edges that go to funnels
	isSource []bool

	members, first, sorted []uint32
	values, inputs         []columnar.Value
	from, inputBlocks      []columnar.BlockID
}

type edgeGroup struct {
	to    columnar.BlockID
	group uint32
}

type funnel struct {
	block columnar.BlockID
	edges int
}

// grouping names the funnel that an edge goes through, or None to leave it.
type grouping func(from, to columnar.BlockID) uint32

// Preheaders gives a preheader to each loop that wanted accepts, and leaves nest describing the result.
func (s *Simplifier) Preheaders(b *columnar.Batch, e *columnar.Editor, nest *cfg.Nest, wanted func(cfg.LoopID) bool) {
	s.begin(b, e, nest)
	s.splitHeaders(wanted, false)
}

// Simplify gives each loop that wanted accepts a preheader, a single latch, and
// exit blocks that only it leads to. It leaves nest describing the result.
func (s *Simplifier) Simplify(b *columnar.Batch, e *columnar.Editor, nest *cfg.Nest, wanted func(cfg.LoopID) bool) {
	s.begin(b, e, nest)
	s.splitHeaders(wanted, true)
	s.splitExits(wanted)
}

func (s *Simplifier) begin(b *columnar.Batch, e *columnar.Editor, nest *cfg.Nest) {
	s.editor, s.nest, s.funnels, s.sources = e, nest, s.funnels[:0], s.sources[:0]
	if s.funnelOf == nil {
		s.funnelOf = map[edgeGroup]int{}
	}
	clear(s.funnelOf)
	e.Begin(b)
	nest.Build(b)
}

func (s *Simplifier) splitHeaders(wanted func(cfg.LoopID) bool, mergesLatches bool) {
	const entering, returning = 0, 1
	n := s.nest
	groupOf := func(from, to columnar.BlockID) uint32 {
		switch loop := n.Of[to]; {
		case loop == cfg.NoLoop:
		case !n.Contains(loop, from) && n.Preheader[loop] == columnar.None:
			return entering
		case n.Contains(loop, from) && n.Latch[loop] == columnar.None && mergesLatches:
			return returning
		}
		return columnar.None
	}
	for loop := range n.OuterFirst() {
		if (n.Preheader[loop] == columnar.None || mergesLatches && n.Latch[loop] == columnar.None) && wanted(loop) {
			s.split(n.Header[loop], groupOf)
		}
	}
	s.finish(groupOf)
}

// splitExits funnels the edges that leave each loop for a block with other predecessors.
func (s *Simplifier) splitExits(wanted func(cfg.LoopID) bool) {
	n := s.nest
	if n.Len() == 0 {
		return
	}
	groupOf := func(from, to columnar.BlockID) uint32 {
		if loop := n.Of[from]; loop != cfg.NoLoop && !n.Contains(loop, to) && wanted(loop) {
			return uint32(loop)
		}
		return columnar.None
	}
	for _, block := range n.Flow.Order {
		isExit, isShared := false, false
		predecessors := n.Flow.Pred.Of(block)
		for _, from := range predecessors {
			isExit = isExit || groupOf(from, block) != columnar.None
			isShared = isShared || n.Of[from] != n.Of[predecessors[0]]
		}
		if isExit && isShared {
			s.split(block, groupOf)
		}
	}
	s.finish(groupOf)
}

func (s *Simplifier) canSplit(block columnar.BlockID, groupOf grouping) bool {
	b := s.editor.Batch
	row, _ := b.BlockRows(block)
	for b.Op[row] == columnar.OpPhi {
		row++
	}
	for _, from := range s.nest.Flow.Pred.Of(block) {
		op := b.Op[b.Terminator(from)]
		if (op == columnar.OpIndirectBr || op == columnar.OpCallBr || op == columnar.OpCatchRet) && groupOf(from, block) != columnar.None {
			return false
		}
	}
	return !b.Op[row].Is(columnar.IsPad)
}

// split makes the funnels of a block and divides its phis. The edges move in finish.
func (s *Simplifier) split(block columnar.BlockID, groupOf grouping) {
	if !s.canSplit(block, groupOf) {
		return
	}
	e, base := s.editor, len(s.funnels)
	for _, from := range s.nest.Flow.Pred.Of(block) {
		key := edgeGroup{block, groupOf(from, block)}
		if key.group == columnar.None {
			continue
		}
		if _, known := s.funnelOf[key]; !known {
			s.funnelOf[key] = len(s.funnels)
			s.funnels = append(s.funnels, funnel{block: e.AddBlock(from)})
			e.Before(e.Batch.Terminator(from)) // for its location
			e.AtEnd(s.funnels[len(s.funnels)-1].block)
			e.Jump(block)
		}
		s.funnels[s.funnelOf[key]].edges++
		s.sources = append(s.sources, from)
	}
	for phi := range e.Phis(block) {
		s.dividePhi(phi, block, base, groupOf)
	}
}

// dividePhi gives a phi one input for each of the funnels from base on.
func (s *Simplifier) dividePhi(phi columnar.Row, block columnar.BlockID, base int, groupOf grouping) {
	e, funnels := s.editor, s.funnels[base:]
	values, blocks := e.Batch.Incoming(phi) // unresolved, since the nest knows only the old rows
	leavesLoop := func(v columnar.Value) bool { return s.leavesLoop(v, block) }
	if len(funnels) == 1 && funnels[0].edges == 1 && !slices.ContainsFunc(values, leavesLoop) {
		for i, from := range blocks {
			if groupOf(from.Block(), block) != columnar.None {
				e.SetOperand(phi, uint32(len(values)+i), funnels[0].block.Value())
			}
		}
		return
	}
	s.members = s.members[:0]
	for _, from := range blocks {
		member := len(funnels)
		if i, known := s.funnelOf[edgeGroup{block, groupOf(from.Block(), block)}]; known {
			member = i - base
		}
		s.members = append(s.members, uint32(member))
	}
	s.first, s.sorted = kernels.GroupBy(s.first, s.sorted, s.members, len(funnels)+1)
	s.values, s.from = s.values[:0], s.from[:0]
	for i, f := range funnels {
		s.values = append(s.values, s.merge(f.block, block, values, blocks, s.sorted[s.first[i]:s.first[i+1]]))
		s.from = append(s.from, f.block)
	}
	for _, i := range s.sorted[s.first[len(funnels)]:] {
		s.values, s.from = append(s.values, values[i]), append(s.from, blocks[i].Block())
	}
	for _, from := range s.from {
		s.values = append(s.values, from.Value())
	}
	e.SetOperands(phi, s.values...)
}

// leavesLoop reports whether v comes from a loop that does not contain a block.
// It must then pass a phi in the funnel, or a closed loop would be open again.
func (s *Simplifier) leavesLoop(v columnar.Value, block columnar.BlockID) bool {
	n := s.nest
	return int(v) < len(n.BlockOf) && n.Of[n.BlockOf[v]] != cfg.NoLoop && !n.Contains(n.Of[n.BlockOf[v]], block)
}

// merge returns the value of some of a phi's inputs at the end of their funnel to a block.
func (s *Simplifier) merge(funnel, block columnar.BlockID, values, blocks []columnar.Value, chosen []uint32) columnar.Value {
	s.inputs, s.inputBlocks = kernels.Gather(s.inputs, values, chosen), s.inputBlocks[:0]
	differ := false
	for _, i := range chosen {
		s.inputBlocks, differ = append(s.inputBlocks, blocks[i].Block()), differ || values[i] != s.inputs[0]
	}
	if !differ && !s.leavesLoop(s.inputs[0], block) {
		return s.inputs[0]
	}
	s.editor.Before(s.editor.LastRow(funnel))
	return s.editor.Phi(s.editor.Batch.TypeOf(s.inputs[0]), s.inputs, s.inputBlocks)
}

// finish leads the edges to their funnels, visiting each terminator once, and commits.
func (s *Simplifier) finish(groupOf grouping) {
	if len(s.funnels) == 0 {
		return
	}
	e, b := s.editor, s.editor.Batch
	s.isSource = kernels.Zeroed(s.isSource, b.NumBlocks())
	for _, from := range s.sources {
		if s.isSource[from] {
			continue
		}
		s.isSource[from] = true
		terminator := b.Terminator(from)
		successors := b.Successors(terminator)
		for i, to := range successors {
			if f, known := s.funnelOf[edgeGroup{to.Block(), groupOf(from, to.Block())}]; known {
				e.SetOperand(terminator, uint32(len(b.OperandsOf(terminator))-len(successors)+i), s.funnels[f].block.Value())
			}
		}
	}
	e.Commit()
	s.begin(b, e, s.nest)
}
