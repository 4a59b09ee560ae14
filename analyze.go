package batchc

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
)

// analysis is a row of the table of what [Analyze] can print.
type analysis struct {
	name, summary string
	// begin, if set, chooses the task's target and the passes that run before describe.
	begin func(t *task) error
	// describe reports on one batch.
	describe func(r *findings) error
	// textOnly is for an analysis without a JSON form.
	textOnly bool
	// explains is for an analysis that answers Query.Why.
	explains bool
}

var analyses = []*analysis{
	uniformityAnalysis,
	loopsAnalysis,
	cfgAnalysis,
	livenessAnalysis,
	scheduleAnalysis,
	stackMapsAnalysis,
}

// AnalysisInfo describes a kind of analysis.
type AnalysisInfo struct{ Name, Summary string }

// Analyses lists the kinds that [Analyze] takes.
func Analyses() (list []AnalysisInfo) {
	for _, a := range analyses {
		list = append(list, AnalysisInfo{a.name, a.summary})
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

func (q *Query) find() (*analysis, error) {
	i := slices.IndexFunc(analyses, func(a *analysis) bool { return a.name == q.Kind })
	switch {
	case i < 0:
		var names []string
		for _, a := range analyses {
			names = append(names, a.name)
		}
		return nil, usageError(fmt.Sprintf("unknown analysis %q (the kinds are %s)", q.Kind, strings.Join(names, ", ")))
	case q.JSON && analyses[i].textOnly:
		return nil, usageError(q.Kind + " has no JSON form")
	case q.Why != "" && !analyses[i].explains:
		return nil, usageError(q.Kind + " cannot say why")
	}
	return analyses[i], nil
}

// Analyze prints an analysis of each module to out, in the input's order. A
// module that fails prints nothing. The results are as for [Compile], but it is
// also an error if the query names a function or a value that no module has.
func Analyze(ctx context.Context, in Input, out io.Writer, query Query, options Options) (Summary, error) {
	kind, err := query.find()
	if err != nil {
		return Summary{}, err
	}
	query.Function, query.Why = strings.TrimPrefix(query.Function, "@"), strings.TrimPrefix(query.Why, "%")
	printed := false
	j := &job{
		read:          columnar.ReadOptions{Names: true, Attachments: options.needs().Attachments},
		keepsProducts: true,
		begin: func(t *task) (_ product, err error) {
			if kind.begin != nil {
				err = kind.begin(t)
			}
			return &analysisProduct{kind, &query, lazyPrinter(t.module), make([][]byte, t.module.Bodies.Batches())}, err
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
	case query.Why != "":
		err = fmt.Errorf("no value or block is named %q", query.Why)
	case query.Function != "":
		err = fmt.Errorf("nothing to report for a function named %q", query.Function)
	}
	return summary, err
}

// printerSource returns a module's printer, which is costly to make.
type printerSource func() *llvmtext.Printer

func lazyPrinter(m *columnar.Module) printerSource {
	return sync.OnceValue(func() *llvmtext.Printer { return llvmtext.NewPrinter(m) })
}

// analysisProduct is what an analysis prints of one module.
type analysisProduct struct {
	kind    *analysis
	query   *Query
	printer printerSource
	batches [][]byte
}

func (p *analysisProduct) add(w *worker) error {
	r := findings{worker: w, Query: p.query, printer: p.printer}
	err := p.kind.describe(&r)
	p.batches[w.index] = r.text.Bytes()
	return err
}

func (p *analysisProduct) finish(*task) error { return nil }

// findings collects what an analysis prints of the worker's batch.
type findings struct {
	*worker
	*Query
	text bytes.Buffer

	printer printerSource
	speller *llvmtext.Speller
}

// subject is embedded in every JSON record.
type subject struct {
	Module   string `json:"module"`
	Function string `json:"function"`
}

// spell names the batch's values as the printed module does.
func (r *findings) spell() *llvmtext.Speller {
	if r.speller == nil {
		r.speller = r.printer().Speller(&r.batch)
	}
	return r.speller
}

// functions yields the batch's functions that the query asks for.
func (r *findings) functions() iter.Seq2[columnar.FuncID, subject] {
	return func(yield func(columnar.FuncID, subject) bool) {
		for f, global := range r.batch.Funcs.Global {
			name := r.spell().Name(global.Value())
			if (r.Function == "" || r.Function == name) && !yield(columnar.FuncID(f), subject{r.task.entry.Name, name}) {
				return
			}
		}
	}
}

// heading starts the text about a function.
func (r *findings) heading(f columnar.FuncID) {
	r.printf("function %s in %q\n", r.spell().Operand(r.batch.Funcs.Global[f].Value()), r.task.entry.Name)
}

func (r *findings) printf(format string, args ...any) { fmt.Fprintf(&r.text, format, args...) }

// record prints a line of JSON.
func (r *findings) record(object any) error { return json.NewEncoder(&r.text).Encode(object) }
