package machine

import "github.com/batchc/batchc/kernels"

// Edges is the table of control-flow edges, in the order of their rows.
type Edges struct {
	Row      []Row
	From, To []BlockID
	FirstOut []EdgeID // of each block, and one more

	firstIn []uint32
	in      []EdgeID
}

func (e *Edges) reset() {
	e.Row, e.From, e.To, e.FirstOut = e.Row[:0], e.From[:0], e.To[:0], append(e.FirstOut[:0], 0)
}

// Out returns the half-open range of the edges that leave a block.
func (e *Edges) Out(b BlockID) (first, end EdgeID) { return e.FirstOut[b], e.FirstOut[b+1] }

// In returns the edges that enter a block, in ascending order. IndexIncoming must have run.
func (e *Edges) In(b BlockID) []EdgeID { return e.in[e.firstIn[b]:e.firstIn[b+1]] }

// IndexIncoming builds the index that In reads.
func (e *Edges) IndexIncoming() {
	e.firstIn, e.in = kernels.GroupBy(e.firstIn, e.in, e.To, len(e.FirstOut)-1)
}
