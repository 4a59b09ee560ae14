// Package extras makes the tables that an export adds to the IR: analyses and machine code.
package extras

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/arrowio"
	"github.com/batchc/batchc/internal/report"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/object"
)

// Extra is a set of tables that an export can add to those of the IR. A new one
// declares its tables as [arrowio.Table] says, and is described in docs/schema.md.
type Extra struct {
	Name, Summary string
	// Tables returns an empty one of each.
	Tables func() []arrowio.Rows

	// FromIR adds rows for a batch as it was read, which it must not change.
	FromIR func(r *Batch)
	// FromCode adds rows for a batch that has been compiled as far as the pass named After.
	FromCode func(r *Batch)
	After    string
	// FromKernels returns rows for a module that has been compiled.
	FromKernels func(kernels []targets.Kernel) arrowio.Rows
}

// All lists the extras, in the order of their tables in a dataset.
var All = []*Extra{
	machineExtra,
	livenessExtra,
	loopsExtra,
	divergenceExtra,
	statepointsExtra,
	kernelsExtra,
	scheduleExtra,
}

// Compiles reports that the extra needs the module to be compiled.
func (e *Extra) Compiles() bool { return e.FromIR == nil }

// Batch adds the extras of one batch to a module's snapshot.
type Batch struct {
	*report.View
	// Snapshot already holds the batch as it was read, at Index. The values in a table are those values.
	Snapshot *arrowio.Snapshot
	Index    int
}

// newRows returns an empty table whose rows will join the export.
func newRows[T any, P interface {
	*T
	arrowio.Rows
}](r *Batch) P {
	rows := arrowio.New[T, P]()
	r.Snapshot.AddRows(r.Index, rows)
	return rows
}

// TraceSources prepares the batch for compiling. Passes carry source
// locations to all that they make of a row, so each instruction gets a location
// of its own, numbered after it.
func (r *Batch) TraceSources() {
	b := r.IR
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
	if r.Fragment.Listing == nil {
		r.Fragment.Listing = new(object.Listing)
	}
}

// origin returns the instruction and the block of the source that a traced location stands for.
func (r *Batch) origin(location columnar.LocationID) (instruction, block columnar.Value) {
	if location == 0 {
		return columnar.NoValue, columnar.NoValue
	}
	row := columnar.Row(location - 1)
	return row.Value(), r.Snapshot.Batch(r.Index).FindBlock(row).Value()
}

// function returns a function of the batch as a value.
func (r *Batch) function(f columnar.FuncID) columnar.Value {
	return r.IR.Funcs.Global[f].Value()
}
