package arrowio

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/bitcode"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
)

var (
	formats    = []Format{Arrow, Parquet}
	everything = columnar.ReadOptions{Names: true, Attachments: true}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type source struct {
	name string
	data []byte
}

func (s source) read() *columnar.Module {
	if bitcode.Is(s.data) {
		return must(bitcode.Read(s.name, s.data, everything))
	}
	return must(llvmtext.Parse(s.name, s.data, everything))
}

// sources returns modules that use every construct between them.
func sources(t *testing.T) (list []source) {
	t.Helper()
	for _, pattern := range []string{"llvmtext/*.ll", "bitcode/*.bc", "statepoint/*.ll"} {
		for _, path := range testkit.Glob(t, pattern) {
			list = append(list, source{filepath.Base(path), testkit.Read(t, path)})
		}
	}
	return append(list, source{"empty", nil}, source{"odd \xff names", []byte(`
		@"\C3" = global i8 0, section "\F4\8F\B8\81 is an escape, \F4\8F\B7\BF is not"
		@"\A9\\é" = global i64 -9223372036854775808
		@huge = external global [18446744073709551615 x i8], align 4294967296
		define cc 77 void @"\00"(float %"\FF") { call cc 300 void @"\00"(float 0x7FF0000020000000) ret void }`)})
}

// long returns a module of many batches, whose tables take several chunks.
func long() source {
	var text strings.Builder
	for f := range 600 {
		fmt.Fprintf(&text, "define i32 @f%d(i32 %%x0) {\n", f)
		for i := range 100 {
			fmt.Fprintf(&text, "%%x%d = call i32 @f%d(i32 %%x%d)\n", i+1, (f+i)%600, i)
		}
		text.WriteString("ret i32 %x100\n}\n")
	}
	return source{"long", []byte(text.String())}
}

func (s source) addTo(w *Writer) error { return s.addAt(w, Zone(7).Key(s.name, 0)) }

func (s source) addAt(w *Writer, key ID) error {
	m := s.read()
	snapshot := must(NewSnapshot(m))
	for i := range m.Bodies.Batches() {
		var b columnar.Batch
		if err := errors.Join(m.Bodies.Load(i, &b), snapshot.Add(i, &b, make([]uint64, b.NumFuncs()))); err != nil {
			return err
		}
	}
	snapshot.Detach()
	return w.Add(&About{Key: key, Digest: 1, Name: s.name, Path: s.name}, snapshot)
}

func write(t *testing.T, options Options, modules ...source) (dir string) {
	t.Helper()
	dir = t.TempDir()
	w := must(Create(dir, options))
	for _, s := range modules {
		check(t, s.addTo(w))
	}
	check(t, w.Close(true))
	return dir
}

// printDataset returns the text of each module, up to the first error.
func printDataset(dir string) (texts []string, err error) {
	for _, part := range Parts(dir) {
		for stored, err := range part.Modules(everything) {
			if err != nil {
				return texts, err
			}
			m, err := stored.Decode()
			if err != nil {
				return texts, err
			}
			var verifier columnar.Verifier
			text, err := llvmtext.Format(m, verifier.Verify)
			if err = errors.Join(m.Verify(), err); err != nil {
				return texts, err
			}
			texts = append(texts, string(text))
		}
	}
	return texts, nil
}

func TestModulesComeBackAsTheyWere(t *testing.T) {
	modules := slices.Insert(sources(t), 3, long())
	for _, format := range formats {
		dir := write(t, Options{Format: format, Jobs: 3, PartRows: 1000}, modules...)
		texts, err := printDataset(dir)
		if check(t, err); len(texts) != len(modules) || len(Parts(dir)) < 3 {
			t.Fatalf("%s: %d modules in %d parts", format, len(texts), len(Parts(dir)))
		}
		for i, s := range modules {
			if want := string(must(llvmtext.Format(s.read(), nil))); texts[i] != want {
				t.Errorf("%s: %s came back as\n%.3000s", format, s.name, texts[i])
			}
		}
	}
}

// The samples are never written again: they stand for data that people have stored.
func TestEveryVersionStillOpens(t *testing.T) {
	for version := 1; version <= Version; version++ {
		for _, format := range formats {
			texts, err := printDataset(testkit.Path("export", fmt.Sprint("v", version), string(format)))
			check(t, err)
			testkit.Golden(t, testkit.Path("export", fmt.Sprint("v", version), "modules.golden"), strings.Join(texts, "\n"))
		}
	}
}

// A word or a column may be added, but one that goes or changes needs a new version.
func TestStoredNamesStay(t *testing.T) {
	var text strings.Builder
	_, tables := newIRTables()
	for _, table := range tables {
		for _, c := range table.columns {
			fmt.Fprintf(&text, "%s.%s %s nullable=%t\n", table.name, c.name, c.arrowType(), c.optional)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(vocabularies())) {
		words := slices.Sorted(slices.Values(vocabularies()[name].words))
		if name == "flags" {
			words = slices.Compact(slices.Sorted(strings.FieldsSeq(strings.Join(words, " "))))
		}
		fmt.Fprintln(&text, name+":", words)
	}
	fmt.Fprintln(&text, "attributes:", slices.Sorted(maps.Keys(attributeKinds())))
	testkit.Golden(t, testkit.Path("export", "schema.golden"), text.String())
}

func TestDamagedFilesAreRefused(t *testing.T) {
	edit := func(change func(data string) string) func(string) {
		return func(path string) { testkit.Write(t, path, change(string(testkit.Read(t, path)))) }
	}
	replace := func(old, new string) func(string) {
		return edit(func(data string) string { return strings.Replace(data, old, new, 1) })
	}
	remove := func(path string) { check(t, os.Remove(path)) }
	const manifest = "modules/_batchc-000000.json"
	for _, format := range formats {
		operands := "operands/batchc-000000." + string(format)
		for _, c := range []struct {
			file   string
			damage func(path string)
			want   string
		}{
			{operands, edit(func(data string) string { return data[:len(data)/2] }), "has changed since it was exported"},
			{operands, replace("value_id", "value_ic"), "has changed since it was exported"},
			{operands, remove, operands + " is missing"},
			{manifest, remove, "finish it with --resume"},
			{manifest, edit(func(data string) string { return data[:len(data)/2] }), "the manifest is not valid"},
			{manifest, replace(`"rows":[1,`, `"rows":[2,`), "the manifest is not valid"},
			{manifest, replace(`"types"`, `"../types"`), "the manifest is not valid"},
			{manifest, replace(`"types"`, `"kinds"`), "lacks the table types"},
			{manifest, replace(`"module_id":"`, `"module_id":"-`), "disagree"},
			{manifest, replace(`"schema_version":1`, `"schema_version":99`), "version 99 of the schema"},
		} {
			dir := write(t, Options{Format: format}, sources(t)[0])
			c.damage(filepath.Join(dir, c.file))
			if _, err := printDataset(dir); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", c.file, err, c.want)
			}
		}
	}
}

func TestFullDiskPublishesNothing(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	for _, format := range formats {
		for _, module := range []source{sources(t)[0], long()} {
			dir := t.TempDir()
			w := must(Create(dir, Options{Format: format}))
			check(t, errors.Join(w.cleared(), os.Mkdir(filepath.Join(dir, "operands"), 0o777),
				os.Symlink("/dev/full", filepath.Join(dir, "operands", "batchc-000000."+string(format)))))
			if err := errors.Join(module.addTo(w), w.Close(false)); !errors.Is(err, syscall.ENOSPC) {
				t.Errorf("%s, %s: got %v", format, module.name, err)
			}
			if left := must(filepath.Glob(filepath.Join(dir, "*", "*"))); len(left) != 2 { // the link and the lock
				t.Errorf("%s, %s: it left %q", format, module.name, left)
			}
		}
	}
}
