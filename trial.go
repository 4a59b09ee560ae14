package batchc

import (
	"errors"
	"io"
	"sync"

	"github.com/batchc/batchc/internal/pool"
)

// trial compiles a module for a product that must outlive a failure to compile
// it. The task runs no passes, so the product sees each batch as it was read,
// and then hands it here. No object is kept.
type trial struct {
	passes []*pass

	mutex    sync.Mutex
	err      error
	failedAt int // the batch of err, which is the first to fail for any number of workers
}

func newTrial(t *task) *trial {
	err := t.beginCompiling()
	passes := t.passes
	t.passes = nil
	return &trial{passes: passes, err: err, failedAt: -1}
}

// compile compiles the worker's batch, and calls look after each pass that succeeds.
func (c *trial) compile(w *worker, look func(done *pass)) {
	c.mutex.Lock()
	isLost := c.err != nil && c.failedAt < w.index
	c.mutex.Unlock()
	if isLost {
		return
	}
	err := pool.Guard(func() error {
		for i, p := range c.passes {
			w.watch.lap(stageWrite)
			if err := w.runPasses(c.passes[i : i+1]); err != nil {
				return err
			}
			look(p)
		}
		return w.task.object.Add(w.index, &w.fragment)
	})
	if err == nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.err == nil || w.index < c.failedAt {
		c.err, c.failedAt = err, w.index
	}
	*w = worker{} // a pass may have stopped anywhere
}

// finish returns why compile would refuse the module, or nil. The error is for a run that is ending.
func (c *trial) finish(t *task) (*Failure, error) {
	if c.err == nil {
		c.err = pool.Guard(func() error {
			if err := t.finishCompiling(); err != nil {
				return err
			}
			return t.object.Write(io.Discard)
		})
	}
	switch {
	case errors.Is(c.err, pool.ErrTimeout):
		return nil, c.err
	case c.err != nil:
		return newFailure(t.entry.Name, c.err), nil
	}
	return nil, nil
}
