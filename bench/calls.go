package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/targets/amdgpu/emulator"
)

// called is what a feature's call of the Go API took.
type called struct {
	CPU          time.Duration
	Instructions int64
}

// timeCall prints, as JSON, the median cost of a feature's call. It has a process of its own, because
// the system counts the peak memory of a parent toward that of every command that it starts later.
func timeCall(report io.Writer, name string, rounds int, in, out string) error {
	i := slices.IndexFunc(features, func(f feature) bool { return f.name == name })
	if i < 0 {
		return fmt.Errorf("no feature is named %q", name)
	}
	var calls entrant
	var result called
	for len(calls.rounds) < rounds && calls.spent() < patience {
		err := os.RemoveAll(out)
		start := cpuTime()
		if err == nil {
			result.Instructions, err = features[i].call(in, out)
		}
		if err != nil {
			return err
		}
		calls.rounds = append(calls.rounds, cost{cpu: cpuTime() - start})
	}
	result.CPU = calls.typical().cpu
	return json.NewEncoder(report).Encode(result)
}

// call uses the Go API with one worker, and returns the number of instructions that it went through.
type call func(in, out string) (int64, error)

func oneWorker(code batchc.Code) batchc.Options { return batchc.Options{Code: code, Jobs: 1} }

func instructions(summary batchc.Summary, err error) (int64, error) { return summary.Instructions, err }

func compile(code batchc.Code) call {
	return func(in, out string) (int64, error) {
		return instructions(batchc.Compile(context.Background(), batchc.Paths(in), batchc.ToFile(out), oneWorker(code)))
	}
}

func export(format string) call {
	return func(in, out string) (int64, error) {
		return instructions(batchc.Export(context.Background(), batchc.Paths(in), batchc.Dataset{Dir: out, Format: format}, oneWorker(batchc.Code{})))
	}
}

func stats(in, _ string) (int64, error) {
	_, summary, err := batchc.Stats(context.Background(), batchc.Paths(in), 20, oneWorker(x86O0))
	return summary.Instructions, err
}

func analyze(kind string, code batchc.Code) call {
	return func(in, _ string) (int64, error) {
		return instructions(batchc.Analyze(context.Background(), batchc.Paths(in), io.Discard, batchc.Query{Kind: kind}, oneWorker(code)))
	}
}

func opt(passes ...string) call {
	return func(in, out string) (int64, error) {
		return instructions(batchc.Opt(context.Background(), batchc.Paths(in), batchc.ToFile(out), passes, oneWorker(batchc.Code{})))
	}
}

// launch counts the instructions that the waves run.
func launch(in, _ string) (steps int64, err error) {
	text, missing := os.ReadFile(filepath.Join(in, "launches.json"))
	launches, invalid := emulator.ParseLaunches(text)
	if err := cmp.Or(missing, invalid); err != nil {
		return 0, err
	}
	results, err := launchAll(filepath.Join(in, "kernels.hsaco"), launches)
	for _, result := range results {
		steps += int64(result.Steps)
	}
	return steps, err
}
