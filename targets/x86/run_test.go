package x86_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

// The names are also clang's flags, so the one that schedules takes the next of those.
var levels = map[string]batchc.Code{"O0": {NoOptimize: true}, "O2": {}, "O3": {Schedule: batchc.ScheduleAll, CPU: "atom"}}

func compile(t *testing.T, module []byte, code batchc.Code) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.o")
	if _, err := batchc.Compile(t.Context(), batchc.Bytes("test", module), batchc.ToFile(path), batchc.Options{Code: code, Verify: true}); err != nil {
		t.Fatal(err)
	}
	return path
}

func link(t *testing.T, inputs ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	testkit.Run(t, nil, "cc", append(inputs, "-lm", "-lpthread", "-o", program)...)
	return program
}

// Each program checks itself, and exits with the number of the check that failed.
func TestPrograms(t *testing.T) {
	testkit.Tool(t, "as") // for inline assembly
	for _, source := range testkit.Glob(t, "x86/run/*") {
		for name, code := range levels {
			t.Run(filepath.Base(source)+"/"+name, func(t *testing.T) {
				t.Parallel()
				module := testkit.Read(t, source)
				if strings.HasSuffix(source, ".c") {
					module = clangBitcode(t, source, "-"+name)
				}
				testkit.Run(t, nil, link(t, compile(t, module, code)))
			})
		}
	}
}

// The callers are built by one compiler and the callees by the other, both ways round.
func TestConventionsAgreeWithLLVM(t *testing.T) {
	for _, prefix := range []string{"", "swift"} {
		caller, callee := testkit.Read(t, testkit.Path("x86", prefix+"caller.ll")), testkit.Read(t, testkit.Path("x86", prefix+"callee.ll"))
		for _, pair := range [][2][]byte{{caller, callee}, {callee, caller}} {
			testkit.Run(t, nil, link(t, compile(t, pair[0], batchc.Code{NoOptimize: true}), compileWithLLVM(t, pair[1])))
		}
	}
}

func TestDivisionByConstants(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text bytes.Buffer
	var calls strings.Builder
	for n := range 600 {
		width, op := uint(8)<<(n%4), []string{"udiv", "urem", "sdiv", "srem"}[n/4%4]
		divisor := max(2, int64(random.Uint64()>>(65-width)>>random.UintN(width-1)))
		if n%5 == 0 {
			divisor = 2 << random.UintN(width-2)
		}
		fmt.Fprintf(&text, strings.ReplaceAll(`
define i1 @wrong%[1]d(i64 %%wide) {
  %%wider = zext i64 %%wide to i128
  %%cell = alloca T
  store volatile T %[3]d, ptr %%cell
  %%opaque = load volatile T, ptr %%cell
  %%x = trunc i128 %%wider to T
  %%a = %[2]s T %%x, %[3]d
  %%b = %[2]s T %%x, %%opaque
  %%wrong = icmp ne T %%a, %%b
  ret i1 %%wrong
}`, "T", fmt.Sprint("i", width)), n, op, divisor)
		top := uint64(1) << (width - 1)
		multiple := top / uint64(divisor) * uint64(divisor)
		for i, x := range []uint64{0, top - 1, top, 2*top - 1, multiple, multiple - 1, -multiple, 1 - multiple, 2*multiple - 1, random.Uint64()} {
			fmt.Fprintf(&calls, "%%w%[1]d.%[2]d = call i1 @wrong%[1]d(i64 %[3]d)\n"+
				"br i1 %%w%[1]d.%[2]d, label %%fail, label %%b%[1]d.%[2]d\nb%[1]d.%[2]d:\n", n, i, int64(x))
		}
	}
	module := text.String() + "\ndefine i32 @main() {\n" + calls.String() + "ret i32 0\nfail:\nret i32 1\n}\n"
	testkit.Run(t, nil, link(t, compile(t, []byte(module), batchc.Code{NoOptimize: true})))
}

func TestStackProtectorStopsAnOverflow(t *testing.T) {
	program := link(t, compile(t, testkit.Read(t, testkit.Path("x86", "overflow.ll")), batchc.Code{}))
	testkit.Run(t, nil, program)
	said, err := exec.CommandContext(t.Context(), program, "overflow").CombinedOutput()
	if err == nil || !bytes.Contains(said, []byte("stack smashing detected")) {
		t.Errorf("the program ends with %v and says %q", err, said)
	}
}

