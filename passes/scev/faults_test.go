package scev_test

// These are faults that other expanders have shipped.

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/looptest"
	"github.com/batchc/batchc/passes/scev"
)

type number = looptest.Number

var poison = number{IsPoison: true}

// checkSum expands a + b after rows of which the analysis takes %known for that sum.
func checkSum(t *testing.T, rows string, a, b uint64, c number) {
	t.Helper()
	x := begin(t, scev.Literal, "define i8 @f(i8 %a, i8 %b, i8 %c) {\n"+rows+
		"\nbr label %loop\nloop:\n%end = icmp eq i8 0, 1\nbr i1 %end, label %loop, label %done\ndone:\nret i8 0\n}")
	sum := x.Add(x.of("a"), x.of("b"))
	if x.of("known") != sum {
		t.Fatal("the row is not known as the sum")
	}
	show(&x.Expander, sum, x.row("end"))
	if got := x.run(number{Bits: a}, number{Bits: b}, c)[0]; got != (number{Bits: a + b}) {
		t.Errorf("%d + %d is %v in\n%s", a, b, got, irtest.Print(x.Batch))
	}
}

func TestReusedValueIsNotMorePoisonous(t *testing.T) {
	checkSum(t, "%known = add nsw i8 %a, %b", 127, 1, number{})
	checkSum(t, "%ac = add i8 %a, %c\n%abc = add i8 %ac, %b\n%known = sub i8 %abc, %c", 1, 2, poison)
}

func TestDisjointOrIsNotAnAddWithoutItsFlag(t *testing.T) {
	checkSum(t, "%known = or disjoint i8 %a, %b", 1, 1, number{})
}

func TestHoistedIncrementLosesItsFlags(t *testing.T) {
	x := begin(t, scev.Literal, `
define i8 @f() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 254, %entry ], [ %next, %latch ]
  %last = icmp eq i8 %i, 255
  br i1 %last, label %done, label %latch
latch:
  %next = add nuw i8 %i, 1
  br label %loop
done:
  ret i8 0
}`)
	x.SetPostIncrement(0)
	x.SetIncrementPlace(0, x.row("last"))
	show(&x.Expander, x.of("next"), x.row("last"))
	if block := x.blockOf(x.Increment(x.row("i"))); block != "loop" {
		t.Errorf("the increment is in %s", block)
	}
	if got := x.run()[:2]; !slices.Equal(got, []number{{Bits: 255}, {Bits: 0}}) {
		t.Errorf("the increments are %v", got)
	}
}

const guardedDivision = `
define i8 @f(i8 %n, i8 %divisor, i8 %first) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %guarded ]
  %stop = icmp eq i8 %i, %first
  br i1 %stop, label %done, label %guarded
guarded:
  %quotient = udiv i8 %n, %divisor
  %next = add i8 %i, 1
  %more = icmp ne i8 %i, %quotient
  br i1 %more, label %loop, label %done
done:
  ret i8 0
}`

func TestDivisionStaysBehindItsGuard(t *testing.T) {
	x := begin(t, scev.Literal, guardedDivision)
	if block := x.blockOf(x.Expand(x.of("quotient"), x.row("quotient"))); block != "guarded" {
		t.Errorf("the division is in %s", block)
	}
}

func TestSequentialMinimumDoesNotDivideEagerly(t *testing.T) {
	for _, arguments := range [][]number{{{Bits: 9}, {Bits: 0}, {}}, {{Bits: 9}, poison, {}}, {poison, {Bits: 1}, {}}} {
		x := begin(t, scev.Literal, guardedDivision)
		if x.Kind(x.Count(0)) != scev.UMinSeq {
			t.Fatal("the count is not a sequential minimum")
		}
		show(&x.Expander, x.Count(0), x.BeforeLoop(0))
		if got := x.run(arguments...)[0]; got != (number{}) {
			t.Errorf("the count is %v for %v", got, arguments)
		}
	}
}

