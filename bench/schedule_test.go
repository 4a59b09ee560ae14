package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

// Cycles on the emulator do not depend on the machine that runs it, so they can be tested.
func TestSchedulingPaysOnTheGPU(t *testing.T) {
	for _, tool := range []string{"clang-22", "llc-22", "ld.lld-22"} {
		testkit.Tool(t, tool)
	}
	s := settings{batchc: testkit.Batchc(t), out: t.TempDir()}
	table, err := s.timeKernels()
	if err != nil {
		t.Fatal(err)
	}
	if overLLC, overUnscheduled := table.meanOver(0), table.meanOver(1); overLLC > 1 || overUnscheduled > 0.8 {
		t.Errorf("scheduled kernels take %.2f of the cycles of llc's, and %.2f of those of unscheduled ones", overLLC, overUnscheduled)
	}
}

func TestSchedulerReports(t *testing.T) {
	for _, tool := range []string{"clang-22", "llvm-mca-22", "gcc"} {
		testkit.Tool(t, tool)
	}
	s := settings{rounds: 1, batchc: testkit.Batchc(t), out: t.TempDir()}
	source, err := s.extract("loops.c")
	if err != nil {
		t.Fatal(err)
	}
	for report, want := range map[string]string{
		"atom": `(?s)  checksum\n.*scheduled over unscheduled: 0\.[0-8]`,
		"cost": `(?s)\d+ +-?\d+  batchc --schedule=all\n.*  gcc -fschedule-insns2 -fselective`,
	} {
		var out strings.Builder
		if err := scheduleReports[report](&s, &out, []string{source}); err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("%s: %v; nothing matches %q in:\n%s", report, err, want, &out)
		}
	}
}

func TestInnerLoops(t *testing.T) {
	const nest = "f:\n\tnop\n.outer:\n\tincl %eax\n.inner:\n\tdecl %ecx\n\tjne .stub\n\tjne .outer\n\tretq\n.stub:\n\tmovl %eax, %edx\n\tjmp .inner\n"
	want := code{"f", "\tdecl %ecx\n\tjne .stub\n\tmovl %eax, %edx\n\tjmp .inner\n"}
	if loops := innerLoops(nest); len(loops) != 1 || loops[0] != want {
		t.Errorf("got %q", loops)
	}
}
