package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/batchc/batchc"
)

func optCommand() *cobra.Command {
	var (
		run    runFlags
		out    outputFlags
		passes []string
		known  menu
	)
	for _, pass := range batchc.Passes() {
		if pass.IR {
			known.add(pass.Name, pass.Summary)
		}
	}
	command := &cobra.Command{
		Use:   "opt [flags] [-o FILE | --out-dir DIR] INPUT...",
		Short: "Run IR passes and print LLVM text",
		Long: "Read and verify modules, run IR passes on them, and print them as LLVM 22 text,\n" +
			"by default on the standard output.\n\nPasses:\n" + known.help.String() + "\n" + inputsHelp,
		Example: "  batchc opt hello.bc\n  batchc opt --passes=legalize hello.ll -o legal.ll",
		Args:    someInput,
		RunE: func(command *cobra.Command, inputs []string) error {
			return run.writing(command, &out, inputs, "printed",
				func(ctx context.Context, in batchc.Input, to batchc.Output) (batchc.Summary, error) {
					return batchc.Opt(ctx, in, to, passes, run.options)
				})
		},
	}
	out.register(command, &run.options)
	command.Flags().StringSliceVar(&passes, "passes", nil, "run these `PASSES`, separated by commas, in this order")
	complete(command, "passes", known.names)
	command.Flags().BoolP("text", "S", false, "accepted for LLVM's opt; the output is always text")
	run.registerPasses(command)
	run.register(command)
	return command
}
