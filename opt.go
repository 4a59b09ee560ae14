package batchc

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
)

// Opt runs the named IR passes on each module, in the order given, and prints
// it as LLVM 22 text. With no passes it only reads, verifies and prints, and
// takes IR for any target. The results are as for [Compile].
func Opt(ctx context.Context, in Input, out Output, passNames []string, options Options) (Summary, error) {
	var chosen []*pass
	for _, name := range passNames {
		p, err := findPass(name, irPasses)
		if err != nil {
			return Summary{}, err
		}
		if !p.isIR() {
			return Summary{}, usageError(fmt.Sprintf("pass %q works on machine code, not on IR", name))
		}
		chosen = append(chosen, p)
	}
	needsTarget := slices.ContainsFunc(chosen, func(p *pass) bool { return p.needsTarget })
	files := &outputs{Output: out, extension: ".ll", recipe: []any{options.Code, passNames}, inPlace: true}
	return files.run(ctx, in, &options, &job{
		read: columnar.ReadOptions{Names: true, Attachments: true},
		begin: func(t *task) (_ product, err error) {
			if t.passes = chosen; needsTarget {
				t.target, err = findTarget(t.module, &options.Code)
			}
			return &textProduct{llvmtext.NewPrinter(t.module), make([][]byte, t.module.Bodies.Batches()), files}, err
		},
	})
}

// textProduct is a module's LLVM text.
type textProduct struct {
	printer *llvmtext.Printer
	batches [][]byte
	files   *outputs
}

func (p *textProduct) add(w *worker) error {
	w.text = p.printer.AppendBatch(w.text[:0], w.index, &w.batch)
	p.batches[w.index] = slices.Clone(w.text)
	return nil
}

func (p *textProduct) finish(t *task) error {
	return p.files.store(t, func(out io.Writer) error {
		if err := p.printer.WriteHeader(out); err != nil {
			return err
		}
		return writeAll(out, append(p.batches, p.printer.AppendTrailer(nil)))
	})
}
