package emulator

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

// kernelCases are launches of kernels.ll, with what each must leave in its first argument.
var kernelCases = []struct{ launch, want string }{
	{`"kernel": "sum", "global": [384], "local": [128], "args": [{"buffer": {"i32": 0}}, {"buffer": {"i32": [1, 2, -7], "count": 384}}]`, "-512"},
	{`"kernel": "exchange", "global": [64], "args": [{"buffer": {"i32": 0}}, {"buffer": {"u8": 0, "count": 64}}]`, "2016"},
	{`"kernel": "recursive", "global": [5], "args": [{"buffer": {"u32": [0, 1, 7, 12, 3]}}]`, "0 1 13 144 2"},
	{`"kernel": "spin", "global": [64], "args": [{"buffer": {"u32": 0}}]`, "7"},
	{`"kernel": "count", "global": [1], "args": [{"buffer": {"u32": 0}}]`, "42"},
	{`"kernel": "count", "global": [3], "args": [{"buffer": {"u32": 0}}]`, "46"},
	{`"kernel": "shape", "global": [11, 6, 4], "local": [4, 5, 2], "offset": [0, 9], "shared": 20,
		"args": [{"buffer": {"u32": 0, "count": 8}}, {"local": 4}]`, "264 4 1 2 3 9 6 32"},
	{`"kernel": "divide", "global": [1], "args": [{"buffer": {"f32": 9}}, {"value": {"f32": 1e-30}}, {"value": {"f32": 1e10}}]`, "1e-40"},
	{`"kernel": "divideFlushing", "global": [1], "args": [{"buffer": {"f32": 9}}, {"value": {"f32": 1e-30}}, {"value": {"f32": 1e10}}]`, "0"},
	{`"kernel": "divideFlushing", "global": [1], "args": [{"buffer": {"f32": 9}}, {"value": {"f32": 1}}, {"value": {"f32": 3}}]`, "0.33333334"},
}

func compileKernels(t testing.TB, flags ...string) string {
	return compile(t, testkit.Read(t, testPath("kernels.ll")), flags...)
}

func parseLaunch(t testing.TB, fields string) *Launch {
	launches, err := ParseLaunches([]byte("[{" + fields + "}]"))
	if err != nil {
		t.Fatal(err)
	}
	return &launches[0]
}

func TestKernels(t *testing.T) {
	for _, flags := range [][]string{{"-O0"}, {"-O2"}, {"-O2", "-amdgpu-atomic-optimizer-strategy=DPP"}} {
		program := load(t, compileKernels(t, flags...))
		for _, c := range kernelCases {
			launch := parseLaunch(t, c.launch)
			result, err := program.Run(t.Context(), launch, Options{})
			if err != nil {
				t.Errorf("%s: %v", flags, err)
			} else if got := launch.Args[0].Buffer.Format(result.Buffers[0]); got != c.want {
				t.Errorf("%s %s: got %s, want %s", flags, launch.Kernel, got, c.want)
			}
		}
	}
}

func TestDamageToLLCsCodeIsReported(t *testing.T) {
	assembly := compileKernels(t)
	for _, c := range []struct{ pattern, replacement, kernel, want string }{
		{`s_waitcnt .*`, "", "sum", "is read before its load has been waited for"},
		{`s_waitcnt vmcnt\(\d\)\n`, "\n", "sum", "with vmcnt"},
		{`s_waitcnt vmcnt\(0\)\n`, "s_waitcnt vmcnt(1)\n", "recursive", "with vmcnt"},
		{`s_waitcnt_vscnt .*`, "", "exchange", "did not wait with vscnt"},
		{`s_waitcnt_depctr .*`, "", "divide", "hazard"},
		{`next_free_vgpr .*`, "next_free_vgpr 8", "recursive", "the wave has 8 vector registers"},
		{`(group_segment_fixed_size:?) 512`, "$1 256", "sum", "of local memory, which has 256 bytes"},
		{`(amdhsa_group_segment_fixed_size) 512`, "$1 256", "sum", "the descriptor and the metadata differ"},
		{`(amdhsa_uses_dynamic_stack) .*`, "$1 0", "recursive", "of the lane's scratch"},
		{`user_sgpr_count .*`, "user_sgpr_count 8", "sum", "gfx1100 needs 16"},
	} {
		program := load(t, regexp.MustCompile(c.pattern).ReplaceAllString(assembly, c.replacement))
		i := slices.IndexFunc(kernelCases, func(k struct{ launch, want string }) bool { return strings.Contains(k.launch, c.kernel) })
		_, err := program.Run(t.Context(), parseLaunch(t, kernelCases[i].launch), Options{})
		expectError(t, err, c.want)
	}
}

