package structurize_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/lanetest"
	"github.com/batchc/batchc/passes/structurize"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/targets/amdgpu"
)

// wave runs structured code as a GPU does: one program counter, a stack of lane
// masks, and one copy of each uniform value for all lanes.
type wave struct {
	*structurize.Structurizer
	b      *columnar.Batch
	lanes  []*lanetest.Lane
	active []*lanetest.Lane
	saved  []savedMask
}

type savedMask struct {
	until columnar.BlockID
	lanes []*lanetest.Lane
}

// share copies the uniform values among some rows from one lane to all.
func (w *wave) share(from *lanetest.Lane, first, end columnar.Row) {
	for row := first; row < end; row++ {
		if !w.Uniformity.IsDivergent(row.Value()) {
			for _, lane := range w.lanes {
				lane.Values[row] = from.Values[row]
			}
		}
	}
}

func (w *wave) takeEdge(lanes []*lanetest.Lane, from, to columnar.BlockID) {
	first := w.b.Blocks.FirstRow[to]
	for i, lane := range slices.Backward(lanes) {
		if phis := copy(lane.Values[first:], lane.Inputs(from, to)); i == 0 {
			w.share(lane, first, first+columnar.Row(phis))
		}
	}
}

func (w *wave) run(limit int) error {
	for block := columnar.BlockID(0); limit > 0; limit-- {
		if n := len(w.saved) - 1; w.Branch[block] != columnar.None {
			if n < 0 || w.saved[n].until != block {
				return fmt.Errorf("block %d ends a region that is not the innermost", block)
			}
			w.active, w.saved = w.saved[n].lanes, w.saved[:n]
		}
		if latch, n := w.Latch[block], len(w.saved)-1; latch != columnar.None && (n < 0 || w.saved[n].until != w.Reconvergence[latch]) {
			w.saved = append(w.saved, savedMask{w.Reconvergence[latch], w.active})
		}
		meet, next := w.Reconvergence[block], columnar.BlockID(columnar.None)
		var going, waiting []*lanetest.Lane
		for _, lane := range w.active {
			switch to := lane.Execute(block); {
			case to == meet && meet != columnar.None:
				waiting = append(waiting, lane)
			case len(going) > 0 && to != next:
				return fmt.Errorf("lanes part at block %d", block)
			default:
				going, next = append(going, lane), to
			}
		}
		first, end := w.b.BlockRows(block)
		w.share(w.active[0], first, end)
		if meet != columnar.None {
			w.takeEdge(waiting, block, meet)
			if w.Header[block] == columnar.None {
				w.saved = append(w.saved, savedMask{meet, w.active})
			}
			if len(going) == 0 {
				block = meet
				continue
			}
		}
		if next == columnar.None {
			if len(w.saved) > 0 {
				return fmt.Errorf("block %d ends the wave while lanes wait", block)
			}
			return nil
		}
		w.takeEdge(going, block, next)
		w.active, block = going, next
	}
	return fmt.Errorf("the wave does not end")
}

const stepLimit = 150

// showings runs each lane alone, and reports whether all ended.
func showings(b *columnar.Batch, limit int) (shown [][]lanetest.Word, ended bool) {
	ended = true
	for number := range lanetest.Lanes {
		lane := lanetest.NewLane(b, number)
		ended = lane.Run(limit, nil) && ended
		shown = append(shown, lane.Shown)
	}
	return shown, ended
}

// agree compares what a lane showed. It may have been stopped, and what it returns for an unreachable is anything.
func agree(want, got []lanetest.Word, ended bool) bool {
	if !ended {
		n := min(len(want), len(got))
		want, got = want[:n], got[:n]
	}
	return slices.EqualFunc(want, got, func(x, y lanetest.Word) bool { return x == y || x == lanetest.Poison })
}

func TestRandomFunctionsKeepTheirMeaning(t *testing.T) {
	type mode func(*structurize.Structurizer, *columnar.Batch, uniformity.Target) error
	for name, run := range map[string]mode{
		"divergent":  (*structurize.Structurizer).Run,
		"everything": (*structurize.Structurizer).RunOnEverything,
		"flat": func(s *structurize.Structurizer, b *columnar.Batch, target uniformity.Target) error {
			defer structurize.LimitNesting(1)()
			return s.Run(b, target)
		},
	} {
		t.Run(name, func(t *testing.T) {
			var s structurize.Structurizer
			waves := 0
			for seed := range uint64(2000) {
				text := lanetest.Generate(seed)
				b := irtest.Load(t, text)
				want, ended := showings(b, stepLimit)
				if err := run(&s, b, amdgpu.Divergence{}); err != nil {
					t.Fatalf("seed %d: %v in\n%s", seed, err, text)
				}
				irtest.Verify(t, b)
				limit := 4 * stepLimit
				if ended {
					limit = stepLimit * b.NumBlocks()
				}
				got, _ := showings(b, limit)
				if ended {
					w := wave{Structurizer: &s, b: b}
					for number := range lanetest.Lanes {
						w.lanes = append(w.lanes, lanetest.NewLane(b, number))
					}
					w.active, waves = w.lanes, waves+1
					if err := w.run(lanetest.Lanes * limit); err != nil {
						t.Fatalf("seed %d: %v in\n%s", seed, err, irtest.Print(b))
					}
					for _, lane := range w.lanes {
						got = append(got, lane.Shown)
					}
				}
				for i := range got {
					if !agree(want[i%lanetest.Lanes], got[i], ended) {
						t.Fatalf("seed %d: run %d shows %v, want %v, in\n%s\nmade of\n%s", seed, i, got[i], want[i%lanetest.Lanes], irtest.Print(b), text)
					}
				}
				before := irtest.Print(b)
				if err := s.Run(b, amdgpu.Divergence{}); err != nil || !slices.Equal(before, irtest.Print(b)) {
					t.Fatalf("seed %d: a second run changes the function (error: %v)", seed, err)
				}
			}
			if waves < 1000 {
				t.Errorf("only %d functions ended on all lanes", waves)
			}
		})
	}
}
