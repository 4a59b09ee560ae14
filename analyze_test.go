package batchc_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

func analyze(t *testing.T, module []byte, query batchc.Query) (string, error) {
	var out strings.Builder
	_, err := batchc.Analyze(t.Context(), batchc.Bytes("in.ll", module), &out, query, batchc.Options{})
	return out.String(), err
}

func TestAnalyzeGolden(t *testing.T) {
	module := testkit.Read(t, testkit.Path("analyze", "search.ll"))
	for name, query := range map[string]batchc.Query{
		"uniformity.txt":  {Kind: "uniformity"},
		"uniformity.json": {Kind: "uniformity", JSON: true},
		"why.txt":         {Kind: "uniformity", Why: "%0", Function: `search "&lt;\N`},
		"why.json":        {Kind: "uniformity", Why: "way", JSON: true},
		"cfg.dot":         {Kind: "cfg"},
	} {
		got, err := analyze(t, module, query)
		if err != nil {
			t.Fatal(err)
		}
		testkit.Golden(t, testkit.Path("analyze", "search."+name), got)
	}
}

func TestMachineCodeIsSpelledOut(t *testing.T) {
	got, err := analyze(t, testkit.Read(t, testkit.Path("analyze", "addresses.ll")), batchc.Query{Kind: "liveness"})
	if err != nil {
		t.Fatal(err)
	}
	testkit.Golden(t, testkit.Path("analyze", "addresses.liveness.txt"), got)
}

func TestAnalyzeLiveness(t *testing.T) {
	module := []byte(`
define i32 @other() { ret i32 0 }
define i32 @f(i32 %kept, i1 %c) {
  br i1 %c, label %use, label %skip
use:
  ret i32 %kept
skip:
  ret i32 0
}`)
	got, err := analyze(t, module, batchc.Query{Kind: "liveness", JSON: true, Function: "@f"})
	if err != nil || strings.Count(got, "\n") != 1 || strings.Count(got, `"live_out":["v`) != 1 || strings.Contains(got, `","v`) {
		t.Errorf("want one function with one value live out of one block, got %s (error: %v)", got, err)
	}
}

func TestAnalyzeRejectsWhatItCannotAnswer(t *testing.T) {
	module := []byte("define void @f() { ret void }")
	for query, isUsage := range map[batchc.Query]bool{
		{Kind: "nothing"}:                   true,
		{Kind: "cfg", JSON: true}:           true,
		{Kind: "cfg", Why: "x"}:             true,
		{Kind: "uniformity", Why: "x"}:      false,
		{Kind: "uniformity", Function: "g"}: false,
	} {
		if got, err := analyze(t, module, query); err == nil || got != "" || errors.Is(err, batchc.ErrUsage) != isUsage {
			t.Errorf("%+v prints %q, and the error is %v", query, got, err)
		}
	}
}

func TestAnalysesEscapeNames(t *testing.T) {
	const module = `define void @"f\1B"(i32 %"n\1B") {
"e\1B":
  br label %"l\1B"
"l\1B":
  %"i\1B" = phi i32 [0, %"e\1B"], [%next, %"l\1B"]
  %next = add i32 %"i\1B", 1
  %more = icmp slt i32 %next, %"n\1B"
  br i1 %more, label %"l\1B", label %end
end:
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0)
  ret void
}
declare void @llvm.experimental.stackmap(i64, i32, ...)`
	for _, kind := range batchc.Analyses() {
		var out bytes.Buffer
		_, err := batchc.Analyze(t.Context(), batchc.Bytes("m\x1b.ll", []byte(module)), &out, batchc.Query{Kind: kind.Name}, batchc.Options{})
		if err != nil || out.Len() == 0 || bytes.ContainsRune(out.Bytes(), '\x1b') {
			t.Errorf("%s: %v: %q", kind.Name, err, &out)
		}
	}
}

func TestAnalyzeLoops(t *testing.T) {
	for extension, isJSON := range map[string]bool{"txt": false, "json": true} {
		var out bytes.Buffer
		in := batchc.Bytes("counts.ll", testkit.Read(t, testkit.Path("analyze", "counts.ll")))
		if _, err := batchc.Analyze(t.Context(), in, &out, batchc.Query{Kind: "loops", JSON: isJSON}, batchc.Options{}); err != nil {
			t.Fatal(err)
		}
		testkit.Golden(t, testkit.Path("analyze", "counts."+extension), out.Bytes())
	}
}
