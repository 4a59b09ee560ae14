package batchc

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/arrowio"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/corpus"
	"github.com/batchc/batchc/internal/extras"
	"github.com/batchc/batchc/internal/journal"
	"github.com/batchc/batchc/internal/report"
	"github.com/batchc/batchc/passes/structhash"
)

// Dataset says where and what [Export] writes.
type Dataset struct {
	Dir string
	// Format is "arrow", which is also the default, or "parquet".
	Format string
	// With names the [Extras] to add to the tables of IR.
	With []string
}

// ExtraInfo describes something that [Dataset.With] can name.
type ExtraInfo struct{ Name, Summary string }

// Extras lists what [Export] can add to the tables of IR.
func Extras() (list []ExtraInfo) {
	for _, e := range extras.All {
		list = append(list, ExtraInfo{e.Name, e.Summary})
	}
	return list
}

// allExtras stands for every name in [Dataset.With].
const allExtras = "all"

// findExtras returns the named extras once each, in the order of the table.
func findExtras(names []string) (found []*extras.Extra, err error) {
	known := []string{allExtras}
	for _, e := range extras.All {
		if known = append(known, e.Name); slices.Contains(names, e.Name) || slices.Contains(names, allExtras) {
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

// Export writes the modules as tables, in place of any dataset that the folder
// holds. [Paths] takes the folder as an input that stands for the same modules.
//
// It takes IR for any target. A module that cannot be compiled lacks only the
// extras that need its code. The results are as for [Compile], and the modules
// that fail are listed in the dataset too.
func Export(ctx context.Context, in Input, to Dataset, options Options) (Summary, error) {
	e, err := newExporter(&in, to, &options)
	if err != nil {
		return Summary{}, err
	}
	in.corpus.Exclude, in.corpus.KeepZones = to.Dir, true
	j := &job{read: columnar.ReadOptions{Names: true, Attachments: true}, keepsProducts: true,
		admit: giveKeys, upToDate: e.upToDate, begin: e.begin, commit: e.commit}
	summary, err := j.run(ctx, in, &options)
	_, isFailure := err.(*Failure) //nolint:errorlint // what stops a run may wrap one
	if unwritten := e.writer.Close(err == nil || isFailure); unwritten != nil && (err == nil || isFailure) {
		err = unwritten
	}
	return summary, err
}

// exporter is the state of one Export.
type exporter struct {
	dir    string
	extras []*extras.Extra
	writer *arrowio.Writer
}

func newExporter(in *Input, to Dataset, options *Options) (e *exporter, err error) {
	e = &exporter{dir: to.Dir}
	settings := arrowio.Options{Format: cmp.Or(arrowio.Format(to.Format), arrowio.Arrow), Resume: options.Resume,
		Shard: options.Shard.Index, Shards: options.Shard.Count, Jobs: options.workers()}
	switch {
	case to.Dir == "":
		return nil, usageError("there is no output folder")
	case !settings.Format.IsKnown():
		return nil, usageError(fmt.Sprintf("unknown format %q (the formats are arrow, parquet)", to.Format))
	case len(arrowio.Parts(to.Dir)) > 0 && slices.ContainsFunc(in.corpus.Inputs, func(path string) bool { return sameFile(path, to.Dir) }):
		return nil, usageError("the output would overwrite the dataset that is the input")
	}
	// A mistyped name must not cost the dataset that is there.
	if err := in.corpus.Missing(); err != nil && len(arrowio.Parts(to.Dir)) > 0 {
		return nil, fmt.Errorf("%w; the dataset in %s is left as it was", err, to.Dir)
	}
	if e.extras, err = findExtras(to.With); err != nil {
		return nil, err
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	recipe := []any{options.Code}
	for _, extra := range e.extras {
		recipe, settings.Extras = append(recipe, extra.Name), append(settings.Extras, extra.Tables()...)
	}
	digest, err := journal.Recipe(fmt.Sprintf("%#v", recipe))
	if err != nil {
		return nil, err
	}
	settings.Recipe = fmt.Sprintf("%016x", digest)
	e.writer, err = arrowio.Create(to.Dir, settings)
	return e, err
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// giveKeys gives each entry its key. A module of a dataset keeps its ID, and
// the entries of one name, as an archive may hold, are told apart by their count.
func giveKeys(entries iter.Seq[*corpus.Entry]) iter.Seq[*corpus.Entry] {
	return func(yield func(*corpus.Entry) bool) {
		seen := map[arrowio.ID]int{}
		for entry := range entries {
			first := entry.Zone.Key(entry.Name, 0)
			if entry.Stored != nil {
				first = entry.Stored.Key
			}
			if entry.Key = first; seen[first] > 0 {
				entry.Key = entry.Zone.Key(entry.Name, seen[first])
			}
			if seen[first]++; !yield(entry) {
				return
			}
		}
	}
}

func (e *exporter) upToDate(t *task, input []byte) bool {
	t.written.input = xxhash.Sum64(fmt.Appendf(nil, "%x %q %q %q", xxhash.Sum64(input), t.entry.Name, t.entry.Path, t.entry.Columns))
	return e.writer.Holds(t.entry.Key, t.written.input)
}

func (e *exporter) begin(t *task) (_ product, err error) {
	p := &exportProduct{extras: e.extras, hashes: structhash.NewModule(t.module), printer: report.LazyPrinter(t.module)}
	if slices.ContainsFunc(e.extras, (*extras.Extra).Compiles) {
		p.trial = newTrial(t)
	}
	p.snapshot, err = arrowio.NewSnapshot(t.module)
	return p, err
}

func (e *exporter) commit(t *task, result *Result) error {
	about := arrowio.About{Key: t.entry.Key, Name: t.entry.Name, Path: t.entry.Path, Properties: map[string]string{}}
	for _, column := range t.entry.Columns {
		about.Properties[column.Name] = column.Value
	}
	if failure := result.Failure; failure != nil {
		about.Status, about.Error, about.Cause = string(failure.Kind), failure.Error(), failure.Cause
		return e.writer.Add(&about, nil)
	}
	if about.Digest, result.Output = t.written.input, e.dir; result.Skipped {
		e.writer.Keep(about.Key, about.Digest)
		return nil
	}
	watch := t.clock.start()
	defer watch.lap(stageWrite)
	p := t.product.(*exportProduct)
	if result.Uncompiled = p.uncompiled; p.uncompiled != nil {
		about.CompileError = p.uncompiled.Err.Error()
	}
	return e.writer.Add(&about, p.snapshot)
}

// exportProduct is a module's rows, on their way to the writer.
type exportProduct struct {
	extras   []*extras.Extra
	hashes   *structhash.Module
	printer  func() *llvmtext.Printer
	snapshot *arrowio.Snapshot

	trial      *trial // if an extra needs the code
	uncompiled *Failure
}

func (p *exportProduct) add(w *worker) error {
	if err := p.snapshot.Add(w.index, &w.batch, w.hasher.Hash(p.hashes, &w.batch)); err != nil {
		return err
	}
	r := &extras.Batch{View: w.view(p.printer), Snapshot: p.snapshot, Index: w.index}
	for _, extra := range p.extras {
		if extra.FromIR != nil {
			extra.FromIR(r)
		}
	}
	if p.trial == nil {
		return nil
	}
	r.TraceSources()
	p.trial.compile(w, func(done *pass) {
		for _, extra := range p.extras {
			if extra.After == done.name {
				extra.FromCode(r)
			}
		}
	})
	return nil
}

func (p *exportProduct) finish(t *task) (err error) {
	if p.trial != nil {
		p.uncompiled, err = p.trial.finish(t)
	}
	for _, extra := range p.extras {
		if extra.Compiles() && p.uncompiled != nil {
			for _, table := range extra.Tables() {
				p.snapshot.DropRows(table)
			}
		} else if extra.FromKernels != nil {
			p.snapshot.AddRows(t.module.Bodies.Batches(), extra.FromKernels(t.kernels))
		}
	}
	p.snapshot.Detach()
	t.object = nil
	return err
}
