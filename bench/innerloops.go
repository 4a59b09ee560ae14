package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// compareInnerLoops has llvm-mca time the innermost loops of C files or modules on an Atom, without and with the scheduler.
func (s *settings) compareInnerLoops(out io.Writer, sources []string) error {
	if len(sources) == 0 {
		source, err := s.extract("loops.c")
		if err != nil {
			return err
		}
		sources = []string{source}
	}
	table := &cycleTable{builds: []string{"unscheduled", "scheduled"}, cycles: make([][]float64, 2)}
	for _, source := range sources {
		module := source
		if filepath.Ext(source) == ".c" {
			module = filepath.Join(s.out, "loops.bc")
			if _, err := run("", "clang-22", "-O2", "-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops", "-c", "-emit-llvm", source, "-o", module); err != nil {
				return err
			}
		}
		for build, scope := range []string{"off", "loops"} {
			text, err := run("", s.batchc, "compile", "--mcpu=atom", "--schedule="+scope, "-S", module, "-o", "-")
			if err != nil {
				return err
			}
			for _, loop := range innerLoops(string(text)) {
				cycles, err := s.cyclesOf(loop.text)
				if err != nil {
					return err
				}
				if table.cycles[build] = append(table.cycles[build], cycles); build == 0 {
					table.names = append(table.names, loop.function)
				}
			}
		}
		if len(table.names) == 0 || len(table.names) != len(table.cycles[1]) {
			return fmt.Errorf("%s: the two builds have %d and %d inner loops", source, len(table.names), len(table.cycles[1]))
		}
	}
	return table.print(out)
}

var totalCycles = regexp.MustCompile(`Total Cycles: +(\d+)`)

// cyclesOf returns the cycles of one iteration.
func (s *settings) cyclesOf(body string) (float64, error) {
	const iterations = 100
	path := filepath.Join(s.out, "loop.s")
	if err := os.WriteFile(path, []byte(body), 0o666); err != nil {
		return 0, err
	}
	report, err := run("", "llvm-mca-22", "-mcpu=atom", fmt.Sprint("-iterations=", iterations), path)
	match := totalCycles.FindSubmatch(report)
	if match == nil {
		return 0, errors.Join(err, errors.New("llvm-mca-22 gave no count of cycles"))
	}
	cycles, err := strconv.ParseFloat(string(match[1]), 64)
	return cycles / iterations, err
}

// code is some instructions of a function, in assembly text.
type code struct{ function, text string }

// innerLoops returns the cycles of control flow that have no other inside them.
// llvm-mca knows no branches, so a loop is all its instructions in the order of the text.
func innerLoops(assembly string) (loops []code) {
	lines, successors := flowOf(assembly)
	predecessors := make([][]int, len(lines))
	for from, targets := range successors {
		for _, to := range targets {
			predecessors[to] = append(predecessors[to], from)
		}
	}
	latches := findLatches(successors)
	for header := range lines {
		// A pipelined outer loop may come to share its header with the inner one, which is the shorter way round.
		var body []int
		for _, latch := range latches[header] {
			if other := reaching(predecessors, header, latch); body == nil || len(other) < len(body) {
				body = other
			}
		}
		if body == nil || slices.ContainsFunc(body[1:], func(line int) bool { return latches[line] != nil }) {
			continue
		}
		loop := code{function: lines[header].function}
		for _, line := range slices.Sorted(slices.Values(body)) {
			loop.text += lines[line].text
		}
		loops = append(loops, loop)
	}
	return loops
}

// reaching returns a header, and then all that reaches a latch without passing it.
func reaching(predecessors [][]int, header, latch int) []int {
	body := []int{header}
	for pending := []int{latch}; len(pending) > 0; pending = pending[1:] {
		if !slices.Contains(body, pending[0]) {
			body, pending = append(body, pending[0]), append(pending, predecessors[pending[0]]...)
		}
	}
	return body
}

// flowOf returns the instructions of assembly text, and those that may follow each.
func flowOf(assembly string) (lines []code, successors [][]int) {
	labels, function := map[string]int{}, ""
	for line := range strings.Lines(assembly) {
		if label, isLabel := strings.CutSuffix(line, ":\n"); isLabel {
			if labels[label] = len(lines); label[0] != '.' {
				function = label
			}
		} else if line[0] == '\t' && line[1] != '.' {
			lines = append(lines, code{function, line})
		}
	}
	successors = make([][]int, len(lines))
	for i, line := range lines {
		words := strings.Fields(line.text)
		if words[0] != "jmp" && words[0] != "retq" && i+1 < len(lines) && lines[i+1].function == line.function {
			successors[i] = append(successors[i], i+1)
		}
		if to, isLocal := labels[words[len(words)-1]]; isLocal && words[0][0] == 'j' && to < len(lines) && lines[to].function == line.function {
			successors[i] = append(successors[i], to)
		}
	}
	return lines, successors
}

// findLatches returns for each node the sources of the edges that close a cycle at it.
func findLatches(successors [][]int) map[int][]int {
	latches, seen, isOpen := map[int][]int{}, make([]bool, len(successors)), make([]bool, len(successors))
	var visit func(from int)
	visit = func(from int) {
		seen[from], isOpen[from] = true, true
		for _, to := range successors[from] {
			if isOpen[to] {
				latches[to] = append(latches[to], from)
			} else if !seen[to] {
				visit(to)
			}
		}
		isOpen[from] = false
	}
	for node := range successors {
		if !seen[node] {
			visit(node)
		}
	}
	return latches
}
