package structurize_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/passes/structurize"
	"github.com/batchc/batchc/targets/amdgpu"
	"github.com/batchc/batchc/targets/x86"
)

func run(b *columnar.Batch) error {
	if strings.HasPrefix(b.Module.Triple, "x86") {
		return new(structurize.Structurizer).Run(b, nil)
	}
	return new(structurize.Structurizer).Run(b, amdgpu.Divergence{})
}

func TestGolden(t *testing.T) {
	for _, path := range testkit.Glob(t, "structurize/*.ll") {
		t.Run(filepath.Base(path), func(t *testing.T) { irtest.Golden(t, path, run) })
	}
}

// No phi may have a type that the legalizer has split.
func TestLegalizedWholesTravelAsParts(t *testing.T) {
	b := irtest.Load(t, `
declare { i64, i64 } @pair()
define { i64, i64 } @f(i1 %c) {
entry:
  br i1 %c, label %early, label %loop
early:
  ret { i64, i64 } { i64 1, i64 2 }
loop:
  %whole = call { i64, i64 } @pair()
  br i1 %c, label %loop, label %exit
exit:
  ret { i64, i64 } %whole
}`)
	if err := new(legalize.Legalizer).Run(b, x86.Target{}.Rules()); err != nil {
		t.Fatal(err)
	}
	if err := new(structurize.Structurizer).Run(b, nil); err != nil {
		t.Fatal(err)
	}
	irtest.Verify(t, b)
	types := map[columnar.Opcode][]columnar.TypeID{}
	for row, op := range b.Op {
		types[op] = append(types[op], b.Type[row])
	}
	for _, phi := range types[columnar.OpPhi] {
		if phi != columnar.I64 {
			t.Errorf("a phi has the type of a whole in\n%s", irtest.Print(b))
		}
	}
	if len(types[columnar.OpPhi]) == 0 || len(types[columnar.OpRet]) != 1 || len(types[columnar.OpPack]) != 1 {
		t.Errorf("the returns are not merged in\n%s", irtest.Print(b))
	}
}

// function wraps blocks, of which b0 is the first, in a function with a divergent %c and %x.
func function(write func(line func(format string, args ...any))) string {
	var text strings.Builder
	write(func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) })
	return "target triple = \"amdgcn\"\ndeclare void @work(i32)\ndefine void @f(i1 %c, i32 %x) {\nentry: br label %b0\n" + text.String() + "}\n"
}

// nest has n loops in each other. The innermost defines so many values for the end.
func nest(n, values int) string {
	return function(func(line func(string, ...any)) {
		for i := range n {
			line("b%d: br label %%b%d", i, i+1)
		}
		line("b%d:", n)
		for i := range values {
			line("%%v%d = add i32 %%x, %[1]d", i)
		}
		for i := n - 1; i >= 0; i-- {
			line("br i1 %%c, label %%b%d, label %%after%[1]d\nafter%[1]d:", i)
		}
		for i := range values {
			line("call void @work(i32 %%v%d)", i)
		}
		line("ret void")
	})
}

var extremeShapes = map[string]func(n int) string{
	"nested loops": func(n int) string { return nest(n, 1) },
	"ladder": func(n int) string {
		return function(func(line func(string, ...any)) {
			line("b0: br i1 %%c, label %%e0, label %%b1\ne0: br label %%e1")
			for i := 1; i < n; i++ {
				line("b%d: %%v%[1]d = add i32 %%x, %[1]d\nbr i1 %%c, label %%e%[1]d, label %%b%d", i, i+1)
				line("e%d: %%p%[1]d = phi i32 [%%v%[1]d, %%b%[1]d], [0, %%e%d]\ncall void @work(i32 %%p%[1]d)\nbr label %%e%[3]d", i, i-1, i+1)
			}
			line("b%d: ret void\ne%[1]d: ret void", n)
		})
	},
	"loop with many exits": func(n int) string {
		return function(func(line func(string, ...any)) {
			for i := range n {
				line("b%d: %%v%[1]d = add i32 %%x, %[1]d\nbr i1 %%c, label %%e%[1]d, label %%b%d", i, (i+1)%n)
				line("e%d: call void @work(i32 %%v%[1]d)\nret void", i)
			}
		})
	},
	"nested irreducible cycles": func(n int) string {
		return function(func(line func(string, ...any)) {
			line("b0: br i1 %%c, label %%b1, label %%b%d", n)
			for i := 1; i <= n; i++ {
				line("b%d: br i1 %%c, label %%b%d, label %%b%d", i, max(i-1, 1), i+1)
			}
			line("b%d: ret void", n+1)
		})
	},
	"cycle with many entries": func(n int) string {
		return function(func(line func(string, ...any)) {
			line("b0: switch i32 %%x, label %%end [")
			for i := range n {
				line("i32 %d, label %%e%[1]d", i)
			}
			line("]\nend: ret void")
			for i := range n {
				line("e%d: %%p%[1]d = phi i32 [0, %%b0], [1, %%e%d]\ncall void @work(i32 %%p%[1]d)", i, (i+n-1)%n)
				line("br i1 %%c, label %%end, label %%e%d", (i+1)%n)
			}
		})
	},
}

func TestSizeStaysLinear(t *testing.T) {
	for name, shape := range extremeShapes {
		var size [2]int
		for i, n := range []int{1000, 4000} {
			b := irtest.Load(t, shape(n))
			if err := run(b); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			irtest.Verify(t, b)
			size[i] = b.Len() + len(b.Operands)
		}
		if size[1] > 5*size[0] {
			t.Errorf("%s: four times the input takes the size from %d to %d", name, size[0], size[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	for cause, text := range map[string]string{
		"nest so deeply": nest(1500, 1500),
		"a return that must follow its call": function(func(line func(string, ...any)) {
			line("b0: br i1 %%c, label %%tail, label %%end\ntail: musttail call void @f(i1 %%c, i32 0)\nret void\nend: ret void")
		}),
		"indirectbr": function(func(line func(string, ...any)) {
			line("b0: %%to = inttoptr i32 %%x to ptr\nindirectbr ptr %%to, [label %%b0, label %%end]\nend: ret void")
		}),
	} {
		if err := run(irtest.Load(t, text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, want one about %q", err, cause)
		}
	}
}
