package columnar_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
)

// verifierCases returns the name and text of each module in a file of testdata/verify.
func verifierCases(t *testing.T, file string) (cases [][2]string) {
	t.Helper()
	for _, section := range strings.Split(string(testkit.Read(t, testkit.Path("verify", file))), "\n;; ")[1:] {
		name, text, _ := strings.Cut(section, "\n")
		cases = append(cases, [2]string{name, text})
	}
	return cases
}

// verifyText reads and verifies a module, with a change to each batch if there is one.
func verifyText(v *columnar.Verifier, text string, change func(*columnar.Batch)) error {
	m, err := llvmtext.Parse("case", []byte(text), columnar.ReadOptions{Names: true})
	if err == nil {
		err = m.Verify()
	}
	var b columnar.Batch
	for i := 0; err == nil && i < m.Bodies.Batches(); i++ {
		if err = m.Bodies.Load(i, &b); err == nil {
			if change != nil {
				change(&b)
			}
			err = v.Verify(&b)
		}
	}
	return err
}

func TestVerifierVerdicts(t *testing.T) {
	var v columnar.Verifier
	var messages strings.Builder
	for _, c := range verifierCases(t, "invalid.txt") {
		err := verifyText(&v, c[1], nil)
		if err == nil {
			t.Errorf("%s: accepted", c[0])
		}
		fmt.Fprintf(&messages, "%s\n\t%v\n", c[0], err)
	}
	testkit.Golden(t, testkit.Path("verify", "invalid.golden"), messages.String())
	for _, c := range verifierCases(t, "valid.txt") {
		if err := verifyText(&v, c[1], nil); err != nil {
			t.Errorf("%s: %v", c[0], err)
		}
	}
}

func TestLLVMGivesTheSameVerdicts(t *testing.T) {
	assembler := testkit.Tool(t, "llvm-as-22")
	for file, valid := range map[string]bool{"valid.txt": true, "invalid.txt": false} {
		for _, c := range verifierCases(t, file) {
			command := exec.CommandContext(t.Context(), assembler, "-disable-output")
			command.Stdin = strings.NewReader(c[1])
			if said, err := command.CombinedOutput(); (err == nil) != valid {
				t.Errorf("%s: %s: LLVM says %q", file, c[0], said)
			}
		}
	}
}

// Text cannot spell these faults, but damaged bitcode or a faulty pass can make them.
func TestVerifierOnEditedTables(t *testing.T) {
	const text = `
		define i32 @f(i32 %x, i64 %y) {
		  %sum = add i32 %x, 1
		  %called = call i32 @f(i32 %sum, i64 %y)
		  br label %next
		next:
		  ret i32 %called
		}
		define void @g() {
		  br label %next
		next:
		  ret void
		}`
	const y, sum, call, branch = 1, 2, 3, 4
	set := func(r columnar.Row, i int, value func(*columnar.Batch) columnar.Value) func(*columnar.Batch) {
		return func(b *columnar.Batch) { b.OperandsOf(r)[i] = value(b) }
	}
	fixed := func(v columnar.Value) func(*columnar.Batch) columnar.Value {
		return func(*columnar.Batch) columnar.Value { return v }
	}
	nested := func(depth int) func(*columnar.Batch) columnar.Value {
		return func(b *columnar.Batch) columnar.Value {
			v := b.Local.Add(columnar.ConstInt, columnar.I32, 1)
			for range depth {
				v = b.Local.AddExpr(columnar.OpAdd, columnar.I32, 0, 0, v, v)
			}
			return v
		}
	}
	for _, c := range []struct {
		change    func(*columnar.Batch)
		afterPass bool
		want      string
	}{
		{set(sum, 1, fixed(y)), false, "in @f, block 0: invalid add: the operands and the result must have one integer type (operands: i32, i64; result: i32)"},
		{set(call, 1, fixed(y)), false, "the arguments differ from the signature"},
		{set(branch, 0, fixed(columnar.BlockID(3).Value())), false, "a successor must be a block of the function"},
		{func(b *columnar.Batch) { b.Type[call] = columnar.I8 }, false, "must return the function's type, i32"},
		{func(b *columnar.Batch) { b.Type[y] = columnar.I8 }, false, "the parameters differ"},
		{func(b *columnar.Batch) { b.Op[branch] = columnar.OpFreeze }, false, "does not end in a terminator"},
		{func(b *columnar.Batch) { b.Op[sum] = columnar.OpSwitch }, false, "must be the last instruction"},
		{func(b *columnar.Batch) { b.Op[sum] = columnar.OpMulHighU }, false, "not an LLVM instruction"},
		{func(b *columnar.Batch) { b.Op[sum] = columnar.OpMulHighU }, true, "<nil>"},
		{func(b *columnar.Batch) { b.Calls.Signature[0] = columnar.NoType }, true, "<nil>"},
		{func(b *columnar.Batch) { b.Op[sum] = columnar.OpSelect }, true, "wrong number of operands"},
		{set(sum, 0, fixed(1000)), true, "an operand does not exist"},
		{set(sum, 1, nested(columnar.MaxNesting-1)), false, "<nil>"},
		{set(sum, 1, nested(columnar.MaxNesting)), false, "nests deeper"},
		{set(sum, 1, func(b *columnar.Batch) columnar.Value {
			itself := b.Local.Value(b.Local.Len())
			return b.Local.AddExpr(columnar.OpAdd, columnar.I32, 0, 0, itself, itself)
		}), false, "in @f, block 0: a constant contains itself"},
	} {
		if got := fmt.Sprint(verifyText(&columnar.Verifier{AfterPass: c.afterPass}, text, c.change)); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// A use is valid exactly if no path from the entry reaches it without passing its definition.
func TestDominanceAgainstPaths(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	var v columnar.Verifier
	verdicts := map[bool]int{}
	for range 2000 {
		blocks := 2 + random.IntN(7)
		definition, use := random.IntN(blocks), random.IntN(blocks)
		successors := make([][2]int, blocks)
		text := "define void @f(i1 %c) {\n"
		for i := range successors {
			successors[i] = [2]int{1 + random.IntN(blocks-1), 1 + random.IntN(blocks-1)}
			text += fmt.Sprintf("b%d:\n", i)
			if i == definition {
				text += "%v = freeze i1 %c\n"
			}
			if i == use {
				text += "%w = freeze i1 %v\n"
			}
			text += fmt.Sprintf("br i1 %%c, label %%b%d, label %%b%d\n", successors[i][0], successors[i][1])
		}
		reached := map[int]bool{}
		for pending := []int{0}; len(pending) > 0; pending = pending[1:] {
			if at := pending[0]; at != definition && !reached[at] {
				reached[at], pending = true, append(pending, successors[at][:]...)
			}
		}
		err := verifyText(&v, text+"}", nil)
		if verdicts[err == nil]++; (err != nil) != reached[use] {
			t.Fatalf("got %v for\n%s", err, text)
		}
	}
	if verdicts[true] < 100 || verdicts[false] < 100 {
		t.Errorf("the cases are one-sided: %v", verdicts)
	}
}
