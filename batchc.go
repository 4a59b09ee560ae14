// Package batchc compiles LLVM IR in bulk, without LLVM.
//
// [Compile] turns modules into ELF objects or assembly text, and [Opt] runs IR
// passes and prints LLVM text. Both take an [Input] and an [Output], use every
// core on many small modules or on one large one, and write the same bytes for
// any number of workers. A module that is damaged or unsupported fails alone.
// [Analyze] prints what an analysis finds, [Export] writes modules as Arrow or
// Parquet tables, and [Stats] summarizes them.
package batchc

import (
	"context"
	"errors"
	"io"
	"iter"
	"time"

	"github.com/batchc/batchc/internal/corpus"
)

// Input is a set of modules, as bitcode or as text.
type Input struct {
	corpus corpus.Corpus
	module func() *corpus.Entry
}

// Paths returns the modules in files, folders, tar files, ar archives, ELF
// files, Parquet tables, corpus descriptions and datasets from [Export]. "@"
// before a path names a list of paths, one a line, and "-" is the standard input.
func Paths(paths ...string) Input { return Input{corpus: corpus.Corpus{Inputs: paths}} }

// Bytes returns one module, with a name for messages.
func Bytes(name string, module []byte) Input {
	return Input{module: func() *corpus.Entry { return corpus.InMemory(name, module) }}
}

func (in *Input) entries(ctx context.Context) iter.Seq[*corpus.Entry] {
	if in.module != nil {
		return func(yield func(*corpus.Entry) bool) { yield(in.module()) }
	}
	return in.corpus.Entries(ctx)
}

// Output says where results go.
type Output struct {
	dir, file string
	writer    io.Writer
	discards  bool
}

// ToDir gives each module a file under dir, named after its place in the input.
// A file appears whole or not at all.
func ToDir(dir string) Output { return Output{dir: dir} }

// ToFile writes the input's only module to a file, whole or not at all.
func ToFile(path string) Output { return Output{file: path} }

// ToWriter writes the input's only module to w.
func ToWriter(w io.Writer) Output { return Output{writer: w} }

// Discard takes any number of modules, and keeps nothing of them.
func Discard() Output { return Output{writer: io.Discard, discards: true} }

// Options control a run. The zero value optimizes, uses every core, and makes
// position-independent objects for each module's own target.
type Options struct {
	Code

	// Jobs is the number of workers, or 0 for one for each core.
	Jobs int
	// Timeout fails a module that takes longer, if it is not zero.
	Timeout time.Duration
	// Shard keeps one part of the input.
	Shard Shard
	// Resume skips a module whose file in the output folder is what this build of
	// batchc made of the same bytes with the same Code.
	Resume bool

	// Verify checks the result of every pass. The input is always checked.
	Verify bool
	// TimePasses fills [Summary.Passes].
	TimePasses bool
	// PrintAfter names passes after which each batch is printed to Dump.
	PrintAfter []string
	Dump       io.Writer

	// OnResult is told of each module, one at a time and in the input's order.
	// An error from it stops the run.
	OnResult func(Result) error
	// OnProgress is told, beside OnResult, about what share of the input is done.
	OnProgress func(share float64)
}

// Shard is part Index of Count, counted from 0. The parts of an input together
// give the files of one whole run. The zero value is the whole input.
type Shard struct{ Index, Count int }

// ErrUsage matches the errors that are about the options, not about the input.
var ErrUsage = errors.New("wrong usage")

type usageError string

func (e usageError) Error() string { return string(e) }

func (e usageError) Is(target error) bool { return target == ErrUsage }

func (o *Options) check() error {
	switch {
	case o.Jobs < 0:
		return usageError("the number of workers cannot be negative")
	case o.Timeout < 0:
		return usageError("the timeout cannot be negative")
	case o.Shard != Shard{} && (o.Shard.Index < 0 || o.Shard.Index >= o.Shard.Count):
		return usageError("a shard I/N needs I from 0 to N-1")
	case len(o.PrintAfter) > 0 && o.Dump == nil:
		return usageError("PrintAfter needs Dump")
	}
	for _, name := range o.PrintAfter {
		if _, err := findPass(name, passes); err != nil && name != allPasses {
			return err
		}
	}
	return o.Code.check()
}
