package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/batchc/batchc"
)

// watch calls do, which must use r.options, and shows how it goes: failures as
// they come, a progress bar on a terminal, the report, and the closing summary.
func (r *runFlags) watch(verb string, do func() (batchc.Summary, error)) (err error) {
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
	r.options.OnResult = func(result batchc.Result) error {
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
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// progress is the bar. A nil one shows nothing.
type progress struct {
	bar         *progressbar.ProgressBar
	modules     int
	share       float64
	lastPainted time.Time
}

const progressSteps = 10_000

func newProgress() *progress {
	return &progress{lastPainted: time.Now(), bar: progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionUseANSICodes(true), progressbar.OptionSetWidth(30))}
}

func (p *progress) move(share float64) { p.share = share }

// count notes a module. Errors of the terminal are not worth ending a run for.
func (p *progress) count() {
	if p == nil {
		return
	}
	if p.modules++; time.Since(p.lastPainted) > 100*time.Millisecond {
		p.lastPainted = time.Now()
		p.bar.Describe(counted(p.modules, "module"))
		_ = p.bar.Set(min(int(p.share*progressSteps), progressSteps-1))
	}
}

func (p *progress) clear() {
	if p != nil {
		_ = p.bar.Clear()
	}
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
