package pool

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// The tests run in bubbles, where sleeping takes no real time and the clock shows what ran side by side.

type state struct{ dirty bool }

// record is what the tasks of a run saw.
type record struct {
	mutex          sync.Mutex
	open, mostOpen int
	pulled         int
	released       int
	commits        []string
}

type scripted struct {
	*record
	name    string
	steps   int
	step    func(w *state, step int) error
	refusal error // what Commit returns

	control  *Control
	done     atomic.Int32
	finished bool
}

func (s *scripted) Start(_ *state, control *Control) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.control = control
	s.open++
	s.mostOpen = max(s.mostOpen, s.open)
	return s.steps, nil
}

func (s *scripted) Step(w *state, step int) error {
	defer s.done.Add(1)
	return s.step(w, step)
}

func (s *scripted) Finish(*state) error {
	if s.finished = s.control.Settle(); int(s.done.Load()) != s.steps {
		return errors.New("finished early")
	}
	return nil
}

func (s *scripted) Release() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.open--
	s.released++
}

func (s *scripted) Commit(err error) error {
	if err == nil && !s.finished {
		err = errors.New("not finished")
	}
	s.commits = append(s.commits, fmt.Sprint(s.name, ": ", err))
	return s.refusal
}

func (r *record) tasks(tasks ...*scripted) iter.Seq[Task[state]] {
	return func(yield func(Task[state]) bool) {
		for _, task := range tasks {
			r.mutex.Lock()
			task.record = r
			r.pulled++
			r.mutex.Unlock()
			if !yield(task) {
				return
			}
		}
	}
}

func sleeper(name string, steps int, each time.Duration) *scripted {
	return &scripted{name: name, steps: steps, step: func(*state, int) error { time.Sleep(each); return nil }}
}

func mustRun(t *testing.T, config Config, tasks ...*scripted) (*record, time.Duration) {
	t.Helper()
	r, start := &record{}, time.Now()
	if err := Run(t.Context(), config, r.tasks(tasks...)); err != nil {
		t.Fatal(err)
	}
	return r, time.Since(start)
}

func TestResultsDoNotDependOnTheWorkers(t *testing.T) {
	for workers := 1; workers <= 9; workers += 2 {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, uint64(workers)))
			var tasks []*scripted
			var want []string
			for i := range 200 {
				delays, fails := random.Perm(random.IntN(12)), random.Uint32()&random.Uint32()&random.Uint32()
				tasks = append(tasks, &scripted{name: fmt.Sprint(i), steps: len(delays), step: func(_ *state, step int) error {
					if time.Sleep(time.Duration(delays[step])); fails>>step&1 != 0 {
						return fmt.Errorf("step %d", step)
					}
					return nil
				}})
				outcome := "<nil>"
				for step := range slices.Backward(delays) {
					if fails>>step&1 != 0 {
						outcome = fmt.Sprint("step ", step)
					}
				}
				want = append(want, fmt.Sprint(i, ": ", outcome))
			}
			r, _ := mustRun(t, Config{Workers: workers, Window: 2 * workers}, tasks...)
			if !slices.Equal(r.commits, want) {
				t.Errorf("%d workers committed %q, want %q", workers, r.commits, want)
			}
			if r.mostOpen > workers || r.released != len(tasks) {
				t.Errorf("%d workers had %d tasks open at once, and released %d", workers, r.mostOpen, r.released)
			}
		})
	}
}

func TestEveryWorkerIsUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := Config{Workers: 4, Window: 16}
		if _, took := mustRun(t, config, sleeper("large", 100, time.Second)); took != 25*time.Second {
			t.Errorf("one task of 100 steps took %v", took)
		}
		var small []*scripted
		for range 100 {
			small = append(small, sleeper("small", 1, time.Second))
		}
		if _, took := mustRun(t, config, small...); took != 25*time.Second {
			t.Errorf("100 tasks of one step took %v", took)
		}
	})
}

func TestWindowBoundsWhatWaitsBehindASlowTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ahead int
		slow := &scripted{steps: 1}
		slow.step = func(*state, int) error {
			time.Sleep(time.Hour)
			slow.mutex.Lock()
			defer slow.mutex.Unlock()
			ahead = slow.pulled
			return nil
		}
		tasks := []*scripted{slow}
		for range 50 {
			tasks = append(tasks, sleeper("quick", 1, time.Second))
		}
		if mustRun(t, Config{Workers: 3, Window: 10}, tasks...); ahead != 10 {
			t.Errorf("%d tasks were taken", ahead)
		}
	})
}

func TestPanicFailsOneTaskAndLeavesACleanWorker(t *testing.T) {
	r, _ := mustRun(t, Config{Workers: 1, Window: 1},
		&scripted{name: "a", steps: 1, step: func(w *state, _ int) error { w.dirty = true; panic("oops") }},
		&scripted{name: "b", steps: 1, step: func(w *state, _ int) error {
			if w.dirty {
				return errors.New("dirty")
			}
			return nil
		}})
	if want := []string{"a: internal error: oops", "b: <nil>"}; !slices.Equal(r.commits, want) {
		t.Errorf("got %q", r.commits)
	}
}

func TestTimeoutReplacesAStuckWorker(t *testing.T) {
	for workers := 1; workers <= 3; workers++ {
		synctest.Test(t, func(t *testing.T) {
			stuck := sleeper("stuck", 5, time.Hour)
			r, took := mustRun(t, Config{Workers: workers, Window: 4, Timeout: time.Minute}, stuck, sleeper("next", 1, time.Second))
			if got := strings.Join(r.commits, "; "); got != "stuck: timed out; next: <nil>" || took != time.Minute+time.Second {
				t.Errorf("after %v: %s", took, got)
			}
			time.Sleep(2 * time.Hour)
			synctest.Wait()
			if stuck.finished || int(stuck.done.Load()) != workers || r.released != 2 {
				t.Errorf("the stuck task ran %d steps, and %d tasks were released", stuck.done.Load(), r.released)
			}
		})
	}
}

func TestStopping(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(10*time.Second, cancel)
		r, long := &record{}, sleeper("long", 1000, time.Second)
		err := Run(ctx, Config{Workers: 2, Window: 2}, r.tasks(sleeper("first", 1, 0), long, sleeper("never", 1, 0)))
		if !errors.Is(err, context.Canceled) || !slices.Equal(r.commits, []string{"first: <nil>"}) || r.open != 0 || long.finished {
			t.Errorf("cancelled: %v, %q, %d open", err, r.commits, r.open)
		}

		r, refusing := &record{}, sleeper("refusing", 1, 0)
		refusing.refusal = errors.New("full")
		err = Run(t.Context(), Config{Workers: 2, Window: 2}, r.tasks(refusing, sleeper("second", 1, time.Second)))
		if !errors.Is(err, refusing.refusal) || len(r.commits) != 1 {
			t.Errorf("refused: %v, %q", err, r.commits)
		}
	})
}
