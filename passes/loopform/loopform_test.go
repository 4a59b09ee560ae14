package loopform_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/looptest"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/loopform"
)

// maze returns a function with random edges, whose blocks each mix a phi into a
// value and choose their successor by it. Each also uses the value of a dominator.
func maze(t *testing.T, seed uint64) *columnar.Batch {
	random := rand.New(rand.NewPCG(seed, 0))
	successors := make([][3]int, 2+random.IntN(9))
	inputs := make([][]string, len(successors)+1)
	for from := range successors {
		successors[from] = [3]int{from + 1, 1 + random.IntN(len(successors)), 1 + random.IntN(from+1)}
		for _, to := range successors[from] {
			inputs[to] = append(inputs[to], fmt.Sprintf("[ %%y%d, %%b%[1]d ]", from))
		}
	}
	text := "define i64 @f(i64 %x0) {\n"
	for i := range inputs {
		text += fmt.Sprintf("b%d:\n", i)
		if i > 0 {
			text += fmt.Sprintf("%%x%d = phi i64 %s\n", i, strings.Join(inputs[i], ", "))
		}
		text += fmt.Sprintf("%%m%d = mul i64 %%x%[1]d, 6364136223846793005\n%%y%[1]d = add i64 %%m%[1]d, %%x%[1]d\n%%way%[1]d = lshr i64 %%y%[1]d, 62\n", i)
		if i < len(successors) {
			to := successors[i]
			text += fmt.Sprintf("switch i64 %%way%d, label %%b%d [ i64 0, label %%b%d i64 1, label %%b%d ]\n", i, to[0], to[1], to[2])
		}
	}
	b := irtest.Load(t, fmt.Sprintf("%sret i64 %%y%d\n}", text, len(successors)))
	for block := columnar.BlockID(1); int(block) < b.NumBlocks(); block++ {
		b.OperandsOf(b.Terminator(block) - 2)[1] = (b.Terminator(b.Flow().Parent[block]) - 2).Value()
	}
	return b
}

func everyLoop(cfg.LoopID) bool { return true }

func checkSimplified(t *testing.T, b *columnar.Batch, n *cfg.Nest) {
	for loop := range n.OuterFirst() {
		isShared := func(exit columnar.BlockID) bool {
			return !n.Contains(loop, exit) && slices.ContainsFunc(n.Flow.Pred.Of(exit), func(from columnar.BlockID) bool { return !n.Contains(loop, from) })
		}
		if n.Preheader[loop] == columnar.None || n.Latch[loop] == columnar.None ||
			slices.ContainsFunc(n.Blocks(loop), func(block columnar.BlockID) bool { return slices.ContainsFunc(n.Flow.Succ.Of(block), isShared) }) {
			t.Fatalf("the loop at block %d is not simple in\n%s", n.Header[loop], irtest.Print(b))
		}
	}
}

func checkClosed(t *testing.T, b *columnar.Batch, n *cfg.Nest) {
	for user := range columnar.Row(b.Len()) {
		for i, v := range b.OperandsOf(user) {
			if !v.IsRow() {
				continue
			}
			place := loopform.Use{User: user, Operand: uint32(i)}.Place(b)
			if loop := n.Of[b.FindBlock(v.Row())]; loop != cfg.NoLoop && !n.Contains(loop, b.FindBlock(place)) {
				t.Fatalf("row %d leaves its loop for row %d in\n%s", v, user, irtest.Print(b))
			}
		}
	}
}

func TestRandomFlowTakesBothFormsInEitherOrder(t *testing.T) {
	var (
		simplifier loopform.Simplifier
		closer     loopform.Closer
		editor     columnar.Editor
		nest       cfg.Nest
		runs       int
	)
	for seed := range looptest.Seeds() {
		before, after := maze(t, seed), maze(t, seed)
		steps := []func(){func() { closer.Run(after, &editor, &nest, everyLoop) }, func() {
			simplifier.Simplify(after, &editor, &nest, everyLoop)
			checkSimplified(t, after, &nest)
		}}
		steps[seed%2]()
		steps[1-seed%2]()
		irtest.Verify(t, after)
		nest.Build(after)
		checkClosed(t, after, &nest)
		if argument := (looptest.Number{Bits: seed << 20}); (&looptest.Machine{Batch: before}).Run([]looptest.Number{argument}, looptest.Fuel) == looptest.Returned {
			looptest.CheckRefines(t, before, after, argument)
			runs++
		}
	}
	if runs == 0 {
		t.Error("no maze ended")
	}
}
