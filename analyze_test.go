package batchc_test

import (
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
