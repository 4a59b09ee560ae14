package kernels

// None marks the absence of a row in a column of IDs.
const None = 1<<32 - 1

// Graph is a directed graph in compressed sparse rows. The edges of node n are
// To[First[n]:First[n+1]]. Parallel edges are allowed.
type Graph[N ID] struct {
	First []uint32
	To    []N

	starts []N // scratch
}

// Reset empties the graph and keeps its storage.
func (g *Graph[N]) Reset() {
	g.First = append(g.First[:0], 0)
	g.To = g.To[:0]
}

// EndNode closes the next node, whose edges are those appended to To since the
// previous call.
func (g *Graph[N]) EndNode() { g.First = append(g.First, uint32(len(g.To))) }

// Len returns the number of nodes.
func (g *Graph[N]) Len() int { return len(g.First) - 1 }

// Of returns the nodes that n has edges to.
func (g *Graph[N]) Of(n N) []N { return g.To[g.First[n]:g.First[n+1]] }

// Transpose makes g the reverse of source. Each node's edges are in ascending order.
func (g *Graph[N]) Transpose(source *Graph[N]) {
	// Counting one slot late lets the fill below leave First at the start offsets.
	first := Zeroed(g.First, source.Len()+2)
	for _, to := range source.To {
		first[to+1]++
	}
	PrefixSum(first[1:])
	g.To = Resize(g.To, len(source.To))
	// A loop over each node's edges would end unpredictably, so the edges say where nodes start.
	g.starts = Zeroed(g.starts, len(source.To)+1)
	for _, edge := range source.First[1:] {
		g.starts[edge]++
	}
	from, starts := N(0), g.starts[:len(source.To)]
	for edge, to := range source.To {
		from += starts[edge]
		g.To[first[to+1]] = from
		first[to+1]++
	}
	g.First = first[:source.Len()+1]
}
