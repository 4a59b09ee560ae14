package batchc_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/passes/selsched"
)

func analyzeSchedule(t *testing.T, path string, code batchc.Code, asJSON bool) (string, batchc.ScheduleStats) {
	t.Helper()
	var out bytes.Buffer
	summary, err := batchc.Analyze(t.Context(), batchc.Bytes(filepath.Base(path), testkit.Read(t, path)), &out,
		batchc.Query{Kind: "schedule", JSON: asJSON}, batchc.Options{Code: code, Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), summary.Scheduled
}

// The comments "does:" and "never:" of each file name counters, so that updating a golden file cannot lose its point.
func TestSchedules(t *testing.T) {
	for _, path := range testkit.Glob(t, "schedule/*.ll") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			view, stats := analyzeSchedule(t, path, batchc.Code{}, false)
			testkit.Golden(t, strings.TrimSuffix(path, ".ll")+".golden", view)
			counts := map[string]uint64{}
			for c, count := range stats {
				counts[selsched.Counter(c).String()] = count
			}
			for _, match := range regexp.MustCompile(`(?m)^; (does|never): (.*)`).FindAllStringSubmatch(string(testkit.Read(t, path)), -1) {
				for name := range strings.FieldsSeq(match[2]) {
					if count, isCounter := counts[name]; !isCounter || (count > 0) != (match[1] == "does") {
						t.Errorf("it %s %s, but the counts are:\n%s", match[1], name, &stats)
					}
				}
			}
		})
	}
}

func TestWhatIsScheduled(t *testing.T) {
	loop, straight := testkit.Path("schedule", "pipeline.ll"), testkit.Path("schedule", "recheck.ll")
	for _, c := range []struct {
		path    string
		code    batchc.Code
		regions uint64
	}{
		{loop, batchc.Code{}, 1},
		{loop, batchc.Code{Schedule: batchc.ScheduleAll}, 2},
		{loop, batchc.Code{Schedule: batchc.ScheduleOff}, 0},
		{loop, batchc.Code{CPU: "znver3"}, 0},
		{loop, batchc.Code{CPU: "znver3", Schedule: batchc.ScheduleLoops}, 1},
		{straight, batchc.Code{}, 1},
		{straight, batchc.Code{Schedule: batchc.ScheduleLoops}, 0},
	} {
		if _, stats := analyzeSchedule(t, c.path, c.code, false); stats[selsched.Regions] != c.regions {
			t.Errorf("%s with %+v has %d regions, not %d", filepath.Base(c.path), c.code, stats[selsched.Regions], c.regions)
		}
	}
}

func TestScheduleAsJSON(t *testing.T) {
	line, _ := analyzeSchedule(t, testkit.Path("schedule", "noalias.ll"), batchc.Code{}, true)
	var record struct {
		Function string
		selsched.Trace
	}
	if err := json.Unmarshal([]byte(line), &record); err != nil || record.Function != "twice" || record.After[0].Cycles >= record.Before[0].Cycles {
		t.Errorf("%v in %s", err, line)
	}
}
