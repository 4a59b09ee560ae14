package uniformity_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/lanetest"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/targets/amdgpu"
)

// instance is an execution of a block. Lanes execute it together if they have
// passed the header of each cycle around it equally often since they entered that.
type instance struct {
	block      columnar.BlockID
	iterations string
}

// outcome is what the first lane made of an instance.
type outcome struct {
	values []lanetest.Word
	next   columnar.BlockID
}

// comparison counts the agreements that the analysis promised, and the differences that it foresaw.
type comparison struct {
	agreed  int
	foresaw map[uniformity.Reason]int
}

func (c *comparison) runLanes(b *columnar.Batch, a *uniformity.Analysis) (fault string) {
	var cycles cfg.Cycles
	cycles.Build(b.Flow())
	seen := map[instance]outcome{}
	for number := range lanetest.Lanes {
		lane, iterations := lanetest.NewLane(b, number), make([]byte, cycles.Len())
		lane.Run(200, func(block, next columnar.BlockID) {
			for cycle := range cfg.CycleID(cycles.Len()) {
				if !cycles.Contains(cycle, block) {
					iterations[cycle] = 0
				} else if cycles.Header[cycle] == block {
					iterations[cycle]++
				}
			}
			key := instance{block, string(iterations)}
			first, met := seen[key]
			if !met {
				seen[key] = outcome{slices.Clone(lane.Values), next}
				return
			}
			if first.next != next && !a.Terminators.Contains(uint32(block)) {
				fault = fmt.Sprintf("lanes part at block %d", block)
			}
			for row, end := b.BlockRows(block); row < end; row++ {
				if reason, _ := a.Why(row); first.values[row] == lane.Values[row] && reason == uniformity.Uniform {
					c.agreed++
				} else if !a.Values.Contains(uint32(row)) {
					fault = "%" + b.Strings.Get(columnar.Optional(b.Name, row)) + " differs"
				} else if first.values[row] != lane.Values[row] {
					c.foresaw[reason]++
				}
				for i, v := range b.OperandsOf(row) {
					if b.Op[row] != columnar.OpPhi && v.IsRow() && first.values[v] != lane.Values[v] && !a.IsDivergentUse(row, uint32(i)) {
						fault = fmt.Sprintf("operand %d of row %d differs", i, row)
					}
				}
			}
		})
	}
	return fault
}

func TestUniformValuesAgreeBetweenLanes(t *testing.T) {
	var a uniformity.Analysis
	c := comparison{foresaw: map[uniformity.Reason]int{}}
	for seed := range uint64(3000) {
		text := lanetest.Generate(seed)
		b := irtest.Load(t, text)
		a.Build(b, amdgpu.Divergence{})
		if fault := c.runLanes(b, &a); fault != "" {
			t.Fatalf("seed %d: %s, but is called uniform, in\n%s", seed, fault, text)
		}
		for row := range columnar.Row(b.Len()) {
			steps := 0
			for at := row; at != columnar.None; _, at = a.Why(at) {
				if steps++; steps > b.Len() {
					t.Fatalf("seed %d: the causes of row %d form a cycle", seed, row)
				}
			}
		}
	}
	for _, reason := range []uniformity.Reason{uniformity.Operand, uniformity.Join, uniformity.Temporal, uniformity.IrreducibleCycle} {
		if c.foresaw[reason] < 100 || c.agreed < 100_000 {
			t.Errorf("the functions are too tame: %d agreements, and by reason these differences: %v", c.agreed, c.foresaw)
		}
	}
}
