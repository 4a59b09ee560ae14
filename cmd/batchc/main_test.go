package main

import (
	"bufio"
	"bytes"
	"debug/elf"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

// asCommand, in the environment, makes the test binary act as batchc.
const asCommand = "BATCHC_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

func batchcProcess(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), self, args...)
	command.Env = append(os.Environ(), asCommand+"=1")
	return command
}

// invoke runs batchc with a command line of words without spaces.
func invoke(t *testing.T, stdin, line string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	command := batchcProcess(t, strings.Fields(line)...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &out, &errs
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return command.ProcessState.ExitCode(), out.String(), errs.String()
}

const addressModule = "@v = thread_local global i32 1\ndefine ptr @f() {\n  ret ptr @v\n}\n"

func TestCommandLines(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Write(t, "in/a.ll", addressModule)
	testkit.Write(t, "a.c", "int v;")
	testkit.Write(t, "in/bad\x1b[2J.ll", "define void @f() {\n  nonsense\n}")
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{"", exitUsage, "", "Usage:"},
		{"--help", exitDone, "compile", ""},
		{"compile -help", exitDone, "--out-dir DIR", ""},
		{"--version", exitDone, "batchc version ", ""},
		{"completion bash", exitDone, "__batchc_", ""},
		{"__complete opt --passes=", exitDone, "legalize\n", "Completion ended"},
		{"__complete opt --passes=promote,l", exitDone, "promote,legalize\n", "Completion ended"},
		{"compil", exitUsage, "", "Did you mean this?"},
		{"compile", exitUsage, "", "no input"},
		{"compile in/a.ll", exitUsage, "", "name an output"},
		{"compile --nonsense in/a.ll", exitUsage, "", "unknown flag"},
		{"in/a.ll -o a.o", exitUsage, "", "a command must come first"},
		{"help nonsense", exitUsage, "", "unknown command"},
		{"help opt", exitDone, "--passes", ""},
		{"completion tcsh", exitUsage, "", "unknown command"},
		{"__complete compile -filetype asm -march x", exitDone, "x86-64\n", "Completion ended"},
		{"analyze in/a.ll", exitUsage, "", "the kinds are"},
		{"analyze liveness -O0 -", exitDone, "live out", ""},
		{"compile -opaque-pointers in/a.ll", exitUsage, "", "unknown flag: --opaque-pointers"},
		{"compile --max-vgprs -1 in/a.ll -o a.o", exitUsage, "", "negative"},
		{"compile --report in/a.ll --out-dir out in", exitUsage, "", "would be overwritten"},
		{"compile --report a.o -o a.o in/a.ll", exitUsage, "", "two outputs"},
		{"compile a.c -o a.o", exitFailed, "", "a.c: source code, not LLVM IR"},
		{"compile -march=arm in/a.ll", exitUsage, "", "must be one of x86-64, amdgcn"},
		{"compile -march=amdgcn -", exitFailed, "", "the architecture must be amdgcn"},
		{"compile -march=x86-64 -mtriple=m68k-linux-gnu -verify-machineinstrs -qSj16 -", exitDone, "v@TLSGD", ""},
		{"compile -mcpu=skylak -", exitFailed, "", `the processor "skylak"`},
		{"compile -mcpu=native -", exitDone, elf.ELFMAG, ""},
		{"compile -mattr=retpoline -", exitFailed, "", "the target feature retpoline"},
		{"compile -mattr=+ -", exitUsage, "", "must be a name"},
		{"opt -mattr -avx -mattr=cx16 -", exitDone, `"target-features"="-avx,+cx16"`, ""},
		{"compile -S -frame-pointer=all -", exitDone, "%rsp, %rbp", ""},
		{"compile -O7 in/a.ll -o a.o", exitUsage, "", "must be one of"},
		{"compile -j -1 in/a.ll -o a.o", exitUsage, "", "negative"},
		{"compile in/a.ll in/a.ll -o a.o", exitUsage, "", "need --out-dir"},
		{"compile in/a.ll -o a.o --out-dir out", exitUsage, "", "exclude each other"},
		{"compile in/a.ll -o a.o --resume", exitUsage, "", "need an output folder"},
		{"compile in --out-dir out --shard 2/2", exitUsage, "", "from 0 to N-1"},
		{"compile in/a.ll -o a.o --print-after=nonsense", exitUsage, "", `unknown pass "nonsense"`},
		{"opt --passes=regalloc in/a.ll", exitUsage, "", "machine code"},
		{"compile missing.bc -o a.o", exitFailed, "", "batchc: missing.bc: no such file"},
		{"compile in/a.ll -o no/a.o", exitFailed, "", "write no/a.o: no such file"},
		{"compile in/a.ll -o /dev/full", exitFailed, "", "no space left"},
		{"compile -mtriple=m68k in/a.ll -o a.o", exitFailed, "", `unsupported: the target "m68k"`},
		{"compile in --out-dir out", exitFailed, "", `batchc: in/bad\x1b[2J.ll:2:3: `},
		{"compile in --out-dir out --resume --timeout 60", exitFailed, "", "2 modules: 0 compiled, 1 up to date, 1 failed;"},
		{"compile -O0 in/a.ll -o a.o", exitDone, "", ""},
		{"compile -O 0 -j1 --verify -o=a.o -- in/a.ll", exitDone, "", ""},
		{"compile -O3 -filetype=null -mcpu=x86-64 -mtriple=x86_64-pc-linux-gnu in/a.ll", exitDone, "", ""},
		{"compile --filetype=null in/a.ll in/a.ll", exitDone, "", ""},
		{"compile --filetype=null in", exitFailed, "", `batchc: in/bad\x1b[2J.ll:2:3: `},
		{"compile -q --out-dir out in/a.ll", exitDone, "", ""},
		{"compile -q --out-dir new --report new/report.jsonl in/a.ll", exitDone, "", ""},
		{"compile -time-passes in/a.ll -o a.o", exitDone, "", "regalloc\n"},
		{"compile -print-after=all in/a.ll -o a.o", exitDone, "", "*** after select"},
		{"compile -S -", exitDone, "v@TLSGD", ""},
		{"compile -S -relocation-model=static -", exitDone, "TPOFF", ""},
		{"compile -filetype asm -function-sections -o - -", exitDone, ".text.f", ""},
		{"compile -S -data-sections - -o -", exitDone, ".tdata.v", ""},
		{"compile -", exitDone, elf.ELFMAG, ""},
		{"opt -S -passes=legalize -", exitDone, "ret ptr @v", ""},
		{"export in", exitUsage, "", "name an output folder"},
		{"export --format csv --out-dir tables in", exitUsage, "", "must be one of arrow, parquet"},
		{"export --with nonsense --out-dir tables in", exitUsage, "", `unknown extra "nonsense"`},
		{"export --format parquet --with machine,liveness --out-dir tables in", exitFailed, "", "2 modules: 1 exported, 1 failed;"},
		{"export --format parquet --with liveness,machine --resume --out-dir tables in", exitFailed, "", "0 exported, 1 up to date"},
		{"compile --out-dir out tables", exitFailed, "", "it failed when it was exported: expected an instruction"},
		{"export -q -mtriple=m68k --with all --report - --out-dir tables -", exitDone, `"compile_error":"unsupported`, "no machine code for 1 module"},
		{"export --out-dir tables mistyped", exitFailed, "", "left as it was"},
		{"opt tables", exitDone, "ret ptr @v", ""},
		{"stats -q -", exitDone, "1 100.0%  ret  ████", ""},
		{"stats in", exitFailed, `(first in in/bad\x1b[2J.ll)`, "1 read, 1 failed"},
		{"stats -q --json -mtriple=m68k -", exitDone, `"cannot_compile":{"modules":1,"instructions":1,`, ""},
		{"stats --top -1 -", exitUsage, "", "negative"},
		{"stats --report - -", exitUsage, "", "cannot both"},
	} {
		status, stdout, stderr := invoke(t, addressModule, c.line)
		matches := func(got, want string) bool { return strings.Contains(got, want) && (want != "" || got == "") }
		if status != c.status || !matches(stdout, c.stdout) || !matches(stderr, c.stderr) {
			t.Errorf("batchc %s: status %d, want %d\nstdout: %q, want %q\nstderr: %q, want %q",
				c.line, status, c.status, stdout, c.stdout, stderr, c.stderr)
		}
	}
}

