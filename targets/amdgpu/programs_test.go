package amdgpu_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/targets/amdgpu/emulator"
)

func source(t *testing.T, name string) string {
	return string(testkit.Read(t, testkit.Path("amdgpu", name)))
}

func randomBytes(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

// compareKernels runs each kernel of a text in two programs, on two waves and one buffer of random bytes.
func compareKernels(t *testing.T, text string, ours, theirs *emulator.Program) {
	t.Helper()
	data := randomBytes(16 << 10)
	for _, match := range regexp.MustCompile(`amdgpu_kernel void @(\w+)`).FindAllStringSubmatch(text, -1) {
		compareLaunch(t, &emulator.Launch{Kernel: match[1], Global: []uint32{64}, Shared: 256,
			Args: []emulator.Argument{{Buffer: emulator.Bytes(data)}}}, data, ours, theirs)
	}
}

func compareLaunch(t *testing.T, launch *emulator.Launch, before []byte, ours, theirs *emulator.Program) {
	t.Helper()
	var buffers [2][]byte
	for i, program := range []*emulator.Program{ours, theirs} {
		result, err := program.Run(t.Context(), launch, emulator.Options{})
		if err != nil {
			t.Fatalf("%s's code: %v", []string{"batchc", "llc"}[i], err)
		}
		buffers[i] = result.Buffers[0]
	}
	if bytes.Equal(buffers[1], before) {
		t.Errorf("%s shows nothing", launch.Kernel)
	}
	for at := 0; at < len(before); at += 16 {
		if got, want := buffers[0][at:at+16], buffers[1][at:at+16]; !bytes.Equal(got, want) {
			t.Errorf("%s, from byte %d:\n got %x\nwant %x", launch.Kernel, at, got, want)
			return
		}
	}
}

func TestWrittenKernelsAgreeWithLLC(t *testing.T) {
	for _, path := range testkit.Glob(t, "amdgpu/run/*.ll") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text := string(testkit.Read(t, path))
			theirs := load(t, compileWithLLC(t, text))
			forEachSetting(t, func(t *testing.T, code batchc.Code) { compareKernels(t, text, load(t, compile(t, text, code)), theirs) })
		})
	}
}

func TestCallsFollowLLVMsConvention(t *testing.T) {
	callers, callees := source(t, "callers.ll"), source(t, "callees.ll")
	// llc takes a function of another module to need no more registers than one of this has.
	const greedy = "define void @greedy() {\ncall void asm sideeffect \"\", \"~{v191},~{s105}\"()\nret void\n}"
	theirCallers, theirCallees := compileWithLLC(t, callers+greedy), compileWithLLC(t, callees)
	theirs := load(t, theirCallers, theirCallees)
	forEachSetting(t, func(t *testing.T, code batchc.Code) {
		compareKernels(t, callers, load(t, theirCallers, compile(t, callees, code)), theirs)
		code.MaxVGPRs = 0 // which would bind llc's functions too
		compareKernels(t, callers, load(t, compile(t, callers, code), theirCallees), theirs)
	})
}

func TestKernelArguments(t *testing.T) {
	text, before := source(t, "kernels.ll"), make([]byte, 128)
	launch := emulator.Launch{Kernel: "values", Global: []uint32{1}, Args: []emulator.Argument{{Buffer: emulator.Bytes(before)}}}
	data := randomBytes(128)
	for _, size := range []int{1, 8, 1, 16, 2, 4, 4, 16, 1, 8, 16} {
		launch.Args, data = append(launch.Args, emulator.Argument{Value: emulator.Bytes(data[:size])}), data[size:]
	}
	compareLaunch(t, &launch, before, load(t, compile(t, text, batchc.Code{})), load(t, compileWithLLC(t, text)))
}

