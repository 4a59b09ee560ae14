package emulator

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

func testPath(name string) string { return testkit.Path("amdgpu", "emulator", name) }

// readLines returns the lines of a test file that are neither empty nor comments.
func readLines(t *testing.T, name string) (lines []string) {
	for line := range strings.Lines(string(testkit.Read(t, testPath(name)))) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// expandBraces returns a copy of the line for each word of each {a,b} in it.
func expandBraces(line string) (lines []string) {
	before, rest, found := strings.Cut(line, "{")
	if !found {
		return []string{line}
	}
	words, after, _ := strings.Cut(rest, "}")
	for word := range strings.SplitSeq(words, ",") {
		lines = append(lines, expandBraces(before+word+after)...)
	}
	return lines
}

func compile(t testing.TB, ir []byte, flags ...string) (assembly string) {
	return string(testkit.Run(t, ir, "llc-22", append(flags, "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100")...))
}

func assemble(t testing.TB, assembly string) (object []byte) {
	return testkit.Run(t, []byte(assembly), "llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=obj")
}

func link(t testing.TB, assembly string) (codeObject []byte) {
	path := filepath.Join(t.TempDir(), "kernels.o")
	testkit.Write(t, path, assemble(t, assembly))
	return testkit.Run(t, nil, "ld.lld-22", "-shared", path, "-o", "-")
}

func load(t testing.TB, assembly string) *Program {
	program, err := Load(link(t, assembly))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}
