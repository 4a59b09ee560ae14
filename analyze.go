package batchc

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/report"
)

// AnalysisInfo describes a kind of analysis.
type AnalysisInfo struct{ Name, Summary string }

// Analyses lists the kinds that [Analyze] takes.
func Analyses() (list []AnalysisInfo) {
	for _, a := range report.Kinds {
		list = append(list, AnalysisInfo{a.Name, a.Summary})
	}
	return list
}

// Query says what [Analyze] prints.
type Query struct {
	Kind string // one of [Analyses]
	JSON bool   // one object a line, in place of text
	// Function keeps only the functions of this name, if it is not empty.
	Function string
	// Why names a value or a block whose result is traced to its cause.
	Why string
}

func (q *Query) find() (*report.Kind, error) {
	i := slices.IndexFunc(report.Kinds, func(a *report.Kind) bool { return a.Name == q.Kind })
	switch {
	case i < 0:
		var names []string
		for _, a := range report.Kinds {
			names = append(names, a.Name)
		}
		return nil, usageError(fmt.Sprintf("unknown analysis %q (the kinds are %s)", q.Kind, strings.Join(names, ", ")))
	case q.JSON && report.Kinds[i].TextOnly:
		return nil, usageError(q.Kind + " has no JSON form")
	case q.Why != "" && !report.Kinds[i].Explains:
		return nil, usageError(q.Kind + " cannot say why")
	}
	return report.Kinds[i], nil
}

// Analyze prints an analysis of each module to out, in the input's order. A
// module that fails prints nothing. The results are as for [Compile], but it is
// also an error if the query names a function or a value that no module has.
func Analyze(ctx context.Context, in Input, out io.Writer, query Query, options Options) (Summary, error) {
	kind, err := query.find()
	if err != nil {
		return Summary{}, err
	} else if out == nil {
		return Summary{}, errNoOutput
	}
	asked := report.Query{JSON: query.JSON, Function: strings.TrimPrefix(query.Function, "@"), Why: strings.TrimPrefix(query.Why, "%")}
	printed := false
	j := &job{
		read:          columnar.ReadOptions{Names: true, Attachments: options.needs().Attachments},
		keepsProducts: true,
		begin: func(t *task) (_ product, err error) {
			if t.scheduled.traces = kind.TracesSchedule; kind.After != "" {
				err = t.compileThrough(kind.After)
			}
			return &analysisProduct{kind, asked, report.LazyPrinter(t.module), make([][]byte, t.module.Bodies.Batches())}, err
		},
		commit: func(t *task, result *Result) error {
			if result.Failure != nil {
				return nil
			}
			batches := t.product.(*analysisProduct).batches
			printed = printed || slices.ContainsFunc(batches, func(text []byte) bool { return len(text) > 0 })
			return writeAll(out, batches)
		},
	}
	summary, err := j.run(ctx, in, &options)
	switch {
	case err != nil || printed:
	case asked.Why != "":
		err = fmt.Errorf("no value or block is named %q", asked.Why)
	case asked.Function != "":
		err = fmt.Errorf("nothing to report for a function named %q", asked.Function)
	}
	return summary, err
}

// compileThrough makes the task run the compiler's passes up to the named one.
func (t *task) compileThrough(last string) error {
	err := t.beginCompiling()
	t.passes = t.passes[:1+slices.IndexFunc(t.passes, func(p *pass) bool { return p.name == last })]
	return err
}

// analysisProduct is what an analysis prints of one module.
type analysisProduct struct {
	kind    *report.Kind
	query   report.Query
	printer func() *llvmtext.Printer
	batches [][]byte
}

func (p *analysisProduct) add(w *worker) (err error) {
	p.batches[w.index], err = p.kind.Print(w.view(p.printer), p.query)
	return err
}

func (p *analysisProduct) finish(*task) error { return nil }
