package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

func TestCompare(t *testing.T) {
	testkit.Tool(t, "clang-22")
	testkit.Tool(t, "llc-22")
	s := settings{level: "0", rounds: 1, tinyRepeats: 2, batchc: testkit.Batchc(t), out: t.TempDir(),
		peers: [][]string{{"false"}}}
	in := input{"one-function", "start-up", buildOneFunction, tiny}
	folder, err := in.prepare(filepath.Join(s.out, "corpus"))
	var out strings.Builder
	if err == nil {
		err = s.compare(&out, &in, folder)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{`modules: 1; instructions: 2`, ` *[\d.]+ +1.00 +\d+ +[\d.]+ +1.00 +\d+  batchc -j1`,
		`( +[\d.]+){6}  llc-22`, `[ -]+false failed: .*`, `.*% +[\d.]+  regalloc`} {
		if !regexp.MustCompile(`(?m)^` + line + `$`).MatchString(out.String()) {
			t.Errorf("no line matches %q in:\n%s", line, &out)
		}
	}
}

func TestNeedsMoreThanIR(t *testing.T) {
	for line, want := range map[string]bool{
		`  call void asm sideeffect "", "~{memory}"()`:     false,
		`  call void asm sideeffect "pause", ""()`:         true,
		`  indirectbr ptr %1, [label %2]`:                  true,
		`@s = constant [18 x i8] c"indirectbr or asm \00"`: false,
	} {
		if needsMoreThanIR([]byte(line)) != want {
			t.Errorf("%s: want %v", line, want)
		}
	}
}
