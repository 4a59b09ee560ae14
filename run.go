package batchc

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/bitcode"
	"github.com/batchc/batchc/internal/corpus"
	"github.com/batchc/batchc/internal/pool"
	"github.com/batchc/batchc/targets/object"
)

// job is a kind of run: what it makes of each module, and where that goes.
// Reading, verifying, running passes and reporting are the same for all kinds.
type job struct {
	read columnar.ReadOptions
	// begin is given each module once its tables are verified, on any worker.
	// It sets the task's passes.
	begin func(t *task) (product, error)

	// The rest are optional.

	// admit may fail entries before their work starts, in the input's order.
	admit func(entries iter.Seq[*corpus.Entry]) iter.Seq[*corpus.Entry]
	// upToDate reports that a module need not be read.
	upToDate func(t *task, input []byte) bool
	// commit is given each module's result, one at a time and in the input's
	// order. The task's product is there only if result.Failure is nil. An error
	// stops the run.
	commit func(t *task, result *Result) error
	// keepsProducts says that commit needs the product, so that few may wait for it.
	keepsProducts bool
}

// product is what a job makes of one module.
type product interface {
	// add takes the worker's batch after the passes. Several workers may add at once.
	add(w *worker) error
	// finish runs after every batch has been added. The module's input is unmapped after it.
	finish(t *task) error
}

// A preparer is a product with a share of finish that needs no batch, and so
// may run beside them.
type preparer interface{ prepare() }

// run is the state that a job's tasks share.
type run struct {
	job     *job
	options *Options
	clock   *clock
	tally   tally
	files   atomic.Int64 // in the input, once they have been counted
}

// run does the job on every module of the input. The error is the first
// [*Failure], unless the run itself stopped.
func (j *job) run(ctx context.Context, in Input, options *Options) (Summary, error) {
	if err := options.check(); err != nil {
		return Summary{}, err
	}
	start := time.Now()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	in.corpus.Stdin, in.corpus.Shard = os.Stdin, corpus.Shard(options.Shard)
	j.read.Triple = options.Triple
	j.read.Names = j.read.Names || len(options.PrintAfter) > 0
	in.corpus.Read = j.read

	r := &run{job: j, options: options, clock: newClock(options.TimePasses), tally: tally{groups: map[[2]string]int{}}}
	if options.OnProgress != nil {
		go func() { r.files.Store(int64(in.corpus.CountFiles(ctx))) }()
	}
	entries := in.entries(ctx)
	if j.admit != nil {
		entries = j.admit(entries)
	}
	stopped := pool.Run(ctx, r.poolConfig(), func(yield func(pool.Task[worker]) bool) {
		entries(func(entry *corpus.Entry) bool { return yield(&task{run: r, entry: entry, refused: entry.Failed()}) })
	})
	r.tally.Elapsed, r.tally.Passes = time.Since(start), r.clock.times()
	summary, failure := r.tally.close()
	return summary, cmp.Or(stopped, failure)
}

func (o *Options) workers() int {
	const mostWorkers = 1 << 12
	return min(cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)), mostWorkers)
}

func (r *run) poolConfig() pool.Config {
	// Finished modules wait in order behind a slow one, and when the window is full the other workers idle.
	const largeResults, smallResults = 4, 1024
	workers, each := r.options.workers(), smallResults
	if r.job.keepsProducts || len(r.options.PrintAfter) > 0 {
		each = largeResults
	}
	return pool.Config{Workers: workers, Window: workers * each, Timeout: r.options.Timeout}
}

// task is the work on one module. Its steps are the batches, after the
// product's preparation if that is worth a step.
type task struct {
	*run
	entry   *corpus.Entry
	refused bool // the entry had failed before the task began, and so claims no output
	control *pool.Control
	started time.Time

	module     *columnar.Module
	target     *target
	passes     []*pass
	product    product
	object     *object.Writer // when compiling
	kernels    []Kernel       // once that is finished
	scheduled  scheduleTally
	firstBatch int // as a step
	dumps      *dumps

	indexOnly, skipped      bool
	functions, instructions atomic.Int64
	elapsed                 time.Duration
	written                 written
}

