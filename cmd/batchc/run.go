package main

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/batchc/batchc/targets/amdgpu/emulator"
)

func runCommand() *cobra.Command {
	var (
		options emulator.Options
		asJSON  bool
	)
	command := &cobra.Command{
		Use:   "run [flags] CODE_OBJECT LAUNCHES.json",
		Short: "Run GPU kernels on the gfx1100 emulator",
		Long: `Run kernels of a linked gfx1100 code object, and print their buffers and cycle counts.
A missing wait, a hazard or an access out of bounds fails its launch, and the rest go on.

The launch file, or - for the standard input, holds an array of launches:

  [{"kernel": "scale", "global": [4], "local": [2],
    "args": [{"buffer": {"f32": [1, 2, 3, 4]}}, {"value": {"f32": 2.5}}]}]`,
		Example: "  ld.lld -shared scale.o -o scale.hsaco\n  batchc run scale.hsaco launches.json",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name a code object and a launch file")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if options.MaxSteps == 0 {
				return usagef("--max-steps must be at least 1")
			}
			program, err := parseFile(command.Context(), args[0], emulator.Load)
			if err != nil {
				return err
			}
			launches, err := parseFile(command.Context(), args[1], emulator.ParseLaunches)
			if err != nil {
				return err
			}
			show := printLaunch
			if asJSON {
				show = printLaunchJSON
			}
			var status error
			for i := range launches {
				result, failure := program.Run(command.Context(), &launches[i], options)
				if err := command.Context().Err(); err != nil {
					return err
				}
				if failure != nil {
					status = errReported
				}
				if err := show(i, &launches[i], result, failure); err != nil {
					return err
				}
			}
			return status
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each launch")
	command.Flags().Uint64Var(&options.MaxSteps, "max-steps", emulator.DefaultMaxSteps, "fail a launch after `N` instructions")
	return command
}

// parseFile parses the whole of a file, or of the standard input if the path is "-".
func parseFile[T any](ctx context.Context, path string, parse func([]byte) (T, error)) (parsed T, err error) {
	var content []byte
	read := make(chan error, 1)
	go func() { // a terminal or a pipe may never end
		var err error
		if path == "-" {
			content, err = io.ReadAll(os.Stdin)
		} else {
			content, err = os.ReadFile(path)
		}
		read <- err
	}()
	select {
	case err = <-read:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		return parsed, err
	}
	if parsed, err = parse(content); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return parsed, err
}

func printLaunch(index int, launch *emulator.Launch, result *emulator.Result, failure error) error {
	if failure != nil {
		fmt.Fprintf(os.Stderr, "batchc: launch %d: %s\n", index, printable(failure.Error()))
		return nil
	}
	var text strings.Builder
	fmt.Fprintf(&text, "launch %d: %s: %d cycles, %d instructions\n", index, printable(launch.Kernel), result.Cycles, result.Steps)
	for _, argument := range slices.Sorted(maps.Keys(result.Buffers)) {
		fmt.Fprintf(&text, "  buffer %d: %s\n", argument, launch.Args[argument].Buffer.Format(result.Buffers[argument]))
	}
	_, err := fmt.Print(text.String())
	return err
}

func printLaunchJSON(_ int, _ *emulator.Launch, result *emulator.Result, failure error) error {
	encoder := json.NewEncoder(os.Stdout)
	if failure != nil {
		return encoder.Encode(map[string]string{"error": failure.Error()})
	}
	buffers := map[int]string{}
	for argument, content := range result.Buffers {
		buffers[argument] = hex.EncodeToString(content)
	}
	return encoder.Encode(map[string]any{"buffers": buffers, "cycles": result.Cycles, "instructions": result.Steps})
}
