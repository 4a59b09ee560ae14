package scev_test

import (
	"math/rand/v2"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/looptest"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/loopform"
	"github.com/batchc/batchc/passes/scev"
)

// setting is one way to configure an expander for the loop at hand.
type setting struct {
	name      string
	mode      scev.Mode
	configure func(x *scev.Expander, loop cfg.LoopID)
}

func postIncrement(x *scev.Expander, loop cfg.LoopID) { x.SetPostIncrement(loop, x.Nest.Parent[loop]) }

func earlyIncrement(x *scev.Expander, loop cfg.LoopID) {
	postIncrement(x, loop)
	x.SetIncrementPlace(loop, x.FirstPlace(x.Nest.Header[loop]))
}

func chained(x *scev.Expander, loop cfg.LoopID) {
	x.SetIncrementPlace(loop, x.Batch.Terminator(x.Nest.Latch[loop]))
	for phi := range x.Variables(loop) {
		x.SetChained(phi)
	}
}

var settings = []setting{
	{"canonical", scev.Canonical, func(*scev.Expander, cfg.LoopID) {}},
	{"literal", scev.Literal, func(*scev.Expander, cfg.LoopID) {}},
	{"literal after the increment", scev.Literal, postIncrement},
	{"literal with an early increment", scev.Literal, earlyIncrement},
	{"reduced", scev.Reduced, func(*scev.Expander, cfg.LoopID) {}},
	{"reduced after the increment", scev.Reduced, postIncrement},
	{"reduced with an early increment", scev.Reduced, earlyIncrement},
	{"reduced with chained phis", scev.Reduced, chained},
}

// replaceByExpansions gives some operands of every row the expansion of their expression.
func replaceByExpansions(x *scev.Expander, s setting, random *rand.Rand) {
	b := x.Batch
	for _, block := range x.Nest.Flow.Order {
		if loop := x.Nest.Of[block]; loop != cfg.NoLoop {
			s.configure(x, loop)
			x.Changed(loop)
		}
		for r, end := x.FirstPlace(block), b.Terminator(block); r <= end; r++ {
			if !x.CanDescribe(b.Type[r]) || random.IntN(3) == 0 {
				continue
			}
			e := x.SeenFrom(block, x.Of(r.Value()))
			if x.IsSafeAt(e, r) {
				x.Redirect(r, x.Expand(e, r))
			}
		}
	}
}

func TestExpansionsCanReplaceValues(t *testing.T) {
	for _, s := range settings {
		t.Run(s.name, func(t *testing.T) {
			var x scev.Expander
			looptest.CheckPass(t, 2, func(b *columnar.Batch) {
				random := rand.New(rand.NewPCG(uint64(b.Len()), 2))
				x.Begin(b, s.mode)
				x.KeepsLCSSA = random.IntN(2) == 0
				replaceByExpansions(&x, s, random)
				x.Commit()
			})
		})
	}
}

func TestExpansionsKeepLoopsClosed(t *testing.T) {
	var x scev.Expander
	var closer loopform.Closer
	closeAll := func(b *columnar.Batch) { closer.Run(b, &x.Editor, &x.Nest, func(cfg.LoopID) bool { return true }) }
	for seed := range looptest.Seeds() {
		b, s := irtest.Load(t, looptest.Generate(seed)), settings[seed%uint64(len(settings))]
		closeAll(b)
		x.Begin(b, s.mode)
		x.KeepsLCSSA = true
		replaceByExpansions(&x, s, rand.New(rand.NewPCG(seed, 2)))
		x.Commit()
		rows := b.Len()
		closeAll(b)
		if b.Len() != rows {
			t.Fatalf("seed %d: a value left its loop without a phi in\n%s", seed, irtest.Print(b))
		}
	}
}

func TestRollbackLeavesNoTrace(t *testing.T) {
	var x scev.Expander
	for seed := range looptest.Seeds() {
		b, s := irtest.Load(t, looptest.Generate(seed)), settings[seed%uint64(len(settings))]
		x.Begin(b, s.mode)
		x.KeepsLCSSA = true
		want, checkpoint := string(irtest.Print(b)), x.Editor.Checkpoint()
		replaceByExpansions(&x, s, rand.New(rand.NewPCG(seed, 2)))
		for loop := range x.Loops() {
			x.ReplaceCongruent(loop)
		}
		x.Editor.Rollback(checkpoint)
		x.Editor.Commit()
		if string(irtest.Print(b)) != want {
			t.Fatalf("seed %d:\n%s\nhas become\n%s", seed, want, irtest.Print(b))
		}
	}
}

