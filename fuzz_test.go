package batchc_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"regexp"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

// Changing bytes seldom leaves IR valid, so these tests also change words: each
// for another of its kind, in one place or throughout a function.

var (
	irWord = regexp.MustCompile(`<\d+ x \w+>|[%@][\w.]+|-?\b[\w.]+`)
	irBody = regexp.MustCompile(`(?ms)^define [^\n]*\{\n(.*?)^\}`)

	constantWords = strings.Split("0,1,-1,2,3,7,8,16,31,32,63,64,65,128,255,4096,2147483647,-2147483648,4294967296,"+
		"9223372036854775807,-9223372036854775808,undef,poison,zeroinitializer,null,true,false,0.0,1.0,0x7FF8000000000000", ",")
	wordKinds = [][]string{
		strings.Split("i1,i2,i7,i8,i16,i24,i32,i33,i64,i65,i128,i129,i256,ptr,ptr addrspace(1),ptr addrspace(256),half,bfloat,float,"+
			"double,x86_fp80,fp128,{},[0 x i8],{i1},{ptr},[3 x double],[5 x i64],<1 x i1>,<3 x i1>,<16 x i1>,<64 x i1>,<2 x i8>,<16 x i8>,<8 x i16>,"+
			"<3 x i32>,<4 x i32>,<8 x i32>,<5 x i7>,<1 x i64>,<2 x i64>,<2 x i128>,<2 x ptr>,<4 x half>,<2 x float>,<4 x float>,<2 x double>,<2 x x86_fp80>", ","),
		constantWords,
		strings.Fields("add sub mul udiv sdiv urem srem and or xor shl lshr ashr"),
		strings.Fields("fadd fsub fmul fdiv frem"),
		strings.Fields("trunc zext sext bitcast ptrtoint inttoptr addrspacecast fptrunc fpext fptosi fptoui sitofp uitofp"),
		strings.Fields("eq ne ult ule ugt uge slt sle sgt sge oeq one olt oge ord uno une"),
		strings.Fields("xchg nand max umin fmax uinc_wrap usub_sat"),
		strings.Fields("unordered monotonic acquire release seq_cst"),
		strings.Fields("internal private weak linkonce_odr available_externally extern_weak common external hidden dso_local"),
		{"call", "tail call", "musttail call", "call fastcc", "call win64cc", "call preserve_nonecc", "call coldcc"},
		{"define", "define win64cc", "define preserve_nonecc", "define preserve_allcc"},
		{"load", "load volatile"}, {"global", "constant", "thread_local global"},
	}
	functionAttributes = []string{"sspreq", "naked", "noinline optnone", "strictfp", "alignstack(64)", "returns_twice", "noimplicitfloat",
		`"probe-stack"="inline-asm"`, `"frame-pointer"="all"`, `"target-features"="+avx2,+cx16"`, `"target-features"="-sse2"`,
		`"instrument-function-exit-inlined"="__cyg_profile_func_exit"`, `"patchable-function-prefix"="3"`, `gc "statepoint-example"`}
)

