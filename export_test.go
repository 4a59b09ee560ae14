package batchc

import (
	"bytes"
	"cmp"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/schema"

	"github.com/batchc/batchc/internal/testkit"
)

type row map[string]string

// rowsOf returns the rows of a table of Arrow files. Bytes are in hexadecimal, and a null is missing.
func rowsOf(t *testing.T, dir, table string) (rows []row) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, table, "*.arrow"))
	for _, path := range paths {
		file, err := ipc.NewFileReader(bytes.NewReader(testkit.Read(t, path)))
		if err != nil {
			t.Fatal(err)
		}
		for record, err := file.Read(); !errors.Is(err, io.EOF); record, err = file.Read() {
			if err != nil {
				t.Fatal(err)
			}
			for i := range int(record.NumRows()) {
				r := row{}
				for c, column := range record.Columns() {
					if data, isBytes := column.(*array.Binary); isBytes {
						r[record.ColumnName(c)] = fmt.Sprintf("%x", data.Value(i))
					} else if column.IsValid(i) {
						r[record.ColumnName(c)] = strings.Clone(column.ValueStr(i))
					}
				}
				rows = append(rows, r)
			}
		}
	}
	return rows
}

// wantSameRows compares datasets, whatever their files and the order of their modules.
func wantSameRows(t *testing.T, got, want string) {
	t.Helper()
	tables, _ := filepath.Glob(filepath.Join(want, "[a-z]*"))
	if others, _ := filepath.Glob(filepath.Join(got, "[a-z]*")); len(others) != len(tables) || len(tables) == 0 {
		t.Fatalf("%s has %d tables, and %s has %d", got, len(others), want, len(tables))
	}
	for _, table := range tables {
		sorted := func(dir string) []row {
			return slices.SortedStableFunc(slices.Values(rowsOf(t, dir, filepath.Base(table))),
				func(a, b row) int { return cmp.Compare(a["module_id"], b["module_id"]) })
		}
		if !slices.EqualFunc(sorted(got), sorted(want), maps.Equal) {
			t.Errorf("%s differs in %s", table, got)
		}
	}
}

// exportAll exports, and returns how many modules were done, skipped and failed.
func exportAll(t *testing.T, in Input, to Dataset, options Options) [3]int {
	t.Helper()
	s, err := Export(t.Context(), in, to, options)
	if errors.As(err, new(*Failure)) != (s.Failed > 0) || err != nil && s.Failed == 0 {
		t.Fatalf("%d failed, and the error is %v", s.Failed, err)
	}
	return [3]int{s.Modules - s.Skipped - s.Failed, s.Skipped, s.Failed}
}

var everyExtra = []string{allExtras}

func TestADatasetCompilesAsItsSourceDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	source := Paths(testkit.Write(t, "long.ll", chainModule(100)), testkit.Path("bitcode", "sample-22.bc"),
		testkit.Path("bitcode", "exceptions-22.bc"), testkit.Path("statepoint"), testkit.Path("export", "corpus"), testkit.Path("examples"))
	exportAll(t, source, Dataset{Dir: "arrow"}, Options{})
	exportAll(t, Paths("arrow"), Dataset{Dir: "parquet", Format: "parquet"}, Options{})
	for _, code := range []Code{{}, {NoOptimize: true}} {
		var want map[string]string
		for _, in := range []Input{source, Paths("arrow"), Paths("parquet")} {
			out := t.TempDir()
			summary, _ := Compile(t.Context(), in, ToDir(out), Options{Code: code})
			got := filesUnder(t, out)
			if want == nil {
				want = got
			}
			if len(got) < 10 || summary.Modules != len(got)+summary.Failed || summary.Failed < 2 || !maps.Equal(got, want) {
				t.Errorf("%v, %+v: %d objects and %d failures, or the objects differ", in.corpus.Inputs, code, len(got), summary.Failed)
			}
		}
	}
	if _, err := Export(t.Context(), Paths("arrow/."), Dataset{Dir: "arrow"}, Options{}); !errors.Is(err, ErrUsage) {
		t.Errorf("exporting a dataset over itself: %v", err)
	}
}

func writeChains(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i, functions := range []int{1, 90, 3, 2, 4, 5} {
		testkit.Write(t, fmt.Sprintf("in/%d.ll", i), chainModule(functions))
	}
	testkit.Write(t, "in/bad.ll", chainModule(90, 80))
}