// hugeFunction has a divergent loop that no branch spans, more live values than registers and
// lanes for them, and spills beyond the reach of an offset. It returns x + 20000*rounds.
func hugeFunction() string {
	const values = 200
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line("define i32 @huge(i32 %%x, i32 %%rounds, i32 inreg %%seed) {\nentry:\n%%far = alloca [2000 x i32], addrspace(5)")
	line("store volatile i32 0, ptr addrspace(5) %%far")
	for i := range values {
		line("%%s%d = mul i32 %%seed, %[1]d\n%%v%[1]d = add i32 %%x, %%s%[1]d", i)
	}
	line("%%any = icmp ne i32 %%rounds, 0\nbr i1 %%any, label %%loop, label %%end\nloop:")
	line("%%left = phi i32 [%%rounds, %%entry], [%%fewer, %%loop]\n%%t0 = phi i32 [%%x, %%entry], [%%t20000, %%loop]")
	for i := range 10000 {
		line("%%t%d = sub i32 1000, %%t%d\n%%t%d = sub i32 1002, %%t%[1]d", 2*i+1, 2*i, 2*i+2)
	}
	line("%%fewer = sub i32 %%left, 1\n%%again = icmp ne i32 %%fewer, 0\nbr i1 %%again, label %%loop, label %%end\nend:")
	line("%%r0 = phi i32 [%%x, %%entry], [%%t20000, %%loop]")
	for i := range values {
		// The comparison's SCC is live while its operands are reloaded.
		line("%%c%d = icmp ne i32 %%seed, 0\n%%k%[1]d = select i1 %%c%[1]d, i32 %%s%[1]d, i32 7", i)
		line("%%d%d = sub i32 %%v%[1]d, %%k%[1]d\n%%z%[1]d = xor i32 %%d%[1]d, %%x\n%%r%d = add i32 %%r%[1]d, %%z%[1]d", i, i+1)
	}
	line("ret i32 %%r%d\n}", values)
	return triple + text.String() + `
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %rounds = lshr i32 %id, 5
  %odd = and i32 %id, %rounds
  %all = add i32 %rounds, %odd
  %result = call i32 @huge(i32 %id, i32 %all, i32 inreg 12345)
  %cell = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %cell
  ret void
}`
}

func TestFarBranchesAndFarSpills(t *testing.T) {
	text := hugeFunction()
	forEachSetting(t, func(t *testing.T, code batchc.Code) {
		got := run(t, load(t, compile(t, text, code)), "k", 64, make([]byte, 256))
		for id := range uint32(64) {
			if got, want := binary.LittleEndian.Uint32(got[4*id:]), id+20000*(id>>5+id&(id>>5)); got != want {
				t.Fatalf("work-item %d gets %d, want %d", id, got, want)
			}
		}
	})
	if assembly := compile(t, text, batchc.Code{Assembly: true}); !bytes.Contains(assembly, []byte("s_setpc_b64 vcc")) {
		t.Error("no branch is far")
	}
}

// TestFloatFunctions compares with Go's functions, in units of the last place.
func TestFloatFunctions(t *testing.T) {
	const count, flushes = 4096, `"denormal-fp-math-f32"="preserve-sign,preserve-sign"`
	divide := func(x float64) float64 { return 3e-30 / x }
	numerator := fmt.Sprintf("fdiv float 0x%X, %%x", math.Float64bits(float64(float32(3e-30))))
	for _, test := range []struct {
		operation, attributes string
		exact                 func(float64) float64
		units                 int32
	}{
		{"call float @llvm.sqrt(float %x)", "", math.Sqrt, 0},
		{"call float @llvm.sqrt(float %x)", flushes, math.Sqrt, 0},
		{"call float @llvm.sqrt(float %x), !fpmath !{float 1.0}", "", math.Sqrt, 1},
		{numerator, "", nil, 0},
		{numerator, flushes, nil, 0},
		{numerator + ", !fpmath !{float 2.5}", "", divide, 2},
		{"call float @llvm.exp2(float %x)", "", math.Exp2, 1},
		{"call float @llvm.exp(float %x)", "", math.Exp, 1},
		{"call float @llvm.exp10(float %x)", "", func(x float64) float64 { return math.Pow(10, x) }, 1},
		{"call float @llvm.log2(float %x)", "", math.Log2, 1},
		{"call float @llvm.log(float %x)", "", math.Log, 2},
		{"call float @llvm.log10(float %x)", "", math.Log10, 2},
	} {
		if test.exact == nil {
			test.exact = func(x float64) float64 { return float64(float32(3e-30)) / x }
		}
		inputs, random := []float32{0, float32(math.Copysign(0, -1)), float32(math.Inf(1)), float32(math.Inf(-1)), 1}, rand.New(rand.NewPCG(1, 2))
		for len(inputs) < count {
			inputs = append(inputs, math.Float32frombits(random.Uint32()), float32(random.NormFloat64()*60))
		}
		data, _ := binary.Append(nil, binary.LittleEndian, inputs[:count])
		got := run(t, load(t, compile(t, triple+`define amdgpu_kernel void @k(ptr addrspace(1) %data) `+test.attributes+` {
			%lane = call i32 @llvm.amdgcn.workitem.id.x()
			%group = call i32 @llvm.amdgcn.workgroup.id.x()
			%cell = getelementptr [64 x float], ptr addrspace(1) %data, i32 %group, i32 %lane
			%x = load float, ptr addrspace(1) %cell
			%y = `+test.operation+`
			store float %y, ptr addrspace(1) %cell
			ret void
		}`, batchc.Code{})), "k", count, data)
		isSubnormal := func(x float32) bool { return x != 0 && math.Abs(float64(x)) <= 0x1p-126 }
		for i, x := range inputs[:count] {
			bits, want := binary.LittleEndian.Uint32(got[4*i:]), float32(test.exact(float64(x)))
			y, distance := math.Float32frombits(bits), int32(bits-math.Float32bits(want))
			if y != y && want != want || test.attributes == flushes && (isSubnormal(x) || isSubnormal(want)) {
				continue
			}
			if distance < -test.units || distance > test.units {
				t.Errorf("%s %s of %g is %g, want %g", test.operation, test.attributes, x, y, want)
				break
			}
		}
	}
}