func TestStackProtectorFindsABufferInNestedStructs(t *testing.T) {
	for innermost, isGuarded := range map[string]bool{"[8 x i8]": true, "[7 x i8]": false, "{}": false} {
		module := "%s0 = type { " + innermost + " }\n%empty0 = type {}\n"
		for i := range 60 {
			module += fmt.Sprintf("%%empty%d = type { %%empty%d, %%empty%[2]d }\n", i+1, i)
		}
		module += "define void @f(ptr %use) ssp { %a = alloca { %empty60, %s0 } call void %use(ptr %a) ret void }"
		if got := bytes.Contains(testkit.Read(t, compile(t, []byte(module), batchc.Code{})), []byte("__stack_chk_fail")); got != isGuarded {
			t.Errorf("%s is guarded: %v", innermost, got)
		}
	}
}

func TestSelectedCode(t *testing.T) {
	for _, source := range testkit.Glob(t, "x86/select/*.ll") {
		var text bytes.Buffer
		options := batchc.Options{Code: batchc.Code{NoOptimize: true, Assembly: true}, Verify: true}
		if _, err := batchc.Compile(t.Context(), batchc.Bytes("test", testkit.Read(t, source)), batchc.ToWriter(&text), options); err != nil {
			t.Fatal(err)
		}
		var code []string
		for line := range strings.Lines(text.String()) {
			if !strings.HasPrefix(line, "\t.") || strings.HasPrefix(line, "\t.cfi") {
				code = append(code, line)
			}
		}
		testkit.Golden(t, strings.TrimSuffix(source, ".ll")+".golden", strings.Join(code, ""))
	}
}

func TestRefusalsNameTheConstruct(t *testing.T) {
	for cause, module := range map[string]string{
		"the calling convention x86_regcallcc":       `define x86_regcallcc void @f() { ret void }`,
		"the calling convention ghccc":               `define void @f(ptr %p) { call ghccc void %p() ret void }`,
		"<6 x float> passed in ymm":                  `define void @f(<6 x float> %v) "target-features"="+avx" { ret void }`,
		"<32 x i32> returned in ymm":                 `define <32 x i32> @f() "target-cpu"="x86-64-v3" { ret <32 x i32> zeroinitializer }`,
		"a byval argument in the calling convention": `define win64cc void @f(ptr byval(i32) %p) { ret void }`,
		"more than 10 integer arguments":             `define preserve_nonecc void @f([11 x i64] %v) { ret void }`,
		"preserves its argument registers":           `define void @f() "no_caller_saved_registers" { musttail call void @f() ret void }`,
		"the module flag kcfi":                       `define void @f() { ret void } !llvm.module.flags = !{!0} !0 = !{i32 4, !"kcfi", i32 1}`,
		"intrinsic llvm.type.test":                   `declare i1 @llvm.type.test(ptr, metadata) define i1 @f(ptr %p) { %t = call i1 @llvm.type.test(ptr %p, metadata !"T") ret i1 %t }`,
		"a value of type {} in a stack map":          `define void @f() { call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, {} undef) ret void }`,
		"intrinsic llvm.read_register.i128":          `define i128 @f() { %r = call i128 @llvm.read_register(metadata !{!"rsp"}) ret i128 %r }`,
		"whose register is taken":                    `define preserve_nonecc void @f(ptr swiftself %p) { ret void }`,
		"the parameter attribute inalloca":           `define void @f(ptr inalloca(i8) %p) { ret void }`,
		"do not fit the place of its caller's":       `define tailcc void @f(ptr %p) { tail call tailcc void %p([8 x i64] undef) ret void }`,
		"the attribute safestack":                    `define void @f() safestack { ret void }`,
		`the attribute "split-stack"`:                `define void @f() "split-stack" { ret void }`,
		"the target feature retpoline":               `define void @f() "target-features"="+retpoline" { ret void }`,
		"without SSE2":                               `define void @f(double %x) "target-features"="-sse2" { ret void }`,
		`the operand bundle "kcfi"`:                  `define void @f(ptr %p) { call void %p() ["kcfi"(i32 1)] ret void }`,
		"intrinsic llvm.aarch64.isb":                 `declare void @llvm.aarch64.isb(i32) define void @f() { call void @llvm.aarch64.isb(i32 0) ret void }`,
		`the garbage collector "shadow-stack"`:       `define void @f() gc "shadow-stack" { ret void }`,
		"x86_64-apple-macosx, which is not 64-bit":   `target triple = "x86_64-apple-macosx"`,
	} {
		_, err := batchc.Compile(t.Context(), batchc.Bytes("test", []byte(module)), batchc.ToWriter(new(bytes.Buffer)), batchc.Options{})
		failure, isFailure := errors.AsType[*batchc.Failure](err)
		if !isFailure || !strings.Contains(failure.Error(), "unsupported: ") || !strings.Contains(failure.Error(), cause) ||
			strings.Contains(module, "@f") && !strings.Contains(failure.Error(), "@f") {
			t.Errorf("%s\ngives %v, not a refusal of %s", module, err, cause)
		}
	}
}
