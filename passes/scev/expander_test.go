package scev_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/looptest"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/passes/scev"
)

// bench is an expander at work on one function, whose rows it knows by name.
type bench struct {
	scev.Expander
	t *testing.T
}

func begin(t *testing.T, mode scev.Mode, text string) *bench {
	x := &bench{t: t}
	x.Begin(irtest.Load(t, text), mode)
	return x
}

func (x *bench) row(name string) columnar.Row {
	i := slices.IndexFunc(x.Batch.Name, func(id columnar.StringID) bool { return x.Batch.Strings.Get(id) == name })
	if i < 0 {
		x.t.Fatalf("no row is named %s", name)
	}
	return columnar.Row(i)
}

func (x *bench) of(name string) scev.Expr { return x.Of(x.row(name).Value()) }

// blockOf names the block of a row.
func (x *bench) blockOf(v columnar.Value) string {
	return x.Batch.Strings.Get(x.Batch.Blocks.Name[x.BlockOf(v.Row())])
}

// run commits, and returns what the function shows.
func (x *bench) run(arguments ...looptest.Number) []looptest.Number {
	x.t.Helper()
	x.Commit()
	irtest.Verify(x.t, x.Batch)
	m := looptest.Machine{Batch: x.Batch}
	if ending := m.Run(arguments, looptest.Fuel); ending != looptest.Returned {
		x.t.Fatalf("%s in\n%s", ending, irtest.Print(x.Batch))
	}
	return m.Shown
}

func TestExpressions(t *testing.T) {
	b := irtest.Load(t, string(testkit.Read(t, testkit.Path("scev", "expressions.ll"))))
	var a scev.Analysis
	var text strings.Builder
	a.Reset(b)
	spell := llvmtext.NewPrinter(b.Module).Speller(b).Operand
	for r := range columnar.Value(b.Len()) {
		if a.CanDescribe(b.Type[r]) && b.Type[r] != columnar.I1 && b.Op[r] != columnar.OpParam {
			fmt.Fprintf(&text, "%s = %s\n", spell(r), a.String(a.Of(r), spell))
		}
	}
	testkit.Golden(t, testkit.Path("scev", "expressions.golden"), text.String())
}

const twoLoops = `
define i64 @f(i64 %a, i64 %b, i32 %narrow, ptr %p) {
entry:
  %existing = sext i32 %narrow to i64
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %loaded = load i64, ptr %p
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %chain = phi i64 [ 5, %outer ], [ %chain.next, %inner ]
  %body = load i64, ptr %p
  %link = add i64 %chain, 1
  %chain.next = add i64 %link, 2
  %j.next = add i64 %j, 1
  %more = icmp ult i64 %j.next, 3
  br i1 %more, label %inner, label %latch
latch:
  %i.next = add i64 %i, 1
  %again = icmp ult i64 %i.next, 2
  br i1 %again, label %outer, label %done
done:
  ret i64 0
}`

const innerLoop, outerLoop = 0, 1

func TestEachPartIsHoistedAsFarAsItCanGo(t *testing.T) {
	x := begin(t, scev.Literal, twoLoops)
	v := x.Expand(x.Mul(x.Mul(x.of("body"), x.of("a")), x.Mul(x.of("loaded"), x.of("b"))), x.row("link"))
	for _, want := range []string{"inner", "outer", "entry"} {
		if got := x.blockOf(v); got != want {
			t.Fatalf("a product is in %s, not %s", got, want)
		}
		v = x.Batch.Operand(v.Row(), 0)
	}
}

func TestExistingValuesAndCastsAreReused(t *testing.T) {
	x := begin(t, scev.Literal, twoLoops)
	at := x.row("more")
	if x.Expand(x.Extend(scev.Signed, x.of("narrow"), columnar.I64), at) != x.row("existing").Value() {
		t.Error("the cast was made again")
	}
	if x.Expand(x.of("link"), at) != x.row("link").Value() || x.Expand(x.of("link"), x.row("body")) == x.row("link").Value() {
		t.Error("a row must be reused just where it dominates")
	}
	if sum := x.Add(x.of("a"), x.of("b")); x.Expand(sum, at) != x.Expand(sum, x.row("again")) {
		t.Error("an expansion was made twice")
	}
}

func TestPointerSumsAreAddresses(t *testing.T) {
	x := begin(t, scev.Literal, twoLoops)
	b, sum := x.Batch, x.Add(x.of("p"), x.Scale(x.of("body"), 4))
	if v := x.Expand(sum, x.row("link")); b.Op[v] != columnar.OpGetElementPtr || b.Aux[v] != uint32(columnar.I32) ||
		!slices.Equal(b.OperandsOf(v.Row()), []columnar.Value{x.row("p").Value(), x.row("body").Value()}) {
		t.Errorf("the sum is %s of %v", b.Op[v], b.OperandsOf(v.Row()))
	}
	if b.TypeOf(x.ExpandAs(sum, columnar.I64, x.row("link"))) != columnar.I64 || b.TypeOf(x.ExpandAs(x.of("a"), columnar.Ptr, x.row("link"))) != columnar.Ptr {
		t.Error("a cast is missing")
	}
}

