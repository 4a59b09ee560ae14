package batchc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/arrowio"
	"github.com/batchc/batchc/targets/object"
)

// extra is a row of the table of what [Export] can add to the IR. A new one
// declares its tables as [arrowio.Table] says, and is described in docs/schema.md.
type extra struct {
	name, summary string
	// tables returns an empty one of each.
	tables func() []arrowio.Rows

	// fromIR adds rows for a batch as it was read, which it must not change.
	fromIR func(r *extraRows)
	// fromCode adds rows for a batch that has been compiled as far as the pass named after.
	fromCode func(r *extraRows)
	after    string
	// fromObject returns rows for a module that has been compiled.
	fromObject func(t *task) arrowio.Rows
}

var extras = []*extra{
	machineExtra,
	livenessExtra,
	loopsExtra,
	divergenceExtra,
	statepointsExtra,
	kernelsExtra,
	scheduleExtra,
}

func (e *extra) compiles() bool { return e.fromIR == nil }

// ExtraInfo describes something that [Dataset.With] can name.
type ExtraInfo struct{ Name, Summary string }

// Extras lists what [Export] can add to the tables of IR.
func Extras() (list []ExtraInfo) {
	for _, e := range extras {
		list = append(list, ExtraInfo{e.name, e.summary})
	}
	return list
}

// allExtras stands for every name in [Dataset.With].
const allExtras = "all"

// findExtras returns the named extras once each, in the order of the table.
func findExtras(names []string) (found []*extra, err error) {
	known := []string{allExtras}
	for _, e := range extras {
		if known = append(known, e.name); slices.Contains(names, e.name) || slices.Contains(names, allExtras) {
			found = append(found, e)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, usageError(fmt.Sprintf("unknown extra %q (the extras are %s)", name, strings.Join(known, ", ")))
		}
	}
	return found, nil
}

// extraRows collects the extras of the worker's batch.
type extraRows struct {
	*worker
	product *exportProduct
	// source is the batch as it was read. The values in a table are its values.
	source *columnar.Batch
}

// newRows returns an empty table whose rows will join the export.
func newRows[T any, P interface {
	*T
	arrowio.Rows
}](r *extraRows) P {
	rows := arrowio.New[T, P]()
	r.product.snapshot.AddRows(r.index, rows)
	return rows
}

// traceSources prepares the worker's batch for compiling. Passes carry source
// locations to all that they make of a row, so each instruction gets a location
// of its own, numbered after it.
func (r *extraRows) traceSources() {
	b := &r.batch
	b.Location = b.Location[:0]
	b.Locations = columnar.Locations{File: b.Locations.File[:1], Line: b.Locations.Line[:1], Column: b.Locations.Column[:1]}
	for _, op := range b.Op {
		location := b.Locations.Add(0, 1, 0)
		if op == columnar.OpParam {
			location = 0
		}
		b.Location = append(b.Location, location)
	}
	clear(b.Funcs.Location)
	if r.fragment.Listing == nil {
		r.fragment.Listing = new(object.Listing)
	}
}

// origin returns the instruction and the block of the source that a traced location stands for.
func (r *extraRows) origin(location columnar.LocationID) (instruction, block columnar.Value) {
	if location == 0 {
		return columnar.NoValue, columnar.NoValue
	}
	row := columnar.Row(location - 1)
	return row.Value(), r.source.FindBlock(row).Value()
}

// function returns a function of the batch as a value.
func (r *extraRows) function(f columnar.FuncID) columnar.Value {
	return r.batch.Funcs.Global[f].Value()
}
