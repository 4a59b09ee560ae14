package amdgpu_test

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/lanetest"
)

const lanes = 32

// interpret returns the sum of what each lane of a generated function shows, unless one fails to return.
func interpret(t *testing.T, text string) (sums []byte, returns bool) {
	b := irtest.Load(t, text)
	for number := range lanes {
		lane, sum := lanetest.NewLane(b, number), uint32(0)
		if !lane.Run(300, nil) || slices.Contains(lane.Shown, lanetest.Poison) {
			return nil, false
		}
		for _, shown := range lane.Shown {
			sum += uint32(shown)
		}
		sums = binary.LittleEndian.AppendUint32(sums, sum)
	}
	return sums, true
}

// asKernel makes a generated function add what it shows to its lane's word. Ballast
// that is live throughout, in both register files, takes most of a small budget.
func asKernel(text, name string) string {
	var start, end strings.Builder
	start.WriteString("  %cell = getelementptr i32, ptr addrspace(1) %out, i32 %lane\n")
	for i := range 10 {
		fmt.Fprintf(&start, "  %%v.%d = xor i32 %%lane, %d\n  %%s.%[1]d = add i32 %%group, %[2]d\n", i, 100+i)
		fmt.Fprintf(&end, "  store volatile i32 %%v.%d, ptr addrspace(5) %%sink\n  store volatile i32 %%s.%[1]d, ptr addrspace(5) %%sink\n", i)
	}
	const add = "atomicrmw add ptr addrspace(1) %cell, i32 $1 monotonic\n"
	text = regexp.MustCompile(`store i32 (.*), ptr addrspace\(1\) %out\n`).ReplaceAllString(text, add)
	text = regexp.MustCompile(`ret i32 (.*)\n`).ReplaceAllString(text, add+end.String()+"  ret void\n")
	text = regexp.MustCompile(`(?s).*entry:\n(.*?\n)`).ReplaceAllString(text, "define amdgpu_kernel void @"+name+`(ptr addrspace(1) %out) {
entry:
${1}  %sink = alloca i32, addrspace(5)
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %seed = add i32 %group, -1640531527
`+start.String())
	return text
}

func TestGeneratedControlFlow(t *testing.T) {
	text, want := triple, map[string][]byte{}
	for seed := *firstSeed; uint64(len(want)) < 150**seeds; seed++ {
		function, name := lanetest.Generate(seed), fmt.Sprint("seed", seed)
		if sums, returns := interpret(t, function); returns {
			text, want[name] = text+asKernel(function, name), sums
		}
	}
	forEachSetting(t, func(t *testing.T, code batchc.Code) {
		object, kernels, err := tryCompile(t, text, code)
		if err != nil {
			t.Fatal(err)
		}
		program, spillsBoth := load(t, object), 0
		for _, k := range kernels {
			if got := run(t, program, k.Name, lanes, make([]byte, 4*lanes)); !slices.Equal(got, want[k.Name]) {
				t.Errorf("%s:\n got %x\nwant %x", k.Name, got, want[k.Name])
			}
			if k.SGPRSpills > 0 && k.VGPRSpills > 0 {
				spillsBoth++
			}
			if code.MaxVGPRs != 0 && k.VGPRs > uint32(code.MaxVGPRs) {
				t.Errorf("%s takes %d vector registers", k.Name, k.VGPRs)
			}
		}
		if len(kernels) != len(want) || code.MaxVGPRs != 0 && spillsBoth < len(want)/5 {
			t.Errorf("of %d kernels, %d are reported and %d spill from both files", len(want), len(kernels), spillsBoth)
		}
	})
}
