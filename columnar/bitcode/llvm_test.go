package bitcode_test

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
)

// asLLVMReads returns what the text reader makes of llvm-dis-22's output.
func asLLVMReads(t *testing.T, data []byte) *columnar.Module {
	t.Helper()
	m, err := llvmtext.Parse("input", testkit.Run(t, data, "llvm-dis-22"), everything)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// census counts a module's rows by what they compute and where in the source.
func census(t *testing.T, m *columnar.Module, withLines bool) map[string]int {
	t.Helper()
	counts := map[string]int{}
	var b columnar.Batch
	for i := range m.Bodies.Batches() {
		if err := m.Bodies.Load(i, &b); err != nil {
			t.Fatal(err)
		}
		for r := range columnar.Row(b.Len()) {
			key := fmt.Sprintf("%v %s %#x of %d", b.Op[r], m.TypeString(b.Type[r]), b.Flags[r], len(b.OperandsOf(r)))
			if intrinsic := b.IntrinsicOf(r); intrinsic != columnar.NotIntrinsic {
				key = fmt.Sprintf("%v of %d", intrinsic, len(b.OperandsOf(r))) // LLVM drops the tail marker of some
			} else if at := columnar.Optional(b.Location, r); withLines && at != 0 {
				key += fmt.Sprintf(" at %s:%d:%d", m.Strings.Get(m.Files.Name[b.Locations.File[at]]), b.Locations.Line[at], b.Locations.Column[at])
			}
			counts[key]++
		}
	}
	return counts
}

// checkAgainstLLVM checks that LLVM 22 finds the same rows in data, and accepts what we read.
func checkAgainstLLVM(t *testing.T, data []byte, withLines bool) {
	t.Helper()
	m := read(t, data, everything)
	testkit.Run(t, verifiedText(t, m), "llvm-as-22", "--disable-output")
	if got, want := census(t, m, withLines), census(t, asLLVMReads(t, data), withLines); !maps.Equal(got, want) {
		t.Errorf("got rows\n%v\nwant\n%v", got, want)
	}
}

func compile(t *testing.T, clang, source string, flags ...string) []byte {
	return testkit.Run(t, nil, clang, append(flags, "-c", "-emit-llvm", "-o", "-", testkit.Path("bitcode", source))...)
}

// TestEveryInstalledVersion runs for each clang-N and llvm-as-N on the PATH.
func TestEveryInstalledVersion(t *testing.T) {
	const lastWithTypedPointers, lastWithRetiredExpressions = 14, 18
	testkit.Tool(t, "clang-22")
	for version := 10; version <= 22; version++ {
		if clang := fmt.Sprint("clang-", version); isInstalled(clang) {
			t.Run(clang, func(t *testing.T) {
				// LLVM gives no location to the rows that it makes from expressions.
				checkAgainstLLVM(t, compile(t, clang, "sample.c", "-O2", "-g"), version > lastWithRetiredExpressions)
				checkAgainstLLVM(t, compile(t, clang, "exceptions.cpp", "-g"), true)
			})
		}
		if assembler := fmt.Sprint("llvm-as-", version); version <= lastWithTypedPointers && isInstalled(assembler) {
			t.Run(assembler, func(t *testing.T) {
				checkAgainstLLVM(t, testkit.Run(t, sample(t, "retired.ll"), assembler), false)
			})
		}
	}
}

func isInstalled(tool string) bool {
	_, err := exec.LookPath(tool)
	return err == nil
}

func TestOtherTargets(t *testing.T) {
	for triple, source := range map[string]string{
		"x86_64-pc-windows-msvc": "exceptions.cpp", "arm64-apple-macos": "exceptions.cpp", "wasm32": "exceptions.cpp",
		"powerpc64-linux-gnu": "sample.c", "riscv64-linux-gnu": "sample.c",
	} {
		t.Run(triple, func(t *testing.T) {
			checkAgainstLLVM(t, compile(t, "clang-22", source, "-O1", "-g", "--target="+triple), true)
		})
	}
}

var numbered = regexp.MustCompile(`[!#]\d+|%\d{3}\b`)

// lines returns a module's lines in sorted order, without the numbers that depend on the order of its tables.
func lines(t *testing.T, m *columnar.Module) []string {
	all := strings.Split(numbered.ReplaceAllString(string(verifiedText(t, m)), "N"), "\n")
	slices.Sort(all)
	return slices.Compact(all)
}

// The text reader's inputs have every instruction, constant and attribute.
func TestAgreesWithTheTextReader(t *testing.T) {
	for _, path := range testkit.Glob(t, "llvmtext/*.golden") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data := testkit.Run(t, testkit.Read(t, path), "llvm-as-22")
			got, want := lines(t, read(t, data, everything)), lines(t, asLLVMReads(t, data))
			for _, line := range slices.Concat(got, want) {
				const unusedTuple = "N = !{}" // left over from debug information
				if inGot := slices.Contains(got, line); inGot != slices.Contains(want, line) && line != unusedTuple {
					t.Errorf("only one reader has this (bitcode: %v): %s", inGot, line)
				}
			}
		})
	}
}
