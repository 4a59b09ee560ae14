package amdgpu_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/passes/selsched"
)

// aliasingKernel returns a loop of loads and stores of every size. Each lane has 64
// bytes to itself, and the offsets come from memory, so accesses overlap now and then.
func aliasingKernel(random *rand.Rand, name int) string {
	var text strings.Builder
	trips := [...]string{"3", "%trips"}[random.IntN(2)]
	fmt.Fprintf(&text, `
define amdgpu_kernel void @k%d(ptr addrspace(1) %%data) {
entry:
  %%lane = call i32 @llvm.amdgcn.workitem.id.x()
  %%start = shl nuw nsw i32 %%lane, 6
  %%own = getelementptr inbounds i8, ptr addrspace(1) %%data, i32 %%start
  %%seed = load i32, ptr addrspace(1) %s
  %%few = and i32 %%lane, 3
  %%trips = add i32 %%few, 1
  br label %%loop
loop:
  %%i = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
  %%sum0 = phi i128 [ 1, %%entry ], [ %%sum, %%loop ]
  %%bits = lshr i32 %%seed, %%i
`, name, [...]string{"%own", "@seeds"}[random.IntN(2)])
	steps := 3 + random.IntN(5)
	for n := range steps {
		bytes := 1 << random.IntN(5)
		step := `  %shifted# = lshr i32 %bits, SHIFT
  %offset# = and i32 %shifted#, MASK
  %base# = getelementptr inbounds i8, ptr addrspace(1) %own, i32 %offset#
  %at# = getelementptr inbounds i8, ptr addrspace(1) %base#, i32 EXTRA
`
		if n%2 == 0 {
			step += "  %loaded# = load TYPE, ptr addrspace(1) %at#\n  %wide# = WIDEN TYPE %loaded# to i128\n  %sumNEXT = add i128 %sum#, %wide#\n"
		} else {
			step += "  %stored# = NARROW i128 %sum# to TYPE\n  store TYPE %stored#, ptr addrspace(1) %at#\n  %sumNEXT = xor i128 %sum#, 21\n"
		}
		widen, narrow := "zext", "trunc"
		if bytes == 16 {
			widen, narrow = "bitcast", "bitcast"
		}
		_, _ = strings.NewReplacer("#", fmt.Sprint(n), "NEXT", fmt.Sprint(n+1), "TYPE", fmt.Sprint("i", 8*bytes), "WIDEN", widen, "NARROW", narrow,
			"SHIFT", fmt.Sprint(random.IntN(24)), "MASK", fmt.Sprint(31&-bytes), "EXTRA", fmt.Sprint(random.IntN(17)&-bytes)).WriteString(&text, step)
	}
	fmt.Fprintf(&text, `  %%sum = add i128 %%sum%d, 1
  %%next = add i32 %%i, 1
  %%done = icmp eq i32 %%next, %s
  br i1 %%done, label %%exit, label %%loop
exit:
  %%last = getelementptr inbounds i8, ptr addrspace(1) %%own, i32 48
  store i128 %%sum, ptr addrspace(1) %%last
  ret void
}
`, steps, trips)
	return text.String()
}

func TestSpeculatedLoadsRecover(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		random := rand.New(rand.NewPCG(seed, 9))
		text := triple + "@seeds = protected addrspace(1) global i32 1779033703\n"
		for name := range 40 {
			text += aliasingKernel(random, name)
		}
		var scheduled bytes.Buffer
		summary, err := batchc.Compile(t.Context(), batchc.Bytes("test.ll", []byte(text)), batchc.ToWriter(&scheduled),
			batchc.Options{Code: batchc.Code{Schedule: batchc.ScheduleAll}, Verify: true})
		if err != nil || summary.Scheduled[selsched.DataSpeculated] == 0 {
			t.Fatalf("seed %d: %v, after:\n%s", seed, err, &summary.Scheduled)
		}
		compareKernels(t, text, load(t, scheduled.Bytes()), load(t, compileWithLLC(t, text)))
	}
}

func TestRenamingKeepsOccupancy(t *testing.T) {
	text := triple + "define amdgpu_kernel void @k(ptr addrspace(1) %p, i64 %stride) {\n%lane = call i32 @llvm.amdgcn.workitem.id.x()\n" +
		"%at0 = getelementptr i32, ptr addrspace(1) %p, i32 %lane\n%sum0 = insertelement <4 x i32> zeroinitializer, i32 %lane, i32 0\n"
	const loads = 64
	for n := range loads {
		text += fmt.Sprintf("%%v%[1]d = load <4 x i32>, ptr addrspace(1) %%at%[1]d\n%%sum%[2]d = xor <4 x i32> %%sum%[1]d, %%v%[1]d\n"+
			"%%at%[2]d = getelementptr i8, ptr addrspace(1) %%at%[1]d, i64 %%stride\n", n, n+1)
	}
	text += fmt.Sprintf("store <4 x i32> %%sum%d, ptr addrspace(1) %%p\nret void\n}\n", loads)
	for _, budget := range []int{0, 32} {
		var used [2]batchc.Kernel
		for i, scope := range []batchc.Schedule{batchc.ScheduleOff, batchc.ScheduleAll} {
			_, kernels, err := tryCompile(t, text, batchc.Code{Schedule: scope, MaxVGPRs: budget})
			if err != nil {
				t.Fatal(err)
			}
			used[i] = kernels[0]
		}
		if before, after := used[0], used[1]; after.VGPRs <= before.VGPRs || after.Occupancy != before.Occupancy || budget > 0 && int(after.VGPRs) > budget {
			t.Errorf("with a budget of %d, scheduling turns %+v into %+v", budget, before, after)
		}
	}
}