// TestExpansionDoesNotDouble has each loop start from x*x + x, where x is the exit value of the one before.
func TestExpansionDoesNotDouble(t *testing.T) {
	const loops = 200
	var text strings.Builder
	text.WriteString("define i64 @f(i64 %y0) {\nloop0:\nbr label %loop1\n")
	for i := 1; i <= loops; i++ {
		fmt.Fprintf(&text, `loop%d:
  %%x%[1]d = phi i64 [ %%y%[2]d, %%loop%[2]d ], [ %%next%[1]d, %%loop%[1]d ]
  %%i%[1]d = phi i1 [ true, %%loop%[2]d ], [ %%flipped%[1]d, %%loop%[1]d ]
  %%square%[1]d = mul i64 %%x%[1]d, %%x%[1]d
  %%y%[1]d = add i64 %%square%[1]d, %%x%[1]d
  %%next%[1]d = add i64 %%x%[1]d, 1
  %%flipped%[1]d = add i1 %%i%[1]d, true
  %%more%[1]d = icmp ne i1 %%i%[1]d, false
  br i1 %%more%[1]d, label %%loop%[1]d, label %%loop%[3]d
`, i, i-1, i+1)
	}
	fmt.Fprintf(&text, "loop%d:\nret i64 %%y%d\n}", loops+1, loops)
	for _, mode := range []scev.Mode{scev.Canonical, scev.Literal} {
		x := begin(t, mode, text.String())
		rows := x.Batch.Len()
		for loop := range x.Loops() {
			after := x.Nest.Flow.Succ.Of(x.Nest.Header[loop])[1]
			y := x.of(fmt.Sprint("y", loops-int(loop)))
			show(&x.Expander, x.SeenFrom(after, y), x.FirstPlace(after))
		}
		if added := x.Batch.Len() - rows; added > 20*loops {
			t.Errorf("%d rows were added", added)
		}
		want := uint64(3)
		for i, got := range x.run(number{Bits: want})[:loops] {
			want = (want + 1) * (want + 2)
			if got != (number{Bits: want}) {
				t.Fatalf("loop %d leaves %v, not %d", i, got, want)
			}
		}
	}
}

func TestNestedRecurrenceIsPlacedInItsOwnLoop(t *testing.T) {
	for _, s := range settings {
		x := begin(t, s.mode, twoLoops)
		s.configure(&x.Expander, innerLoop)
		slow := x.Offset(x.Scale(x.of("i"), 100), 7)
		for _, e := range []scev.Expr{slow, x.Recurrence(innerLoop, slow, x.Offset(x.of("i"), 1))} {
			show(&x.Expander, e, x.row("body"))
		}
		var got []uint64
		for _, n := range x.run(number{}, number{}, number{}, number{}) {
			got = append(got, n.Bits)
		}
		if !slices.Equal(got, []uint64{7, 7, 7, 8, 7, 9, 107, 107, 107, 109, 107, 111, 0}) {
			t.Errorf("%s: %v", s.name, got)
		}
	}
}

func TestLongPhiCycleNeedsLittleStack(t *testing.T) {
	const phis = 30_000
	var text strings.Builder
	text.WriteString("define i64 @f() {\nentry:\nbr label %loop\nloop:\n")
	for i := range phis {
		fmt.Fprintf(&text, "%%v%d = phi i64 [ %[1]d, %%entry ], [ %%v%d, %%loop ]\n", i, (i+1)%phis)
	}
	text.WriteString("%more = icmp ne i64 %v0, 3\nbr i1 %more, label %loop, label %done\ndone:\nret i64 %v1\n}")
	x := begin(t, scev.Literal, text.String())
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	if count := x.Count(0); count != scev.NoExpr && count != x.Const(columnar.I64, 3) {
		t.Error("the count is wrong")
	}
	x.ReplaceCongruent(0)
	show(&x.Expander, x.of("v2"), x.row("more"))
	if got := x.run(); !slices.Equal(got, []number{{Bits: 2}, {Bits: 3}, {Bits: 4}, {Bits: 5}, {Bits: 4}}) {
		t.Errorf("it shows %v", got)
	}
}
