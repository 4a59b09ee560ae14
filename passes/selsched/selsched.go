// Package selsched is a selective scheduler and software pipeliner, after Moon and
// Ebcioglu, for allocated machine code of any target.
//
// A function becomes a stream of instructions on physical registers, and is cut
// into regions: its loops from the inside out, and then the rest. Fences move down
// through a region. Where the processor's model would stall at one, the scheduler
// gathers the expressions that are available there from all paths below, picks the
// best, and moves it up. On the way it may be substituted through copies, renamed,
// unified with its like from other paths, or speculated, and it leaves bookkeeping
// copies where other paths join its own. Letting it come across a loop's back
// edge is what pipelines the loop: its copy in the preheader is the prologue.
//
// The availability sets only propose. The path driver proves each move, and under
// [Options.Verify] a checker proves the outcome by symbolic execution.
package selsched

import (
	"cmp"
	"fmt"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/regalloc"
)

// Scope says which code is scheduled.
type Scope uint8

// The scopes.
const (
	Default Scope = iota // what the function's model says
	Off
	Loops
	All
)

// Options control a run.
type Options struct {
	Scope Scope
	// Verify proves that each function computes what it did.
	Verify bool
	// Trace fills [Scheduler.Traces].
	Trace bool
	// WithoutCaches forgets every analysis at once, to measure what the caches save.
	WithoutCaches bool
}

// Error is a function whose schedule the checker rejects.
type Error struct {
	Func columnar.FuncID
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("wrong schedule: %v", e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Scheduler holds the scratch state of scheduling. Its zero value is ready to use.
type Scheduler struct {
	// PerFunc holds the counts for each function of the latest batch.
	PerFunc []Stats
	// Traces holds each function before and after, by cycle. It is empty for one that was left alone.
	Traces []Trace

	flow
	options                  Options
	reader                   reader
	writer                   writer
	loops                    loopForest
	before                   listing
	delays                   []delay
	effort, pipeliningEffort int32

	// The open region, and the sweep over it.
	region         region
	regionStamp    uint32
	style          style
	fences         [maxRegionBlocks]fence
	active         []*fence
	lap            timeline
	original, best snapshot
	firstCrossing  int
	delay          delay
	prioritizer    prioritizer

	av          availability
	route       route
	renamer     renamer
	recheckPlan RecheckPlan
	rechecks    []vinsnID

	scratch, scratchStore Instruction
}

// Run schedules a batch, and leaves code and allocation ready for an emitter.
// Scheduled functions are no longer in SSA form: they have no block parameters, and
// an operand's VReg tells only its class or its slot.
func (s *Scheduler) Run(code *machine.Code, allocation *regalloc.Allocation, target Target, options Options) error {
	s.begin(code, allocation, target, options)
	if options.Scope == Off {
		return nil
	}
	written := 0 // functions
	for f := range code.Funcs {
		fn := &code.Funcs[f]
		scope := s.plan(columnar.FuncID(f), &allocation.Frames[f])
		if scope == Off {
			continue
		}
		if written == 0 {
			s.writer.begin()
		}
		s.writer.copyFuncs(code.Funcs[written:f])
		s.reader.read(fn, editsOf(code, allocation, fn))
		if err := s.scheduleFunc(f, scope); err != nil {
			return &Error{columnar.FuncID(f), err}
		}
		s.writer.writeFunc(fn)
		written = f + 1
	}
	if written > 0 {
		s.writer.copyFuncs(code.Funcs[written:])
		s.writer.finish()
	}
	return nil
}

func (s *Scheduler) begin(code *machine.Code, allocation *regalloc.Allocation, target Target, options Options) {
	s.code, s.slots, s.target, s.options = code, allocation.Slot, target, options
	s.reader.stream, s.reader.allocation = &s.stream, allocation
	s.writer.stream, s.writer.allocation = &s.stream, allocation
	s.PerFunc, s.Traces = kernels.Zeroed(s.PerFunc, len(code.Funcs)), kernels.Zeroed(s.Traces, len(code.Funcs))
}

// plan starts on a function, and returns how much of it is to be scheduled.
func (s *Scheduler) plan(f columnar.FuncID, frame *regalloc.Frame) Scope {
	code := s.code
	fn, plan := &code.Funcs[f], s.target.Plan(f, frame)
	firstEdge, endEdge := code.Edges.FirstOut[fn.FirstBlock], code.Edges.FirstOut[fn.EndBlock]
	if plan.Model == nil || fn.Reentered || int(fn.EndBlock-fn.FirstBlock)+int(endEdge-firstEdge) >= maxBlocks {
		return Off
	}
	s.model, s.stats, s.flagRegs = plan.Model, &s.PerFunc[f], machine.RegSet{}
	var room [8]place
	addRegs(&s.flagRegs, s.appendImplicit(room[:0], s.model.Flags))
	usable := code.Target.Allocatable.Without(code.RegSets[fn.Reserved])
	s.renamer.spare, s.renamer.savable = plan.Spare.Intersect(usable), plan.Savable.Intersect(usable)
	s.renamer.fresh, s.renamer.written = s.renamer.spare.Without(frame.Written), &frame.Written
	scope := cmp.Or(s.options.Scope, plan.Model.Scope)
	for edge := firstEdge; scope == Loops; edge++ {
		if edge == endEdge {
			return Off
		} else if code.Edges.To[edge] <= code.Edges.From[edge] {
			break
		}
	}
	return scope
}

// editsOf returns the edits that stand before a function's rows.
func editsOf(code *machine.Code, allocation *regalloc.Allocation, fn *machine.Func) []regalloc.Edit {
	return allocation.EditsBetween(code.FirstRow[fn.FirstBlock], code.FirstRow[fn.EndBlock])
}

func (s *Scheduler) scheduleFunc(f int, scope Scope) error {
	s.stats[Functions]++
	s.findLiveness()
	s.loops.find(&s.stream)
	s.av.reset()
	s.route.stamp, s.route.visits, s.regionStamp = 0, [maxRegionBlocks]visit{}, 0
	s.effort, s.pipeliningEffort, s.delays = maxEffort, firstPipeliningEffort, s.delays[:0]
	if s.options.Verify {
		s.before.addAll(&s.stream)
	}
	if s.options.Trace {
		s.Traces[f].Before = s.timeFunc()
	}
	for r := range s.loops.regions(scope) {
		s.open(r)
		s.scheduleRegion()
	}
	if s.options.Trace {
		s.Traces[f].After = s.timeFunc()
	}
	if s.options.Verify {
		return checkFunc(&s.stream, &s.before, s.delays)
	}
	return nil
}
