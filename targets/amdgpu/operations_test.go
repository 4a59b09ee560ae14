package amdgpu_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/batchc/batchc/internal/operationtest"
	"github.com/batchc/batchc/internal/testkit"
)

// Generated operations must give on the emulator what llc's x86-64 code gives on this processor.
const (
	rounds      = 8
	inputBytes  = 4096
	outputBytes = 8192
)

// generated is a program with what it must compute.
type generated struct {
	seed            uint64
	inputs, outputs []byte
}

func (g *generated) text(options operationtest.Options) string {
	options.Bare = true
	text := operationtest.Generate(g.seed, operationtest.AllKinds, options)
	text = regexp.MustCompile(`declare .*@other_.*\n`).ReplaceAllString(text, "")
	return strings.ReplaceAll(text, "@other_", "@mine_")
}

func (g *generated) gpuText(in, out int) string {
	return g.text(operationtest.Options{Triple: "amdgcn-amd-amdhsa", InSpace: in, OutSpace: out, StackSpace: 5})
}

func record(t *testing.T, seed uint64) *generated {
	g, dir := &generated{seed: seed}, t.TempDir()
	object, runner := filepath.Join(dir, "cases.o"), filepath.Join(dir, "record")
	testkit.Run(t, []byte(g.text(operationtest.Options{})), "llc-22", "-O1", "-filetype=obj", "-relocation-model=pic", "-o", object)
	testkit.Run(t, nil, "cc", fmt.Sprint("-DROUNDS=", rounds), testkit.Path("amdgpu", "record.c"), object, "-lm", "-latomic", "-o", runner)
	recorded := testkit.Run(t, nil, runner)
	g.inputs, g.outputs = recorded[:rounds*inputBytes], recorded[rounds*inputBytes:]
	return g
}

// check compares the output of one case in one round, and reports whether it is right.
func (g *generated) check(t *testing.T, number, round int, got []byte) bool {
	want := g.outputs[(number*rounds+round)*outputBytes:][:outputBytes]
	if bytes.Equal(got[:outputBytes], want) {
		return true
	}
	at := 0
	for got[at] == want[at] {
		at++
	}
	at &^= 7
	t.Errorf("round %d, from byte %d:\n got %x\nwant %x\n%s", round, at, got[at:at+24], want[at:at+24],
		regexp.MustCompile(fmt.Sprintf(`(?s)@mine_%d\(.*?\n}`, number)).FindString(g.text(operationtest.Options{})))
	return false
}

// dispatcher gives each work-item a case and a round, so the lanes of a wave call different functions with different data.
const dispatcher = `
define amdgpu_kernel void @dispatch(ptr addrspace(SPACE) %in, ptr addrspace(SPACE) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 64
  %item = add i32 %first, %lane
  %case = udiv i32 %item, 8
  %round = urem i32 %item, 8
  %entry = getelementptr ptr, ptr addrspace(SPACE) @mine_cases, i32 %case
  %function = load ptr, ptr addrspace(SPACE) %entry
  %input = getelementptr [4096 x i8], ptr addrspace(SPACE) %in, i32 %round
  %output = getelementptr [8192 x i8], ptr addrspace(SPACE) %out, i32 %item
  call void %function(ptr addrspace(SPACE) %input, ptr addrspace(SPACE) %output)
  ret void
}`

func (g *generated) checkDispatch(t *testing.T, objects ...[]byte) {
	got := run(t, load(t, objects...), "dispatch", operationtest.Cases*rounds, g.inputs, make([]byte, len(g.outputs)))
	for number := range operationtest.Cases {
		for round := 0; round < rounds && g.check(t, number, round, got[(number*rounds+round)*outputBytes:]); round++ {
		}
	}
}

func TestGeneratedOperations(t *testing.T) {
	const flat, global, readOnly = 0, 1, 4
	for seed := *firstSeed; seed < *firstSeed+*seeds*uint64(len(settings)); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g, code := record(t, seed), settings[seed%uint64(len(settings))]
			t.Run("divergent", func(t *testing.T) {
				space := []int{flat, global}[seed%2]
				text := g.gpuText(space, space) + strings.ReplaceAll(dispatcher, "SPACE", fmt.Sprint(space))
				g.checkDispatch(t, compile(t, strings.Replace(text, "= addrspace(0) constant", "= constant", 1), code))
			})
			t.Run("uniform", func(t *testing.T) {
				text := regexp.MustCompile(`define void (@mine_\d)`).ReplaceAllString(g.gpuText(readOnly, global), "define amdgpu_kernel void $1")
				// Scalar loads need aligned addresses.
				text = regexp.MustCompile(`(in, i64 \d*[02468][048]\n.* load .*align )1`).ReplaceAllString(text, "${1}4")
				program := load(t, compile(t, text, code))
				for number := range operationtest.Cases {
					for round := 0; round < rounds && g.check(t, number, round, run(t, program, fmt.Sprint("mine_", number), 1,
						g.inputs[round*inputBytes:][:inputBytes], make([]byte, outputBytes))); round++ {
					}
				}
			})
		})
	}
}
