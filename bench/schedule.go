package main

import (
	"bytes"
	"embed"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

//go:embed programs
var programs embed.FS

// scheduleReports are what -schedule can print.
var scheduleReports = map[string]func(s *settings, out io.Writer, sources []string) error{
	"gpu":  (*settings).compareKernels,
	"atom": (*settings).compareInnerLoops,
	"cost": (*settings).compareSchedulers,
}

// extract puts one of the embedded programs in the scratch folder.
func (s *settings) extract(name string) (string, error) {
	path := filepath.Join(s.out, name)
	text, err := programs.ReadFile("programs/" + name)
	if err == nil {
		err = os.WriteFile(path, text, 0o666)
	}
	return path, err
}

// cycleTable prints cycles side by side, and the geometric mean of the last column over each other one.
type cycleTable struct {
	builds []string
	names  []string
	cycles [][]float64 // by build, then name
}

func (t *cycleTable) meanOver(build int) float64 {
	sum := 0.0
	for i, last := range t.cycles[len(t.builds)-1] {
		sum += math.Log(last / t.cycles[build][i])
	}
	return math.Exp(sum / float64(len(t.names)))
}

func (t *cycleTable) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "%s\t  cycles of\n", strings.Join(t.builds, "\t"))
	for i, name := range t.names {
		for _, cycles := range t.cycles {
			fmt.Fprintf(table, "%.6g\t", cycles[i])
		}
		fmt.Fprintf(table, "  %s\n", name)
	}
	last := len(t.builds) - 1
	for build, name := range t.builds[:last] {
		fmt.Fprintf(table, "%s over %s: %.3f (geometric mean)\n", t.builds[last], name, t.meanOver(build))
	}
	return table.Flush()
}

// compareSchedulers times our scheduler, with and without its caches, and GCC's, on C
// files. The cost of each is the time that it adds to a compilation without it.
func (s *settings) compareSchedulers(out io.Writer, sources []string) error {
	if len(sources) == 0 {
		if err := unpack("libstb-dev", s.out); err != nil {
			return err
		}
		sources = []string{filepath.Join(s.out, "images.c")}
		text := "#define STB_IMAGE_IMPLEMENTATION\n#include \"usr/include/stb/stb_image.h\"\n" +
			"#define STB_TRUETYPE_IMPLEMENTATION\n#include \"usr/include/stb/stb_truetype.h\"\n"
		if err := os.WriteFile(sources[0], []byte(text), 0o666); err != nil {
			return err
		}
	}
	const gccSelective = "-fschedule-insns2 -fselective-scheduling2 -fsel-sched-pipelining -fsel-sched-pipelining-outer-loops"
	entrants := []*entrant{
		{name: "batchc --schedule=off"}, {name: "batchc --schedule=all"}, {name: "batchc --schedule=all --schedule-without-caches"},
		{name: "gcc -fno-schedule-insns2"}, {name: "gcc " + gccSelective},
	}
	var instructions [2]int64
	for i, source := range sources {
		module := filepath.Join(s.out, fmt.Sprint(i, ".bc"))
		if _, err := run("", "clang-22", "-O2", "-w", "-c", "-emit-llvm", source, "-o", module); err != nil {
			return err
		}
		for n, e := range entrants {
			words := strings.Fields(e.name)
			command := slices.Concat([]string{s.batchc, "compile", "-j1", "--mcpu=atom", "-S", module}, words[1:])
			if words[0] == "gcc" {
				command = slices.Concat(words, []string{"-O2", "-w", "-mtune=atom", "-S", source})
			}
			if e.commands = append(e.commands, append(command, "-o", os.DevNull)); n%3 == 0 {
				text, err := run("", append(slices.Clone(command), "-o", "-")...)
				if err != nil {
					return err
				}
				instructions[n/3] += int64(bytes.Count(text, []byte("\n\t")) - bytes.Count(text, []byte("\n\t.")))
			}
		}
	}
	if err := takeTurns(entrants, s.rounds, endless, filepath.Join(s.out, "results")); err != nil {
		return err
	}
	for _, e := range entrants {
		if e.err != nil {
			return e.err
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "CPU ms\tmachine instructions\tadded ns/instruction\t  compiler, for the Atom")
	for n, e := range entrants {
		cpu, base := e.typical().cpu, entrants[n/3*3].typical().cpu
		fmt.Fprintf(table, "%.1f\t%d\t%d\t  %s\n", milliseconds(cpu), instructions[n/3], (cpu-base)/time.Duration(instructions[n/3]), e.name)
	}
	return table.Flush()
}
