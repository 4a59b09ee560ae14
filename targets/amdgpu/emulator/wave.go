package emulator

import (
	"encoding/binary"
	"math/bits"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

type waveState uint8

const (
	running waveState = iota
	atBarrier
	ended
)

// A vgpr is one vector register: a word for each lane.
type vgpr [isa.WaveSize]uint32

// A laneMask has a bit for each lane.
type laneMask uint32

func (m laneMask) has(lane int) bool { return m>>lane&1 != 0 }

// lanes yields the lanes in the mask, lowest first.
func (m laneMask) lanes(yield func(int) bool) {
	for ; m != 0 && yield(bits.TrailingZeros32(uint32(m))%isa.WaveSize); m &= m - 1 {
	}
}

// A wave is 32 lanes that share a program counter.
type wave struct {
	*dispatch
	scoreboard
	hazards

	index    int // within the work-group
	state    waveState
	clock    uint64
	pc, next uint64       // the addresses of the running instruction and of the one to follow
	running  *instruction // nil between instructions
	mode     floatMode

	scalars   [isa.V0]uint32 // by operand number, so VCC, EXEC, M0 and SCC are among them
	vectors   [isa.NumVGPRs]vgpr
	vgprCount int
	scratch   []byte // scratchSize bytes for each lane in turn
}

// start readies the wave as the given one of a work-group. Registers that the descriptor does not
// ask for hold poison.
func (w *wave) start(index int, groupID, groupSize [3]uint32) {
	descriptor := &w.kernel.descriptor
	w.index, w.state, w.clock, w.running, w.hazards = index, running, w.dispatch.clock, nil, hazards{}
	w.pc = w.kernel.address + binary.LittleEndian.Uint64(descriptor[isa.DescriptorEntryOffset:])
	w.setMode(initialMode(descriptor))
	if w.pc%256 != 0 {
		fail("a kernel must start at a multiple of 256 bytes")
	}

	fill(w.scalars[:isa.Zero], poisonWord)
	copy(w.scalars[:], w.userSGPRs)
	next := descriptor.Get(isa.UserSGPRCount)
	const isFirstWave, waveIDShift = 1 << 31, 20
	groupInfo := uint32(len(w.waves) | index<<waveIDShift)
	if index == 0 {
		groupInfo |= isFirstWave
	}
	system := [...]uint32{groupID[0], groupID[1], groupID[2], groupInfo}
	for i, enable := range [...]isa.DescriptorField{isa.EnableGroupIDX, isa.EnableGroupIDY, isa.EnableGroupIDZ, isa.EnableGroupInfo} {
		if descriptor.Get(enable) != 0 {
			w.scalars[next] = system[i]
			next++
		}
	}
	w.scalars[isa.Exec], w.scalars[isa.ExecHi] = 0, 0

	w.vgprCount = min(int(descriptor.Get(isa.VGPRBlocks)+1)*isa.VGPRBlockSize, isa.NumVGPRs)
	fill(w.vectors[0][:], poisonWord)
	fill(w.vectors[:w.vgprCount], w.vectors[0])
	enabledAxes := uint32(1)<<(10*min(descriptor.Get(isa.LastWorkItemAxis)+1, 3)) - 1
	first := uint32(index * isa.WaveSize)
	for lane := range min(volume(groupSize)-first, isa.WaveSize) {
		item := first + lane
		x, y, z := item%groupSize[0], item/groupSize[0]%groupSize[1], item/groupSize[0]/groupSize[1]
		w.vectors[0][lane] = (x | y<<10 | z<<20) & enabledAxes
		w.scalars[isa.Exec] |= 1 << lane
	}
}

// run runs up to so many instructions, and fewer if the wave ends or reaches a barrier.
func (w *wave) run(count int) {
	for ; count > 0 && w.state == running; count-- {
		w.running = nil
		in := w.program.fetch(w.pc)
		w.running = in
		if w.steps++; w.steps > w.maxSteps {
			fail("the launch has not ended after the limit of %d steps", w.maxSteps)
		}
		if in.info.Has(isa.IndexesSrc | isa.IndexesDst) {
			in = in.indexedBy(w.scalars[isa.M0])
		}
		if in.vgprEnd > w.vgprCount {
			fail("v%d is used, and the wave has %d vector registers", in.vgprEnd-1, w.vgprCount)
		}
		w.next = w.pc + in.size
		w.checkHazards(in)
		w.issue(in)
		in.execute(w, in)
		w.pc = w.next
	}
}

func (w *wave) exec() laneMask { return laneMask(w.scalars[isa.Exec]) }

// vector returns the vector register that is so many after o.
func (w *wave) vector(o isa.Operand, after int) *vgpr { return &w.vectors[uint8(int(o)+after)] }

// scalar returns the bits of a scalar register or a constant, 64 of them if the type is that wide.
func (w *wave) scalar(o isa.Operand, t isa.Type, literal uint32) uint64 {
	switch {
	case o == isa.Null:
		return 0
	case o < isa.Zero && t.Bits() == 64:
		return uint64(w.scalars[o]) | uint64(w.scalars[o+1])<<32
	case o < isa.Zero || o == isa.SCC:
		return uint64(w.scalars[o])
	case isa.SharedBase <= o && o <= isa.PrivateLimit: // read as 32 bits, these give their low half
		return [...]uint64{sharedAperture, sharedAperture + apertureSize - 1, privateAperture, privateAperture + apertureSize - 1}[o-isa.SharedBase]
	}
	return o.Value(t, literal)
}

// setScalar writes one or two scalar registers.
func (w *wave) setScalar(o isa.Operand, t isa.Type, value uint64) {
	if o == isa.Null {
		return
	}
	w.scalars[o] = uint32(value)
	if t.Bits() == 64 {
		w.scalars[o+1] = uint32(value >> 32)
	}
}
