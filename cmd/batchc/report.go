package main

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/batchc/batchc"
)

// report writes a line of JSON for each module as it ends, so that a run that
// is killed leaves whole lines. A nil one writes nothing.
type report struct {
	file    *os.File
	encoder *json.Encoder
}

type reportLine struct {
	Module       string          `json:"module"`
	Status       string          `json:"status"`
	Output       string          `json:"output,omitempty"`
	Functions    int64           `json:"functions"`
	Instructions int64           `json:"instructions"`
	OutputBytes  int64           `json:"output_bytes"`
	Seconds      float64         `json:"seconds"`
	Kernels      []batchc.Kernel `json:"kernels,omitempty"`
	Global       string          `json:"global,omitempty"`
	Cause        string          `json:"cause,omitempty"`
	Error        string          `json:"error,omitempty"`
	CompileError string          `json:"compile_error,omitempty"`
}

func openReport(path string) (r *report, err error) {
	if path == "" {
		return nil, nil
	}
	r = &report{file: os.Stdout}
	if path != "-" {
		// A report often goes in the output folder, which is not there yet.
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			r.file, err = os.Create(path)
		}
	}
	r.encoder = json.NewEncoder(r.file)
	r.encoder.SetEscapeHTML(false)
	return r, err
}

func (r *report) add(result *batchc.Result) error {
	if r == nil {
		return nil
	}
	line := reportLine{Module: result.Module, Status: "ok", Output: result.Output, Functions: result.Functions,
		Instructions: result.Instructions, OutputBytes: result.OutputBytes, Seconds: result.Elapsed.Seconds(), Kernels: result.Kernels}
	if failure := result.Failure; failure != nil {
		line.Status, line.Global, line.Cause, line.Error = string(failure.Kind), failure.Global, failure.Cause, failure.Error()
	} else if result.Skipped {
		line.Status = "skipped"
	}
	if result.Uncompiled != nil {
		line.CompileError = result.Uncompiled.Err.Error()
	}
	return r.encoder.Encode(line)
}

func (r *report) close() error {
	if r == nil || r.file == os.Stdout {
		return nil
	}
	return r.file.Close()
}
