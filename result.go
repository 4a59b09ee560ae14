package batchc

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/pool"
	"github.com/batchc/batchc/targets"
)

// Result is what became of one module.
type Result struct {
	// Module says where it came from, such as "dir/a.bc" or "lib.a(a.o)".
	Module string
	// Output is the file that holds the result, if there is one.
	Output string
	// Failure is nil unless the module failed.
	Failure *Failure
	// Uncompiled is why [Compile] would refuse a module that [Export] or [Stats]
	// took, if they tried to compile it.
	Uncompiled *Failure
	// Skipped reports that [Options.Resume] found the output up to date.
	Skipped bool

	// The figures are zero for a module that failed or was skipped.
	Functions, Instructions int64
	OutputBytes             int64
	Elapsed                 time.Duration
	// Scheduled counts what the scheduler did.
	Scheduled ScheduleStats
	// Kernels describes those of a module that was compiled for a GPU.
	Kernels []Kernel
}

// Kernel says which registers and memory a GPU kernel needs.
type Kernel = targets.Kernel

// FailureKind says whose fault a failure is.
type FailureKind string

// The kinds of failure.
const (
	Invalid     FailureKind = "invalid"     // the input is damaged, or is not valid IR
	Unsupported FailureKind = "unsupported" // the IR is valid, and batchc refuses it
	Internal    FailureKind = "internal"    // a fault in batchc
	TimedOut    FailureKind = "timeout"     // see [Options.Timeout]
	Other       FailureKind = "error"       // such as a file that cannot be read or written
)

// Failure is the error of one module.
type Failure struct {
	Module string
	Global string // the function or variable concerned, with its sigil, or empty
	Kind   FailureKind
	Cause  string // equal for modules that fail alike
	Stack  string // of the panic, if there was one
	Err    error
}

// internalError is a pass's output that does not verify.
type internalError struct {
	pass string
	err  error
}

func (e *internalError) Error() string {
	return "internal error: after " + e.pass + ": " + e.err.Error()
}

func (e *internalError) Unwrap() error { return e.err }

func newFailure(module string, err error) *Failure {
	f := &Failure{Module: module, Kind: Other, Cause: err.Error(), Err: err}
	if fault, ok := errors.AsType[*columnar.Error](err); ok {
		f.Global, f.Kind, f.Cause = fault.Global, Invalid, fault.Cause
		if fault.Unsupported {
			f.Kind = Unsupported
		}
	} else if panicked, ok := errors.AsType[*pool.PanicError](err); ok {
		f.Kind, f.Stack = Internal, string(panicked.Stack)
	} else if errors.Is(err, pool.ErrTimeout) {
		f.Kind = TimedOut
	} else if failed, ok := errors.AsType[*fs.PathError](err); ok {
		f.Cause = failed.Err.Error()
	}
	if errors.As(err, new(*internalError)) {
		f.Kind = Internal
	}
	return f
}

func (f *Failure) Error() string {
	if errors.As(f.Err, new(*llvmtext.Error)) {
		return f.Err.Error() // starts with file:line:column
	}
	return f.Module + ": " + f.Err.Error()
}

func (f *Failure) Unwrap() error { return f.Err }

// Summary adds up the results of a run.
type Summary struct {
	// Modules counts those that failed or were skipped too.
	Modules, Failed, Skipped int
	// Uncompiled counts the results that have [Result.Uncompiled].
	Uncompiled   int
	Instructions int64
	Elapsed      time.Duration
	Scheduled    ScheduleStats
	// Failures groups the failures by cause, the commonest first.
	Failures []FailureGroup
	// Passes is in the order of the pipeline. See [Options.TimePasses].
	Passes []PassTime
}

// FailureGroup is the failures of one kind and cause.
type FailureGroup struct {
	Count int
	First *Failure
}

// PassTime is the time that all workers together spent in one stage.
type PassTime struct {
	Name string
	Time time.Duration
}

// maxFailureGroups keeps a summary small when causes differ without end.
const maxFailureGroups = 1000

// tally builds a Summary.
type tally struct {
	Summary
	groups map[[2]string]int
}

func (t *tally) add(result *Result) {
	t.Modules++
	t.Instructions += result.Instructions
	t.Scheduled.Add(&result.Scheduled)
	if result.Skipped {
		t.Skipped++
	}
	if result.Uncompiled != nil {
		t.Uncompiled++
	}
	if result.Failure == nil {
		return
	}
	t.Failed++
	key := [2]string{string(result.Failure.Kind), result.Failure.Cause}
	if i, found := t.groups[key]; found {
		t.Failures[i].Count++
	} else if len(t.Failures) < maxFailureGroups {
		t.groups[key] = len(t.Failures)
		t.Failures = append(t.Failures, FailureGroup{1, result.Failure})
	}
}

// close returns the summary, and the first failure if there is one.
func (t *tally) close() (Summary, error) {
	if t.Failed == 0 {
		return t.Summary, nil
	}
	first := t.Failures[0].First
	slices.SortStableFunc(t.Failures, func(a, b FailureGroup) int { return cmp.Compare(b.Count, a.Count) })
	return t.Summary, first
}
