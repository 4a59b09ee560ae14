package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/batchc/batchc/targets/amdgpu/emulator"
)

// compareKernels runs the GPU benchmark on the emulator, as llc builds it and as
// batchc does without and with its scheduler. All must compute the same.
func (s *settings) compareKernels(out io.Writer, _ []string) error {
	table, err := s.timeKernels()
	if err != nil {
		return err
	}
	return table.print(out)
}

func (s *settings) timeKernels() (*cycleTable, error) {
	source, err := s.extract("kernels.cl")
	text, missing := programs.ReadFile("programs/launches.json")
	launches, invalid := emulator.ParseLaunches(text)
	if err := cmp.Or(err, missing, invalid); err != nil {
		return nil, err
	}
	if err := runAll(s.out, []string{"clang-22", "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-nogpulib", "-O2", "-c", "-emit-llvm", source}); err != nil {
		return nil, err
	}
	table := &cycleTable{builds: []string{"llc -O2", "unscheduled", "scheduled"}}
	for _, launch := range launches {
		table.names = append(table.names, launch.Kernel)
	}
	var first []*emulator.Result
	for build, compile := range [][]string{
		{"llc-22", "-O2", "-mcpu=gfx1100", "-filetype=obj"},
		{s.batchc, "compile", "--schedule=off"},
		{s.batchc, "compile", "--schedule=all", "--verify"},
	} {
		results, err := s.buildAndLaunch(compile, launches)
		if err != nil {
			return nil, err
		}
		if first == nil {
			first = results
		}
		var cycles []float64
		for i, result := range results {
			if !maps.EqualFunc(result.Buffers, first[i].Buffers, slices.Equal) {
				return nil, fmt.Errorf("%s: the %s build and llc's give different results", table.names[i], table.builds[build])
			}
			cycles = append(cycles, float64(result.Cycles))
		}
		table.cycles = append(table.cycles, cycles)
	}
	return table, nil
}

func (s *settings) buildAndLaunch(compile []string, launches []emulator.Launch) ([]*emulator.Result, error) {
	if err := runAll(s.out, append(compile, "kernels.bc", "-o", "kernels.o"), []string{"ld.lld-22", "-shared", "kernels.o", "-o", "kernels.hsaco"}); err != nil {
		return nil, err
	}
	return launchAll(filepath.Join(s.out, "kernels.hsaco"), launches)
}

func launchAll(path string, launches []emulator.Launch) (results []*emulator.Result, err error) {
	codeObject, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	program, err := emulator.Load(codeObject)
	if err != nil {
		return nil, err
	}
	for i := range launches {
		result, err := program.Run(context.Background(), &launches[i], emulator.Options{})
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}
