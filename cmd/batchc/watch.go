package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/batchc/batchc"
)

// watch calls do, which must use r.options, and shows how it goes: failures as
// they come, a progress bar on a terminal, the report, and the closing summary.
func (r *runFlags) watch(verb string, inputs []string, do func() (batchc.Summary, error)) (err error) {
	for _, path := range []string{r.report, r.profile} {
		if isInput(path, inputs) {
			return usagef("%s is an input, and would be overwritten", path)
		}
	}
	if r.profile != "" {
		stop, err := startProfile(r.profile)
		if err != nil {
			return err
		}
		defer stop()
	}
	report, err := openReport(r.report)
	if err != nil {
		return err
	}
	var bar *progress
	if !r.quiet && len(r.options.PrintAfter) == 0 && term.IsTerminal(int(os.Stderr.Fd())) {
		bar = newProgress()
		r.options.OnProgress = bar.move
	}
	r.options.Dump = os.Stderr
	modules := 0
	r.options.OnResult = func(result batchc.Result) error {
		if modules++; modules == 2 {
			startCollecting()
		}
		if result.Failure != nil {
			bar.clear()
			fmt.Fprintf(os.Stderr, "batchc: %s\n%s", printable(result.Failure.Error()), result.Failure.Stack)
		}
		bar.count()
		return report.add(&result)
	}

	summary, err := do()
	bar.clear()
	if r.options.TimePasses {
		printTimes(os.Stderr, &summary)
	}
	if r.stats {
		fmt.Fprint(os.Stderr, summary.Scheduled.String())
	}
	if !r.quiet && (summary.Modules > 0 || err == nil) {
		printSummary(os.Stderr, verb, &summary)
	}
	if unwritten := report.close(); unwritten != nil {
		return unwritten
	}
	if errors.As(err, new(*batchc.Failure)) {
		return errReported
	}
	return err
}

// isInput reports whether a file is among the inputs, or is a module. The latter
// catches a flag that lacks its value and so takes the first of many inputs.
func isInput(path string, inputs []string) bool {
	if path == "" {
		return false
	}
	file, err := os.Stat(path)
	return err == nil && file.Mode().IsRegular() && (isModuleName(path) || slices.ContainsFunc(inputs, func(input string) bool {
		other, _ := os.Stat(strings.TrimPrefix(input, "@"))
		return os.SameFile(file, other)
	}))
}

func startProfile(path string) (stop func(), err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return func() {
		pprof.StopCPUProfile()
		if err := file.Close(); err != nil {
			fmt.Fprintln(os.Stderr, "batchc:", err)
		}
	}, pprof.StartCPUProfile(file)
}

// printable escapes what a name from the input could do to a terminal.
func printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}

func counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func printSummary(out io.Writer, verb string, s *batchc.Summary) {
	fmt.Fprintf(out, "%s: %d %s", counted(s.Modules, "module"), s.Modules-s.Failed-s.Skipped, verb)
	if s.Skipped > 0 {
		fmt.Fprintf(out, ", %d up to date", s.Skipped)
	}
	fmt.Fprintf(out, ", %d failed; %s in %.3f s (%.2f million a second)\n", s.Failed,
		counted(s.Instructions, "instruction"), s.Elapsed.Seconds(), float64(s.Instructions)/s.Elapsed.Seconds()/1e6)

	const mostCauses = 20
	rest := s.Failed
	for _, group := range s.Failures[:min(len(s.Failures), mostCauses)] {
		first := group.First
		fmt.Fprintln(out, printable(fmt.Sprintf("%8d  %s: %s (first in %s)", group.Count, first.Kind, first.Cause, first.Module)))
		rest -= group.Count
	}
	if rest > 0 {
		fmt.Fprintf(out, "%8d  other causes\n", rest)
	}
}

func printTimes(out io.Writer, s *batchc.Summary) {
	total := batchc.PassTime{Name: "total"}
	for _, pass := range s.Passes {
		total.Time += pass.Time
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "ms\tshare\tns/instruction\t  stage")
	for _, pass := range append(s.Passes, total) {
		each := "-"
		if s.Instructions > 0 {
			each = fmt.Sprintf("%.1f", float64(pass.Time)/float64(s.Instructions))
		}
		fmt.Fprintf(table, "%.2f\t%.1f%%\t%s\t  %s\n", pass.Time.Seconds()*1e3,
			100*float64(pass.Time)/float64(max(total.Time, 1)), each, pass.Name)
	}
	_ = table.Flush() // like the rest of what goes to the standard error
}
