// Package report prints what the passes find in a batch, as text, JSON or Graphviz.
package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/batchc/batchc/columnar"
)

// Kind is an analysis that can be printed.
type Kind struct {
	Name, Summary string
	// After names the last pass of the compiler that must have run on the batch.
	// It is empty for an analysis of the IR as it was read.
	After string
	// TracesSchedule asks the scheduler to keep each function before and after.
	TracesSchedule bool
	// TextOnly is for an analysis without a JSON form, and Explains for one that answers [Query.Why].
	TextOnly, Explains bool

	describe func(r *findings) error
}

// Kinds lists every analysis.
var Kinds = []*Kind{
	{Name: "uniformity", Summary: "the values and branches that may differ between the lanes of a wave",
		describe: (*findings).describeUniformity, Explains: true},
	{Name: "loops", Summary: "the natural loops, with their trip counts and induction variables",
		describe: (*findings).describeLoops},
	{Name: "cfg", Summary: "the control flow as Graphviz, with divergent branches in red",
		describe: (*findings).drawFlow, TextOnly: true},
	{Name: "liveness", Summary: "the virtual registers that are live out of each block of machine code",
		describe: (*findings).describeLiveness, After: "liveness"},
	{Name: "schedule", Summary: "the machine code before and after scheduling, by cycle",
		describe: (*findings).describeSchedule, After: "schedule", TracesSchedule: true},
	{Name: "stackmaps", Summary: "the records of statepoints, stack maps and patch points, as compile would write them",
		describe: (*findings).describeStackMaps, After: "emit"},
}

// Query narrows what is printed. Its names have no sigil, and an empty one asks for everything.
type Query struct {
	JSON     bool
	Function string
	Why      string // a value or a block whose result is traced to its cause
}

// Print returns the analysis of a batch.
func (k *Kind) Print(view *View, query Query) ([]byte, error) {
	r := findings{View: view, Query: query}
	err := k.describe(&r)
	return r.text.Bytes(), err
}

// findings collects what an analysis prints of a batch.
type findings struct {
	*View
	Query
	text bytes.Buffer
}

// subject is embedded in every JSON record.
type subject struct {
	Module   string `json:"module"`
	Function string `json:"function"`
}

// functions yields the batch's functions that the query asks for.
func (r *findings) functions() iter.Seq2[columnar.FuncID, subject] {
	return func(yield func(columnar.FuncID, subject) bool) {
		for f, global := range r.IR.Funcs.Global {
			name := r.Spell().Name(global.Value())
			if (r.Function == "" || r.Function == name) && !yield(columnar.FuncID(f), subject{r.Module, name}) {
				return
			}
		}
	}
}

// heading starts the text about a function.
func (r *findings) heading(f columnar.FuncID) {
	r.printf("function %s in %q\n", r.Spell().Operand(r.IR.Funcs.Global[f].Value()), r.Module)
}

func (r *findings) printf(format string, args ...any) { fmt.Fprintf(&r.text, format, args...) }

// record prints a line of JSON.
func (r *findings) record(object any) error { return json.NewEncoder(&r.text).Encode(object) }

// local spells the name of a value or a block as LLVM text does, in quotes if it needs them.
func local(name string) []byte { return columnar.AppendName([]byte{'%'}, name) }
