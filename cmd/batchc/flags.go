package main

import (
	"context"
	"errors"
	"os"
	"slices"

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
	registerTarget(command, &r.options.Code)
	flags.BoolVar(&r.options.Verify, "verify", false, "check the result of every pass")
	flags.StringSliceVar(&r.options.PrintAfter, "print-after", nil, "print each batch on the standard error after these `PASSES`, or all")
	names := []string{"all"}
	for _, pass := range batchc.Passes() {
		names = append(names, pass.Name)
	}
	complete(command, "print-after", names)
}

// registerCompiler adds the flags of a command that may compile.
func (r *runFlags) registerCompiler(command *cobra.Command) {
	flags := command.Flags()
	level := choice{"2", []string{"0", "1", "2", "3", "s", "z"}, func(word string) { r.options.NoOptimize = word == "0" }}
	level.register(command, "opt-level", "O", "`LEVEL` 0 compiles fastest; 1, 3, s and z mean 2")
	scopes := []string{batchc.ScheduleOff: "off", batchc.ScheduleLoops: "loops", batchc.ScheduleAll: "all"}
	schedule := choice{"", scopes[1:], func(word string) { r.options.Schedule = batchc.Schedule(slices.Index(scopes, word)) }}
	schedule.register(command, "schedule", "", "schedule `WHAT`: off, loops or all (default: what suits the processor)")
	flags.BoolVar(&r.stats, "stats", false, "print the scheduler's counts of transformations and the hit rates of its caches")
	flags.BoolVar(&r.options.ScheduleWithoutCaches, "schedule-without-caches", false, "turn the scheduler's caches off, to measure what they save")
}

// outputFlags are the flags of a command that makes a file of each module.
type outputFlags struct {
	file, dir string
	discards  bool
}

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
	case !out.toStdout() && out.file != "" && (out.file == r.report || out.file == r.profile):
		return usagef("%s is named for two outputs", out.file)
	case out.dir != "" && out.file != "":
		return usagef("-o and --out-dir exclude each other")
	case out.discards:
		to = batchc.Discard()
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
	return r.watch(verb, inputs, func() (batchc.Summary, error) { return do(command.Context(), batchc.Paths(inputs...), to) })
}
