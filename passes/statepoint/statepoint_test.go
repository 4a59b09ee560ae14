package statepoint_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

func compile(t *testing.T, module []byte, code batchc.Code) ([]byte, error) {
	var out bytes.Buffer
	_, err := batchc.Compile(t.Context(), batchc.Bytes("test", module), batchc.ToWriter(&out), batchc.Options{Code: code, Verify: true})
	return out.Bytes(), err
}

func programs(t *testing.T) []string {
	return append(testkit.Glob(t, "statepoint/*.ll"), testkit.Path("examples", "gc", "list.ll"))
}

func llc(t *testing.T, source string) []byte {
	return testkit.Run(t, testkit.Read(t, source), "llc-22", "-O2", "-relocation-model=pic", "-filetype=obj")
}

func TestProgramsRunUnderAMovingCollector(t *testing.T) {
	dir := t.TempDir()
	collector, runtime := filepath.Join(dir, "collector.o"), filepath.Join(dir, "runtime.o")
	testkit.Run(t, nil, "cc", "-c", testkit.Path("examples", "gc", "collector.c"), "-o", collector)
	testkit.Run(t, nil, "c++", "-c", testkit.Path("statepoint", "runtime.cpp"), "-o", runtime)
	builds := map[string]batchc.Code{"O0.o": {NoOptimize: true}, "O2.o": {}, "text.s": {Assembly: true}, "llc.o": {}}
	for _, source := range programs(t) {
		for name, code := range builds {
			t.Run(filepath.Base(source)+"/"+name, func(t *testing.T) {
				t.Parallel()
				// Our objects must link into a position-independent program with no text relocations.
				output, err := compile(t, testkit.Read(t, source), code)
				link := []string{"-pie", "-Wl,-z,text"}
				if err != nil {
					t.Fatal(err)
				} else if name == "llc.o" {
					output, link = llc(t, source), []string{"-no-pie"}
				}
				object := testkit.Write(t, filepath.Join(t.TempDir(), name), output)
				testkit.Run(t, nil, "c++", append(link, object, collector, runtime,
					"-Wl,-T,"+testkit.Path("examples", "gc", "stackmaps.ld"), "-o", object+".run")...)
				got, want := testkit.Run(t, nil, object+".run"), testkit.Read(t, strings.TrimSuffix(source, ".ll")+".out")
				if !bytes.Equal(got, want) {
					t.Errorf("the program prints\n%s\nnot\n%s", got, want)
				}
			})
		}
	}
}

// summary keeps of each record its ID, its number of locations and its constants.
func summary(t *testing.T, object []byte) string {
	listing := testkit.Run(t, nil, "llvm-readobj-22", "--stackmap", testkit.Write(t, filepath.Join(t.TempDir(), "test.o"), object))
	listing = regexp.MustCompile(`ConstantIndex #\d+`).ReplaceAll(listing, []byte("pooled"))
	var kept []string
	for _, record := range strings.Split(string(listing), "Record ID: ")[1:] {
		facts := regexp.MustCompile(`^\d+|\d+ locations|Constant -?\d+|pooled \(\d+\)|Direct`).FindAllString(record, -1)
		slices.Sort(facts) // pairs come in no set order
		kept = append(kept, fmt.Sprintf("%q", facts))
	}
	if len(kept) == 0 {
		t.Fatalf("llvm-readobj finds no records:\n%s", listing)
	}
	return strings.Join(kept, "\n")
}

func TestRecordsAgreeWithLLVM(t *testing.T) {
	for _, source := range programs(t) {
		object, err := compile(t, testkit.Read(t, source), batchc.Code{})
		if err != nil {
			t.Fatal(err)
		}
		if ours, theirs := summary(t, object), summary(t, llc(t, source)); ours != theirs {
			t.Errorf("%s: we record\n%s\nand llc\n%s", filepath.Base(source), ours, theirs)
		}
	}
}

func TestAnalysis(t *testing.T) {
	var text bytes.Buffer
	for _, name := range []string{"roots.ll", "deoptimize.ll"} {
		in := batchc.Bytes(name, testkit.Read(t, testkit.Path("statepoint", name)))
		query := batchc.Query{Kind: "stackmaps", JSON: name == "deoptimize.ll"}
		if _, err := batchc.Analyze(t.Context(), in, &text, query, batchc.Options{Code: batchc.Code{NoOptimize: true}}); err != nil {
			t.Fatal(err)
		}
	}
	testkit.Golden(t, testkit.Path("statepoint", "analysis.golden"), text.Bytes())
}

const statepointCall = `call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, `

// chain returns a function that passes a vector of managed pointers through n statepoints.
func chain(n int) []byte {
	text := []byte("declare void @collect()\ndefine <4 x REF> @f(<4 x REF> %p0) gc \"statepoint-example\" {\n")
	for i := range n {
		text = fmt.Appendf(text, `%%t%[1]d = %[2]s ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) ["gc-live"(<4 x REF> %%p%[1]d)]
			%%p%[3]d = call <4 x REF> @llvm.experimental.gc.relocate.v4p1(token %%t%[1]d, i32 0, i32 0)`+"\n", i, statepointCall, i+1)
	}
	return bytes.ReplaceAll(fmt.Appendf(text, "ret <4 x REF> %%p%d\n}", n), []byte("REF"), []byte("ptr addrspace(1)"))
}

func TestAValueInItsSlotIsNotStoredAgain(t *testing.T) {
	text, err := compile(t, chain(20), batchc.Code{Assembly: true})
	if err != nil {
		t.Fatal(err)
	}
	if moves := bytes.Count(text, []byte("(%rsp)")); moves != 4 {
		t.Errorf("%d accesses to the stack, not two stores and two loads:\n%s", moves, text)
	}
}

func TestBadStatepointsAreReported(t *testing.T) {
	const collect = statepointCall + `ptr elementtype(void ()) @collect, `
	for cause, body := range map[string]string{
		"without being relocated": collect + `i32 0, i32 0, i32 0, i32 0)  store i8 0, ptr addrspace(1) %p`,
		"fewer call arguments":    collect + `i32 3, i32 0, i32 0, i32 0)`,
		"beyond its statepoint's": `%t = ` + collect + `i32 0, i32 0, i32 0, i32 0)
			call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)`,
		"another type":   `%t = ` + collect + `i32 0, i32 0, i32 0, i32 0)  call i64 @llvm.experimental.gc.result.i64(token %t)`,
		"no elementtype": statepointCall + `ptr @collect, i32 0, i32 0, i32 0, i32 0)`,
	} {
		module := "declare void @collect()\ndefine void @f(ptr addrspace(1) %p) gc \"statepoint-example\" {\n" + body + "\nret void\n}"
		if _, err := compile(t, []byte(module), batchc.Code{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s\ngives %v, not %q", module, err, cause)
		}
	}
}
