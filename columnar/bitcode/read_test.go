package bitcode_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/bitcode"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
)

var everything = columnar.ReadOptions{Names: true, Attachments: true}

func sample(t testing.TB, name string) []byte { return testkit.Read(t, testkit.Path("bitcode", name)) }

func read(t testing.TB, data []byte, options columnar.ReadOptions) *columnar.Module {
	t.Helper()
	m, err := bitcode.Read("input", data, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// verifiedText returns a module as text, having verified all of it.
func verifiedText(t testing.TB, m *columnar.Module) []byte {
	t.Helper()
	if err := m.Verify(); err != nil {
		t.Fatal(err)
	}
	text, err := llvmtext.Format(m, new(columnar.Verifier).Verify)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// Each NAME-VERSION.bc was made from NAME.c, NAME.cpp or NAME.ll; testdata/bitcode/README.md says how.
func TestCheckedInFiles(t *testing.T) {
	for _, path := range testkit.Glob(t, "bitcode/*.bc") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text := verifiedText(t, read(t, testkit.Read(t, path), everything))
			testkit.Golden(t, strings.TrimSuffix(path, ".bc")+".golden", text)
		})
	}
}

func TestOptionsLeaveOutNamesAndAttachments(t *testing.T) {
	data := sample(t, "sample-22.bc")
	full, lean := verifiedText(t, read(t, data, everything)), verifiedText(t, read(t, data, columnar.ReadOptions{}))
	for _, optional := range []string{"!tbaa", "%seen"} {
		if !bytes.Contains(full, []byte(optional)) || bytes.Contains(lean, []byte(optional)) {
			t.Errorf("%s must be there with the options, and only then", optional)
		}
	}
	if got, want := bytes.Count(lean, []byte("!dbg")), bytes.Count(full, []byte("!dbg")); got != want || got == 0 {
		t.Errorf("%d locations without the options, %d with them", got, want)
	}
}

func wrap(data []byte) []byte {
	var header []byte
	for _, word := range []int{0x0b17c0de, 0, 20, len(data), 7} {
		header = binary.LittleEndian.AppendUint32(header, uint32(word))
	}
	return slices.Concat(header, data, make([]byte, 12))
}

func TestWrapper(t *testing.T) {
	plain := sample(t, "retired-10.bc")
	if !bitcode.Is(plain) || !bitcode.Is(wrap(plain)) || bitcode.Is([]byte("BC")) || bitcode.Is(sample(t, "retired.ll")) {
		t.Error("Is is wrong")
	}
	if !bytes.Equal(verifiedText(t, read(t, wrap(plain), everything)), verifiedText(t, read(t, plain, everything))) {
		t.Error("the wrapper changes the module")
	}
}

func TestSplit(t *testing.T) {
	a, b := sample(t, "retired-10.bc"), sample(t, "sample-22.bc")
	stream := slices.Concat([]byte{0}, a, b, make([]byte, 5), wrap(a), b, []byte{'\n'})
	modules, err := bitcode.Split(stream)
	if err != nil || !slices.EqualFunc(modules, [][]byte{a, b, a, b}, bytes.Equal) {
		t.Errorf("got %d modules, %v", len(modules), err)
	}
	if modules, err = bitcode.Split(slices.Concat(a, b[:100])); len(modules) != 1 || err == nil {
		t.Errorf("a damaged second module gives %d modules, %v", len(modules), err)
	}
	if _, err = bitcode.Read("input", slices.Concat(a, b), everything); err == nil {
		t.Error("Read ignores a second module")
	}
}

func TestSplitModulesThatShareStrings(t *testing.T) {
	paths := []string{testkit.Path("bitcode", "retired-10.bc"), testkit.Path("bitcode", "sample-22.bc")}
	modules, err := bitcode.Split(testkit.Run(t, nil, "llvm-cat-22", "-o", "-", paths[0], paths[1]))
	if err != nil || len(modules) != len(paths) {
		t.Fatalf("got %d modules, %v", len(modules), err)
	}
	for i, want := range []string{"@markers", "@atomics"} {
		if text := verifiedText(t, read(t, modules[i], everything)); !bytes.Contains(text, []byte(want)) {
			t.Errorf("module %d lacks %s", i, want)
		}
	}
}

