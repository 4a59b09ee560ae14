package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"
)

// run runs a command in a folder, and returns its standard output.
func run(folder string, words ...string) ([]byte, error) {
	command := exec.Command(words[0], words[1:]...)
	command.Dir = folder
	var messages bytes.Buffer
	command.Stderr = &messages
	output, err := command.Output()
	return output, describe(words, err, messages.Bytes())
}

func describe(words []string, err error, messages []byte) error {
	if err == nil {
		return nil
	}
	first, _, _ := bytes.Cut(messages, []byte("\n"))
	return fmt.Errorf("%s: %w: %s", words[0], err, first)
}

// cost is what one round of one compiler took.
type cost struct {
	cpu, wall time.Duration
	peakKiB   int64
}

// measure runs commands one after another.
func measure(commands [][]string) (total cost, err error) {
	for _, words := range commands {
		command, start := exec.Command(words[0], words[1:]...), time.Now()
		if messages, err := command.CombinedOutput(); err != nil {
			return total, describe(words, err, messages)
		}
		state := command.ProcessState
		total.wall += time.Since(start)
		total.cpu += state.UserTime() + state.SystemTime()
		total.peakKiB = max(total.peakKiB, state.SysUsage().(*syscall.Rusage).Maxrss)
	}
	return total, nil
}

// entrant is a row of the table.
type entrant struct {
	name     string
	commands [][]string
	rounds   []cost
	err      error
}

func median[T cmp.Ordered](e *entrant, field func(cost) T) T {
	var values []T
	for _, round := range e.rounds {
		values = append(values, field(round))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func (e *entrant) typical() cost {
	return cost{
		median(e, func(c cost) time.Duration { return c.cpu }),
		median(e, func(c cost) time.Duration { return c.wall }),
		median(e, func(c cost) int64 { return c.peakKiB }),
	}
}

// compare times every compiler on one input. They take turns, so that a change
// in the machine's load falls on all alike.
func (s *settings) compare(out io.Writer, in *input, folder string) error {
	modules, err := modulesUnder(folder)
	if err != nil {
		return err
	}
	objects := filepath.Join(s.out, "objects")
	command := []string{s.batchc, "compile", "-O" + s.level}
	if s.export != "" {
		command = []string{s.batchc, "export", "--format", s.export}
	}
	compile := func(flags ...string) []string {
		return slices.Concat(command, []string{"--quiet", "--out-dir", objects, folder}, flags)
	}
	instructions, err := countInstructions(compile("--report", "-"))
	if err != nil {
		return err
	}
	entrants := []*entrant{
		{name: "batchc -j1", commands: [][]string{compile("-j1")}},
		{name: "batchc", commands: [][]string{compile()}},
	}
	for _, peer := range s.peers {
		e := &entrant{name: filepath.Base(peer[0])}
		for i, module := range modules {
			e.commands = append(e.commands, slices.Concat(peer, []string{module, "-o", filepath.Join(objects, strconv.Itoa(i))}))
		}
		entrants = append(entrants, e)
	}
	for range s.rounds * in.repeats {
		for _, e := range entrants {
			if err := cmp.Or(os.RemoveAll(objects), os.Mkdir(objects, 0o777)); err != nil {
				return err
			}
			if e.err == nil {
				var round cost
				round, e.err = measure(e.commands)
				e.rounds = append(e.rounds, round)
			}
		}
	}
	if err := cmp.Or(entrants[0].err, entrants[1].err); err != nil {
		return err
	}
	fmt.Fprintf(out, "\n%s: %s\nmodules: %d; instructions: %d\n\n", in.name, in.about, len(modules), instructions)
	if err := printTable(out, entrants, instructions); err != nil {
		return err
	}
	timed := compile("-j1", "--time-passes")
	stages := exec.Command(timed[0], timed[1:]...)
	stages.Stderr = out
	fmt.Fprintln(out)
	return stages.Run()
}

func countInstructions(reporting []string) (total int64, err error) {
	report, err := run("", reporting...)
	for lines := json.NewDecoder(bytes.NewReader(report)); err == nil && lines.More(); {
		var line struct{ Instructions int64 }
		err = lines.Decode(&line)
		total += line.Instructions
	}
	return total, err
}

// printTable compares CPU times with that of the first entrant, and wall times too.
func printTable(out io.Writer, entrants []*entrant, instructions int64) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "CPU ms\tratio\tns/instruction\twall ms\tratio\tpeak MB\t  compiler")
	base := entrants[0].typical()
	for _, e := range entrants {
		if e.err != nil {
			fmt.Fprintf(table, "%s  %s failed: %v\n", strings.Repeat("-\t", 6), e.name, e.err)
			continue
		}
		c := e.typical()
		fmt.Fprintf(table, "%.1f\t%.2f\t%.0f\t%.1f\t%.2f\t%.0f\t  %s\n",
			c.cpu.Seconds()*1e3, float64(c.cpu)/float64(base.cpu), float64(c.cpu)/float64(instructions),
			c.wall.Seconds()*1e3, float64(c.wall)/float64(base.wall), float64(c.peakKiB)*1024/1e6, e.name)
	}
	return table.Flush()
}
