package columnar

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// chainBatch returns functions whose blocks each add constants to a phi and go
// on to the next. Every row has a location and an attachment equal to its Aux.
func chainBatch(tb testing.TB, funcs, blocks, rows int) *Batch {
	m := NewModule("test")
	if err := m.Freeze(); err != nil {
		tb.Fatal(err)
	}
	b := new(Batch)
	b.Reset(m)
	add := func(op Opcode, t TypeID, operands ...Value) Value {
		b.Operands = append(b.Operands, operands...)
		r := b.EndRow(op, t, 0, uint32(b.Len()+1))
		SetOptional(&b.Location, r, LocationID(r+1))
		b.Attachments.Add(uint32(r), 0, Literal(uint32(r+1)))
		return r.Value()
	}
	for range funcs {
		v := add(OpParam, I32)
		for i := range blocks {
			for range rows {
				v = add(OpAdd, I32, v, b.Local.AddInt(&m.Types, I32, int64(b.Len())))
			}
			if i == blocks-1 {
				add(OpRet, Void, v)
				b.EndBlock()
				break
			}
			add(OpBr, Void, BlockID(b.NumBlocks()+1).Value())
			v = add(OpPhi, I32, v, b.EndBlock().Value())
		}
		b.EndFunc(0, 0)
	}
	return b
}

// describe spells the editor's present rows by position, so that renumbering does not show.
func describe(e *Editor) string {
	b, position := e.Batch, map[Value]int{}
	var order []Value
	for f := range FuncID(b.NumFuncs()) {
		for block := range e.Blocks(f) {
			position[block.Value()], order = len(order), append(order, block.Value())
			for r := range e.Rows(block) {
				position[r.Value()], order = len(order), append(order, r.Value())
			}
		}
	}
	var out strings.Builder
	for _, v := range order {
		if !v.IsRow() {
			out.WriteString("block:\n")
			continue
		}
		fmt.Fprint(&out, b.Op[v], b.Flags[v], b.Aux[v], Optional(b.Location, v))
		if i, found := slices.BinarySearch(b.Attachments.Owner, uint32(v)); found {
			fmt.Fprint(&out, " !", b.Attachments.Node[i].Index())
		}
		for _, operand := range b.OperandsOf(v.Row()) {
			if at, found := position[e.Resolve(operand)]; found {
				fmt.Fprint(&out, " %", at)
			} else {
				fmt.Fprint(&out, " ", b.Const(e.Resolve(operand)).Bits())
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func editAtRandom(e *Editor, random *rand.Rand) {
	b := e.Batch
	r := Row(random.IntN(b.Len()))
	if b.Op[r] == OpBr {
		e.SplitEdge(e.BlockOf(r), 0)
	}
	if b.Op[r] != OpAdd {
		return
	}
	first := e.Operands(r)[0]
	switch random.IntN(6) {
	case 0:
		e.Before(r)
		e.SetOperand(r, 0, e.Binary(OpAdd, first, e.Int(I32, random.Int64())))
	case 1:
		e.Replace(r, first)
	case 2:
		e.SplitBlock(r)
	case 3:
		e.SetOperands(r, first, first, first)
	case 4:
		e.SetFlags(r, FlagNSW)
	case 5:
		e.AfterPhis(e.BlockOf(r))
		e.Move(r)
	}
}

func checkUses(t *testing.T, e *Editor) {
	want := make([]int, e.Batch.Len())
	for r := range Row(len(want)) {
		for _, v := range e.Batch.OperandsOf(r) {
			if v = e.Resolve(v); v.IsRow() && e.Batch.Op[r] != OpInvalid {
				want[v]++
			}
		}
	}
	for r := range Row(len(want)) {
		for user, i := range e.Uses(r) {
			if want[r]--; e.Batch.Operand(user, i) != r.Value() {
				t.Fatalf("operand %d of row %d is not row %d", i, user, r)
			}
		}
		if want[r] != 0 {
			t.Fatalf("the index is %d uses short for row %d", want[r], r)
		}
	}
}

func TestEditorCommitsAndUndoesRandomEdits(t *testing.T) {
	var e Editor
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		e.Begin(chainBatch(t, 3, 3, 4))
		for range 4 {
			before, checkpoint := describe(&e), e.Checkpoint()
			for range 20 {
				editAtRandom(&e, random)
			}
			if random.IntN(3) == 0 {
				checkUses(t, &e)
			}
			if random.IntN(2) == 0 {
				if e.Rollback(checkpoint); describe(&e) != before {
					t.Fatalf("seed %d: undoing gave\n%s\nwant\n%s", seed, describe(&e), before)
				}
			}
		}
		want := describe(&e)
		if e.Commit(); describe(&e) != want {
			t.Fatalf("seed %d: committing gave\n%s\nwant\n%s", seed, describe(&e), want)
		}
		b := e.Batch
		for r, op := range b.Op {
			if op == OpPhi && b.Flow().Pred.Of(b.FindBlock(Row(r)))[0] != b.Operand(Row(r), 1).Block() {
				t.Fatalf("seed %d: phi %d does not name its predecessor", seed, r)
			}
		}
	}
}

func TestEditsInPlaceNeedNoRebuild(t *testing.T) {
	var e Editor
	e.Begin(chainBatch(t, 1, 1, 2))
	e.SetOperand(1, 1, e.Int(I32, 7))
	e.Overwrite(1, OpMul, I32, 0, 0)
	if e.Commit() {
		t.Error("the batch was rebuilt")
	}
	if n, _ := e.Batch.Int(e.Batch.Operand(1, 1)); n != 7 || e.Batch.Op[1] != OpMul {
		t.Errorf("row 1 is %v by %d", e.Batch.Op[1], n)
	}
}

func BenchmarkCommit(b *testing.B) {
	var e Editor
	e.Begin(chainBatch(b, 20, 15, 5))
	e.Batch.Attachments.reset()
	for b.Loop() {
		for r := Row(0); int(r) < e.Batch.Len(); r += 50 {
			e.After(r)
			e.Delete(e.Freeze(r.Value()).Row())
		}
		e.Commit()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*e.Batch.Len()), "ns/row")
}
