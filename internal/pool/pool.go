// Package pool runs a stream of tasks, each made of independent steps, on a
// fixed number of workers.
//
// A worker helps with the steps of a task that has started before it starts
// another. So one large task uses every worker as well as many small ones do,
// and no more tasks are open at once than there are workers. Whatever the number
// of workers, tasks are committed in order, and a task that fails has the error
// of its first failing step.
package pool

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Task is work for workers whose reusable state is a W. A worker that meets an
// error or a panic goes on with a zero W.
type Task[W any] interface {
	// Start returns the number of steps.
	Start(w *W, control *Control) (steps int, err error)
	// Step runs one step. Several workers may be in different steps at once.
	Step(w *W, step int) error
	// Finish runs after all steps have succeeded.
	Finish(w *W) error
	// Release is called once, when no worker is in the task or will enter it.
	Release()
	// Commit is called for one task at a time, in order, with the task's error.
	// It follows Release, except that after [ErrTimeout] workers may still be in
	// the task. If it returns an error, the run stops.
	Commit(err error) error
}

// Config sizes a run.
type Config struct {
	Workers int
	// Window is how many tasks may be uncommitted at once, at least Workers.
	Window int
	// Timeout bounds the time from a task's start to its end, if it is not zero.
	Timeout time.Duration
}

// ErrTimeout is the error of a task that ran out of time.
var ErrTimeout = errors.New("timed out")

// PanicError is the error of a task that panicked, or touched memory that is not there.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprint("internal error: ", e.Value) }

// Control tells a task whether its result is still wanted.
type Control struct{ state atomic.Int32 }

const (
	wanted int32 = iota
	abandoned
	settled
)

// Abandoned reports that the task has timed out or the run is stopping. A long
// step should then return; its error is ignored.
func (c *Control) Abandoned() bool { return c.state.Load() == abandoned }

// Settle reports whether the task may make its result public. If so, it can no
// longer time out.
func (c *Control) Settle() bool { return c.state.CompareAndSwap(wanted, settled) }

func (c *Control) abandon() bool { return c.state.CompareAndSwap(wanted, abandoned) }

// unit is a task and its progress.
type unit[W any] struct {
	task    Task[W]
	control Control
	timer   *time.Timer

	next, steps int // the steps that no worker has taken
	inside      int // workers
	err         error
	failedStep  int
	expired     bool
	done        bool // ready to commit
}

type pool[W any] struct {
	config Config
	pull   func() (Task[W], bool)
	unpull func()

	mutex   sync.Mutex
	work    sync.Cond // for idle workers
	quiet   sync.Cond // for Run
	queue   []*unit[W]
	open    []*unit[W] // those with steps to take, oldest first
	workers int
	idle    int
	busy    int // workers that Run must wait for

	pulling, exhausted, committing, stopping bool

	err error
}

// Run runs the tasks. It stops early when ctx is cancelled or a commit fails,
// and returns why; the tasks then in progress are released but not committed.
//
// Go cannot stop a goroutine, so a worker that is inside a task when that times
// out is left to return in its own time, and another takes its place.
func Run[W any](ctx context.Context, config Config, tasks iter.Seq[Task[W]]) error {
	p := &pool[W]{config: config}
	p.work.L, p.quiet.L = &p.mutex, &p.mutex
	p.pull, p.unpull = iter.Pull(tasks)
	defer context.AfterFunc(ctx, func() {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.stop(context.Cause(ctx))
	})()

	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.recruit()
	for !p.stopping || p.busy > 0 {
		p.quiet.Wait()
	}
	if p.err == nil {
		return context.Cause(ctx) // the stream may have ended because of it
	}
	return p.err
}

// The methods below are called with the mutex held, and release it around tasks.

func (p *pool[W]) stop(err error) {
	if p.stopping {
		return
	}
	p.stopping, p.err = true, err
	for _, u := range p.queue {
		u.control.abandon()
		p.withdraw(u)
		if !u.done && u.inside == 0 {
			p.end(u)
		}
	}
	if !p.pulling {
		p.unpull()
	}
	p.work.Broadcast()
	p.quiet.Signal()
}

// recruit gets one more worker to look for work. That one recruits the next if
// it finds more than it can take, so a small run starts few threads.
func (p *pool[W]) recruit() {
	if p.idle > 0 {
		p.idle--
		p.work.Signal()
	} else if p.workers < p.config.Workers {
		p.workers++
		go p.serve()
	}
}

func (p *pool[W]) canPull() bool {
	return !p.pulling && !p.exhausted && len(p.queue) < p.config.Window
}

func (p *pool[W]) share() {
	if len(p.open) > 0 || p.canPull() {
		p.recruit()
	}
}

