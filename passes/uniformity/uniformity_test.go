package uniformity_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/lanetest"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/targets/amdgpu"
)

// In these files a value's name says what it must be: u.x is uniform, d.x is
// divergent, and join.x, temporal.x and irreducible.x are divergent for that reason.
func TestNamedValues(t *testing.T) {
	reasons := map[string]uniformity.Reason{"u": uniformity.Uniform, "join": uniformity.Join,
		"temporal": uniformity.Temporal, "irreducible": uniformity.IrreducibleCycle}
	for _, path := range testkit.Glob(t, "uniformity/*.ll") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			b := irtest.Load(t, string(testkit.Read(t, path)))
			var a uniformity.Analysis
			a.Build(b, amdgpu.Divergence{})
			checked := 0
			for row := range columnar.Row(b.Len()) {
				name := b.Strings.Get(columnar.Optional(b.Name, row))
				prefix, _, marked := strings.Cut(name, ".")
				if !marked {
					continue
				}
				checked++
				got, _ := a.Why(row)
				if want, exact := reasons[prefix]; exact && got != want || a.Values.Contains(uint32(row)) != (prefix != "u") {
					t.Errorf("%%%s in %s has reason %d", name, b.Module.GlobalString(b.Funcs.Global[b.FindFunc(b.FindBlock(row))]), got)
				}
			}
			if checked == 0 || b.Module.Bodies.Batches() > 1 {
				t.Error("the file's values were not all checked")
			}
		})
	}
}

func TestNoTargetHasNoDivergence(t *testing.T) {
	b := irtest.Load(t, lanetest.Generate(1))
	var a uniformity.Analysis
	a.Build(b, amdgpu.Divergence{})
	if a.Values.IsEmpty() {
		t.Fatal("the function has no divergence to forget")
	}
	a.Build(b, nil)
	for row := range columnar.Row(b.Len()) {
		if a.IsDivergent(row.Value()) || !a.Values.IsEmpty() || !a.Terminators.IsEmpty() {
			t.Fatalf("row %d is divergent", row)
		}
	}
}

// ladder has n divergent branches into a chain, so that each has all later rungs as joins.
func ladder(n int) string {
	var text strings.Builder
	text.WriteString("target triple = \"amdgcn\"\ndefine void @f(i1 %c) {\nentry:\n  br i1 %c, label %e0, label %b0\ne0:\n  br label %e1\n")
	for i := range n {
		fmt.Fprintf(&text, "b%d:\n  br i1 %%c, label %%e%d, label %%b%[2]d\n", i, i+1)
		fmt.Fprintf(&text, "e%d:\n  %%p%[1]d = phi i32 [0, %%b%d], [1, %%e%[2]d]\n  br label %%e%d\n", i+1, i, i+2)
	}
	return text.String() + fmt.Sprintf("b%d:\n  ret void\ne%d:\n  ret void\n}\n", n, n+1)
}

func TestTangledFlowIsApproximatedSafely(t *testing.T) {
	for n, approximate := range map[int]bool{50: false, 3000: true} {
		b := irtest.Load(t, ladder(n))
		var a uniformity.Analysis
		a.Build(b, amdgpu.Divergence{})
		if a.Approximate != approximate {
			t.Errorf("with %d rungs, Approximate is %v", n, a.Approximate)
		}
		for row, op := range b.Op {
			if op == columnar.OpPhi && !a.IsDivergent(columnar.Value(row)) {
				t.Fatalf("with %d rungs, the phi in row %d is uniform", n, row)
			}
		}
	}
}
