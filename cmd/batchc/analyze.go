package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/batchc/batchc"
)

func analyzeCommand() *cobra.Command {
	var (
		run   runFlags
		query batchc.Query
		kinds menu
	)
	for _, kind := range batchc.Analyses() {
		kinds.add(kind.Name, kind.Summary)
	}
	command := &cobra.Command{
		Use:   "analyze KIND [flags] INPUT...",
		Short: "Print what an analysis finds",
		Long:  "Print an analysis of each function on the standard output.\n\nKinds:\n" + kinds.help.String() + "\n" + inputsHelp,
		Example: "  batchc analyze uniformity --json kernel.bc\n  batchc analyze uniformity --why sum kernel.ll\n" +
			"  batchc analyze cfg --function main hello.bc | dot -Tsvg > main.svg",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || !slices.Contains(kinds.names, args[0]) {
				return errors.New("the kind of analysis must come first (the kinds are " + strings.Join(kinds.names, ", ") + ")")
			}
			return someInput(command, args[1:])
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return kinds.names, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(command *cobra.Command, args []string) error {
			if run.report == "-" {
				return errSharedStdout
			}
			query.Kind, run.quiet = args[0], true
			return run.watch("analyzed", args[1:], func() (batchc.Summary, error) {
				return batchc.Analyze(command.Context(), batchc.Paths(args[1:]...), os.Stdout, query, run.options)
			})
		},
	}
	flags := command.Flags()
	flags.BoolVar(&query.JSON, "json", false, "print one JSON object a line")
	flags.StringVar(&query.Function, "function", "", "print only the function with this `NAME`")
	flags.StringVar(&query.Why, "why", "", "trace the divergence of the value or block with this `NAME` to its source")
	run.registerCompiler(command)
	run.registerPasses(command)
	run.register(command)
	return command
}
