package main

import (
	"encoding/xml"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

// TestMain lets the survey start this program again, to time a call.
func TestMain(m *testing.M) {
	if slices.Contains(os.Args, "-call") {
		main()
		return
	}
	m.Run()
}

func TestEveryFeatureRunsOnItsTinyInput(t *testing.T) {
	for _, tool := range []string{"clang-22", "llc-22", "opt-22", "ld.lld-22", "as", "tar", "zstd"} {
		testkit.Tool(t, tool)
	}
	s := settings{rounds: 1, tinyRepeats: 1, batchc: testkit.Batchc(t), self: os.Args[0], corpus: t.TempDir(), out: t.TempDir(), peers: [][]string{{"false"}}}
	var out strings.Builder
	findings, err := s.survey(&out, features, []size{tiny})
	if err != nil || len(findings) != len(features) {
		t.Fatalf("%v, after:\n%s", err, &out)
	}
	for _, f := range findings {
		if f.api.Instructions == 0 || f.llvm != "" && f.counterparts[0].err != nil {
			t.Errorf("%s went through no instructions, or its counterpart failed:\n%s", f.name, &out)
		}
	}
	for _, line := range []string{`from ar +\d+( +[\d.]+){3} +-  llc-22( +[\d.]+){2} +2 (met|MISSED)`, ` +false +failed: .*`, `run .* instructions a second`} {
		if !regexp.MustCompile(`(?m)^` + line + `$`).MatchString(out.String()) {
			t.Errorf("no line matches %q in:\n%s", line, &out)
		}
	}
}

func TestEveryAnalysisIsSurveyed(t *testing.T) {
	for _, analysis := range batchc.Analyses() {
		if !slices.ContainsFunc(features, func(f feature) bool { return f.name == "analyze "+analysis.Name }) {
			t.Errorf("the survey lacks analyze %s", analysis.Name)
		}
	}
}

func TestGoalsAndChart(t *testing.T) {
	f := &feature{name: "a < b", goal: 16}
	var findings []*finding
	for _, size := range []size{tiny, huge} {
		findings = append(findings, &finding{feature: f, size: size, one: cost{cpu: time.Second},
			counterparts: []*entrant{{name: "llc", rounds: []cost{{cpu: 10 * time.Second}}}, {name: "other", rounds: []cost{{cpu: 3 * time.Second}}}}})
	}
	var verdict, drawing strings.Builder
	if printVerdict(&verdict, findings); !strings.Contains(verdict.String(), "met: 3; missed: 1;") {
		t.Errorf("only the goal of 16 on the huge input is missed, but: %s", &verdict)
	}
	var chart struct {
		Labels []string `xml:"g>text"`
	}
	if err := drawChart(&drawing, findings); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal([]byte(drawing.String()), &chart); err != nil || !slices.Equal(chart.Labels, []string{"a < b", "10.0×", "llc"}) {
		t.Errorf("the chart has the labels %q: %v", chart.Labels, err)
	}
}