// TestDivision tries divisors of every length. Its first two cases are among the few whose estimated quotient is short by two.
func TestDivision(t *testing.T) {
	const count = 1 << 16
	type operands struct{ A, B, Wide, Narrow uint64 }
	cases, random := make([]operands, count), rand.New(rand.NewPCG(3, 4))
	for i := range cases {
		cases[i] = operands{A: random.Uint64() | uint64(i%2)*0xff000000ff000000, B: max(random.Uint64()>>(i/2%64), 1)}
	}
	cases[0], cases[1] = operands{A: 4294967280, B: 12707000}, operands{A: 18446744073708349541, B: 212031355297369886}
	data, _ := binary.Append(nil, binary.LittleEndian, cases)
	got := run(t, load(t, compile(t, triple+`define amdgpu_kernel void @k(ptr addrspace(1) %data) {
		%lane = call i32 @llvm.amdgcn.workitem.id.x()
		%group = call i32 @llvm.amdgcn.workgroup.id.x()
		%cell = getelementptr [64 x [4 x i64]], ptr addrspace(1) %data, i32 %group, i32 %lane
		%both = load <2 x i64>, ptr addrspace(1) %cell
		%a = extractelement <2 x i64> %both, i32 0
		%b = extractelement <2 x i64> %both, i32 1
		%wide = udiv i64 %a, %b
		%x = trunc i64 %a to i32
		%low = trunc i64 %b to i32
		%y = call i32 @llvm.umax(i32 %low, i32 1)
		%narrow = udiv i32 %x, %y
		%wideAt = getelementptr i64, ptr addrspace(1) %cell, i32 2
		%narrowAt = getelementptr i64, ptr addrspace(1) %cell, i32 3
		store i64 %wide, ptr addrspace(1) %wideAt
		store i32 %narrow, ptr addrspace(1) %narrowAt
		ret void
	}`, batchc.Code{})), "k", count, data)
	if _, err := binary.Decode(got, binary.LittleEndian, cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if c.Wide != c.A/c.B || c.Narrow != uint64(uint32(c.A)/max(uint32(c.B), 1)) {
			t.Fatalf("%+v", c)
		}
	}
}

// An unoptimized device library holds a shift of the whole wave, for older processors.
func TestInstructionsOfOtherProcessorsTrap(t *testing.T) {
	program := load(t, compile(t, triple+`define internal i32 @neighbour(i32 %x, i1 %isOld) {
		br i1 %isOld, label %old, label %new
	old:
		%shifted = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 u0x138, i32 15, i32 15, i1 true)
		ret i32 %shifted
	new:
		%swapped = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 u0x161, i32 15, i32 15, i1 true)
		ret i32 %swapped
	}
	define amdgpu_kernel void @k(ptr addrspace(1) %data) {
		%id = call i32 @llvm.amdgcn.workitem.id.x()
		%cell = getelementptr i32, ptr addrspace(1) %data, i32 %id
		%isOld = load i1, ptr addrspace(1) %cell
		%other = call i32 @neighbour(i32 %id, i1 %isOld)
		store i32 %other, ptr addrspace(1) %cell
		ret void
	}`, batchc.Code{NoOptimize: true}))
	if got := run(t, program, "k", 2, make([]byte, 8)); got[0] != 1 || got[4] != 0 {
		t.Errorf("the lanes get %x", got)
	}
	launch := emulator.Launch{Kernel: "k", Global: []uint32{1}, Args: []emulator.Argument{{Buffer: emulator.Bytes([]byte{1, 0, 0, 0})}}}
	if _, err := program.Run(t.Context(), &launch, emulator.Options{}); err == nil || !strings.Contains(err.Error(), "trapped") {
		t.Errorf("the older instruction gives %v", err)
	}
}
