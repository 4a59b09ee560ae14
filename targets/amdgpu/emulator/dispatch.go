package emulator

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

const (
	defaultStackSize = 16 << 10
	maxScratchSize   = 256 << 10

	// timeSlice is how many instructions a wave runs before the next in its group has a turn, so that
	// one wave may spin until another writes.
	timeSlice = 1000
)

// A dispatch is a launch in progress. Its work-groups run one after another.
type dispatch struct {
	program     *Program
	kernel      *kernel
	grid        grid
	memory      globalMemory
	buffers     map[int][]byte
	queue       uint64   // the address of the HSA queue
	userSGPRs   []uint32 // what every wave finds from s0 on
	scratchSize uint32   // for each lane

	local      []byte
	waves      []*wave // those of the current work-group; the capacity holds more for reuse
	unfinished unfinishedStores
	operands   [2]operands // scratch for arithmetic

	current         *wave
	clock           uint64
	steps, maxSteps uint64
}

func newDispatch(p *Program, launch *Launch, options Options) (*dispatch, error) {
	k, err := p.kernel(launch.Kernel)
	if err != nil {
		return nil, err
	}
	d := &dispatch{
		program: p, kernel: k, memory: newGlobalMemory(p.segments), buffers: map[int][]byte{},
		maxSteps: cmp.Or(options.MaxSteps, DefaultMaxSteps),
	}
	if err := d.prepare(launch); err != nil {
		return nil, fmt.Errorf("%s: %w", k.Name, err)
	}
	return d, nil
}

func (d *dispatch) prepare(launch *Launch) (err error) {
	if d.grid, err = newGrid(launch, d.kernel); err != nil {
		return err
	}
	wavesInGroup := (volume(d.grid.group) + isa.WaveSize - 1) / isa.WaveSize
	waveCount := float64(wavesInGroup) // which may not fit in 64 bits
	for axis := range 3 {
		waveCount *= float64(d.grid.groupCount(axis))
	}
	if waveCount > float64(d.maxSteps) {
		return fmt.Errorf("the launch has more waves than the limit of %d steps allows", d.maxSteps)
	}
	if err := checkDescriptor(d.kernel); err != nil {
		return err
	}
	if err := d.sizeScratch(launch); err != nil {
		return err
	}
	d.queue = d.memory.add("the queue", make([]byte, queueSize), false)
	kernarg, err := d.placeArguments(launch)
	if err != nil {
		return err
	}
	for range wavesInGroup {
		d.waves = append(d.waves, &wave{dispatch: d, scratch: poisoned(isa.WaveSize * uint64(d.scratchSize))})
	}
	return d.setUserSGPRs(kernarg)
}

func checkDescriptor(k *kernel) error {
	get := k.descriptor.Get
	initialSGPRs := get(isa.UserSGPRCount) + get(isa.EnableGroupIDX) + get(isa.EnableGroupIDY) + get(isa.EnableGroupIDZ) + get(isa.EnableGroupInfo)
	switch {
	case get(isa.Wave32) == 0:
		return errors.New("the kernel is for wave64, and only wave32 is emulated")
	case get(isa.EnablePrivateBuffer)|get(isa.EnableFlatScratchInit) != 0:
		return errors.New("the descriptor asks for scratch set-up registers, which gfx1100 does not have")
	case initialSGPRs < isa.MinInitialSGPRs:
		return fmt.Errorf("the descriptor asks for %d user and system SGPRs, and gfx1100 needs %d to set them reliably", initialSGPRs, isa.MinInitialSGPRs)
	case get(isa.GroupSegmentSize) != k.GroupSegmentSize || get(isa.PrivateSegmentSize) != k.PrivateSegmentSize:
		return errors.New("the descriptor and the metadata differ on the size of local memory or of scratch")
	}
	return nil
}

func (d *dispatch) sizeScratch(launch *Launch) error {
	get := d.kernel.descriptor.Get
	size := uint64(get(isa.PrivateSegmentSize))
	if get(isa.UsesDynamicStack) != 0 {
		size += uint64(cmp.Or(launch.Stack, defaultStackSize))
	}
	if size > maxScratchSize {
		return fmt.Errorf("a lane needs %d bytes of scratch, and the limit is %d", size, maxScratchSize)
	}
	d.scratchSize = uint32(alignUp(size, 4)) * get(isa.EnablePrivateSegment)
	return nil
}

func (d *dispatch) setUserSGPRs(kernarg uint64) error {
	get := d.kernel.descriptor.Get
	for _, input := range []struct {
		enable    isa.DescriptorField
		value     uint64
		registers int
	}{
		{isa.EnableDispatchPointer, d.placePacket(kernarg), 2},
		{isa.EnableQueuePointer, d.queue, 2},
		{isa.EnableKernargPointer, kernarg, 2},
		{isa.EnableDispatchID, 0, 2},
		{isa.EnablePrivateSegmentSize, uint64(d.scratchSize), 1},
	} {
		for i := range input.registers * int(get(input.enable)) {
			d.userSGPRs = append(d.userSGPRs, uint32(input.value>>(32*i)))
		}
	}
	if count := int(get(isa.UserSGPRCount)); len(d.userSGPRs) > count {
		return fmt.Errorf("the descriptor enables %d user SGPRs and declares %d", len(d.userSGPRs), count)
	}
	return nil
}

func (d *dispatch) run(ctx context.Context) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Fault:
			cause.Place, err = d.program.place(d.current.pc), cause
			if in := d.current.running; in != nil {
				cause.Instruction = in.text()
			}
		default:
			panic(cause)
		}
	}()
	for id, size := range d.grid.groups {
		if err := d.runGroup(ctx, id, size); err != nil {
			return err
		}
	}
	return nil
}

// runGroup runs a work-group's waves side by side, and moves the clock to the end of the slowest.
func (d *dispatch) runGroup(ctx context.Context, id, size [3]uint32) error {
	fill(d.local, poison)
	d.memory.epoch++
	d.unfinished = d.unfinished[:0]
	d.waves = d.waves[:(volume(size)+isa.WaveSize-1)/isa.WaveSize]
	for i, w := range d.waves {
		d.current = w
		w.start(i, id, size)
	}
	for d.takeTurns() || d.releaseBarrier() {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	for _, w := range d.waves {
		d.clock = max(d.clock, w.clock)
	}
	return nil
}

// takeTurns gives each wave that can run a time slice, and reports whether there was any.
func (d *dispatch) takeTurns() (anyRan bool) {
	for _, w := range d.waves {
		if w.state == running {
			d.current, anyRan = w, true
			w.run(timeSlice)
		}
	}
	return anyRan
}

// releaseBarrier restarts the waves at the barrier, and reports whether there was any. As on the
// hardware, a wave that has ended is not waited for.
func (d *dispatch) releaseBarrier() (anyWaited bool) {
	var lastArrival uint64
	for _, w := range d.waves {
		if w.state == atBarrier {
			lastArrival, anyWaited = max(lastArrival, w.clock), true
		}
	}
	d.unfinished.collect(d.waves)
	for _, w := range d.waves {
		if w.state == atBarrier {
			w.state, w.clock = running, lastArrival+uint64(isa.LatencyBarrier.Cycles())-1
		}
	}
	return anyWaited
}

func fill[T any](values []T, value T) {
	for i := range values {
		values[i] = value
	}
}
