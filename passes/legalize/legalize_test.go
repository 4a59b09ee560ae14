package legalize_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/targets/x86"
)

// legalizeText legalizes and verifies a module, and prints it.
func legalizeText(text string, rules *legalize.Rules) (string, error) {
	m, err := llvmtext.Parse("test.ll", []byte(text), columnar.ReadOptions{Names: true})
	if err != nil {
		return "", err
	}
	var l legalize.Legalizer
	verifier := columnar.Verifier{AfterPass: true}
	out, err := llvmtext.Format(m, func(b *columnar.Batch) error {
		if err := l.Run(b, rules); err != nil {
			return err
		}
		return verifier.Verify(b)
	})
	return string(out), err
}

func TestGolden(t *testing.T) {
	for _, path := range testkit.Glob(t, "legalize/golden/*.ll") {
		got, err := legalizeText(string(testkit.Read(t, path)), x86.Target{}.Rules())
		if err != nil {
			t.Fatal(path, err)
		}
		testkit.Golden(t, strings.TrimSuffix(path, ".ll")+".golden", got)
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct{ body, cause string }{
		{"%v = load <vscale x 4 x i32>, ptr %p", "scalable vectors"},
		{"%v = alloca <vscale x 4 x i32>", "alloca of a type without a fixed size"},
		{"%v = load ppc_fp128, ptr %p", "values of type ppc_fp128"},
		{"%v = bitcast <256 x i32> zeroinitializer to x86_amx", "values of type x86_amx"},
		{"%v = addrspacecast ptr %p to ptr addrspace(270)", "values of type ptr addrspace(270)"},
		{"store i8 0, ptr addrspace(271) null", "values of type ptr addrspace(271)"},
		{"%v = va_arg ptr %p, { i32, i32 }", "va_arg of type { i32, i32 }"},
		{"%v = load i8388608, ptr %p", "more than 4096 registers"},
		{"store [1000000 x [1000000 x i8]] zeroinitializer, ptr %p", "more than 4096 registers"},
		{"%v = load [4000 x i8], ptr %p\n" + strings.Repeat("store [4000 x i8] %v, ptr %p\n", 400), "code that grows"},
		{"invoke void @f(ptr %p) to label %done unwind label %pad\npad:\n%c = cleanuppad within none []\nunreachable\ndone:",
			"funclet exception handling (cleanuppad)"},
	} {
		text := fmt.Sprintf("define void @f(ptr %%p) personality ptr @f {\n%s\nret void\n}", test.body)
		_, err := legalizeText(text, x86.Target{}.Rules())
		refusal, ours := errors.AsType[*columnar.Error](err)
		if !ours || !refusal.Unsupported || refusal.Global != "@f" || !strings.Contains(refusal.Cause, test.cause) {
			t.Errorf("%.80s: got %v, want a refusal of %s", test.body, err, test.cause)
		}
	}
}

func TestCodeGrowsAboutLinearlyWithWidth(t *testing.T) {
	for _, operation := range []string{"mul T %x, %x", "sdiv T %x, %x", "ashr T %x, %x", "call T @llvm.ctlz(T %x, i1 false)",
		"call T @llvm.fshl(T %x, T %x, T %x)", "call T @llvm.smul.fix.sat(T %x, T %x, i32 9)"} {
		lines := func(bits int) int {
			text := "define void @f(ptr %p) {\n%x = load T, ptr %p\n%y = " + operation + "\nstore T %y, ptr %p\nret void\n}"
			out, err := legalizeText(strings.ReplaceAll(text, "T", fmt.Sprint("i", bits)), x86.Target{}.Rules())
			if err != nil {
				t.Fatal(err)
			}
			return strings.Count(out, "\n")
		}
		if small, large := lines(2000), lines(20000); large > 16*small {
			t.Errorf("%s: %d lines at 2,000 bits and %d at 20,000", operation, small, large)
		}
	}
}
