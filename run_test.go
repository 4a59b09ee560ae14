package batchc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/journal"
	"github.com/batchc/batchc/internal/testkit"
)

// chainModule returns a module of functions that call each other, with about 40 to a batch.
// The functions whose numbers are listed use a value before its definition.
func chainModule(functions int, invalid ...int) string {
	var text strings.Builder
	for f := range functions {
		fmt.Fprintf(&text, "@v%d = global ptr @f%[1]d\ndefine i64 @f%[1]d(i64 %%x0, double %%d) {\n", f)
		if slices.Contains(invalid, f) {
			text.WriteString("%early = add i64 %x1, 1\n")
		}
		for i := range 48 {
			fmt.Fprintf(&text, "%%x%d = mul i64 %%x%d, %d\n", i+1, i, f+i+3)
		}
		fmt.Fprintf(&text, "%%e = frem double %%d, %d.5\n%%r = call i64 @f%d(i64 %%x48, double %%e)\nret i64 %%r\n}\n", f, (f+1)%functions)
	}
	return text.String()
}

// filesUnder returns the content of each file in a folder, but for the journal.
func filesUnder(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path != journal.Name {
			files[path] = string(testkit.Read(t, filepath.Join(dir, path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// compileFolder compiles the folder "in", and returns a word for each module.
func compileFolder(t *testing.T, out string, options Options) string {
	t.Helper()
	var outcomes []string
	options.OnResult = func(result Result) error {
		outcome := "ok"
		if result.Failure != nil {
			outcome = string(result.Failure.Kind)
		} else if result.Skipped {
			outcome = "skipped"
		}
		outcomes = append(outcomes, filepath.Base(result.Module)+":"+outcome)
		return nil
	}
	if summary, err := Compile(t.Context(), Paths("in"), ToDir(out), options); (err != nil) != (summary.Failed > 0) {
		t.Fatalf("%d failed, and the error is %v", summary.Failed, err)
	}
	return strings.Join(outcomes, " ")
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	if got := slices.Sorted(maps.Keys(filesUnder(t, dir))); !slices.Equal(got, want) {
		t.Errorf("%s holds %q, want %q", dir, got, want)
	}
}

func TestOutputIsTheSameForAnyWorkersAndShards(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, functions := range []int{1, 400, 3, 90, 2, 7} {
		testkit.Write(t, fmt.Sprintf("in/%d/m.ll", i), chainModule(functions))
	}
	for i, code := range []Code{{}, {NoOptimize: true, Assembly: true}} {
		one, many, sharded := fmt.Sprint("one", i), fmt.Sprint("many", i), fmt.Sprint("sharded", i)
		compileFolder(t, one, Options{Code: code, Jobs: 1})
		compileFolder(t, many, Options{Code: code, Jobs: 7, Verify: true})
		for shard := range 3 {
			compileFolder(t, sharded, Options{Code: code, Shard: Shard{shard, 3}})
		}
		if want := filesUnder(t, one); len(want) != 6 || !maps.Equal(filesUnder(t, many), want) || !maps.Equal(filesUnder(t, sharded), want) {
			t.Errorf("%+v: the outputs differ", code)
		}
	}
}

func TestErrorAndDumpsAreTheSameForAnyWorkers(t *testing.T) {
	in := Bytes("m.ll", []byte(chainModule(300, 130, 170, 299)))
	var first string
	for jobs := 1; jobs <= 8; jobs++ {
		var out, dump bytes.Buffer
		_, err := Compile(t.Context(), in, ToWriter(&out), Options{Jobs: jobs, PrintAfter: []string{"legalize", "regalloc"}, Dump: &dump})
		failure, _ := errors.AsType[*Failure](err)
		if failure == nil || failure.Global != "@f130" || failure.Kind != Invalid || out.Len() != 0 {
			t.Fatalf("%d workers: %v, and %d bytes", jobs, err, out.Len())
		}
		if jobs == 1 {
			first = dump.String()
		}
		if dump.String() != first || !strings.Contains(first, "after regalloc: batch 1") || !strings.Contains(first, "@fmod(") {
			t.Fatalf("%d workers: the dump differs, or lacks a pass", jobs)
		}
	}
}

func TestBadModulesFailAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.ll": chainModule(1), "b.ll": chainModule(1, 0), "c.bc": "BC\xc0\xde", "d.bc": "", "e.ll": `target triple = "m68k"`,
		"f.ll": chainModule(2, 1), "g.bc": chainModule(1), "g.ll": chainModule(2), "h.ll": "\ufeff" + strings.ReplaceAll(chainModule(1), "\n", "\r\n"),
	} {
		testkit.Write(t, "in/"+name, text)
	}
	testkit.Write(t, "out/b.o", "from an earlier run")
	wantEqual(t, "outcomes", compileFolder(t, "out", Options{}),
		"a.ll:ok b.ll:invalid c.bc:invalid d.bc:invalid e.ll:unsupported f.ll:invalid g.bc:ok g.ll:error h.ll:ok")
	wantFiles(t, "out", "a.o", "g.o", "h.o")

	summary, err := Compile(t.Context(), Paths("in"), ToDir("out"), Options{})
	if top := summary.Failures[0]; len(summary.Failures) != 5 || top.Count != 2 || top.First.Module != "in/b.ll" || !errors.Is(err, top.First) {
		t.Errorf("got %v and the groups %+v", err, summary.Failures)
	}
	wantEqual(t, "instructions", summary.Instructions, 3*51)
}

func TestResume(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, name := range []string{"a", "b", "c", "d", "e"} {
		testkit.Write(t, "in/"+name+".ll", chainModule(i+1))
	}
	compileFolder(t, "out", Options{})
	testkit.Write(t, "in/b.ll", chainModule(9))
	testkit.Write(t, "out/c.o", testkit.Read(t, "out/c.o")[:100])
	if err := os.Remove("out/d.o"); err != nil {
		t.Fatal(err)
	}
	records := "out/" + journal.Name
	testkit.Write(t, records, append(testkit.Read(t, records), "12ab"...)) // torn
	wantEqual(t, "after changes", compileFolder(t, "out", Options{Resume: true}), "a.ll:skipped b.ll:ok c.ll:ok d.ll:ok e.ll:skipped")
	wantEqual(t, "again", strings.Count(compileFolder(t, "out", Options{Resume: true, Jobs: 1}), "skipped"), 5)

	other := Options{Resume: true, Code: Code{FunctionSections: true}}
	wantEqual(t, "with other flags", strings.Count(compileFolder(t, "out", other), "skipped"), 0)
	wantEqual(t, "with the first flags", strings.Count(compileFolder(t, "out", Options{Resume: true}), "skipped"), 0)
	compileFolder(t, "fresh", Options{})
	if !maps.Equal(filesUnder(t, "out"), filesUnder(t, "fresh")) {
		t.Error("resumed outputs differ from fresh ones")
	}
}

// withPass puts a pass at the head of the pipeline for one test.
func withPass(t *testing.T, run func(w *worker) error) {
	t.Helper()
	saved := passes
	t.Cleanup(func() { passes = saved })
	passes = append([]*pass{{name: "faulty", run: run}}, saved...)
}

func TestFaultyPassesCostOneModule(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"breaks", "good", "hangs", "panics", "sound"} {
		testkit.Write(t, "in/"+name+".ll", chainModule(1))
	}
	withPass(t, func(w *worker) error {
		switch w.task.entry.Path {
		case "breaks":
			w.batch.Type[2] = columnar.I8
		case "hangs":
			<-t.Context().Done()
			return t.Context().Err()
		case "panics":
			_ = w.batch.Op[w.batch.Len()]
		}
		return nil
	})
	wantEqual(t, "outcomes", compileFolder(t, "out", Options{Jobs: 1, Verify: true, Timeout: time.Second}),
		"breaks.ll:internal good.ll:ok hangs.ll:timeout panics.ll:internal sound.ll:ok")
	wantFiles(t, "out", "good.o", "sound.o")
}

func TestOutputsSpareInputs(t *testing.T) {
	t.Chdir(t.TempDir())
	good, bad := chainModule(1), chainModule(1, 0)
	testkit.Write(t, "in/good.ll", good)
	testkit.Write(t, "in/bad.ll", bad)
	for input, want := range map[string]string{"in/good.ll": "would overwrite the input", "in/bad.ll": "does not dominate"} {
		if _, err := Compile(t.Context(), Paths(input), ToFile(input), Options{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", input, err)
		}
	}
	before := filesUnder(t, ".")
	if _, err := Compile(t.Context(), Paths("in"), ToFile("one.o"), Options{}); !errors.Is(err, errSeveral) {
		t.Errorf("two modules for one file: got %v", err)
	}
	if !maps.Equal(filesUnder(t, "."), before) || before["in/good.ll"] != good || before["in/bad.ll"] != bad {
		t.Error("the files have changed")
	}
}

func TestOutputsSpareContainers(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Write(t, "a.ll", chainModule(1))
	testkit.Write(t, "list", "a.ll")
	testkit.Write(t, "a.gz", testkit.Run(t, []byte(chainModule(1)), "gzip"))
	testkit.Write(t, "bad.gz", testkit.Run(t, []byte(chainModule(1, 0)), "gzip"))
	testkit.Run(t, []byte("int v;"), "clang-22", "-c", "-fembed-bitcode", "-xc", "-", "-o", "embedded.o")
	before := filesUnder(t, ".")
	for input, out := range map[string]Output{"@list": ToFile("list"), "a.gz": ToFile("a.gz"), "bad.gz": ToFile("bad.gz"), "embedded.o": ToDir(".")} {
		if _, err := Compile(t.Context(), Paths(input), out, Options{}); err == nil {
			t.Errorf("%s was compiled onto itself", input)
		}
	}
	if _, err := Opt(t.Context(), Paths("a.gz"), ToFile("a.gz"), nil, Options{}); !errors.Is(err, errOwnOutput) {
		t.Errorf("got %v", err)
	}
	if !maps.Equal(filesUnder(t, "."), before) {
		t.Error("the files have changed")
	}
}

func TestIndexFilesArePassedOver(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Write(t, "in/a.bc", testkit.Run(t, []byte(chainModule(1)), "opt-22", "-module-summary", "-mtriple=x86_64-linux-gnu"))
	testkit.Run(t, nil, "llvm-lto-22", "-thinlto-action=thinlink", "-o", "in/index.bc", "in/a.bc")
	wantEqual(t, "outcomes", compileFolder(t, "out", Options{}), "a.bc:ok")
	if _, err := Compile(t.Context(), Paths("in/index.bc"), ToWriter(io.Discard), Options{}); !strings.Contains(fmt.Sprint(err), "ThinLTO index") {
		t.Errorf("got %v", err)
	}
}

func TestCancellingLeavesNothingBehind(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 20 {
		testkit.Write(t, fmt.Sprintf("in/%d.ll", i), chainModule(100))
	}
	goroutines := runtime.NumGoroutine()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Compile(ctx, Paths("in"), ToDir("out"), Options{Jobs: 4, OnResult: func(Result) error { cancel(); return nil }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	for name := range filesUnder(t, "out") {
		if !strings.HasSuffix(name, ".o") {
			t.Errorf("%s is left", name)
		}
	}
	for deadline := time.Now().Add(10 * time.Second); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("goroutines are left")
		}
	}
}

func TestAPanicInACallbackStopsTheRun(t *testing.T) {
	options := Options{OnResult: func(Result) error { panic("in the callback") }}
	_, err := Compile(t.Context(), Bytes("m.ll", nil), ToWriter(io.Discard), options)
	if !strings.Contains(fmt.Sprint(err), "in the callback") {
		t.Errorf("got %v", err)
	}
}
