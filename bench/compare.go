package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// compare times every compiler on one input, and then batchc's stages.
func (s *settings) compare(out io.Writer, in *input, folder string) error {
	modules, err := modulesUnder(folder)
	if err != nil {
		return err
	}
	objects := filepath.Join(s.out, "objects")
	compile := func(flags ...string) []string {
		return append([]string{s.batchc, "compile", "-O" + s.level, "--quiet", "--out-dir", objects, folder}, flags...)
	}
	instructions, err := countInstructions(compile("--report", "-"))
	if err != nil {
		return err
	}
	entrants := []*entrant{
		{name: "batchc -j1", commands: [][]string{compile("-j1")}},
		{name: "batchc", commands: [][]string{compile()}},
	}
	for _, peer := range append([][]string{{"llc-22", "-O" + s.level, "-relocation-model=pic", "-filetype=obj"}}, s.peers...) {
		e := &entrant{name: filepath.Base(peer[0])}
		for i, module := range modules {
			e.commands = append(e.commands, slices.Concat(peer, []string{module, "-o", filepath.Join(objects, strconv.Itoa(i))}))
		}
		entrants = append(entrants, e)
	}
	if err := takeTurns(entrants, s.roundsFor(in.size), endless, objects); err != nil {
		return err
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
			milliseconds(c.cpu), float64(c.cpu)/float64(base.cpu), float64(c.cpu)/float64(instructions),
			milliseconds(c.wall), float64(c.wall)/float64(base.wall), c.peakMB(), e.name)
	}
	return table.Flush()
}
