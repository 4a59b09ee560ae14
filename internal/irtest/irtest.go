// Package irtest loads, verifies and prints LLVM text for the tests of passes.
package irtest

import (
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
)

// Golden compares what a pass makes of a .ll file with the .golden file beside
// it, and has LLVM verify that.
func Golden(t *testing.T, path string, pass func(*columnar.Batch) error) {
	t.Helper()
	text, err := llvmtext.Format(Load(t, string(testkit.Read(t, path))).Module, pass)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Golden(t, strings.TrimSuffix(path, ".ll")+".golden", text)
	testkit.Run(t, text, "opt-22", "-passes=verify", "-disable-output")
}

// Load returns the first batch of a module, verified.
func Load(t testing.TB, text string) *columnar.Batch {
	t.Helper()
	m, err := llvmtext.Parse("test.ll", []byte(text), columnar.ReadOptions{Names: true})
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	b := new(columnar.Batch)
	if err := m.Bodies.Load(0, b); err != nil {
		t.Fatal(err)
	}
	Verify(t, b)
	return b
}

// Verify fails the test unless a batch is valid.
func Verify(t testing.TB, b *columnar.Batch) {
	t.Helper()
	b.ForgetFlow()
	if err := (&columnar.Verifier{AfterPass: true}).Verify(b); err != nil {
		t.Fatalf("%v in\n%s", err, Print(b))
	}
}

// Print returns the functions of a batch as text.
func Print(b *columnar.Batch) []byte { return llvmtext.NewPrinter(b.Module).AppendBatch(nil, 0, b) }
