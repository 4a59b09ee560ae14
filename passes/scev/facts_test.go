package scev_test

import (
	"math/big"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/looptest"
	"github.com/batchc/batchc/passes/scev"
)

func TestRangesHoldInRuns(t *testing.T) {
	var a scev.Analysis
	narrowed := 0
	for seed := range looptest.Seeds() {
		b := irtest.Load(t, looptest.Generate(seed))
		a.Reset(b)
		m := &looptest.Machine{Batch: b}
		m.OnRow = func(r columnar.Row) {
			if !a.CanDescribe(b.Type[r]) || m.Read(r.Value()).IsPoison {
				return
			}
			e, n := a.Of(r.Value()), m.Read(r.Value()).Bits
			for order, rank := range []uint64{n, n ^ 1<<(a.Width(e)-1)} {
				if bounds := a.Range(e)[order]; rank < bounds.Lo || rank > bounds.Hi {
					t.Fatalf("seed %d: row %d is %d, outside %v in order %d, in\n%s", seed, r, n, bounds, order, irtest.Print(b))
				} else if bounds.Lo > 0 && a.Kind(e) == scev.Recurrence {
					narrowed++
				}
			}
		}
		for arguments := range looptest.Returning(b, seed) {
			m.Run(arguments, looptest.Fuel)
		}
	}
	if narrowed == 0 {
		t.Error("no recurrence had a range")
	}
}

const wrapLoop = `
define i64 @f(i64 %start, i64 %step, i64 %count) {
entry:
  br label %loop
loop:
  br i1 false, label %loop, label %done
done:
  ret i64 0
}`

// TestWrapChecksAreExact compares each check with unbounded arithmetic, around the numbers where types wrap.
func TestWrapChecksAreExact(t *testing.T) {
	var x scev.Expander
	for _, width := range []uint64{8, 32, 64} {
		half := int64(1) << (width - 1)
		numbers := []int64{0, 1, 2, 5, -1, -2, -7, half / 2, half - 2, half - 1, -half, 1 - half}
		for _, order := range []scev.Order{scev.Unsigned, scev.Signed} {
			for _, constantStep := range append(numbers[1:], 0) { // 0 stands for the argument
				b, typ := irtest.Load(t, wrapLoop), columnar.IntType(width)
				x.Begin(b, scev.Literal)
				argument := func(i columnar.Value) scev.Expr { return x.Trunc(x.Of(i), typ) }
				step, steps := argument(1), numbers
				if constantStep != 0 {
					step, steps = x.Const(typ, constantStep), []int64{constantStep}
				}
				union := []scev.Assumption{scev.AssumeNoWrap(x.Recurrence(0, argument(0), step), order),
					scev.AssumeThat(columnar.IntNE, argument(2), x.Const(typ, 2))}
				x.Editor.SetOperand(b.Terminator(2), 0, x.ExpandCheck(union, argument(2), x.BeforeLoop(0)))
				x.Commit()
				checkWraps(t, b, width, order, numbers, steps)
			}
		}
	}
}

func checkWraps(t *testing.T, b *columnar.Batch, width uint64, order scev.Order, numbers, steps []int64) {
	unsigned := func(n int64) *big.Int { return new(big.Int).SetUint64(columnar.ZeroExtend(uint64(n), width)) }
	for _, start := range numbers {
		for _, step := range steps {
			for _, count := range numbers {
				rank := unsigned(start + int64(order)<<(width-1))
				rank.Add(rank, new(big.Int).Mul(big.NewInt(step), unsigned(count)))
				want := rank.Sign() < 0 || rank.BitLen() > int(width) || count == 2
				m := looptest.Machine{Batch: b}
				m.Run([]looptest.Number{{Bits: uint64(start)}, {Bits: uint64(step)}, {Bits: uint64(count)}}, 3)
				if got := m.Shown[0]; got.IsPoison || got.Bits == 1 != want {
					t.Fatalf("{%d,+,%d} in %d bits and order %d, %d back edges: %v\n%s", start, step, width, order, count, got, irtest.Print(b))
				}
			}
		}
	}
}
