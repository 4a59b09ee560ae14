package main

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/batchc/batchc"
)

func compileCommand() *cobra.Command {
	var (
		run             runFlags
		out             outputFlags
		fileType        = choice{"obj", []string{"obj", "asm", "null"}, nil}
		relocationModel = choice{"pic", []string{"pic", "static", "dynamic-no-pic"}, nil}
	)
	options := &run.options
	command := &cobra.Command{
		Use:   "compile [flags] (-o FILE | --out-dir DIR) INPUT...",
		Short: "Compile modules to ELF objects or assembly text",
		Long: "Compile modules to ELF objects or assembly text, each for the target that its triple names.\n" +
			"A module that fails is reported, and the rest go on.\n\n" + inputsHelp,
		Example: "  batchc compile -O0 -o hello.o hello.bc\n  batchc compile --out-dir out --resume corpus.tar.zst",
		Args:    someInput,
		RunE: func(command *cobra.Command, inputs []string) error {
			options.Assembly = options.Assembly || fileType.value == "asm"
			options.Static = relocationModel.value != "pic"
			switch {
			case fileType.value == "null" && out.dir != "":
				return usagef("--filetype=null writes nothing, so it does not go with --out-dir")
			case fileType.value == "null":
				out.discards = true
			case out.file == "" && out.dir == "" && !slices.Equal(inputs, []string{"-"}):
				return usagef("name an output with -o FILE or --out-dir DIR")
			case out.toStdout() && !options.Assembly && term.IsTerminal(int(os.Stdout.Fd())):
				return usagef("an object is not written to a terminal; use -S or -o FILE")
			}
			return run.writing(command, &out, inputs, "compiled",
				func(ctx context.Context, in batchc.Input, to batchc.Output) (batchc.Summary, error) {
					return batchc.Compile(ctx, in, to, *options)
				})
		},
	}
	out.register(command, options)
	flags := command.Flags()
	run.registerCompiler(command)
	flags.BoolVarP(&options.Assembly, "assembly", "S", false, "write assembly text")
	fileType.register(command, "filetype", "", "the `KIND` of output: obj, asm or null")
	relocationModel.register(command, "relocation-model", "", "`MODEL` pic, or static for position-dependent code")
	flags.BoolVar(&options.FunctionSections, "function-sections", false, "give each function a section of its own")
	flags.BoolVar(&options.DataSections, "data-sections", false, "give each variable a section of its own")
	flags.IntVar(&options.MaxSGPRs, "max-sgprs", 0, "give each GPU function at most `N` scalar registers")
	flags.IntVar(&options.MaxVGPRs, "max-vgprs", 0, "give each GPU function at most `N` vector registers")
	run.registerPasses(command)
	run.register(command)
	return command
}
