package batchc

import (
	"fmt"
	"io"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

// dumps holds what [Options.PrintAfter] prints of one module, by batch.
type dumps struct {
	printer  *llvmtext.Printer
	text     [][]byte
	complete []bool
}

func newDumps(m *columnar.Module, batches int) *dumps {
	return &dumps{llvmtext.NewPrinter(m), make([][]byte, batches), make([]bool, batches)}
}

func (d *dumps) add(w *worker, p *pass) {
	text := &d.text[w.index]
	*text = fmt.Appendf(*text, "; *** after %s: batch %d of %q ***\n", p.name, w.index, w.task.entry.Name)
	if p.isIR() {
		*text = d.printer.AppendBatch(*text, w.index, &w.batch)
	} else {
		*text = p.print(w, *text)
	}
}

// writeTo ends with the first batch that failed, since how far the later ones
// got depends on the workers.
func (d *dumps) writeTo(out io.Writer) error {
	if failed := slices.Index(d.complete, false); failed >= 0 {
		return writeAll(out, d.text[:failed+1])
	}
	return writeAll(out, d.text)
}

func writeAll(out io.Writer, pieces [][]byte) error {
	for _, piece := range pieces {
		if _, err := out.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) printCode(out []byte, annotate func([]byte, machine.Row) []byte) []byte {
	for i, global := range w.batch.Funcs.Global {
		out = fmt.Appendf(out, "%s:\n", w.batch.Module.GlobalString(global))
		out = w.code.AppendFunc(out, &w.code.Funcs[i], annotate)
	}
	return out
}

func (w *worker) printSelected(out []byte) []byte { return w.printCode(out, nil) }

func (w *worker) printAllocated(out []byte) []byte {
	return w.printCode(out, func(out []byte, row machine.Row) []byte { return w.allocation.AppendEdits(out, &w.code, row) })
}

func (w *worker) printLiveness(out []byte) []byte {
	var cursor liveness.Cursor
	cursor.Start(&w.live)
	block := 0
	return w.printCode(out, func(out []byte, row machine.Row) []byte {
		for ; block < w.code.NumBlocks() && w.code.FirstRow[block] <= row; block++ {
			out = append(out, "  ; live out:"...)
			for _, v := range cursor.Next() {
				out = w.code.AppendValue(append(out, ' '), v)
			}
			out = append(out, '\n')
		}
		return out
	})
}
