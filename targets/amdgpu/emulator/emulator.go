// Package emulator runs gfx1100 code objects.
//
// Instructions take effect one at a time and in order, so values never depend on timing. Beside
// them a scoreboard follows what the hardware would still have in flight. It counts cycles, and it
// turns what hardware would silently get wrong into a [Fault]: a missing wait, a hazard, an access
// out of bounds, a register beyond those declared.
//
// Each instruction is decoded once, on first use. Arithmetic is written once for every width and
// for both the scalar and the vector unit: sources are widened to 64 bits as the instruction table
// types them, an operation chosen by the instruction's name runs over the lanes, and the result is
// narrowed again.
package emulator

import (
	"context"
	"fmt"
)

// DefaultMaxSteps is the step limit of a launch whose Options give none.
const DefaultMaxSteps = 50_000_000

// Options are the settings of a run. The zero value gives the defaults.
type Options struct {
	MaxSteps uint64 // how many instructions a launch may run, over all its waves
}

// A Result is the outcome of a launch that ran to its end.
type Result struct {
	Buffers map[int][]byte // what each buffer holds afterwards, by argument number
	Cycles  uint64
	Steps   uint64 // instructions run, over all waves
}

// A Fault is something that a running kernel did wrong.
type Fault struct {
	Place       string // a function and an offset, as "k+0x40"
	Instruction string // as assembly text, or empty if there is none at Place
	Reason      string
}

func (f *Fault) Error() string {
	if f.Instruction == "" {
		return f.Place + ": " + f.Reason
	}
	return fmt.Sprintf("%s: %s (%s)", f.Place, f.Reason, f.Instruction)
}

// fail abandons the launch from within an instruction. The dispatch recovers and says where it was.
func fail(format string, args ...any) {
	panic(&Fault{Reason: fmt.Sprintf(format, args...)})
}

// Run runs one launch. It changes neither the launch nor the program's variables, so launches are
// independent, but a Program runs only one at a time. What the kernel does wrong is a [*Fault].
func (p *Program) Run(ctx context.Context, launch *Launch, options Options) (*Result, error) {
	d, err := newDispatch(p, launch, options)
	if err != nil {
		return nil, err
	}
	if err := d.run(ctx); err != nil {
		return nil, err
	}
	return &Result{Buffers: d.buffers, Cycles: d.clock, Steps: d.steps}, nil
}
