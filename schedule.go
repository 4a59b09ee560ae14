package batchc

import (
	"errors"
	"fmt"
	"sync"

	"github.com/batchc/batchc/passes/selsched"
)

// Schedule says which code the selective scheduler works on. It never runs at -O0.
type Schedule = selsched.Scope

// The values of [Code.Schedule].
const (
	ScheduleDefault = selsched.Default // what suits each function's processor
	ScheduleOff     = selsched.Off
	ScheduleLoops   = selsched.Loops
	ScheduleAll     = selsched.All
)

// ScheduleStats counts the scheduler's transformations, and the hits and misses of its caches.
type ScheduleStats = selsched.Stats

// scheduleTally adds up the counts of a module's batches.
type scheduleTally struct {
	mutex sync.Mutex
	ScheduleStats
	traces bool // the scheduler is to keep each function before and after
}

var schedulePass = &pass{
	name: "schedule", summary: "reorder instructions and pipeline loops", optimizes: true,
	run: (*worker).schedule, print: (*worker).printSchedule,
}

func (w *worker) schedule() error {
	t := w.task
	err := w.scheduler.Run(&w.code, &w.allocation, w.backend().Scheduling(), selsched.Options{
		Scope: t.options.Schedule, Verify: t.options.Verify, WithoutCaches: t.options.ScheduleWithoutCaches,
		Trace: t.scheduled.traces || t.options.printsAfter("schedule"),
	})
	if wrong, isWrong := errors.AsType[*selsched.Error](err); isWrong {
		return &internalError{"schedule", fmt.Errorf("%s: %w", w.batch.Module.GlobalString(w.batch.Funcs.Global[wrong.Func]), err)}
	}
	t.scheduled.mutex.Lock()
	defer t.scheduled.mutex.Unlock()
	for i := range w.scheduler.PerFunc {
		t.scheduled.Add(&w.scheduler.PerFunc[i])
	}
	return err
}

func (w *worker) printSchedule(out []byte) []byte {
	for f, trace := range w.scheduler.Traces {
		if trace.Before != nil {
			out = trace.AppendText(fmt.Appendf(out, "%s:\n", w.batch.Module.GlobalString(w.batch.Funcs.Global[f])))
		}
	}
	return out
}
