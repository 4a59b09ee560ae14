package scev_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/looptest"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/scev"
)

// watchedLoop holds what is claimed about a loop, as values before it.
type watchedLoop struct {
	loop           cfg.LoopID
	header         columnar.BlockID
	count, bound   columnar.Value
	assumed, fails columnar.Value // a bound that holds unless the check fails
	most           uint64
	backEdges      uint64
}

func watch(x *scev.Expander, loop cfg.LoopID) *watchedLoop {
	before := x.BeforeLoop(loop)
	expand := func(e scev.Expr) columnar.Value {
		if e == scev.NoExpr {
			return columnar.NoValue
		}
		return x.Expand(e, before)
	}
	assumed, assumptions := x.BoundAssuming(nil, loop)
	w := &watchedLoop{loop: loop, header: x.Nest.Header[loop], count: expand(x.Count(loop)), bound: expand(x.Bound(loop)), assumed: expand(assumed)}
	w.most, _ = x.MaxCount(loop)
	if assumed != scev.NoExpr {
		w.fails = x.ExpandCheck(assumptions, assumed, before)
	}
	return w
}

func (w *watchedLoop) holds(m *looptest.Machine) bool {
	// A bound may be poison if the loop ends before the test that it comes from.
	isBelow := func(v columnar.Value) bool {
		return v == columnar.NoValue || w.backEdges <= m.Read(v).Bits || m.Read(v).IsPoison && w.backEdges == 0
	}
	return w.backEdges <= w.most && isBelow(w.bound) &&
		(w.count == columnar.NoValue || m.Read(w.count) == looptest.Number{Bits: w.backEdges}) &&
		(w.assumed == columnar.NoValue || m.Read(w.fails).Bits == 1 || isBelow(w.assumed))
}

// countTally counts the ends of loops at which a claim was checked.
type countTally struct {
	x              scev.Expander
	exact, assumed int
}

// check runs a function, and compares what is claimed about its loops with the back edges that they take.
func (c *countTally) check(t *testing.T, text string, runs [][]looptest.Number, fuel int) {
	x, original, b := &c.x, &looptest.Machine{Batch: irtest.Load(t, text)}, irtest.Load(t, text)
	x.Begin(b, scev.Literal)
	var loops []*watchedLoop
	for loop := range x.Loops() {
		loops = append(loops, watch(x, loop))
	}
	if x.Editor.Commit() {
		for _, w := range loops {
			for _, v := range []*columnar.Value{&w.count, &w.bound, &w.assumed, &w.fails} {
				*v = x.Editor.Renumbered(*v)
			}
		}
	}
	m := &looptest.Machine{Batch: b}
	m.OnEdge = func(from, to columnar.BlockID) {
		for _, w := range loops {
			switch inside := x.Nest.Contains(w.loop, from); {
			case to == w.header && inside:
				w.backEdges++
			case to == w.header:
				w.backEdges = 0
			case !inside || x.Nest.Contains(w.loop, to):
			case !w.holds(m):
				t.Fatalf("%+v in\n%s", w, irtest.Print(b))
			case w.count != columnar.NoValue:
				c.exact++
			case w.bound == columnar.NoValue && w.assumed != columnar.NoValue:
				c.assumed++
			}
		}
	}
	for _, arguments := range runs {
		if original.Run(arguments, fuel) == looptest.Returned && m.Run(arguments, 2*fuel) != looptest.Returned {
			t.Fatalf("for %v there is no return from\n%s", arguments, irtest.Print(b))
		}
	}
}

func (c *countTally) checkSome(t *testing.T) {
	if c.exact == 0 || c.assumed == 0 {
		t.Errorf("%d exact counts and %d assumed ones were checked", c.exact, c.assumed)
	}
}

func TestCountsMatchRuns(t *testing.T) {
	var tally countTally
	for seed := range looptest.Seeds() {
		random, runs := rand.New(rand.NewPCG(seed, 4)), make([][]looptest.Number, 8)
		for i := range runs {
			runs[i] = looptest.Arguments(random)
		}
		tally.check(t, looptest.Generate(seed), runs, looptest.Fuel)
	}
	tally.checkSome(t)
}

// countedLoop has holes for: attributes, a guard, the opcode and the step of the
// increment, the exit's predicate, and the value that it tests.
const countedLoop = `
define i4 @f(i4 %%start, i4 %%end, i4 %%step) %s {
entry:
  %%guard = icmp %s
  br i1 %%guard, label %%loop, label %%done
loop:
  %%i = phi i4 [ %%start, %%entry ], [ %%next, %%loop ]
  %%next = %s i4 %%i, %s
  %%more = icmp %s i4 %s, %%end
  br i1 %%more, label %%loop, label %%done
done:
  ret i4 0
}`

// TestCountsOfSmallLoops tries four-bit loops from every start to every end, so that it meets each way to wrap.
func TestCountsOfSmallLoops(t *testing.T) {
	var tally countTally
	for seed := range looptest.Seeds() {
		random := rand.New(rand.NewPCG(seed, 4))
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		predicate := pick("eq", "ne", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")
		text := fmt.Sprintf(countedLoop, pick("", "mustprogress"),
			pick("eq i4 0, 0", predicate+" i4 %start, %end", "sgt i4 %step, 0", "ult i4 %end, 12"),
			pick("add", "add", "add nsw", "add nuw", "sub", "sub nsw", "sub nuw"),
			pick("1", "-1", "2", "-2", "3", "-3", "4", "6", "-8", "%step", "%step"), predicate, pick("%i", "%next"))
		var all [][]looptest.Number
		for n := range uint64(256) {
			all = append(all, []looptest.Number{{Bits: n & 15}, {Bits: n >> 4}, {Bits: random.Uint64N(16)}})
		}
		const fuel = 20
		tally.check(t, text, all, fuel)
	}
	tally.checkSome(t)
}
