package batchc

import (
	"sync"
	"time"
)

// The stages that are timed beside the passes.
const (
	stageRead   = "read"   // a module's tables, or all of its text
	stageDecode = "decode" // function bodies
	stageVerify = "verify"
	stagePrint  = "print-after"
	stageWrite  = "write" // all that a product does
)

// clock adds up the time of each stage. A nil clock measures nothing.
type clock struct {
	mutex sync.Mutex
	spent map[string]time.Duration
}

func newClock(wanted bool) *clock {
	if !wanted {
		return nil
	}
	return &clock{spent: map[string]time.Duration{}}
}

func (c *clock) times() (times []PassTime) {
	if c == nil {
		return nil
	}
	order := []string{stageRead, stageDecode, stageVerify}
	for _, p := range Passes() {
		order = append(order, p.Name)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, name := range append(order, stagePrint, stageWrite) {
		if spent, ran := c.spent[name]; ran {
			times = append(times, PassTime{name, spent})
		}
	}
	return times
}

// stopwatch times one worker's stages, one after another.
type stopwatch struct {
	clock *clock
	since time.Time
}

func (c *clock) start() stopwatch {
	if c == nil {
		return stopwatch{}
	}
	return stopwatch{c, time.Now()}
}

// lap charges the time since the previous lap to a stage.
func (s *stopwatch) lap(stage string) {
	if s.clock == nil {
		return
	}
	now := time.Now()
	s.clock.mutex.Lock()
	s.clock.spent[stage] += now.Sub(s.since)
	s.clock.mutex.Unlock()
	s.since = now
}
