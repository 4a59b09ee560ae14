package batchc

import (
	"fmt"
	"io"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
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