func TestExamplesRun(t *testing.T) {
	t.Chdir(t.TempDir())
	if said, err := batchcProcess(t, "compile", "--out-dir", "out", testkit.Path("examples")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	for name, want := range map[string]string{
		"hello": "hello from batchc!\n", "collatz": "77031 takes 350 steps\n",
		"factorial": "49eebc961ed279b02b1ef4f28d19a84f5973a1d2c7800000000000\n",
	} {
		testkit.Run(t, nil, "cc", "out/"+name+".o", "-o", name)
		if got := string(testkit.Run(t, nil, "./"+name)); got != want {
			t.Errorf("%s printed %q", name, got)
		}
	}
}

func TestReport(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Write(t, "in/a \"quoted\".ll", addressModule)
	testkit.Write(t, "in/b.ll", "define i8 @f() {\n  ret void\n}")
	_, stdout, _ := invoke(t, "", "compile --report - --out-dir out in")
	var good, bad reportLine
	lines := json.NewDecoder(strings.NewReader(stdout))
	if lines.Decode(&good) != nil || lines.Decode(&bad) != nil || lines.More() {
		t.Fatalf("got %q", stdout)
	}
	want := reportLine{Module: `in/a "quoted".ll`, Status: "ok", Output: `out/a "quoted".o`, Functions: 1, Instructions: 1,
		OutputBytes: int64(len(testkit.Read(t, good.Output))), Seconds: good.Seconds}
	if !reflect.DeepEqual(good, want) || bad.Status != "invalid" || bad.Global != "@f" || !strings.HasPrefix(bad.Cause, "invalid ret") || bad.Output != "" {
		t.Errorf("got %q", stdout)
	}
}

// A run is stopped part of the way through, and a second one completes it.
func TestStoppingAndResuming(t *testing.T) {
	const modules = 300
	t.Chdir(t.TempDir())
	// Long names make the report overfill its pipe, so the run cannot end before the test lets it.
	folder := strings.Repeat("x", 250)
	for i := range modules {
		testkit.Write(t, fmt.Sprintf("in/%s/%d.ll", folder, i), fmt.Sprintf("@v = global i32 %d", i))
	}
	invoke(t, "", "compile --out-dir whole in")
	for signal, want := range map[syscall.Signal]int{syscall.SIGINT: exitInterrupted, syscall.SIGTERM: exitInterrupted, syscall.SIGKILL: -1} {
		out := signal.String()
		command := batchcProcess(t, "compile", "--report", "-", "--out-dir", out, "in")
		report, err := command.StdoutPipe()
		if err != nil || command.Start() != nil {
			t.Fatal("cannot start batchc")
		}
		lines := bufio.NewScanner(report)
		for seen := 0; lines.Scan(); seen++ {
			if (seen == modules/3 || seen == modules/3+1 && signal == syscall.SIGTERM) && command.Process.Signal(signal) != nil {
				t.Fatal("cannot signal batchc")
			}
		}
		if _ = command.Wait(); command.ProcessState.ExitCode() != want {
			t.Errorf("%v: %v", signal, command.ProcessState)
		}
		if partial, _ := filepath.Glob(out + "/*/.partial-*"); signal != syscall.SIGKILL && len(partial) > 0 {
			t.Errorf("%v left %q", signal, partial)
		}
		status, stdout, _ := invoke(t, "", "compile --resume --report - --out-dir "+out+" in")
		if skipped := strings.Count(stdout, `"skipped"`); status != exitDone || skipped < modules/3 {
			t.Errorf("%v: resuming gave the status %d, and skipped %d", signal, status, skipped)
		}
		files, _ := os.ReadDir(filepath.Join(out, folder))
		for _, file := range files {
			if !bytes.Equal(testkit.Read(t, filepath.Join(out, folder, file.Name())), testkit.Read(t, filepath.Join("whole", folder, file.Name()))) {
				t.Errorf("%v: %s differs", signal, file.Name())
			}
		}
		if len(files) != modules {
			t.Errorf("%v: %d files", signal, len(files))
		}
	}
}