// serve is a worker. It returns when the run stops or it has been replaced.
func (p *pool[W]) serve() {
	debug.SetPanicOnFault(true) // a mapped input may be cut short while it is read
	w := new(W)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var last *unit[W]
	for !p.stopping && (last == nil || !last.expired) {
		switch {
		case len(p.queue) > 0 && p.queue[0].done && !p.committing:
			last = nil
			p.commit()
		case len(p.open) > 0:
			// Staying with one task keeps its tables in this core's cache.
			if last == nil || last.next == last.steps {
				last = p.open[0]
			}
			p.step(w, last)
		case p.canPull():
			last = p.start(w)
		case p.exhausted && len(p.queue) == 0 && !p.committing:
			p.stop(nil)
		default:
			last = nil
			p.idle++
			p.work.Wait()
		}
	}
}

func (p *pool[W]) commit() {
	u := p.queue[0]
	p.queue[0], p.queue = nil, p.queue[1:]
	p.committing = true
	p.busy++
	p.share()
	p.mutex.Unlock()
	err := Guard(func() error { return u.task.Commit(u.err) })
	p.mutex.Lock()
	p.committing = false
	p.rest()
	if err != nil {
		p.stop(err)
	}
}

func (p *pool[W]) rest() {
	if p.busy--; p.stopping {
		p.quiet.Signal()
	}
}

// start takes the next task, if there is one. Run does not wait for a worker
// that is pulling, because that one may be blocked on a pipe.
func (p *pool[W]) start(w *W) *unit[W] {
	var task Task[W]
	var more bool
	p.pulling = true
	p.mutex.Unlock()
	err := Guard(func() error { task, more = p.pull(); return nil })
	p.mutex.Lock()
	p.pulling, p.exhausted = false, !more
	switch {
	case err != nil:
		p.stop(err)
	case p.stopping:
		p.unpull()
		if more {
			task.Release()
		}
	}
	if p.stopping || !more {
		return nil
	}

	u := &unit[W]{task: task}
	p.queue = append(p.queue, u)
	if p.config.Timeout > 0 {
		u.timer = time.AfterFunc(p.config.Timeout, func() { p.expire(u) })
	}
	var steps int
	p.enter(u)
	p.call(w, u, -1, func() (err error) { steps, err = task.Start(w, &u.control); return err })
	if u.err == nil && !p.stopping && steps > 0 {
		u.steps, p.open = steps, append(p.open, u)
	}
	p.leave(w, u)
	return u
}

func (p *pool[W]) step(w *W, u *unit[W]) {
	step := u.next
	if u.next++; u.next == u.steps {
		p.withdraw(u)
	}
	p.enter(u)
	p.call(w, u, step, func() error { return u.task.Step(w, step) })
	p.leave(w, u)
}

// withdraw hands out no more of a unit's steps.
func (p *pool[W]) withdraw(u *unit[W]) {
	u.next = u.steps
	p.open = slices.DeleteFunc(p.open, func(other *unit[W]) bool { return other == u })
}

func (p *pool[W]) enter(u *unit[W]) {
	u.inside++
	p.busy++
	p.share()
}

// call runs a part of a task. Steps are taken in order, so all that come before
// a failing one have been taken, and the first failure is always seen.
func (p *pool[W]) call(w *W, u *unit[W], step int, part func() error) {
	p.mutex.Unlock()
	err := Guard(part)
	if err != nil {
		*w = *new(W)
	}
	p.mutex.Lock()
	if err != nil && !u.expired && (u.err == nil || step < u.failedStep) {
		u.err, u.failedStep = err, step
		p.withdraw(u)
	}
}

// leave takes a worker out of a unit. The last to leave finishes it.
func (p *pool[W]) leave(w *W, u *unit[W]) {
	last := u.inside == 1 && u.next == u.steps
	if last && u.err == nil && !p.stopping {
		p.call(w, u, u.steps, func() error { return u.task.Finish(w) })
	}
	if u.inside--; last {
		p.end(u)
	}
	if !u.expired {
		p.rest()
	}
}

func (p *pool[W]) end(u *unit[W]) {
	if u.timer != nil {
		u.timer.Stop()
	}
	u.task.Release()
	u.done = true
}

// expire is called by a unit's timer, without the mutex.
func (p *pool[W]) expire(u *unit[W]) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if u.done || !u.control.abandon() {
		return
	}
	p.withdraw(u)
	u.err, u.done = ErrTimeout, true
	if u.inside == 0 {
		u.task.Release()
	} else {
		u.expired = true
		p.busy -= u.inside
		p.workers -= u.inside
	}
	p.recruit()
}

// Guard turns a panic into a [*PanicError].
func Guard(part func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &PanicError{value, debug.Stack()}
		}
	}()
	return part()
}
