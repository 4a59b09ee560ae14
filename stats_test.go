package batchc

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

func TestStats(t *testing.T) {
	t.Chdir(testkit.Path("export"))
	s, summary, err := Stats(t.Context(), Paths("corpus/strings.ll", "corpus/vectors.ll", "corpus/arm.ll", "corpus/broken.ll"), 2, Options{})
	if err == nil || summary.Failed != 1 || summary.Uncompiled != 1 {
		t.Errorf("%v, %+v", err, summary)
	}
	s.Duplicates.Groups[0].Hash = 0
	s.Opcodes, s.Refusals.Causes[1].Cause = s.Opcodes[:1], ""
	want := Statistics{Modules: 4, Failed: 1, Functions: 7, Blocks: 13, Instructions: 41,
		Targets: []Count{{"x86_64-unknown-linux-gnu", 2}, {"aarch64-unknown-linux-gnu", 1}}, Opcodes: []Count{{"ret", 7}},
		Intrinsics: []Count{{"llvm.experimental.gc.relocate", 1}, {"llvm.experimental.gc.statepoint", 1}, {"llvm.memcpy", 1}},
		Largest:    []FunctionSize{{"corpus/vectors.ll", "sum", 10}, {"corpus/strings.ll", "length", 8}},
		Duplicates: Duplicates{1, 8, 1, []DuplicateGroup{{FunctionSize{"corpus/vectors.ll", "count", 8}, 2, 0}}},
		Refusals: Refusals{2, 2, []RefusalCause{{Unsupported, `the target "aarch64-unknown-linux-gnu"`, 1, "corpus/arm.ll"},
			{Invalid, "", 1, "corpus/broken.ll"}}}}
	if !reflect.DeepEqual(s, want) {
		t.Errorf("got  %+v\nwant %+v", s, want)
	}
}

var opcodeOfLine = regexp.MustCompile(`(?m)^  (?:%\S+ = )?(?:\w*tail )?([a-z_]+)\b`)

func TestOpcodesAreLLVMs(t *testing.T) {
	for _, name := range []string{"sample-10.bc", "sample-22.bc", "exceptions-22.bc"} {
		path, dir := testkit.Path("bitcode", name), t.TempDir()
		want, counted, exported := histogram{}, histogram{}, histogram{}
		for _, match := range opcodeOfLine.FindAllSubmatch(testkit.Run(t, nil, "llvm-dis-22", path, "-o", "-"), -1) {
			want.add(string(match[1]), 1)
		}
		s, _, err := Stats(t.Context(), Paths(path), 0, Options{})
		for _, c := range s.Opcodes {
			counted.add(c.Name, c.Count)
		}
		exportAll(t, Paths(path), Dataset{Dir: dir}, Options{})
		for _, r := range rowsOf(t, dir, "instructions") {
			exported.add(r["opcode"], 1)
		}
		if err != nil || len(want) == 0 || !maps.Equal(counted, want) || !maps.Equal(exported, want) {
			t.Errorf("%s: %v\nstats  %v\nexport %v\nLLVM   %v", name, err, counted, exported, want)
		}
	}
}

func TestDuplicatesAreEstimatedInBoundedMemory(t *testing.T) {
	const distinct, limit = 40_000, 2000
	finder := newDuplicateFinder(limit)
	for range 3 {
		random := rand.New(rand.NewPCG(1, 2))
		for i := range distinct {
			finder.add(random.Uint64(), func() FunctionSize { return FunctionSize{"m", fmt.Sprint(i), 10} })
		}
	}
	found := finder.close(1)
	if share := float64(found.Functions) / (2 * distinct); len(finder.seen) > limit || share < 0.9 || share > 1.1 ||
		found.Instructions != 10*found.Functions || found.Sampling == 1 || found.Groups[0].Copies != 3 {
		t.Errorf("%d kept, and %+v", len(finder.seen), found)
	}
}