func TestModesDifferInThePhisThatTheyMake(t *testing.T) {
	tripled := func(x *bench) scev.Expr { return x.Scale(x.of("j"), 3) }
	narrow := func(x *bench) scev.Expr { return x.Trunc(x.of("j"), columnar.I8) }
	reversed := func(x *bench) scev.Expr { return x.Sub(x.Const(columnar.I64, 9), x.of("j")) }
	chain := func(x *bench) scev.Expr { return x.of("chain") }
	for name, test := range map[string]struct {
		mode    scev.Mode
		expr    func(*bench) scev.Expr
		newPhis int
	}{
		"canonical":         {scev.Canonical, tripled, 0},
		"literal":           {scev.Literal, tripled, 1},
		"literal, narrow":   {scev.Literal, narrow, 0},
		"literal, reversed": {scev.Literal, reversed, 0},
		"literal, chain":    {scev.Literal, chain, 0},
		"reduced, narrow":   {scev.Reduced, narrow, 1},
		"reduced, chain":    {scev.Reduced, chain, 1},
		"reduced, chained":  {scev.Reduced, func(x *bench) scev.Expr { x.SetChained(x.row("chain")); return chain(x) }, 0},
		"after the increment": {scev.Reduced, func(x *bench) scev.Expr {
			x.SetPostIncrement(innerLoop)
			return x.Next(x.of("j"))
		}, 0},
	} {
		x := begin(t, test.mode, twoLoops)
		x.SetIncrementPlace(innerLoop, x.row("more"))
		x.Expand(test.expr(x), x.row("more"))
		if got := len(slices.Collect(x.Editor.Phis(x.Nest.Header[innerLoop]))) - 2; got != test.newPhis {
			t.Errorf("%s: %d new phis", name, got)
		}
	}
}

func TestSafetyAndCost(t *testing.T) {
	x := begin(t, scev.Literal, twoLoops)
	a, b, early, late := x.of("a"), x.of("b"), x.row("loaded"), x.row("more")
	positive := x.Max(scev.Unsigned, b, x.Const(columnar.I64, 1))
	for claim, holds := range map[string]bool{
		"a divisor that may be zero is unsafe":   !x.IsSafe(x.UDiv(a, b)) && x.IsSafe(x.UDiv(a, positive)),
		"a value is unsafe before it exists":     !x.IsSafeAt(x.of("body"), early) && x.IsSafeAt(x.of("body"), late),
		"a recurrence is unsafe before its loop": !x.IsSafeAt(x.of("j"), early) && x.IsSafeAt(x.of("i"), early),
		"what exists is free":                    x.Cost(x.of("link"), late, 0) == 0,
		"a sum is cheap":                         x.IsCheap(x.Add(a, b), late, 1) && !x.IsCheap(x.Add(a, b), late, 0),
		"a division is dear":                     !x.IsCheap(x.UDiv(a, positive), late, 16),
	} {
		if !holds {
			t.Errorf("not so: %s", claim)
		}
	}
}

func TestAnIncrementOfSeveralRowsIsHoisted(t *testing.T) {
	x := begin(t, scev.Literal, twoLoops)
	chain, at := x.row("chain"), x.row("body")
	want := x.Next(x.of("chain"))
	next := x.HoistIncrement(chain, at)
	if !x.IsAvailable(next, at) || x.Increment(chain) != next || x.Of(next) != want || len(slices.Collect(x.Inserted())) != 2 {
		t.Errorf("the increment has not moved:\n%s", irtest.Print(x.Batch))
	}
	x.Commit()
	irtest.Verify(t, x.Batch)
}

func TestInsertedRowsAreListed(t *testing.T) {
	x := begin(t, scev.Literal, twoLoops)
	at := x.row("more")
	phi := x.Expand(x.Recurrence(innerLoop, x.of("a"), x.of("b")), at).Row()
	checkpoint := x.Editor.Checkpoint()
	x.Expand(x.Mul(x.of("a"), x.of("b")), at)
	x.Editor.Rollback(checkpoint)
	if got := slices.Collect(x.Inserted()); !slices.Equal(got, []columnar.Row{phi, x.Increment(phi).Row()}) {
		t.Errorf("the new rows are %v", got)
	}
	if got := slices.Collect(x.InsertedVariables()); !slices.Equal(got, []columnar.Row{phi}) {
		t.Errorf("the new variables are %v", got)
	}
}
