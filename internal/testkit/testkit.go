// Package testkit is what the tests of all packages share: outside tools, the
// top-level testdata folder and golden files.
package testkit

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var update = flag.Bool("update", false, "rewrite golden files")

// Tool returns the path of a program. Where it is absent the test is skipped,
// or fails if CI is set.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI needs %s: %v", name, err)
		}
		t.Skipf("%s is not installed", name)
	}
	return path
}

// Run runs a program that [Tool] finds, with input on its standard input, and
// returns its standard output. The test fails if the program does.
func Run(t testing.TB, input []byte, name string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), Tool(t, name), args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return output
}

// root climbs from the folder that the test started in, because -trimpath
// leaves no source paths to go by.
var root = sync.OnceValue(func() string {
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	panic("testkit: no go.mod above " + startDir)
})

var startDir, _ = os.Getwd()

// Root returns the absolute path of the repository.
func Root() string { return root() }

// Path returns the absolute path of a file under the top-level testdata.
func Path(elements ...string) string {
	return filepath.Join(Root(), "testdata", filepath.Join(elements...))
}

// Glob returns the absolute paths under the top-level testdata that match a
// pattern such as "legalize/*.ll". The test fails if there are none.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(Path(pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches testdata/%s (%v)", pattern, err)
	}
	return paths
}

// Read returns the content of a file.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Write makes a file, and the folders above it, and returns its path.
func Write[Data ~string | ~[]byte](t testing.TB, path string, data Data) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(data), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// Golden compares got with the file at path, and reports the first line that
// differs. With -update it rewrites the file instead.
func Golden[Data ~string | ~[]byte](t testing.TB, path string, got Data) {
	t.Helper()
	if *update {
		Write(t, path, got)
		return
	}
	const end = "(end of file)"
	wantLines := append(strings.SplitAfter(string(Read(t, path)), "\n"), end)
	gotLines := append(strings.SplitAfter(string(got), "\n"), end)
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Errorf("%s:%d differs (-update rewrites the file)\n got: %q\nwant: %q", path, i+1, gotLines[i], wantLines[i])
			return
		}
	}
}

// Batchc builds the command, and returns its path.
func Batchc(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "batchc")
	Run(t, nil, "go", "build", "-C", Root(), "-buildvcs=false", "-o", path, "./cmd/batchc")
	return path
}
