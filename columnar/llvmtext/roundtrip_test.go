package llvmtext_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
)

var keepAll = columnar.ReadOptions{Names: true, Attachments: true}

// rewrite parses, verifies and prints a module.
func rewrite(text []byte, options columnar.ReadOptions) ([]byte, error) {
	m, err := llvmtext.Parse("in.ll", text, options)
	if err != nil {
		return nil, err
	}
	if err := m.Verify(); err != nil {
		return nil, err
	}
	return llvmtext.Format(m, new(columnar.Verifier).Verify)
}

func mustRewrite(t *testing.T, text []byte, options columnar.ReadOptions) []byte {
	t.Helper()
	printed, err := rewrite(text, options)
	if err != nil {
		t.Fatal(err)
	}
	return printed
}

func mustParse(t *testing.T, text string) *columnar.Module {
	t.Helper()
	m, err := llvmtext.Parse("in.ll", []byte(text), keepAll)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mustLoad(t *testing.T, m *columnar.Module, i int) *columnar.Batch {
	t.Helper()
	b := new(columnar.Batch)
	if err := m.Bodies.Load(i, b); err != nil {
		t.Fatal(err)
	}
	return b
}

func forEachSample(t *testing.T, test func(t *testing.T, path string, text []byte)) {
	for _, path := range testkit.Glob(t, "llvmtext/*.ll") {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, testkit.Read(t, path)) })
	}
}

// throughLLVM returns text as LLVM prints it. A warning, as for broken debug information, changes the result.
func throughLLVM(t *testing.T, text []byte) string {
	t.Helper()
	return string(testkit.Run(t, testkit.Run(t, text, "llvm-as-22"), "llvm-dis-22"))
}

func TestGolden(t *testing.T) {
	forEachSample(t, func(t *testing.T, path string, text []byte) {
		testkit.Golden(t, strings.TrimSuffix(path, ".ll")+".golden", mustRewrite(t, text, keepAll))
	})
}

func TestLLVMAcceptsPrintedText(t *testing.T) {
	forEachSample(t, func(t *testing.T, _ string, text []byte) {
		for _, options := range []columnar.ReadOptions{{}, keepAll} {
			printed := mustRewrite(t, text, options)
			theirs := throughLLVM(t, printed)
			if bytes.Contains(printed, []byte("!dbg")) && !strings.Contains(theirs, "!dbg") {
				t.Error("LLVM stripped the debug information as invalid")
			}
			mustRewrite(t, []byte(theirs), options)
		}
	})
}

// These samples hold nothing that the tables drop, so LLVM must find the same module before and after.
func TestLLVMSeesNoChange(t *testing.T) {
	numbers := regexp.MustCompile(`[#!][0-9]+|(?m)^;.*`)
	lines := func(text []byte) []string {
		lines := strings.Split(numbers.ReplaceAllString(throughLLVM(t, text), ""), "\n")
		slices.Sort(lines)
		return lines
	}
	for _, name := range []string{"attributes", "constants", "exceptions", "globals", "instructions", "metadata"} {
		text := testkit.Read(t, testkit.Path("llvmtext", name+".ll"))
		before, after := lines(text), lines(mustRewrite(t, text, keepAll))
		for i, line := range before {
			if i >= len(after) || line != after[i] {
				t.Errorf("%s: printing changed %q", name, line)
				break
			}
		}
	}
}

func TestHowFileWasSavedChangesNothing(t *testing.T) {
	forEachSample(t, func(t *testing.T, _ string, text []byte) {
		text = append(text, "@lines = constant [3 x i8] c\"a\nb\"\n; the end\n"...)
		want := mustRewrite(t, text, keepAll)
		for name, variant := range map[string][]byte{
			"CRLF":             bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")),
			"byte-order mark":  append([]byte("\uFEFF"), text...),
			"no final newline": bytes.TrimSpace(text),
		} {
			if !bytes.Equal(mustRewrite(t, variant, keepAll), want) {
				t.Errorf("%s changes the result", name)
			}
		}
	})
}

func TestModuleDoesNotReferToText(t *testing.T) {
	forEachSample(t, func(t *testing.T, _ string, text []byte) {
		want := mustRewrite(t, text, keepAll)
		m, err := llvmtext.Parse("in.ll", text, keepAll)
		if err != nil {
			t.Fatal(err)
		}
		clear(text)
		if got, err := llvmtext.Format(m, nil); err != nil || !bytes.Equal(got, want) {
			t.Errorf("overwriting the text changed the module (error %v)", err)
		}
	})
}

// manyFunctions returns a module of several batches.
func manyFunctions() string {
	var text strings.Builder
	for i := range columnar.BatchRows {
		fmt.Fprintf(&text, "define i32 @f%d(i32 %%x) {\n  %%y = add i32 %%x, %d\n  ret i32 %%y\n}\n\n", i, i)
	}
	return text.String()
}

func TestBatchesLoadAndPrintConcurrently(t *testing.T) {
	text := manyFunctions()
	m := mustParse(t, text)
	if m.Bodies.Batches() != 3 {
		t.Fatalf("got %d batches of three times BatchRows rows", m.Bodies.Batches())
	}
	p, pieces := llvmtext.NewPrinter(m), make([][]byte, m.Bodies.Batches())
	var workers sync.WaitGroup
	for i := range pieces {
		clear(mustLoad(t, m, i).Operands) // must not reach the next load
		workers.Go(func() {
			var b columnar.Batch
			if err := m.Bodies.Load(i, &b); err != nil {
				t.Error(err)
			}
			pieces[i] = p.AppendBatch(nil, i, &b)
		})
	}
	workers.Wait()
	if got := string(bytes.Join(pieces, nil)); strings.TrimSpace(got) != strings.TrimSpace(text) {
		t.Error("the printed batches differ from the input")
	}
}

// FuzzParse checks that any text is refused cleanly, or else prints as text that can be read again.
func FuzzParse(f *testing.F) {
	for _, path := range testkit.Glob(f, "llvmtext/*.ll") {
		text := testkit.Read(f, path)
		f.Add(text)
		for paragraph := range bytes.SplitSeq(text, []byte("\n\n")) {
			f.Add(paragraph)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		printed, err := rewrite(text, keepAll)
		if err != nil {
			return
		}
		if _, err := rewrite(printed, keepAll); err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
	})
}

// Numbered structs are printed by their ID, which would tie a golden file to the built-in types.
func TestNumberedStructsStayDistinct(t *testing.T) {
	text := []byte("%0 = type { i16 }\n%1 = type { i16 }\n@a = external global %0\n@b = external global %1\n")
	if got, want := throughLLVM(t, mustRewrite(t, text, keepAll)), throughLLVM(t, text); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestVeryLongInteger(t *testing.T) {
	text := "\n@g = global i40000 -" + strings.Repeat("9000000123456", 777) + "\n"
	if string(mustRewrite(t, []byte(text), keepAll)) != text {
		t.Error("the digits changed")
	}
}
