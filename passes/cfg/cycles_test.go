package cfg_test

import (
	"slices"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/lanetest"
	"github.com/batchc/batchc/passes/cfg"
)

// reached returns the blocks that paths of at least one edge reach, through allowed blocks.
func reached(flow *columnar.Flow, from columnar.BlockID, allowed func(columnar.BlockID) bool) []bool {
	seen := make([]bool, flow.Succ.Len())
	for pending := slices.Clone(flow.Succ.Of(from)); len(pending) > 0; pending = pending[1:] {
		if block := pending[0]; !seen[block] && allowed(block) {
			seen[block], pending = true, append(pending, flow.Succ.Of(block)...)
		}
	}
	return seen
}

func forRandomFlows(t *testing.T, check func(seed uint64, flow *columnar.Flow, cycles *cfg.Cycles)) {
	var cycles cfg.Cycles
	for seed := range uint64(1000) {
		flow := irtest.Load(t, lanetest.Generate(seed)).Flow()
		cycles.Build(flow)
		check(seed, flow, &cycles)
	}
}

func TestCyclesAreNestedComponents(t *testing.T) {
	irreducible, nested := 0, 0
	forRandomFlows(t, func(seed uint64, flow *columnar.Flow, cycles *cfg.Cycles) {
		// check compares the children of parent with the components that remain without its header.
		var check func(parent cfg.CycleID, inside func(columnar.BlockID) bool)
		check = func(parent cfg.CycleID, inside func(columnar.BlockID) bool) {
			placed := make([]bool, flow.Succ.Len())
			for _, header := range flow.Order {
				if !inside(header) || placed[header] {
					continue
				}
				forward, cycle := reached(flow, header, inside), cycles.Of[header]
				if !forward[header] {
					if cycle != parent {
						t.Fatalf("seed %d: block %d is in cycle %d, want %d", seed, header, cycle, parent)
					}
					continue
				}
				var members []columnar.BlockID
				for _, block := range flow.Order {
					if forward[block] && reached(flow, block, inside)[header] {
						members, placed[block] = append(members, block), true
					}
				}
				slices.Sort(members)
				if cycle == cfg.NoCycle || cycles.Header[cycle] != header || cycles.Parent[cycle] != parent ||
					!slices.Equal(members, slices.Sorted(slices.Values(cycles.Blocks(cycle)))) {
					t.Fatalf("seed %d: no cycle has the header %d and the blocks %v", seed, header, members)
				}
				isMember := func(block columnar.BlockID) bool { return slices.Contains(members, block) }
				otherEntry := slices.ContainsFunc(flow.Order, func(from columnar.BlockID) bool {
					return !isMember(from) && slices.ContainsFunc(flow.Succ.Of(from), func(to columnar.BlockID) bool {
						return to != header && isMember(to)
					})
				})
				if cycles.Irreducible[cycle] != otherEntry {
					t.Fatalf("seed %d: the cycle at %d has Irreducible %v", seed, header, !otherEntry)
				}
				if otherEntry {
					irreducible++
				}
				if parent != cfg.NoCycle {
					nested++
				}
				check(cycle, func(block columnar.BlockID) bool { return block != header && isMember(block) })
			}
		}
		check(cfg.NoCycle, flow.Reachable)
	})
	if irreducible < 50 || nested < 50 {
		t.Errorf("only %d irreducible and %d nested cycles came up", irreducible, nested)
	}
}

func TestLevelsAreInTopologicalOrder(t *testing.T) {
	var levels cfg.Levels
	forRandomFlows(t, func(seed uint64, flow *columnar.Flow, cycles *cfg.Cycles) {
		levels.Build(flow, cycles)
		if want := len(flow.Order) + 4*cycles.Len(); len(levels.Order) != want {
			t.Fatalf("seed %d: the roots reach %d nodes, want %d", seed, len(levels.Order), want)
		}
		for _, from := range levels.Order {
			for _, to := range levels.Succ.Of(from) {
				if levels.Preorder(to) <= levels.Preorder(from) {
					t.Fatalf("seed %d: the edge from node %d to %d goes backward", seed, from, to)
				}
			}
		}
	})
}

func TestPostDominators(t *testing.T) {
	var after cfg.PostDominators
	forRandomFlows(t, func(seed uint64, flow *columnar.Flow, cycles *cfg.Cycles) {
		after.Build(flow, cycles)
		ends := slices.DeleteFunc(slices.Clone(flow.Order), func(block columnar.BlockID) bool { return len(flow.Succ.Of(block)) > 0 })
		for _, cycle := range cycles.Endless(nil, flow) {
			ends = append(ends, cycles.Header[cycle])
		}
		for _, block := range flow.Order {
			var want, got []columnar.BlockID
			for _, other := range flow.Order {
				seen := reached(flow, block, func(via columnar.BlockID) bool { return via != other })
				if other != block && !slices.ContainsFunc(ends, func(end columnar.BlockID) bool { return seen[end] || end == block }) {
					want = append(want, other)
				}
			}
			for at := after.Parent(block); at != columnar.None; at = after.Parent(at) {
				got = append(got, at)
			}
			slices.Sort(want)
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("seed %d: block %d has the post-dominators %v, want %v", seed, block, got, want)
			}
		}
	})
}
