// Command batchc compiles LLVM IR in bulk. docs/commands.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"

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

// commands are the constructors of the subcommands, in the order of the help.
var commands = []func() *cobra.Command{
	compileCommand,
	optCommand,
	analyzeCommand,
	runCommand,
	exportCommand,
	statsCommand,
}

func main() {
	tuneCollector()
	os.Exit(execute(interruptible(os.Args), os.Args[1:]))
}

// interruptible returns a context that the first Ctrl-C or SIGTERM cancels. The
// second ends the process at once. Catching signals takes two more threads, so a
// run without an output folder waits until it has outlasted the smallest. Busy
// workers can hold that timer up for as long as a run of small modules takes.
func interruptible(args []string) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	catch := func() {
		signalled, restore := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		context.AfterFunc(signalled, func() { restore(); cancel() })
	}
	if slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "-out-dir") }) {
		catch()
	} else {
		time.AfterFunc(2*time.Millisecond, catch)
	}
	return ctx
}

// usageError is a fault in the command line that a command finds itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

var errSharedStdout = usagef("the output and the report cannot both go to the standard output")

// errReported ends a command that has printed its own failures.
var errReported = errors.New("some input failed")

func execute(ctx context.Context, args []string) int {
	// Cobra checks flags and arguments before it starts a command, so an error before then is about them.
	started := false
	root := &cobra.Command{
		Use:           "batchc",
		Short:         "batchc compiles LLVM IR in bulk.",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	for _, construct := range commands {
		command := construct()
		run := command.RunE
		command.RunE = func(command *cobra.Command, args []string) error {
			started = true
			return run(command, args)
		}
		command.Flags().SortFlags = false
		root.AddCommand(command)
	}
	if len(args) == 0 {
		root.InitDefaultHelpCmd()
		root.InitDefaultCompletionCmd()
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
		fmt.Fprintf(os.Stderr, "batchc: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
		return exitUsage
	default:
		fmt.Fprintln(os.Stderr, "batchc:", printable(err.Error()))
		return exitFailed
	}
}

// acceptSingleDashes lets a long flag be spelled with one dash, as LLVM's tools do.
func acceptSingleDashes(root *cobra.Command, args []string) []string {
	command, _, _ := root.Find(args[:1])
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		name, _, _ := strings.Cut(arg, "=")
		name, dashed := strings.CutPrefix(name, "-")
		// A word that starts with no short flag is an unknown long one, and is reported as such.
		isWord := len(name) > 2 && unicode.IsLetter(rune(name[0])) && command.Flags().ShorthandLookup(name[:1]) == nil
		if dashed && (isWord || command.Flags().Lookup(name) != nil) {
			args[i] = "-" + arg
		}
	}
	return args
}

// version is the module's version as the Go tool recorded it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
