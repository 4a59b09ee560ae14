package main

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// ratio is how many times batchc's CPU time a counterpart takes.
func (f *finding) ratio(counterpart int) float64 {
	return float64(f.counterparts[counterpart].typical().cpu) / float64(f.one.cpu)
}

func (f *finding) goalOver(counterpart int) float64 {
	if counterpart == 0 && f.size == huge {
		return max(f.goal, leastRatio)
	}
	return leastRatio
}

func (f *finding) misses(counterpart int) bool {
	return f.counterparts[counterpart].err == nil && f.ratio(counterpart) < f.goalOver(counterpart)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1e3 }

// The rows are printed one by one, so their columns have fixed widths.
func printHeading(out io.Writer, size size) {
	fmt.Fprintf(out, "\n%-22s %12s %8s %8s %8s %8s  %-12s %8s %7s  goal\n",
		size+" inputs", "instructions", "CPU ms", "API ms", "wall ms", "peak MB", "counterpart", "CPU ms", "ratio")
}

func (f *finding) print(out io.Writer) {
	peak := "-" // the system counts the peak of bench toward that of its commands, and on a tiny input it is the larger
	if f.size == huge {
		peak = fmt.Sprintf("%.0f", f.one.peakMB())
	}
	own := fmt.Sprintf("%-22s %12d %8.1f %8.1f %8.1f %8s", f.name, f.api.Instructions,
		milliseconds(f.one.cpu), milliseconds(f.api.CPU), milliseconds(f.all.wall), peak)
	if len(f.counterparts) == 0 {
		fmt.Fprintf(out, "%s  none; %.3g million instructions a second\n", own, float64(f.api.Instructions)/1e6/f.one.cpu.Seconds())
	}
	for i, e := range f.counterparts {
		verdict := "met"
		if f.misses(i) {
			verdict = "MISSED"
		}
		if e.err != nil {
			fmt.Fprintf(out, "%s  %-12s failed: %v\n", own, e.name, e.err)
		} else {
			fmt.Fprintf(out, "%s  %-12s %8.1f %7.1f  %4g %s\n", own, e.name, milliseconds(e.typical().cpu), f.ratio(i), f.goalOver(i), verdict)
		}
		own = strings.Repeat(" ", len(own))
	}
}

func printVerdict(out io.Writer, findings []*finding) {
	var met, missed, failed int
	for _, f := range findings {
		for i, e := range f.counterparts {
			switch {
			case e.err != nil:
				failed++
			case f.misses(i):
				missed++
			default:
				met++
			}
		}
	}
	fmt.Fprintf(out, "\ngoals met: %d; missed: %d; not judged, since the counterpart failed: %d\n", met, missed, failed)
}