// Start reads and verifies the module's tables.
func (t *task) Start(_ *worker, control *pool.Control) (steps int, err error) {
	t.control, t.started = control, time.Now()
	watch := t.clock.start()
	input, err := t.entry.Bytes()
	if err != nil {
		return 0, err
	}
	if t.skipped = t.job.upToDate != nil && t.job.upToDate(t, input); t.skipped {
		return 0, nil
	}
	t.module, err = readModule(t.entry, input, t.job.read)
	if t.indexOnly = errors.Is(err, bitcode.ErrIndexOnly); t.indexOnly {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	watch.lap(stageRead)
	if err := t.module.Verify(); err != nil {
		return 0, err
	}
	watch.lap(stageVerify)
	if err := t.options.applyTo(t.module); err != nil {
		return 0, err
	}
	if t.product, err = t.job.begin(t); err != nil {
		return 0, err
	}
	watch.lap(stageWrite)
	batches := t.module.Bodies.Batches()
	if len(t.options.PrintAfter) > 0 {
		t.dumps = newDumps(t.module, batches)
	}
	if _, prepares := t.product.(preparer); prepares && batches > 1 {
		t.firstBatch = 1
	}
	return t.firstBatch + batches, nil
}

// Step takes one batch from the input to the product.
func (t *task) Step(w *worker, step int) error {
	w.shed(t)
	w.watch = t.clock.start()
	watch := &w.watch
	if step < t.firstBatch {
		t.product.(preparer).prepare()
		watch.lap(stageWrite)
		return nil
	}
	w.task, w.index = t, step-t.firstBatch
	if err := t.module.Bodies.Load(w.index, &w.batch); err != nil {
		return err
	}
	watch.lap(stageDecode)
	w.verifier.AfterPass = false
	if err := w.verifier.Verify(&w.batch); err != nil {
		return err
	}
	t.functions.Add(int64(w.batch.NumFuncs()))
	t.instructions.Add(int64(w.batch.NumInstructions()))
	watch.lap(stageVerify)
	if err := w.runPasses(t.passes); err != nil {
		return err
	}
	defer watch.lap(stageWrite)
	return t.product.add(w)
}

// Finish completes the product.
func (t *task) Finish(*worker) error {
	if t.product == nil {
		return nil
	}
	watch := t.clock.start()
	err := t.product.finish(t)
	watch.lap(stageWrite)
	t.elapsed = time.Since(t.started)
	return err
}

// Release drops what Commit does not need, since that may be a long way off.
func (t *task) Release() {
	t.entry.Close()
	if !t.job.keepsProducts {
		t.module, t.product, t.object, t.target = nil, nil, nil, nil
	}
}

// Commit reports the module.
func (t *task) Commit(err error) error {
	result := Result{Module: t.entry.Name}
	if err != nil {
		result.Failure = newFailure(result.Module, err)
	} else if t.indexOnly {
		return nil
	} else {
		result.Skipped, result.Elapsed, result.Kernels = t.skipped, t.elapsed, t.kernels
		result.Scheduled = t.scheduled.ScheduleStats
		result.Functions, result.Instructions = t.functions.Load(), t.instructions.Load()
	}
	// After a timeout, workers may still be writing to the task.
	if !errors.Is(err, pool.ErrTimeout) && t.dumps != nil {
		if err := t.dumps.writeTo(t.options.Dump); err != nil {
			return err
		}
	}
	var stop error
	if t.job.commit != nil {
		stop = t.job.commit(t, &result)
	}
	t.tally.add(&result)
	if files := t.files.Load(); files > 0 {
		t.options.OnProgress(min(t.entry.Position/float64(files), 1))
	}
	if t.options.OnResult != nil {
		stop = cmp.Or(t.options.OnResult(result), stop)
	}
	return stop
}
