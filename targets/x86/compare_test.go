package x86_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

func clangBitcode(t *testing.T, source string, flags ...string) []byte {
	t.Helper()
	return testkit.Run(t, nil, "clang-22", append(flags, "-w", "-c", "-emit-llvm", source, "-o", "-")...)
}

func compileWithLLVM(t *testing.T, module []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "llc.o")
	testkit.Run(t, module, "llc-22", "-O2", "-relocation-model=pic", "-filetype=obj", "-o", path)
	return path
}

// Each program prints what llc's build of it prints. A line of its source may name flags for clang.
func TestProgramsAgreeWithLLVM(t *testing.T) {
	for _, source := range testkit.Glob(t, "x86/compare/*.c") {
		t.Run(filepath.Base(source), func(t *testing.T) {
			t.Parallel()
			flags := []string{"-O1"}
			if line := regexp.MustCompile(`FLAGS:(.*)`).FindSubmatch(testkit.Read(t, source)); line != nil {
				flags = append(flags, strings.Fields(string(line[1]))...)
			}
			module := clangBitcode(t, source, flags...)
			want := testkit.Run(t, nil, link(t, compileWithLLVM(t, module)))
			for _, code := range []batchc.Code{{NoOptimize: true}, {}, {Assembly: true}} {
				output := compile(t, module, code)
				if code.Assembly {
					if err := os.Rename(output, output+".s"); err != nil {
						t.Fatal(err)
					}
					output += ".s"
				}
				if got := testkit.Run(t, nil, link(t, output)); len(want) == 0 || !bytes.Equal(got, want) {
					t.Errorf("with %+v it prints\n%s\nand not\n%s", code, got, want)
				}
			}
		})
	}
}

func TestOtherConventionsAgreeWithLLVM(t *testing.T) {
	for _, name := range []string{"conventions.c", "wide.c"} {
		t.Run(name, func(t *testing.T) { compareBothSides(t, testkit.Path("x86", name)) })
	}
}

// compareBothSides has llc build the callers or the callees of a program, and us the rest.
func compareBothSides(t *testing.T, source string) {
	callers, callees := clangBitcode(t, source, "-O2"), clangBitcode(t, source, "-O2", "-DCALLEES")
	theirCallers, theirCallees := compileWithLLVM(t, callers), compileWithLLVM(t, callees)
	want := testkit.Run(t, nil, link(t, theirCallers, theirCallees))
	for name, code := range levels {
		for side, objects := range map[string][]string{
			"callers": {compile(t, callers, code), theirCallees}, "callees": {theirCallers, compile(t, callees, code)}} {
			if got := testkit.Run(t, nil, link(t, objects...)); !bytes.Equal(got, want) {
				t.Errorf("our %s at %s give %s, not %s", side, name, got, want)
			}
		}
	}
}