func TestFaultNamesItsPlace(t *testing.T) {
	_, err := load(t, compileKernels(t)).Run(t.Context(), parseLaunch(t,
		`"kernel": "recursive", "global": [1], "stack": 64, "args": [{"buffer": {"u32": 20}}]`), Options{})
	fault, ok := errors.AsType[*Fault](err)
	if !ok || !strings.HasPrefix(fault.Place, "fibonacci+0x") || !strings.HasPrefix(fault.Instruction, "scratch_store") {
		t.Errorf("got %v", err)
	}
}

func TestLaunchesThatDoNotFitTheKernel(t *testing.T) {
	program := load(t, compileKernels(t))
	const count, divide = `"kernel": "count", "args": [null], `, `"kernel": "divide", "global": [1], `
	for fields, want := range map[string]string{
		`"kernel": "nothing"`:                                                        "the code object has: count, divide,",
		count + `"global": []`:                                                       "one to three sizes",
		count + `"global": [0]`:                                                      "must not be 0",
		count + `"global": [1], "local": [1, 1]`:                                     "no more axes",
		count + `"global": [1, 1], "local": [65536, 65536]`:                          "exceeds the kernel's limit",
		count + `"global": [4000000000, 4000000000]`:                                 "more waves than the limit",
		count + `"global": [1], "shared": 65537`:                                     "65537 bytes of local memory",
		count + `"global": [1]`:                                                      "4 bytes at address 0x0",
		divide + `"args": [null]`:                                                    "takes 3 arguments, and the launch gives 1",
		divide + `"args": [null, null, null]`:                                        `argument 1: the kernel takes a "value" here`,
		divide + `"args": [null, {"value": "00"}, null]`:                             "it has 1 bytes, and the kernel takes 4",
		divide + `"args": [{"buffer": "", "local": 1}, null, null]`:                  "only one of",
		divide + `"args": [{"buffer": {"u64": 0, "count": 1000000000}}, null, null]`: "exceed the limit",
	} {
		_, err := program.Run(t.Context(), parseLaunch(t, fields), Options{})
		expectError(t, err, want)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := load(t, compileKernels(t)).Run(ctx, parseLaunch(t, `"kernel": "spin", "global": [1], "args": [null]`), Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLoadRefuses(t *testing.T) {
	assembly := compileKernels(t)
	good := link(t, assembly)
	changed := func(offset int, value byte) []byte {
		codeObject := bytes.Clone(good)
		codeObject[offset] = value
		return codeObject
	}
	for want, codeObject := range map[string][]byte{
		"no ELF file":           nil,
		"damaged":               good[:len(good)/2],
		"run ld.lld -shared":    assemble(t, assembly),
		"not for amdgcn":        changed(18, 62),
		"has version 4":         changed(8, 2),
		"is for processor 0x36": changed(48, 0x36),
		"there is no such note": link(t, "s_endpgm"),
	} {
		_, err := Load(codeObject)
		expectError(t, err, want)
	}
}

// Whatever is wrong with a code object, the emulator must give an error or a result, and not panic.
func TestDamagedCodeObjects(t *testing.T) {
	good, random := link(t, compileKernels(t)), rand.New(rand.NewPCG(4, 4))
	faults := 0
	for range 400 {
		damaged := bytes.Clone(good)
		for range 1 + random.IntN(30) {
			damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
		}
		program, err := Load(damaged)
		for i := 0; err == nil && i < len(kernelCases); i++ {
			_, err := program.Run(t.Context(), parseLaunch(t, kernelCases[i].launch), Options{MaxSteps: 2000})
			faults += int(toInt(err != nil))
		}
	}
	if faults == 0 {
		t.Error("no damage reached a launch")
	}
}

func BenchmarkRun(b *testing.B) {
	program := load(b, compileKernels(b))
	launch := parseLaunch(b, `"kernel": "stir", "global": [256], "args": [{"buffer": {"f32": 0}}, {"value": {"u32": 2000}}]`)
	var steps uint64
	for b.Loop() {
		result, err := program.Run(b.Context(), launch, Options{})
		if err != nil {
			b.Fatal(err)
		}
		steps += result.Steps
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/instruction")
}
