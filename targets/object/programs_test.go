package object_test

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

// irOf returns a source file as IR.
func irOf(t testing.TB, path string, flags ...string) []byte {
	t.Helper()
	switch filepath.Ext(path) {
	case ".ll":
		return testkit.Read(t, path)
	case ".cpp":
		flags = append(flags, "-std=c++14")
	}
	return testkit.Run(t, nil, "clang-22", append(flags, "-w", "-c", "-emit-llvm", path, "-o", "-")...)
}

func compile(module []byte, code batchc.Code) ([]byte, error) {
	var out bytes.Buffer
	_, err := batchc.Compile(context.Background(), batchc.Bytes("test", module), batchc.ToWriter(&out), batchc.Options{Code: code, Verify: true})
	return out.Bytes(), err
}

// objectOf compiles a module to an object file: by way of text if an assembler is given.
func objectOf(t testing.TB, module []byte, code batchc.Code, assembler []string) string {
	t.Helper()
	testkit.Tool(t, "as")
	code.Assembly = assembler != nil
	out, err := compile(module, code)
	if err != nil {
		t.Fatal(err)
	}
	if code.Assembly {
		out = runForObject(t, out, assembler...)
	}
	return testkit.Write(t, filepath.Join(t.TempDir(), "test.o"), out)
}

// Each program checks itself, and is built in every way that takes a different path through the writer.
func TestPrograms(t *testing.T) {
	const gnu, lld = 0, 1
	builds := []struct {
		name         string
		clang, links string
		code         batchc.Code
		assembler    []string
		linker       int
	}{
		{name: "pie", clang: "-O0 -fPIE", links: "-pie", code: batchc.Code{NoOptimize: true}, linker: gnu},
		{name: "pie in sections", clang: "-O2 -fPIE -g", links: "-pie -Wl,--gc-sections",
			code: batchc.Code{FunctionSections: true, DataSections: true}, linker: lld},
		{name: "static", clang: "-O2 -fno-pic", links: "-no-pie -Wl,--gc-sections", code: batchc.Code{Static: true}, linker: gnu},
		{name: "static with lld", clang: "-O0 -fno-pic -fcf-protection", links: "-no-pie", code: batchc.Code{Static: true}, linker: lld},
		{name: "library", clang: "-O2 -fPIC", links: "-shared", linker: gnu},
		{name: "library with direct calls", clang: "-O0 -fPIC -fno-semantic-interposition", links: "-shared", linker: lld},
		{name: "library code in a program", clang: "-O1 -fPIC", links: "-pie", linker: lld},
		{name: "text for as", clang: "-O0 -fPIC -fno-semantic-interposition -g", links: "-shared", assembler: assemblers[0], linker: gnu},
		{name: "text for llvm-mc", clang: "-O2 -fPIE -g", links: "-pie", assembler: assemblers[1], linker: lld},
	}
	main := filepath.Join(t.TempDir(), "main.o")
	testkit.Run(t, nil, "clang-22", "-c", "-fPIE", testkit.Path("object", "main.c"), "-o", main)
	for _, source := range testkit.Glob(t, "object/run/*.[cl]*") {
		for _, build := range builds {
			t.Run(filepath.Base(source)+"/"+build.name, func(t *testing.T) {
				t.Parallel()
				object := objectOf(t, irOf(t, source, strings.Fields(build.clang)...), build.code, build.assembler)
				program, flags := object+".run", append(strings.Fields(build.links), "-lstdc++")
				if flags[0] == "-shared" {
					link(t, linkers[build.linker], object+".so", append([]string{object}, flags...)...)
					object, flags = object+".so", nil
				}
				link(t, linkers[build.linker], program, append([]string{main, object}, flags...)...)
				if got := string(testkit.Run(t, nil, program)); got != "ok\n" {
					t.Errorf("the program prints %q", got)
				}
			})
		}
	}
}

func TestLineTables(t *testing.T) {
	module := irOf(t, testkit.Path("object", "lines.cpp"), "-g")
	want := []string{"lines.cpp:5", "lines.cpp:10", "elsewhere.h:1001", "lines.cpp:20"}
	position := regexp.MustCompile(`(?m)[\w.]+:\d+$`)
	for i, assembler := range [][]string{nil, nil, assemblers[0], assemblers[1]} {
		t.Run(fmt.Sprint(assembler, linkers[i%2]), func(t *testing.T) {
			t.Parallel()
			object := objectOf(t, module, batchc.Code{}, assembler)
			program := object + ".run"
			link(t, linkers[i%2], program, object, "-no-pie")
			testkit.Run(t, nil, "llvm-dwarfdump-22", "--verify", program)

			trace := string(testkit.Run(t, nil, "gdb", "-nx", "-batch", "-ex", "break main", "-ex", "run", "-ex", "continue",
				"-ex", "echo frames:\\n", "-ex", "backtrace", program))
			stops, frames, _ := strings.Cut(trace, "frames:")
			if got := position.FindAllString(frames, -1); !slices.Equal(got, want) || position.FindString(stops) != want[3] {
				t.Errorf("gdb prints\n%s", trace)
			}
			addresses := regexp.MustCompile(`0x\w+`).FindAllString(frames, -1)
			lines := string(testkit.Run(t, nil, "addr2line", append([]string{"-e", program}, addresses...)...))
			if got := position.FindAllString(lines, -1); len(got) < 3 || !slices.Equal(got, want[len(want)-len(got):]) {
				t.Errorf("addr2line prints\n%s", lines)
			}
		})
	}
}

func TestControlFlowProtectionNote(t *testing.T) {
	object := objectOf(t, irOf(t, testkit.Path("object", "main.c"), "-fcf-protection"), batchc.Code{}, nil)
	if notes := testkit.Run(t, nil, "readelf", "--notes", object); !bytes.Contains(notes, []byte("x86 feature: IBT, SHSTK")) {
		t.Errorf("readelf prints\n%s", notes)
	}
}
