package batchc

import (
	"context"

	"github.com/batchc/batchc/targets/object"
)

// Compile turns each module into an ELF object, or into assembly text.
//
// The error is nil only if every module succeeded. It is the first [*Failure] if
// the run came to its end; otherwise it says why the run stopped. The summary
// covers the modules done in either case.
func Compile(ctx context.Context, in Input, out Output, options Options) (Summary, error) {
	files := &outputs{Output: out, extension: ".o", recipe: options.Code}
	if options.Assembly {
		files.extension = ".s"
	}
	return files.run(ctx, in, &options, &job{read: options.needs(), begin: func(t *task) (product, error) {
		if err := t.beginCompiling(); err != nil {
			return nil, err
		}
		return objectProduct{t.object, files}, nil
	}})
}

// beginCompiling gives the task its target, its passes and its object.
func (t *task) beginCompiling() (err error) {
	options := t.options
	settings := object.Options{Assembly: options.Assembly, Relocation: object.PIC,
		FunctionSections: options.FunctionSections, DataSections: options.DataSections, AssemblerTimeout: options.Timeout,
		Overlap: options.Jobs != 1}
	if options.Static {
		settings.Relocation = object.Static
	}
	if t.target, err = findTarget(t.module, &options.Code); err != nil {
		return err
	}
	t.passes = t.pipeline()
	t.object = object.NewWriter(t.module, t.target.options.Program.Machine(), settings, t.module.Bodies.Batches())
	return nil
}

// finishCompiling completes the object once every batch is in it, and gives the task its kernels.
func (t *task) finishCompiling() (err error) {
	t.kernels, err = t.target.options.Program.Finish(t.object)
	return err
}

// objectProduct merges the fragments that the last pass leaves in the workers.
type objectProduct struct {
	writer *object.Writer
	files  *outputs
}

func (o objectProduct) prepare() { o.writer.LayOutData() }

func (o objectProduct) add(w *worker) error { return o.writer.Add(w.index, &w.fragment) }

func (o objectProduct) finish(t *task) error {
	if err := t.finishCompiling(); err != nil {
		return err
	}
	return o.files.store(t, o.writer.Write)
}