func TestExportIsTheSameForAnyWorkersAndShards(t *testing.T) {
	writeChains(t)
	in := Paths("in", "in/0.ll")
	for _, format := range []string{"parquet", "arrow"} {
		wantEqual(t, "outcomes", exportAll(t, in, Dataset{"one", format, everyExtra}, Options{Jobs: 1}), [3]int{7, 0, 1})
		exportAll(t, in, Dataset{"many", format, everyExtra}, Options{Jobs: 7})
		if !maps.Equal(filesUnder(t, "one"), filesUnder(t, "many")) {
			t.Errorf("%s: the files depend on the workers", format)
		}
	}
	ids := map[string]bool{}
	for _, module := range rowsOf(t, "one", "modules") {
		ids[module["module_id"]] = true
	}
	wantEqual(t, "distinct IDs, though a module is named twice", len(ids), 8)

	for shard := range 3 { // over a whole run's files, which must go
		exportAll(t, in, Dataset{Dir: "many", With: everyExtra}, Options{Shard: Shard{shard, 3}})
	}
	wantSameRows(t, "many", "one")
	var modules int
	for shard := range 2 {
		summary, _ := Compile(t.Context(), Paths("many"), ToDir("objects"), Options{Shard: Shard{shard, 2}})
		modules += summary.Modules
	}
	wantEqual(t, "modules in the shards of a dataset", modules, 8)
}

func TestDatasetsThatShareIDsAreExportedApart(t *testing.T) {
	writeChains(t)
	exportAll(t, Paths("in"), Dataset{Dir: "first"}, Options{})
	testkit.Write(t, "in/0.ll", chainModule(7))
	exportAll(t, Paths("in"), Dataset{Dir: "second"}, Options{})
	exportAll(t, Paths("first", "second"), Dataset{Dir: "whole"}, Options{})
	for shard := range 3 {
		exportAll(t, Paths("first", "second"), Dataset{Dir: "shards"}, Options{Shard: Shard{shard, 3}})
	}
	wantSameRows(t, "shards", "whole")
	ids := map[string]bool{}
	for _, function := range rowsOf(t, "whole", "functions") {
		ids[function["function_id"]] = true
	}
	wantEqual(t, "distinct functions", len(ids), len(rowsOf(t, "first", "functions"))+len(rowsOf(t, "second", "functions")))
}

