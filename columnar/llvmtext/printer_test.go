package llvmtext_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
)

func formatWith(t *testing.T, text string, edit func(*columnar.Batch)) []byte {
	t.Helper()
	printed, err := llvmtext.Format(mustParse(t, text), func(b *columnar.Batch) error {
		edit(b)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return printed
}

// asPassMadeCalls turns each call of @pass.NAME into what a pass makes for a call of NAME.
func asPassMadeCalls(b *columnar.Batch) {
	for r := range columnar.Row(b.Len()) {
		if b.Op[r] != columnar.OpCall {
			continue
		}
		name := strings.TrimPrefix(b.Module.GlobalName(b.Operand(r, 0).Global()), "pass.")
		call, callee := b.Aux[r], &b.OperandsOf(r)[0]
		b.Calls.Signature[call], b.Calls.Intrinsic[call] = columnar.NoType, columnar.LookupIntrinsic(name)
		if b.Calls.Intrinsic[call] == columnar.NotIntrinsic {
			*callee = b.Local.AddData(columnar.ConstExternal, columnar.Ptr, []byte(name))
		} else {
			b.Op[r], *callee = columnar.OpIntrinsic, columnar.NoValue
		}
	}
}

func TestCallsThatPassesMake(t *testing.T) {
	path := testkit.Path("llvmtext", "passes", "calls")
	printed := formatWith(t, string(testkit.Read(t, path+".ll")), asPassMadeCalls)
	testkit.Golden(t, path+".golden", printed)
	theirs := throughLLVM(t, printed)
	for line := range strings.Lines(string(printed)) {
		if start := strings.Index(line, "@llvm."); start >= 0 {
			if name, _, _ := strings.Cut(line[start:], "("); !strings.Contains(theirs, name+"(") {
				t.Errorf("LLVM spells %s otherwise", name)
			}
		}
	}
}

const counter = `define i32 @"count up"(i32 %a, i32 %0) {
  %b = add i32 %a, %0
  br label %"next block"

"next block":
  %a.1 = mul i32 %b, 3
  %2 = sub i32 %a.1, %b
  ret i32 %2
}
`

func TestDuplicateNamesGetSuffixes(t *testing.T) {
	printed := formatWith(t, counter, func(b *columnar.Batch) {
		b.Name[2], b.Blocks.Name[1] = b.Name[0], b.Name[0]
	})
	want := strings.NewReplacer("%b", "%a.2", `"next block"`, "a.3").Replace(counter)
	if got := strings.TrimPrefix(string(printed), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSpeller(t *testing.T) {
	m := mustParse(t, counter)
	b := mustLoad(t, m, 0)
	s := llvmtext.NewPrinter(m).Speller(b)
	function, three, second := columnar.GlobalID(0).Value(), b.Operand(4, 1), columnar.BlockID(1).Value()
	got := []string{s.Name(0), s.Name(5), s.Name(3), s.Name(columnar.BlockID(0).Value()), s.Name(second), s.Name(function),
		s.Operand(second), s.Operand(three), s.TypedOperand(three), s.TypedOperand(function), s.Row(1), s.Row(5)}
	want := []string{"a", "2", "", "1", "next block", "count up",
		`%"next block"`, "3", "i32 3", `ptr @"count up"`, "i32 %0", "%2 = sub i32 %a.1, %b"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestInternalOpcodes(t *testing.T) {
	m := mustParse(t, counter)
	b := mustLoad(t, m, 0)
	for op, want := range map[columnar.Opcode]string{
		columnar.OpPart:        "%b = part i32 %a, 1 to i32",
		columnar.OpPack:        "%b = pack i32 %a, i32 %0 to i32",
		columnar.OpLaneShift:   "%b = laneshift shl i32 %a, i32 %0",
		columnar.OpMulHighS:    "%b = smulhi i32 %a, %0",
		columnar.OpLaneCompare: "%b = lanecmp ult i32 %a, %0",
	} {
		b.Op[2], b.Aux[2], b.Flags[2] = op, 1, columnar.IntULT.Flags()
		if op == columnar.OpLaneShift {
			b.Aux[2] = uint32(columnar.OpShl)
		}
		if got := llvmtext.NewPrinter(m).Speller(b).Row(2); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The bitcode reader puts the metadata of a function among its batch's constants.
func TestTuplesOfDifferentBatchesGetDifferentNumbers(t *testing.T) {
	printed := formatWith(t, manyFunctions()+"!kind = !{!0}\n!0 = !{}", func(b *columnar.Batch) {
		kind := b.Module.Attachments.Name[0]
		debug := b.Local.Add(columnar.ConstMetaDebugInfo, columnar.Metadata, 0)
		hint := b.Local.Add(columnar.ConstMetaTuple, columnar.Metadata, 0, b.Funcs.Global[0].Value())
		b.Attachments.Add(1, kind, b.Local.Add(columnar.ConstMetaTuple, columnar.Metadata, 0, debug))
		b.Attachments.Add(2, kind, b.Local.Add(columnar.ConstMetaTuple, columnar.Metadata, 1, b.Local.Value(b.Local.Len()), debug, hint))
	})
	again := string(mustRewrite(t, printed, keepAll))
	if attached, loops := strings.Count(again, ", !kind"), strings.Count(again, "distinct"); attached != 3 || loops != 3 {
		t.Errorf("three batches have %d attachments and %d distinct tuples", attached, loops)
	}
}

// editedBodies stands for a reader whose batches have constants of their own.
type editedBodies struct {
	columnar.Bodies
	edit func(i int, b *columnar.Batch)
}

func (e editedBodies) Load(i int, into *columnar.Batch) error {
	err := e.Bodies.Load(i, into)
	e.edit(i, into)
	return err
}

func TestAddressOfBlockInEarlierBatch(t *testing.T) {
	m := mustParse(t, counter+manyFunctions()+"define ptr @last() {\n  ret ptr null\n}")
	m.Bodies = editedBodies{m.Bodies, func(i int, b *columnar.Batch) {
		if i == m.Bodies.Batches()-1 {
			b.Operands[len(b.Operands)-1] = b.Local.Add(columnar.ConstBlockAddress, columnar.Ptr, 0, columnar.GlobalID(0).Value(), columnar.Literal(1))
		}
	}}
	printed, err := llvmtext.Format(m, nil)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(throughLLVM(t, printed), `ret ptr blockaddress(@"count up", %taken.1)`) {
		t.Error("the block address is lost")
	}
}
