package object

import (
	"io"
	"slices"
	"sync"

	"github.com/batchc/batchc/columnar"
)

// Writer gathers the output of one module and writes it. What it writes depends
// only on the batches' numbers and content, not on the order in which they came.
type Writer struct {
	plan    plan
	batches []batchOutput
	maps    []stackMaps // beside batches
	records []Record

	layout   layout
	dataOnce sync.Once
	dataErr  error
}

// NewWriter returns a writer for a frozen module whose code comes in so many batches.
func NewWriter(module *columnar.Module, machine *Machine, options Options, batches int) *Writer {
	return &Writer{plan: newPlan(module, machine, options), batches: make([]batchOutput, batches), maps: make([]stackMaps, batches)}
}

// Add copies the output of a batch from a fragment, which is then free for
// another. It returns the first thing that the fragment had to refuse. Different
// goroutines may add different batches at once.
func (w *Writer) Add(batch int, f *Fragment) error {
	if f.err == nil && len(f.Code) > maxContentSize {
		f.fail(w.plan.module.Unsupported(f.current.global, "more than 2 GiB of code"))
	}
	w.batches[batch] = f.output()
	if maps := &f.stackMaps; len(maps.Records) > 0 {
		w.maps[batch] = stackMaps{maps.Clone(), slices.Clone(maps.positions)}
	}
	return f.err
}

// LayOutData does the part of Write that needs no code: the module's variables.
// A worker may call it while others add batches. Write reports what it refuses.
func (w *Writer) LayOutData() {
	w.dataOnce.Do(func() {
		defer columnar.Catch(&w.dataErr)
		w.layout.init(&w.plan)
		w.layout.addData()
	})
}

// Write writes the object or the text, once, after every batch has been added.
// It writes in large pieces, and writes nothing if it refuses the module.
func (w *Writer) Write(out io.Writer) (err error) {
	if w.LayOutData(); w.dataErr != nil {
		return w.dataErr
	}
	defer columnar.Catch(&err)
	l := &w.layout
	needsAssembler := l.merge(w.batches)
	if records := l.machine.Records; records != nil {
		w.records = append(w.records, records(l.module)...)
	}
	if record, has := stackMapRecord(w.maps); has {
		w.AddRecord(record)
	}
	for i := range w.records {
		l.placeRecord(&w.records[i])
	}
	if w.plan.options.Assembly {
		return l.writeText(out, w.batches)
	}
	l.unifyNames(needsAssembler)
	if needsAssembler {
		if err := l.assemble(w.batches); err != nil {
			return err
		}
	}
	l.addStackNote()
	l.settleEquates()
	l.resolveRelocations()
	return l.writeELF(out)
}
