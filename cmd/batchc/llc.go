package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/sys/cpu"

	"github.com/batchc/batchc"
)

// This file lets scripts for LLVM's tools carry over.

// registerTarget adds llc's flags for choosing the target.
func registerTarget(command *cobra.Command, code *batchc.Code) {
	flags := command.Flags()
	flags.StringVar(&code.Triple, "mtriple", "", "use this `TRIPLE` in place of each module's")
	arch := choice{"", []string{"x86-64", "amdgcn"}, func(word string) { code.Arch = strings.ReplaceAll(word, "-", "_") }}
	arch.register(command, "march", "", "take only modules for this `ARCH`: x86-64 or amdgcn")
	flags.StringVar(&code.CPU, "mcpu", "", "the `PROCESSOR` to compile for")
	features := flags.StringSlice("mattr", nil, "add these `FEATURES`, such as +cx16,-avx, to each function's")
	framePointer := choice{"", []string{"all", "non-leaf", "none"}, func(word string) { code.FramePointer = word }}
	framePointer.register(command, "frame-pointer", "", "`WHICH` functions keep one, unless they say: all, non-leaf or none")

	command.PreRun = func(*cobra.Command, []string) {
		if _, system, found := strings.Cut(code.Triple, "-"); found && code.Arch != "" {
			code.Triple = code.Arch + "-" + system
		}
		if code.CPU == "native" {
			code.CPU = nativeProcessor()
		}
		for i, feature := range *features {
			if !strings.HasPrefix(feature, "-") && !strings.HasPrefix(feature, "+") {
				(*features)[i] = "+" + feature
			}
		}
		code.Features = strings.Join(*features, ",")
	}
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "verify-machineinstrs" || name == "verify-each" {
			name = "verify"
		}
		return pflag.NormalizedName(name)
	})
}

// nativeProcessor names an x86-64 processor with those of this machine's extensions that batchc uses.
func nativeProcessor() string {
	switch host := &cpu.X86; {
	case host.HasAVX512VL:
		return "x86-64-v4"
	case host.HasAVX2 && host.HasFMA:
		return "x86-64-v3"
	case host.HasAVX:
		return "sandybridge"
	case host.HasSSE42:
		return "x86-64-v2"
	}
	return "x86-64"
}

// acceptSingleDashes lets a long flag be spelled with one dash.
func acceptSingleDashes(root *cobra.Command, args []string) []string {
	args = slices.Clone(args)
	line := args
	if args[0] == cobra.ShellCompRequestCmd || args[0] == cobra.ShellCompNoDescRequestCmd {
		line = args[1:max(len(args)-1, 1)] // the last word is being typed
	}
	command, _, _ := root.Find(line[:min(len(line), 1)])
	for i := 0; i < len(line) && line[i] != "--"; i++ {
		spelling, _, hasValue := strings.Cut(line[i], "=")
		name, isFlag := strings.CutPrefix(spelling, "-")
		if !isFlag {
			continue
		}
		flag := command.Flags().Lookup(strings.TrimPrefix(name, "-"))
		if len(name) == 1 {
			flag = command.Flags().ShorthandLookup(name)
		} else if isWord(name) {
			line[i] = "-" + line[i]
		}
		if flag != nil && flag.NoOptDefVal == "" && !hasValue {
			i++ // its value, such as the -avx of -mattr
		}
	}
	return args
}

// isWord tells a long flag, known or not, from short ones such as -qS, -j16 and
// -oa.o. Otherwise -opaque-pointers would name an output.
func isWord(name string) bool {
	return len(name) > 2 && name[0] != '-' && !strings.ContainsAny(name, "./") && strings.Trim(name[1:], "0123456789SOjq") != ""
}
