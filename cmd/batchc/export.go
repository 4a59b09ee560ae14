package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/batchc/batchc"
)

func exportCommand() *cobra.Command {
	var (
		run    runFlags
		to     batchc.Dataset
		format = choice{"arrow", []string{"arrow", "parquet"}, nil}
		extras menu
	)
	for _, extra := range batchc.Extras() {
		extras.add(extra.Name, extra.Summary)
	}
	extras.add("all", "all of them")
	command := &cobra.Command{
		Use:   "export [flags] --out-dir DIR INPUT...",
		Short: "Write modules as Arrow or Parquet tables",
		Long: "Write modules of any target as tables, DIR/TABLE/*.arrow or *.parquet, in place of any dataset\n" +
			"that is there. Every command takes DIR as an input.\n\nExtras:\n" + extras.help.String() + "\n" + inputsHelp,
		Example: "  batchc export --format parquet --out-dir tables corpus.tar.zst\n" +
			"  duckdb -c \"SELECT opcode, count(*) FROM 'tables/instructions/*.parquet' GROUP BY ALL\"",
		Args: someInput,
		RunE: func(command *cobra.Command, inputs []string) error {
			if to.Format = format.value; to.Dir == "" {
				return usagef("name an output folder with --out-dir DIR")
			}
			var summary batchc.Summary
			err := run.watch("exported", inputs, func() (_ batchc.Summary, err error) {
				summary, err = batchc.Export(command.Context(), batchc.Paths(inputs...), to, run.options)
				return summary, err
			})
			if summary.Uncompiled > 0 {
				fmt.Fprintf(os.Stderr, "batchc: no machine code for %s; modules.compile_error says why\n", counted(summary.Uncompiled, "module"))
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&to.Dir, "out-dir", "", "write the tables under `DIR`")
	_ = command.MarkFlagDirname("out-dir") // fails only for an unknown flag
	format.register(command, "format", "", "the `FORMAT` of the files: arrow or parquet")
	flags.StringSliceVar(&to.With, "with", nil, "add these `EXTRAS`, or all")
	complete(command, "with", extras.names)
	flags.BoolVar(&run.options.Resume, "resume", false, "keep the modules that DIR holds and that are up to date")
	run.registerCompiler(command)
	run.registerPasses(command)
	run.register(command)
	return command
}
