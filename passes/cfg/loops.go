// Package cfg analyses the shape of control flow, on top of columnar.Flow.
package cfg

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// LoopID is a row of [Loops].
type LoopID uint32

// NoLoop marks a block outside every loop, or a loop inside no other.
const NoLoop LoopID = kernels.None

// Loops is the forest of a batch's natural loops: cycles whose header dominates
// them. An inner loop has a lower ID than the loops around it.
type Loops struct {
	Of     []LoopID // the innermost loop of each block
	Header []columnar.BlockID
	Parent []LoopID
	Size   []uint32 // blocks, with those of inner loops

	outermost []LoopID // union-find over the loops found so far
	pending   []columnar.BlockID
	nextPlace []uint32 // of each loop, while blocks are gathered
}

// Len returns the number of loops.
func (l *Loops) Len() int { return len(l.Header) }

// Build finds the loops, in near-linear time however deep they nest.
func (l *Loops) Build(flow *columnar.Flow) {
	l.Of = kernels.Filled(l.Of, flow.Succ.Len(), NoLoop)
	l.Header, l.Parent, l.Size, l.outermost = l.Header[:0], l.Parent[:0], l.Size[:0], l.outermost[:0]
	for i := len(flow.Order) - 1; i >= 0; i-- {
		header := flow.Order[i]
		for _, from := range flow.Pred.Of(header) {
			if flow.Dominates(header, from) {
				l.pending = append(l.pending, from)
			}
		}
		if len(l.pending) > 0 {
			l.collect(flow, header)
		}
	}
}

// collect makes a loop of all that reaches the pending latches without passing
// the header. It steps over an inner loop at once, from any block to its header.
func (l *Loops) collect(flow *columnar.Flow, header columnar.BlockID) {
	loop := LoopID(l.Len())
	l.Header, l.Parent = append(l.Header, header), append(l.Parent, NoLoop)
	l.Size, l.outermost = append(l.Size, 1), append(l.outermost, loop)
	l.Of[header] = loop
	for len(l.pending) > 0 {
		block := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		if !flow.Reachable(block) {
			continue
		}
		if l.Of[block] == NoLoop {
			l.Of[block] = loop
			l.Size[loop]++
		} else if inner := l.find(l.Of[block]); inner != loop {
			l.Parent[inner], l.outermost[inner] = loop, loop
			l.Size[loop] += l.Size[inner]
			block = l.Header[inner]
		} else {
			continue
		}
		l.pending = append(l.pending, flow.Pred.Of(block)...)
	}
}

func (l *Loops) find(loop LoopID) LoopID {
	for l.outermost[loop] != loop {
		l.outermost[loop] = l.outermost[l.outermost[loop]]
		loop = l.outermost[loop]
	}
	return loop
}

// gather returns flow.Order with each loop in one piece: a loop gets a run of
// places when its header comes up.
func (l *Loops) gather(order []columnar.BlockID, flow *columnar.Flow) []columnar.BlockID {
	order = kernels.Resize(order, len(flow.Order))
	l.nextPlace = kernels.Resize(l.nextPlace, l.Len())
	var outside uint32
	cursorOf := func(loop LoopID) *uint32 {
		if loop == NoLoop {
			return &outside
		}
		return &l.nextPlace[loop]
	}
	for _, block := range flow.Order {
		loop := l.Of[block]
		if loop != NoLoop && l.Header[loop] == block {
			parent := cursorOf(l.Parent[loop])
			l.nextPlace[loop] = *parent
			*parent += l.Size[loop]
		}
		cursor := cursorOf(loop)
		order[*cursor] = block
		*cursor++
	}
	return order
}
