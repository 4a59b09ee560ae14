package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// survey is the state of timing features.
type survey struct {
	*settings
	// counterparts has those timed so far, by their commands, since many features share one.
	counterparts map[string]*entrant
}

// finding is what the survey measured of one feature on one input.
type finding struct {
	*feature
	size         size
	one, all     cost // of the command, with one worker and with every core
	api          called
	counterparts []*entrant // LLVM's, and then the others
}

// A command is not repeated once it has taken this long in all, which keeps the survey to minutes.
const patience = 3 * time.Second

// survey times features beside their counterparts. It prints each finding as it is made, and returns them all.
func (s *settings) survey(out io.Writer, chosen []feature, sizes []size) (findings []*finding, err error) {
	state := survey{s, map[string]*entrant{}}
	for _, size := range sizes {
		printHeading(out, size)
		for i, f := range chosen {
			found, err := state.time(&chosen[i], &shelf{filepath.Join(s.corpus, "survey", string(size)), size})
			if err != nil {
				return nil, fmt.Errorf("%s, %s: %w", f.name, size, err)
			}
			found.print(out)
			findings = append(findings, found)
		}
	}
	printVerdict(out, findings)
	return findings, nil
}

func (s *survey) time(f *feature, inputs *shelf) (*finding, error) {
	in, err := inputs.get(f.input)
	if err != nil {
		return nil, err
	}
	found, results := &finding{feature: f, size: inputs.size}, filepath.Join(s.out, "results")
	out := filepath.Join(results, "out")
	if found.counterparts, err = s.counterpartsOf(f, inputs, out); err != nil {
		return nil, err
	}
	if format := map[kind]string{fromArrow: "arrow", fromParquet: "parquet"}[f.kind&(fromArrow|fromParquet)]; format != "" {
		dataset := filepath.Join(s.out, "dataset")
		if _, err := run("", s.batchc, "export", "--format", format, "--out-dir", dataset, in); err != nil {
			return nil, err
		}
		in = dataset
	}

	words := append([]string{s.batchc}, expand(f.batchc, "IN", in, "OUT", out)...)
	one, all := &entrant{commands: [][]string{words}}, &entrant{commands: [][]string{words}}
	if words[1] != "run" { // which has no workers
		one.commands[0] = append(slices.Clone(words), "-j1")
	}
	rounds := s.roundsFor(inputs.size)
	if err := takeTurns(append([]*entrant{one, all}, found.counterparts...), rounds, patience, results); err != nil {
		return nil, err
	}
	if err := cmp.Or(one.err, all.err); err != nil {
		return nil, err
	}
	found.one, found.all = one.typical(), all.typical()
	report, err := run("", s.self, "-call", f.name, "-rounds", fmt.Sprint(rounds), in, out)
	return found, cmp.Or(err, json.Unmarshal(report, &found.api))
}

func (s *survey) counterpartsOf(f *feature, inputs *shelf, out string) (entrants []*entrant, err error) {
	if f.llvm == "" {
		return nil, nil
	}
	modules := []string{filepath.Join(inputs.folder, f.input)}
	if f.kind&container != 0 {
		if modules, err = modulesUnder(filepath.Join(inputs.folder, "modules")); err != nil {
			return nil, err
		}
	}
	lines := []string{f.llvm}
	for _, peer := range s.peers {
		if f.kind&contested != 0 {
			lines = append(lines, strings.Join(peer, " ")+" IN -o OUT")
		}
	}
	for _, line := range lines {
		key := line + " " + modules[0]
		if s.counterparts[key] == nil {
			e := &entrant{name: filepath.Base(strings.Fields(line)[0])}
			for _, module := range modules {
				e.commands = append(e.commands, expand(line, "IN", module, "OUT", out))
			}
			s.counterparts[key] = e
		}
		entrants = append(entrants, s.counterparts[key])
	}
	return entrants, nil
}
