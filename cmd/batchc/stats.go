package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/batchc/batchc"
)

func statsCommand() *cobra.Command {
	var (
		run    runFlags
		asJSON bool
		top    int
	)
	command := &cobra.Command{
		Use:   "stats [flags] INPUT...",
		Short: "Summarize a corpus",
		Long: "Print a corpus's opcodes, intrinsics, largest functions and duplicates, and the share of it\n" +
			"that batchc cannot compile, by cause.\n\n" + inputsHelp,
		Example: "  batchc stats corpus.tar.zst\n  batchc stats --json --top 100 corpus | jq .duplicates",
		Args:    someInput,
		RunE: func(command *cobra.Command, inputs []string) error {
			if run.report == "-" && !asJSON {
				return errSharedStdout
			}
			var stats batchc.Statistics
			err := run.watch("read", inputs, func() (summary batchc.Summary, err error) {
				stats, summary, err = batchc.Stats(command.Context(), batchc.Paths(inputs...), top, run.options)
				return summary, err
			})
			if err != nil && !errors.Is(err, errReported) {
				return err
			}
			if asJSON {
				return cmp.Or(json.NewEncoder(os.Stdout).Encode(stats), err)
			}
			out := bufio.NewWriter(os.Stdout)
			printStats(out, &stats, top)
			return cmp.Or(out.Flush(), err)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object, with whole histograms")
	command.Flags().IntVar(&top, "top", 20, "end each list after `N` entries")
	run.registerCompiler(command)
	run.registerPasses(command)
	run.register(command)
	return command
}

func percent[N int | int64](part, whole N) float64 {
	return 100 * float64(part) / float64(max(whole, 1))
}

func printStats(out io.Writer, s *batchc.Statistics, top int) {
	fmt.Fprintf(out, "%s, %s, %s, %s\n", counted(s.Modules, "module"), counted(s.Functions, "function"),
		counted(s.Blocks, "block"), counted(s.Instructions, "instruction"))
	printHistogram(out, "Targets", s.Targets, top)
	printHistogram(out, "Opcodes", s.Opcodes, top)
	printHistogram(out, "Intrinsics", s.Intrinsics, top)

	if len(s.Largest) > 0 {
		fmt.Fprintln(out, "\nLargest functions, in instructions")
	}
	for _, f := range s.Largest {
		fmt.Fprintf(out, "%11d  %s\n", f.Instructions, describeFunction(&f))
	}

	d, about := &s.Duplicates, ""
	if d.Sampling > 1 {
		about = fmt.Sprintf(", estimated from one hash in %d", d.Sampling)
	}
	fmt.Fprintf(out, "\nDuplicates: %s (%.1f%%), %s (%.1f%%)%s\n", counted(d.Functions, "function"), percent(d.Functions, s.Functions),
		counted(d.Instructions, "instruction"), percent(d.Instructions, s.Instructions), about)
	for _, group := range d.Groups {
		fmt.Fprintf(out, "%11d  copies of %s: %s\n", group.Copies, counted(group.Instructions, "instruction"), describeFunction(&group.FunctionSize))
	}

	r := &s.Refusals
	fmt.Fprintf(out, "\nCannot be compiled: %s (%.1f%%), %s (%.1f%%)\n", counted(r.Modules, "module"), percent(r.Modules, s.Modules),
		counted(r.Instructions, "instruction"), percent(r.Instructions, s.Instructions))
	rest := r.Modules
	for _, c := range r.Causes[:min(len(r.Causes), top)] {
		fmt.Fprintf(out, "%11d %5.1f%%  %s\n", c.Modules, percent(c.Modules, s.Modules),
			printable(fmt.Sprintf("%s: %s (first in %s)", c.Kind, c.Cause, c.First)))
		rest -= c.Modules
	}
	if rest > 0 {
		fmt.Fprintf(out, "%11d %5.1f%%  other causes\n", rest, percent(rest, s.Modules))
	}
}

func describeFunction(f *batchc.FunctionSize) string {
	return printable(cmp.Or(f.Function, "(unnamed)") + " in " + f.Module)
}

func printHistogram(out io.Writer, title string, counts []batchc.Count, top int) {
	if len(counts) == 0 {
		return
	}
	var total int64
	for _, c := range counts {
		total += c.Count
	}
	fmt.Fprintf(out, "\n%s\n", title)
	shown, width, rest := counts[:min(len(counts), top)], 0, total
	label := func(c batchc.Count) string { return printable(cmp.Or(c.Name, "(none)")) }
	for _, c := range shown {
		width = max(width, utf8.RuneCountInString(label(c)))
	}
	for _, c := range shown {
		fmt.Fprintf(out, "%11d %5.1f%%  %-*s  %s\n", c.Count, percent(c.Count, total), width, label(c), bar(c.Count, counts[0].Count))
		rest -= c.Count
	}
	if rest > 0 {
		fmt.Fprintf(out, "%11d %5.1f%%  %d more\n", rest, percent(rest, total), len(counts)-len(shown))
	}
}

// bar draws a count in eighths of a character, and never as nothing.
func bar(count, most int64) string {
	const width = 32
	eighths := max(int(8*width*float64(count)/float64(most)), 1)
	return strings.Repeat("█", eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
