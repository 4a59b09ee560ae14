package batchc

import (
	"fmt"
	"slices"
	"strings"
)

// pass is a row of the pass table, which drives running, timing, dumps and verification.
type pass struct {
	name, summary string
	run           func(w *worker) error

	// optimizes leaves the pass out of compiling at -O0.
	optimizes bool
	// applies, if set, says whether compiling this module runs the pass.
	applies func(t *task) bool
	// needsTarget is for a pass that reads task.target, which Opt otherwise does without.
	needsTarget bool

	// A pass over machine code, which Opt cannot run, sets print, and verify if
	// its result can be checked. A pass over IR sets neither.
	print  func(w *worker, out []byte) []byte
	verify func(w *worker) error
}

func (p *pass) isIR() bool { return p.print == nil }

// PassInfo describes a pass.
type PassInfo struct {
	Name, Summary string
	// IR reports that the pass leaves IR, so that [Opt] can run it.
	IR bool
}

// Passes lists the passes in the order of the pipeline.
func Passes() []PassInfo {
	list := make([]PassInfo, len(passes))
	for i, p := range passes {
		list[i] = PassInfo{p.name, p.summary, p.isIR()}
	}
	return list
}

// allPasses stands for every name in [Options.PrintAfter].
const allPasses = "all"

func (o *Options) printsAfter(pass string) bool {
	return slices.Contains(o.PrintAfter, pass) || slices.Contains(o.PrintAfter, allPasses)
}

// findPass returns the pass of this name. Its error lists the passes to choose from.
func findPass(name string, choices []*pass) (*pass, error) {
	if i := slices.IndexFunc(passes, func(p *pass) bool { return p.name == name }); i >= 0 {
		return passes[i], nil
	}
	var names []string
	for _, p := range choices {
		names = append(names, p.name)
	}
	return nil, usageError(fmt.Sprintf("unknown pass %q (the passes are %s)", name, strings.Join(names, ", ")))
}

// pipeline returns the passes that compile the task's module.
func (t *task) pipeline() []*pass {
	return slices.DeleteFunc(slices.Clone(passes), func(p *pass) bool {
		return p.optimizes && t.options.NoOptimize || p.applies != nil && !p.applies(t)
	})
}
