package legalize_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/operationtest"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/passes/legalize"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the generated programs")
	seeds     = flag.Uint64("seeds", 2, "how many programs to generate")
)

// compareWithLLC builds a program with batchc, and a reference with some of LLVM's
// passes and llc. It links the two, and fails with each case in which they differ.
func compareWithLLC(t *testing.T, program, reference, passes string, code batchc.Code) {
	dir := t.TempDir()
	ours, theirs, runner := filepath.Join(dir, "batchc.o"), filepath.Join(dir, "llc.o"), filepath.Join(dir, "compare")
	if code.Assembly {
		ours = filepath.Join(dir, "batchc.s")
	}
	as := func(text, mine, other string) []byte {
		return []byte(strings.NewReplacer("@mine_", "@"+mine+"_", "@other_", "@"+other+"_").Replace(text))
	}
	summary, err := batchc.Compile(t.Context(), batchc.Bytes("generated.ll", as(program, "batchc", "llc")), batchc.ToFile(ours),
		batchc.Options{Code: code, Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range summary.Failures {
		t.Fatal(group.First, group.First.Stack)
	}
	optimized := testkit.Run(t, as(reference, "llc", "batchc"), "opt-22", "-passes="+passes)
	testkit.Run(t, optimized, "llc-22", "-O1", "-filetype=obj", "-relocation-model=pic", "-o", theirs)
	testkit.Run(t, nil, "cc", "-O1", testkit.Path("legalize", "compare.c"), ours, theirs, "-lm", "-latomic", "-o", runner)
	report := string(testkit.Run(t, nil, runner))
	for _, failure := range regexp.MustCompile(`case (\d+).*\n.*\n.*\n`).FindAllStringSubmatch(report, 5) {
		t.Errorf("%s%s", failure[0], regexp.MustCompile(`(?s)@mine_`+failure[1]+`\(.*?\n}`).FindString(reference))
	}
}

func forEachSeed(t *testing.T, test func(t *testing.T, seed uint64)) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, seed) })
	}
}

func TestGeneratedProgramsAgreeWithLLC(t *testing.T) {
	forEachSeed(t, func(t *testing.T, seed uint64) {
		program := operationtest.Generate(seed, operationtest.AllKinds, operationtest.Options{})
		compareWithLLC(t, program, program, "verify", batchc.Code{NoOptimize: seed%2 == 0, Assembly: seed%4 == 2})
	})
}

func TestGeneratedProgramsAgreeWithConstantFolder(t *testing.T) {
	forEachSeed(t, func(t *testing.T, seed uint64) {
		program := operationtest.Generate(seed, operationtest.FoldedKinds, operationtest.Options{Folded: true})
		compareWithLLC(t, program, program, "instcombine<no-verify-fixpoint>", batchc.Code{NoOptimize: true})
	})
}

// bareRules describe a target with no vectors, no integer intrinsics, no division and no library.
func bareRules(partBits uint64) *legalize.Rules {
	words, floats := legalize.Types(columnar.I32, columnar.IntType(partBits)), legalize.Types(columnar.Float, columnar.Double)
	rules := &legalize.Rules{PartBits: partBits, ResultWords: 64,
		Registers: words | floats | legalize.Types(columnar.I1, columnar.I8, columnar.I16, columnar.Ptr, columnar.Half)}
	for _, op := range []columnar.Opcode{columnar.OpAdd, columnar.OpSub, columnar.OpMul, columnar.OpShl, columnar.OpLShr,
		columnar.OpAShr, columnar.OpAnd, columnar.OpOr, columnar.OpXor, columnar.OpICmp, columnar.OpSelect} {
		rules.Ops[op] = words
	}
	for _, op := range []columnar.Opcode{columnar.OpFAdd, columnar.OpFSub, columnar.OpFMul, columnar.OpFDiv, columnar.OpFCmp} {
		rules.Ops[op] = floats
	}
	for _, id := range []columnar.Intrinsic{columnar.IntrinsicSqrt, columnar.IntrinsicFloor, columnar.IntrinsicCeil,
		columnar.IntrinsicTrunc, columnar.IntrinsicRint, columnar.IntrinsicFMA} {
		rules.Intrinsics[id] = floats
	}
	narrow, float := legalize.Types(columnar.Half, columnar.Float), legalize.Types(columnar.Float)
	rules.Conversions = []legalize.Conversion{
		{Op: columnar.OpFPExt, From: float, To: floats}, {Op: columnar.OpFPExt, From: narrow, To: float},
		{Op: columnar.OpFPTrunc, From: floats, To: float}, {Op: columnar.OpFPTrunc, From: float, To: narrow},
		{Op: columnar.OpSIToFP, From: words, To: floats}, {Op: columnar.OpUIToFP, From: words, To: floats},
	}
	return rules
}

// A bare target gets the expansions that x86-64 never needs. Its code is plain IR, which x86-64 can run.
func TestGeneratedProgramsForBareTargetAgreeWithLLC(t *testing.T) {
	forEachSeed(t, func(t *testing.T, seed uint64) {
		partBits, kinds := uint64(64), operationtest.BareKinds
		if seed%2 == 0 {
			partBits, kinds = 32, operationtest.IntegerKinds
		}
		program := operationtest.Generate(seed, kinds, operationtest.Options{Bare: true})
		layout := fmt.Sprintf("target datalayout = \"e-p:%d:%[1]d\"\n", partBits)
		legal, err := legalizeText(layout+program, bareRules(partBits))
		if err != nil {
			t.Fatal(err)
		}
		legal = regexp.MustCompile("target datalayout.*").ReplaceAllString(legal, "")
		compareWithLLC(t, legal, program, "verify", batchc.Code{NoOptimize: true})
	})
}

func TestWrittenCasesAgreeWithLLC(t *testing.T) {
	program := string(testkit.Read(t, testkit.Path("legalize", "cases.ll")))
	for _, code := range []batchc.Code{{NoOptimize: true}, {}} {
		compareWithLLC(t, program, program, "verify", code)
	}
}

func TestTargetIntrinsicsAgreeWithLLC(t *testing.T) {
	program := string(testkit.Run(t, nil, "clang-22", "-O1", "-S", "-emit-llvm", "-o", "-", testkit.Path("legalize", "intrinsics.c")))
	for _, code := range []batchc.Code{{}, {Assembly: true}} {
		compareWithLLC(t, program, program, "verify", code)
	}
}
