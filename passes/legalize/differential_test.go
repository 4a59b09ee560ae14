package legalize_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the generated programs")
	seeds     = flag.Uint64("seeds", 4, "how many programs to generate")
)

// compareWithLLC builds a program with both compilers, links the builds together
// and returns the report of the cases in which they differ. LLVM's passes run first on its side.
func compareWithLLC(t *testing.T, program, passes string, code batchc.Code) string {
	dir := t.TempDir()
	ours, theirs, runner := filepath.Join(dir, "batchc.o"), filepath.Join(dir, "llc.o"), filepath.Join(dir, "compare")
	if code.Assembly {
		ours = filepath.Join(dir, "batchc.s")
	}
	as := func(mine, other string) []byte {
		return []byte(strings.NewReplacer("@mine_", "@"+mine+"_", "@other_", "@"+other+"_").Replace(program))
	}
	summary, err := batchc.Compile(t.Context(), batchc.Bytes("generated.ll", as("batchc", "llc")), batchc.ToFile(ours),
		batchc.Options{Code: code, Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range summary.Failures {
		t.Fatal(group.First, group.First.Stack)
	}
	reference := testkit.Run(t, as("llc", "batchc"), "opt-22", "-passes="+passes)
	testkit.Run(t, reference, "llc-22", "-O1", "-filetype=obj", "-relocation-model=pic", "-o", theirs)
	testkit.Run(t, nil, "cc", "-O1", testkit.Path("legalize", "compare.c"), ours, theirs, "-lm", "-latomic", "-o", runner)
	return string(testkit.Run(t, nil, runner))
}

// reportCases fails the test with each case of a report, and the function that it ran.
func reportCases(t *testing.T, program, report string) {
	for _, failure := range regexp.MustCompile(`case (\d+).*\n.*\n.*\n`).FindAllStringSubmatch(report, 5) {
		t.Errorf("%s%s", failure[0], regexp.MustCompile(`(?s)@mine_`+failure[1]+`\(.*?\n}`).FindString(program))
	}
}

func TestGeneratedProgramsAgreeWithLLVM(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			program, passes := generateProgram(seed, 200, seed%3 == 0), "verify"
			if seed%3 == 0 {
				passes = "instcombine<no-verify-fixpoint>"
			}
			reportCases(t, program, compareWithLLC(t, program, passes, batchc.Code{NoOptimize: seed%2 == 0, Assembly: seed%4 == 2}))
		})
	}
}
