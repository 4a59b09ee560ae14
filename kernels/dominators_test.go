package kernels

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// reaches reports which nodes node 0 reaches without passing through removed.
func reaches(g *Graph[uint32], removed uint32) []bool {
	seen := make([]bool, g.Len())
	for pending := []uint32{0}; len(pending) > 0; pending = pending[1:] {
		if n := pending[0]; n != removed && !seen[n] {
			seen[n], pending = true, append(pending, g.Of(n)...)
		}
	}
	return seen
}

func TestDominatorsMatchTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var succ, pred Graph[uint32]
	var d Dominators[uint32]
	for round := range 2000 {
		n := 1 + random.Uint32N(24)
		succ.Reset()
		for range n {
			for range random.IntN(4) {
				succ.To = append(succ.To, random.Uint32N(n))
			}
			succ.EndNode()
		}
		pred.Transpose(&succ)
		d.Build(&succ, &pred, []uint32{0})
		reachable := reaches(&succ, None)
		for a := range n {
			without := reaches(&succ, a)
			for b := range n {
				want := reachable[a] && reachable[b] && !without[b]
				if d.Dominates(a, b) != want || d.Reachable(b) != reachable[b] {
					t.Fatalf("round %d: Dominates(%d, %d) is not %v in %v", round, a, b, want, succ)
				}
				if want && slices.Index(d.Order, a) > slices.Index(d.Order, b) {
					t.Fatalf("round %d: %d comes after %d, which it dominates", round, a, b)
				}
			}
		}
	}
}