func TestExportResumes(t *testing.T) {
	writeChains(t)
	to, resume := Dataset{Dir: "out", With: []string{"machine"}}, Options{Resume: true, Jobs: 1}
	again := func(what string, want [3]int) {
		t.Helper()
		wantEqual(t, what, exportAll(t, Paths("in"), to, resume), want)
		exportAll(t, Paths("in"), Dataset{Dir: "fresh", With: to.With}, Options{})
		wantSameRows(t, "out", "fresh")
	}
	interrupt := func(after string) {
		t.Helper()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		options := resume
		options.OnResult = func(result Result) error {
			if result.Module == after {
				cancel()
			}
			return ctx.Err()
		}
		if _, err := Export(ctx, Paths("in"), to, options); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	interrupt("in/2.ll")
	again("after Ctrl-C", [3]int{3, 3, 1})
	again("with nothing to do", [3]int{0, 6, 1})

	testkit.Write(t, "in/0.ll", chainModule(7))
	interrupt("in/0.ll")
	wantEqual(t, "modules after a change and Ctrl-C", len(rowsOf(t, "out", "modules")), 6)
	testkit.Write(t, "in/3.ll", "no longer IR")
	testkit.Write(t, "in/bad.ll", chainModule(2))
	if err := os.Remove("in/4.ll"); err != nil {
		t.Fatal(err)
	}
	again("after changes", [3]int{1, 4, 1})

	// A kill leaves files without their manifest, and a power cut short files.
	for name, damage := range map[string]func(string) error{
		"out/modules/*.json": os.Remove, "out/blocks/*": func(path string) error { return os.Truncate(path, 100) },
	} {
		paths, _ := filepath.Glob(name)
		for _, path := range paths {
			if err := damage(path); err != nil {
				t.Fatal(err)
			}
		}
		again("after damage to "+name, [3]int{5, 0, 1})
	}
	to.With = nil
	again("with other flags", [3]int{5, 0, 1})
}

func TestColumnsOfAParquetCorpusAreCarried(t *testing.T) {
	t.Chdir(t.TempDir())
	names, values := []string{"content", "language", "stars"}, []string{chainModule(1), "rust", "12"}
	var fields schema.FieldList
	for _, name := range names {
		fields = append(fields, schema.NewByteArrayNode(name, parquet.Repetitions.Required, -1))
	}
	var table bytes.Buffer
	writer := file.NewParquetWriter(&table, schema.MustGroup(schema.NewGroupNode("schema", parquet.Repetitions.Required, fields, -1)))
	group := writer.AppendRowGroup()
	for _, value := range values {
		column, _ := group.NextColumn()
		if _, err := column.(*file.ByteArrayColumnChunkWriter).WriteBatch([]parquet.ByteArray{[]byte(value)}, nil, nil); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(group.Close(), writer.Close()); err != nil {
		t.Fatal(err)
	}
	exportAll(t, Paths(testkit.Write(t, "part.parquet", table.Bytes())), Dataset{Dir: "first"}, Options{})
	got := rowsOf(t, "first", "modules")[0]
	wantEqual(t, "columns", got["name"]+got["language"]+got["properties"], `part.parquet(0)rust{"language":"rust","stars":"12"}`)
	exportAll(t, Paths("first"), Dataset{Dir: "second"}, Options{})
	wantSameRows(t, "second", "first")
}

func TestUncompiledModulesKeepTheirIR(t *testing.T) {
	dir := t.TempDir()
	late := chainModule(90) + "define void @late() {\ncall void @llvm.unheard.of()\nret void\n}\ndeclare void @llvm.unheard.of()\n"
	summary, err := Export(t.Context(), Bytes("m.ll", []byte(late)), Dataset{Dir: dir, With: everyExtra}, Options{})
	if module := rowsOf(t, dir, "modules")[0]; err != nil || summary.Uncompiled != 1 ||
		module["status"] != "ok" || !strings.Contains(module["compile_error"], "in @late") {
		t.Errorf("%v, %+v, %v", err, summary, module)
	}
	wantEqual(t, "functions", len(rowsOf(t, dir, "functions")), 91)
	wantEqual(t, "machine rows", len(rowsOf(t, dir, "machine_functions"))+len(rowsOf(t, dir, "live_sets")), 0)
}

func TestMachineInstructionsAreThoseOfTheObject(t *testing.T) {
	for _, input := range [][]string{{"examples", "collatz.ll"}, {"examples", "factorial.ll"}, {"bitcode", "exceptions-22.bc"}} {
		for _, code := range []Code{{}, {NoOptimize: true}} {
			in, dir := Paths(testkit.Path(input...)), t.TempDir()
			object := filepath.Join(dir, "m.o")
			exportAll(t, in, Dataset{Dir: dir, With: []string{"machine"}}, Options{Code: code})
			if _, err := Compile(t.Context(), in, ToFile(object), Options{Code: code}); err != nil {
				t.Fatal(err)
			}
			sources := map[string]row{}
			for _, r := range rowsOf(t, dir, "instructions") {
				sources[r["instruction_id"]] = r
			}
			listed := rowsOf(t, dir, "machine_instructions")
			for _, function := range rowsOf(t, dir, "functions") {
				own := slices.DeleteFunc(slices.Clone(listed), func(r row) bool { return r["function_id"] != function["function_id"] })
				compareWithObject(t, object, function["name"], own)
				for _, r := range own {
					if from := sources[r["instruction_id"]]; r["mnemonic"] == "retq" && from["opcode"] != "ret" ||
						r["mnemonic"] == "callq" && from["function_id"] != r["function_id"] {
						t.Errorf("%v is traced to %v", r, from)
					}
				}
			}
		}
	}
}

var disassembled = regexp.MustCompile(`(?m)^ *[0-9a-f]+: ([0-9a-f ]+)\t(\S+)`)

func compareWithObject(t *testing.T, object, function string, listed []row) {
	t.Helper()
	text := testkit.Run(t, nil, "llvm-objdump-22", "--disassemble-symbols="+function, object)
	lines := disassembled.FindAllStringSubmatch(string(text), -1)
	offset := 0
	for _, r := range listed {
		for len(lines) > 0 && strings.HasPrefix(lines[0][2], "nop") {
			lines = lines[1:]
		}
		wantEqual(t, "offset", r["byte_offset"], strconv.Itoa(offset))
		if offset += len(r["bytes"]) / 2; r["mnemonic"] == "nop" {
			continue
		}
		if len(lines) == 0 {
			t.Fatalf("%s: the object lacks %v", function, r)
		}
		// A branch to a symbol is filled in when the object is laid out.
		bytes, isSymbolic := strings.ReplaceAll(lines[0][1], " ", ""), strings.Contains(r["bytes"], "00000000")
		if len(bytes) != len(r["bytes"]) || bytes != r["bytes"] && !isSymbolic || lines[0][2][0] != r["mnemonic"][0] {
			t.Fatalf("%s: %v is %q in the object", function, r, lines[0][0])
		}
		lines = lines[1:]
	}
	file, err := elf.NewFile(bytes.NewReader(testkit.Read(t, object)))
	if err != nil {
		t.Fatal(err)
	}
	symbols, _ := file.Symbols()
	if i := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == function }); i >= 0 {
		wantEqual(t, "size of "+function, uint64(offset), symbols[i].Size)
	}
}