// nest runs its inner loop 70 times, often enough to wrap every small binomial, in each of 5 outer iterations.
const nest = `
define i64 @f(i64 %x, i64 %y) {
entry:
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i8 [ 3, %outer ], [ %j.next, %inner ]
  %j.next = add nuw nsw i8 %j, 1
  %more = icmp ult i8 %j.next, 73
  br i1 %more, label %inner, label %latch
latch:
  %i.next = add i8 %i, 1
  %again = icmp ult i8 %i.next, 5
  br i1 %again, label %outer, label %done
done:
  ret i64 0
}`

const outerTrips, innerTrips = 5, 70

// chain is a recurrence both as an expression and as a table of its differences, by outer iteration.
type chain struct {
	expr        scev.Expr
	differences [][outerTrips]uint64
}

// step advances a table of differences by one iteration.
func step(table []uint64) {
	for k := range len(table) - 1 {
		table[k] += table[k+1]
	}
}

// randomChain makes a recurrence of the inner loop whose coefficients are recurrences of the outer one.
func randomChain(x *scev.Expander, t columnar.TypeID, random *rand.Rand, arguments []looptest.Number) (c chain) {
	for range 2 + random.IntN(5) {
		coefficient, table := scev.NoExpr, []uint64(nil)
		for range 1 + random.IntN(3) {
			n := int64(random.IntN(9) - 4)
			part := x.Const(t, n)
			if i := random.IntN(6); i < len(arguments) {
				part, n = x.Trunc(x.Of(columnar.Value(i)), t), int64(arguments[i].Bits)
			}
			table = append([]uint64{uint64(n)}, table...)
			if coefficient != scev.NoExpr {
				part = x.Recurrence(outerLoop, part, coefficient)
			}
			coefficient = part
		}
		var values [outerTrips]uint64
		for i := range values {
			values[i] = table[0]
			step(table)
		}
		c.differences = append([][outerTrips]uint64{values}, c.differences...)
		if c.expr != scev.NoExpr {
			coefficient = x.Recurrence(innerLoop, coefficient, c.expr)
		}
		c.expr = coefficient
	}
	return c
}

func (c *chain) values() (all []uint64) {
	for i := range outerTrips {
		var table []uint64
		for _, difference := range c.differences {
			table = append(table, difference[i])
		}
		for range innerTrips {
			all = append(all, table[0])
			step(table)
		}
	}
	return all
}

func TestExpansionsFollowTheirRecurrences(t *testing.T) {
	var x scev.Expander
	for seed := range looptest.Seeds() {
		random, s := rand.New(rand.NewPCG(seed, 3)), settings[seed%uint64(len(settings))]
		b, arguments := irtest.Load(t, nest), []looptest.Number{{Bits: random.Uint64()}, {Bits: random.Uint64()}}
		width := []uint64{3, 8, 32, 64}[random.IntN(4)]
		x.Begin(b, s.mode)
		s.configure(&x, 0)
		c := randomChain(&x, columnar.IntType(width), random, arguments)
		expr, want := c.expr, c.values()
		if random.IntN(3) == 0 {
			other := randomChain(&x, columnar.IntType(width), random, arguments)
			expr = x.Mul(expr, other.expr)
			for i, factor := range other.values() {
				want[i] *= factor
			}
		}
		inside, after := x.Batch.Terminator(x.Nest.Latch[0]), x.Batch.Terminator(x.Nest.Latch[1])
		show(&x, expr, inside)
		show(&x, x.SeenFrom(x.BlockOf(after), expr), after)
		x.Commit()
		irtest.Verify(t, b)
		m := looptest.Machine{Batch: b}
		if ending := m.Run(arguments, looptest.Fuel); ending != looptest.Returned {
			t.Fatalf("seed %d, %s: %s", seed, s.name, ending)
		}
		for i, got := range m.Shown[:outerTrips*(innerTrips+1)] {
			row, column := i/(innerTrips+1), min(i%(innerTrips+1), innerTrips-1)
			if expected := columnar.ZeroExtend(want[row*innerTrips+column], width); got != (looptest.Number{Bits: expected}) {
				t.Fatalf("seed %d, %s: value %d is %v, not %d, in\n%s", seed, s.name, i, got, expected, irtest.Print(b))
			}
		}
	}
}

func show(x *scev.Expander, e scev.Expr, at columnar.Row) {
	v := x.Expand(e, at)
	x.Editor.Before(at)
	x.Editor.Call(columnar.Void, x.Editor.External("show"), v)
}
