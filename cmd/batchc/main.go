// Command batchc compiles LLVM IR in bulk. docs/commands.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/batchc/batchc"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// commands lists the subcommands in the order of the help.
var commands = []struct {
	name      string
	construct func() *cobra.Command
}{
	{"compile", compileCommand},
	{"opt", optCommand},
	{"analyze", analyzeCommand},
	{"run", runCommand},
	{"export", exportCommand},
	{"stats", statsCommand},
}

func main() {
	deferCollection()
	os.Exit(execute(interruptible(os.Args), os.Args[1:]))
}

// usageError is a fault in the command line that a command finds itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

var errSharedStdout = usagef("the output and the report cannot both go to the standard output")

// errReported ends a command that has printed its own failures.
var errReported = errors.New("some input failed")

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string) int {
	// Cobra checks flags and arguments before it starts a command, so an error before then is about them.
	started := false
	root := rootCommand(args)
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, root.UsageString())
		return exitUsage
	}
	root.SetArgs(acceptSingleDashes(root, args))

	switch command, err := root.ExecuteContextC(ctx); {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "batchc: interrupted")
		return exitInterrupted
	case errors.Is(err, errReported):
		return exitFailed
	case !started || errors.As(err, new(usageError)) || errors.Is(err, batchc.ErrUsage):
		if command == root && slices.ContainsFunc(args, isModuleName) {
			err = errors.New("a command must come first, as in: batchc compile -o FILE INPUT")
		}
		fmt.Fprintf(os.Stderr, "batchc: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
		return exitUsage
	default:
		fmt.Fprintln(os.Stderr, "batchc:", printable(err.Error()))
		return exitFailed
	}
}

func isModuleName(arg string) bool {
	return strings.HasSuffix(arg, ".bc") || strings.HasSuffix(arg, ".ll")
}

// rootCommand returns the tree of commands. To start sooner, it leaves out the
// others if the command line starts with one of batchc's own.
func rootCommand(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:           "batchc",
		Short:         "batchc compiles LLVM IR in bulk.",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	add := func(command *cobra.Command) {
		command.Flags().SortFlags = false
		root.AddCommand(command)
	}
	for _, c := range commands {
		if len(args) > 0 && args[0] == c.name {
			add(c.construct())
			root.CompletionOptions.DisableDefaultCmd = true
			return root
		}
	}
	for _, c := range commands {
		add(c.construct())
	}
	root.Version = version()
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()

	// Left alone, these two take any word and succeed.
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic)
		return err
	}
	completion, _, _ := root.Find([]string{"completion"})
	completion.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, zsh, fish or powershell") }
	return root
}

// version is the module's version as the Go tool recorded it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
