package amdgpu_test

import (
	"bytes"
	"flag"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/targets/amdgpu/emulator"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the generated programs")
	seeds     = flag.Uint64("seeds", 1, "how many times the usual number of programs to generate")
)

const triple = "target triple = \"amdgcn-amd-amdhsa\"\n"

// settings are the ways in which programs are compiled. The last spills from both register files.
var settings = []batchc.Code{{NoOptimize: true}, {Schedule: batchc.ScheduleAll}, {MaxSGPRs: 16, MaxVGPRs: 16}}

func forEachSetting(t *testing.T, test func(t *testing.T, code batchc.Code)) {
	for i, name := range []string{"O0", "O2", "few registers"} {
		t.Run(name, func(t *testing.T) { test(t, settings[i]) })
	}
}

func tryCompile(t *testing.T, text string, code batchc.Code) (output []byte, kernels []batchc.Kernel, err error) {
	var out bytes.Buffer
	_, err = batchc.Compile(t.Context(), batchc.Bytes("test.ll", []byte(text)), batchc.ToWriter(&out),
		batchc.Options{Code: code, Verify: true, OnResult: func(result batchc.Result) error {
			kernels = result.Kernels
			if result.Failure != nil && result.Failure.Stack != "" {
				t.Log(result.Failure.Stack)
			}
			return nil
		}})
	return out.Bytes(), kernels, err
}

func compile(t *testing.T, text string, code batchc.Code) []byte {
	t.Helper()
	output, _, err := tryCompile(t, text, code)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func compileWithLLC(t *testing.T, text string) []byte {
	return testkit.Run(t, []byte(text), "llc-22", "-O1", "-mcpu=gfx1100", "-filetype=obj", "-o", "-")
}

// load links objects into a code object.
func load(t *testing.T, objects ...[]byte) *emulator.Program {
	t.Helper()
	dir := t.TempDir()
	args := []string{"-shared", "--no-undefined", "-o", filepath.Join(dir, "linked")}
	for i, object := range objects {
		args = append(args, testkit.Write(t, filepath.Join(dir, fmt.Sprint(i, ".o")), object))
	}
	testkit.Run(t, nil, "ld.lld-22", args...)
	program, err := emulator.Load(testkit.Read(t, filepath.Join(dir, "linked")))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// run launches work-items with buffers as the arguments, and returns the last buffer.
func run(t *testing.T, program *emulator.Program, kernel string, items int, buffers ...[]byte) []byte {
	t.Helper()
	launch := emulator.Launch{Kernel: kernel, Global: []uint32{uint32(items)}}
	for _, buffer := range buffers {
		launch.Args = append(launch.Args, emulator.Argument{Buffer: emulator.Bytes(buffer)})
	}
	result, err := program.Run(t.Context(), &launch, emulator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Buffers[len(buffers)-1]
}