func TestThinLTOFiles(t *testing.T) {
	dir := t.TempDir()
	code, summary := filepath.Join(dir, "code.bc"), filepath.Join(dir, "summary.bc")
	testkit.Run(t, nil, "clang-22", "-c", "-flto=thin", "-fthin-link-bitcode="+summary, "-o", code, testkit.Path("bitcode", "sample.c"))
	testkit.Run(t, nil, "llvm-lto-22", "-thinlto", "-o", filepath.Join(dir, "index"), code)
	verifiedText(t, read(t, testkit.Read(t, code), everything))
	for _, path := range []string{summary, filepath.Join(dir, "index.thinlto.bc")} {
		if _, err := bitcode.Read(path, testkit.Read(t, path), everything); !errors.Is(err, bitcode.ErrIndexOnly) {
			t.Errorf("%s: got %v", filepath.Base(path), err)
		}
	}
}

// manyFunctions returns a module of several batches, whose functions share metadata.
func manyFunctions(t *testing.T) *columnar.Module {
	var text strings.Builder
	for i := range 3000 {
		text.WriteString("define i32 @" + strings.Repeat("f", 1+i/26) + string(rune('a'+i%26)) + `_(i32 %n) {
			call void @llvm.experimental.noalias.scope.decl(metadata !0)
			%m = mul i32 %n, 12345
			ret i32 %m
		}
		`)
	}
	text.WriteString("!0 = !{!1}\n!1 = distinct !{!1, !2}\n!2 = distinct !{!2}\n")
	m := read(t, testkit.Run(t, []byte(text.String()), "llvm-as-22"), columnar.ReadOptions{})
	if m.Bodies.Batches() < 4 {
		t.Fatalf("only %d batches", m.Bodies.Batches())
	}
	return m
}

func TestLoadsAreIndependent(t *testing.T) {
	m := manyFunctions(t)
	printer := llvmtext.NewPrinter(m)
	load := func(i int, b *columnar.Batch) []byte {
		if err := errors.Join(m.Bodies.Load(i, b), new(columnar.Verifier).Verify(b)); err != nil {
			t.Error(err)
			return nil
		}
		return printer.AppendBatch(nil, i, b)
	}
	want := make([][]byte, m.Bodies.Batches())
	for i := range want {
		want[i] = load(i, new(columnar.Batch))
	}
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			var reused columnar.Batch
			for i := range slices.Backward(want) {
				if !bytes.Equal(load(i, &reused), want[i]) {
					t.Errorf("batch %d depends on the loads before it", i)
				}
			}
		})
	}
	workers.Wait()
}

func TestOneBatchServesManyModules(t *testing.T) {
	var reused columnar.Batch
	paths := testkit.Glob(t, "bitcode/*.bc")
	for _, path := range slices.Concat(paths, paths[:1]) {
		m := read(t, testkit.Read(t, path), everything)
		text := func(i int, into *columnar.Batch) []byte {
			if err := m.Bodies.Load(i, into); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			return llvmtext.NewPrinter(m).AppendBatch(nil, i, into)
		}
		for i := range m.Bodies.Batches() {
			if got, want := text(i, &reused), text(i, new(columnar.Batch)); !bytes.Equal(got, want) {
				t.Errorf("%s after another module:\n%s\nalone:\n%s", path, got, want)
			}
		}
	}
}

func TestLoadDoesNotAllocate(t *testing.T) {
	for _, name := range []string{"sample-22.bc", "exceptions-22.bc"} {
		m := read(t, sample(t, name), everything)
		var b columnar.Batch
		if count := testing.AllocsPerRun(10, func() { _ = m.Bodies.Load(0, &b) }); count != 0 || b.Len() == 0 {
			t.Errorf("%s: %v allocations for %d rows", name, count, b.Len())
		}
	}
}