// sampleFunctions returns a module for each function of the test files, in which the others are empty.
func sampleFunctions(t testing.TB) (modules []string) {
	for _, path := range slices.Concat(testkit.Glob(t, "*/*.ll"), testkit.Glob(t, "*/*/*.ll")) {
		text := string(testkit.Read(t, path))
		for _, body := range irBody.FindAllStringSubmatchIndex(text, -1) {
			empty := func(text string) string {
				return irBody.ReplaceAllStringFunc(text, func(function string) string {
					header, _, _ := strings.Cut(function, "\n")
					return header + " unreachable }"
				})
			}
			modules = append(modules, empty(text[:body[0]])+text[body[0]:body[1]]+empty(text[body[1]:]))
		}
	}
	return modules
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// mutate makes one change, most often to the module's first whole function.
func mutate(random *rand.Rand, module string) string {
	start, end := 0, len(module)
	if body := irBody.FindStringSubmatchIndex(module); body != nil {
		switch random.IntN(10) {
		case 0:
			brace := body[2] - len("{\n")
			return module[:brace] + pick(random, functionAttributes) + module[brace:]
		case 1:
		default:
			start, end = body[0], body[1]
		}
	}
	text := module[start:end]
	words := irWord.FindAllStringIndex(text, -1)
	for range words {
		at := pick(random, words)
		word, choices := text[at[0]:at[1]], []string(nil)
		if kind := slices.IndexFunc(wordKinds, func(kind []string) bool { return slices.Contains(kind, word) }); kind >= 0 {
			choices = wordKinds[kind]
		} else if word[0] == '%' || word[0] == '@' {
			other := pick(random, words)
			choices = []string{text[other[0]:other[1]], "undef", "poison", "zeroinitializer", pick(random, constantWords)}
		} else {
			continue
		}
		replacement := pick(random, choices)
		if isType := slices.Contains(wordKinds[0], word); !isType || random.IntN(4) == 0 {
			return module[:start+at[0]] + replacement + module[start+at[1]:]
		}
		return module[:start] + irWord.ReplaceAllStringFunc(text, func(other string) string {
			if other == word {
				return replacement
			}
			return other
		}) + module[end:]
	}
	return module
}

// boundedWriter refuses a long output, which a few bytes of IR may rightly ask for.
type boundedWriter struct{ left int }

func (w *boundedWriter) Write(data []byte) (int, error) {
	if w.left -= len(data); w.left < 0 {
		return 0, errors.New("the output is long")
	}
	return len(data), nil
}

func allocatedBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// compileMutant changes a module as a seed says, and reports whether it compiles. Any failure must be a refusal.
func compileMutant(t *testing.T, module string, seed uint64) bool {
	const maxAllocated = 2 << 30 // the legalizer's limits allow about half of this
	random := rand.New(rand.NewPCG(seed, 0))
	for range seed % 4 {
		module = mutate(random, module)
	}
	options := batchc.Options{Jobs: 1, Verify: true, Timeout: time.Minute,
		Code: batchc.Code{NoOptimize: random.IntN(2) == 0, Assembly: random.IntN(4) == 0, Static: random.IntN(4) == 0,
			Schedule: pick(random, []batchc.Schedule{batchc.ScheduleOff, batchc.ScheduleAll})}}
	before := allocatedBytes()
	_, err := batchc.Compile(t.Context(), batchc.Bytes("mutant", []byte(module)), batchc.ToWriter(&boundedWriter{1 << 24}), options)
	if failure, ok := errors.AsType[*batchc.Failure](err); ok && (failure.Kind == batchc.Internal || failure.Kind == batchc.TimedOut) {
		t.Errorf("with %+v: %v\n%s\n%s", options.Code, err, failure.Stack, module)
	}
	if allocated := allocatedBytes() - before; allocated > maxAllocated {
		t.Errorf("%d bytes are allocated for\n%s", allocated, module)
	}
	return err == nil
}

// withoutAssembler keeps changed assembly, which may include any file, from being run through one.
func withoutAssembler(t testing.TB) { t.Setenv("PATH", "") }

// FuzzCompile takes text or bitcode through every pass.
func FuzzCompile(f *testing.F) {
	withoutAssembler(f)
	for i, module := range sampleFunctions(f) {
		f.Add(module, uint64(i))
	}
	for _, path := range testkit.Glob(f, "bitcode/*.bc") {
		f.Add(string(testkit.Read(f, path)), uint64(0))
	}
	f.Fuzz(func(t *testing.T, module string, seed uint64) { compileMutant(t, module, seed) })
}

func TestMutantsCompileOrAreRefused(t *testing.T) {
	withoutAssembler(t)
	modules, compiled := sampleFunctions(t), 0
	for seed := *firstMutant; seed < *firstMutant+*mutants; seed++ {
		if compileMutant(t, modules[seed%uint64(len(modules))], 4*seed+1+seed/7%3) {
			compiled++
		}
	}
	if t.Logf("%d of %d compiled", compiled, *mutants); uint64(compiled) < *mutants/10 {
		t.Error("too few mutants are valid to test the later passes")
	}
}

var (
	firstMutant = flag.Uint64("first-mutant", 0, "the first mutant")
	mutants     = flag.Uint64("mutants", 1000, "how many mutants to compile")
)