func TestKernelRowsAgreeWithCompiling(t *testing.T) {
	in, dir := Paths(testkit.Path("export", "corpus", "kernel.ll")), t.TempDir()
	var want Kernel
	if _, err := Compile(t.Context(), in, ToDir(dir), Options{OnResult: func(r Result) error { want = r.Kernels[0]; return nil }}); err != nil {
		t.Fatal(err)
	}
	exportAll(t, in, Dataset{Dir: dir, With: []string{"kernels", "machine"}}, Options{})
	got, listed := rowsOf(t, dir, "kernels")[0], rowsOf(t, dir, "machine_instructions")
	wantEqual(t, "needs", fmt.Sprintln(got["sgprs"], got["vgprs"], got["occupancy"]), fmt.Sprintln(want.SGPRs, want.VGPRs, want.Occupancy))
	wantEqual(t, "the last instruction", listed[len(listed)-1]["mnemonic"], "s_endpgm")
	wantEqual(t, "its offset", listed[len(listed)-1]["byte_offset"], fmt.Sprint(want.CodeBytes-4))
}

// exportExamples leaves the datasets of the cookbook in the working folder.
func exportExamples(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.CopyFS("corpus", os.DirFS(testkit.Path("export", "corpus"))); err != nil {
		t.Fatal(err)
	}
	options := Options{Code: Code{Schedule: ScheduleAll}}
	exportAll(t, Paths("corpus"), Dataset{"tables", "parquet", everyExtra}, options)
	exportAll(t, Paths("corpus"), Dataset{"arrow", "arrow", everyExtra}, options)
}

func TestDuckDBAndPyarrow(t *testing.T) {
	python := os.Getenv("BATCHC_PYTHON")
	if python == "" && os.Getenv("CI") == "" {
		t.Skip("set BATCHC_PYTHON to a Python that has duckdb, pyarrow and pyroaring")
	}
	exportExamples(t)
	script := testkit.Path("export", "check.py")
	testkit.Run(t, nil, python, script, "formats")
	testkit.Run(t, nil, python, script, "cookbook", filepath.Join(testkit.Root(), "docs", "cookbook.md"))
}

func TestEveryColumnIsDocumented(t *testing.T) {
	exportExamples(t)
	page := string(testkit.Read(t, filepath.Join(testkit.Root(), "docs", "schema.md")))
	paths, _ := filepath.Glob("arrow/*/batchc-000000.arrow")
	wantEqual(t, "tables", len(paths), strings.Count(page, "\n### "))
	for _, path := range paths {
		table := filepath.Base(filepath.Dir(path))
		_, section, _ := strings.Cut(page, "\n### "+table+"\n")
		section, _, _ = strings.Cut(section, "\n#")
		file, err := ipc.NewFileReader(bytes.NewReader(testkit.Read(t, path)))
		if err != nil {
			t.Fatal(err)
		}
		for _, field := range file.Schema().Fields()[1:] {
			if name := "`" + field.Name + "`"; !strings.Contains(section, name) || strings.Contains(section, name+"?") != field.Nullable {
				t.Errorf("docs/schema.md lacks %s.%s, or does not say whether it may be null", table, field.Name)
			}
		}
	}
}
