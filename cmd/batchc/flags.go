package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/batchc/batchc"
)

const inputsHelp = `An INPUT is bitcode or LLVM text, a folder, a tar file (plain, gzip or zstd), an ar
archive or rlib, an ELF file with embedded bitcode, a Parquet table, a
corpus_description.json, an exported dataset, @FILE for a list of paths, or - for
the standard input.`

func someInput(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("no input")
	}
	return nil
}

// runFlags are the flags of every command that goes through a corpus.
type runFlags struct {
	options batchc.Options
	report  string
	profile string
	quiet   bool
	stats   bool
}

func (r *runFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.IntVarP(&r.options.Jobs, "jobs", "j", 0, "use `N` workers (default: one for each core)")
	flags.Var((*shardValue)(&r.options.Shard), "shard", "take only part `I/N` of the input, with I from 0 to N-1")
	flags.Var((*timeoutValue)(&r.options.Timeout), "timeout", "fail a module after this `TIME`, such as 30, 500ms or 2m")
	flags.StringVar(&r.report, "report", "", "write a line of JSON for each module to `FILE`")
	flags.BoolVarP(&r.quiet, "quiet", "q", false, "show neither progress nor a summary")
	flags.BoolVar(&r.options.TimePasses, "time-passes", false, "print the time of each stage")
	flags.StringVar(&r.profile, "cpu-profile", "", "write a profile of batchc itself to `FILE`, for go tool pprof")
}

// registerPasses adds the flags of a command that runs passes.
func (r *runFlags) registerPasses(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&r.options.Triple, "mtriple", "", "use this `TRIPLE` in place of each module's")
	flags.StringVar(&r.options.CPU, "mcpu", "", "the `PROCESSOR` to compile for")
	flags.BoolVar(&r.options.Verify, "verify", false, "check the result of every pass")
	flags.StringSliceVar(&r.options.PrintAfter, "print-after", nil, "print each batch on the standard error after these `PASSES`, or all")
	names := []string{"all"}
	for _, pass := range batchc.Passes() {
		names = append(names, pass.Name)
	}
	complete(command, "print-after", names)
}

// registerSchedule adds the flags of a command that may run the scheduler.
func (r *runFlags) registerSchedule(command *cobra.Command) {
	flags := command.Flags()
	flags.Var((*scheduleValue)(&r.options.Schedule), "schedule", "schedule `WHAT`: off, loops or all (default: what suits the processor)")
	complete(command, "schedule", scheduleWords[1:])
	flags.BoolVar(&r.stats, "stats", false, "print the scheduler's counts of transformations and the hit rates of its caches")
	flags.BoolVar(&r.options.ScheduleWithoutCaches, "schedule-without-caches", false, "turn the scheduler's caches off, to measure what they save")
}

var scheduleWords = []string{batchc.ScheduleOff: "off", batchc.ScheduleLoops: "loops", batchc.ScheduleAll: "all"}

type scheduleValue batchc.Schedule

func (s *scheduleValue) String() string { return scheduleWords[*s] }

func (s *scheduleValue) Type() string { return "word" }

func (s *scheduleValue) Set(word string) error {
	err := (&choice{allowed: scheduleWords[1:]}).Set(word)
	*s = scheduleValue(max(0, slices.Index(scheduleWords, word)))
	return err
}

// outputFlags are the flags of a command that makes a file of each module.
type outputFlags struct{ file, dir string }

func (o *outputFlags) register(command *cobra.Command, options *batchc.Options) {
	flags := command.Flags()
	flags.StringVarP(&o.file, "output", "o", "", "write the one module to `FILE`, or with - to the standard output")
	flags.StringVar(&o.dir, "out-dir", "", "write a file for each module under `DIR`")
	flags.BoolVar(&options.Resume, "resume", false, "skip modules whose files under --out-dir are up to date")
	_ = command.MarkFlagDirname("out-dir") // fails only for an unknown flag
}

func (o *outputFlags) toStdout() bool { return o.dir == "" && (o.file == "" || o.file == "-") }

// writing runs a command that has outputFlags.
func (r *runFlags) writing(command *cobra.Command, out *outputFlags, inputs []string, verb string,
	do func(context.Context, batchc.Input, batchc.Output) (batchc.Summary, error),
) error {
	to := batchc.ToFile(out.file)
	switch {
	case out.dir != "" && out.file != "":
		return usagef("-o and --out-dir exclude each other")
	case out.dir != "":
		to = batchc.ToDir(out.dir)
	case len(inputs) > 1:
		return usagef("several inputs need --out-dir")
	case out.toStdout() && r.report == "-":
		return errSharedStdout
	case out.toStdout():
		to = batchc.ToWriter(os.Stdout)
	}
	r.quiet = r.quiet || out.dir == ""
	return r.watch(verb, func() (batchc.Summary, error) { return do(command.Context(), batchc.Paths(inputs...), to) })
}

// menu is a list of things to choose from, for completion and for the help.
type menu struct {
	names []string
	help  string
}

func (m *menu) add(name, summary string) {
	m.names = append(m.names, name)
	m.help += fmt.Sprintf("  %-22s %s\n", name, summary)
}

func complete(command *cobra.Command, flag string, values []string) {
	// This fails only for an unknown flag.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) register(command *cobra.Command, name, shorthand, usage string) {
	command.Flags().VarP(c, name, shorthand, usage)
	complete(command, name, c.allowed)
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return "word" }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = word
	return nil
}

// levelFlag is -O.
type levelFlag struct{ choice }

func (l *levelFlag) register(command *cobra.Command) {
	l.choice = choice{"2", []string{"0", "1", "2", "3", "s", "z"}}
	l.choice.register(command, "opt-level", "O", "`LEVEL` 0 compiles fastest; 1, 3, s and z mean 2")
}

func (l *levelFlag) isZero() bool { return l.value == "0" }

type shardValue batchc.Shard

func (s *shardValue) String() string { return "" }

func (s *shardValue) Type() string { return "shard" }

func (s *shardValue) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	var badIndex, badCount error
	s.Index, badIndex = strconv.Atoi(index)
	s.Count, badCount = strconv.Atoi(count)
	if badIndex != nil || badCount != nil || s.Index < 0 || s.Index >= s.Count {
		return errors.New("it must be I/N, with I from 0 to N-1")
	}
	return nil
}

// timeoutValue is a duration that takes a bare number as seconds.
type timeoutValue time.Duration

func (t *timeoutValue) String() string { return "" }

func (t *timeoutValue) Type() string { return "time" }

func (t *timeoutValue) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	*t = timeoutValue(duration)
	return err
}
