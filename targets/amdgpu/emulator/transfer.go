package emulator

import (
	"encoding/binary"
	"strings"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// transfer is how a memory instruction moves its data.
type transfer struct {
	dataType isa.Type // of what lies at one address
	dataSize uint64
	offsets  []int64 // from the lane's address: one, or two
	dataPart halves  // of the register, for data narrower than a word
	update   atomicUpdate
}

func (in *instruction) prepareTransfer() {
	info := in.info
	in.dataType, in.offsets, in.dataPart = info.Dst.Type, []int64{int64(in.Imm)}, bothHalves
	if in.dataType == isa.None {
		in.dataType = info.Src[1].Type
	}
	in.dataSize = uint64(in.dataType.Bits() / 8)
	if info.Has(isa.LowHalf | isa.HighHalf) {
		in.dataPart = in.dataHalf()
	}
	if info.Has(isa.TwoAddresses) {
		if info.Has(isa.Loads) {
			in.dataSize /= 2
		}
		stride := int64(in.dataSize)
		if strings.Contains(info.Name, "stride64") {
			stride *= 64
		}
		in.offsets = []int64{int64(in.Imm&0xff) * stride, int64(in.Imm>>8) * stride}
	}
	in.execute = (*wave).executeTransfer
	if info.Format == isa.SMEM {
		in.execute = (*wave).executeScalarLoad
	} else if info.IsAtomic() {
		in.update = atomicUpdateOf(in)
	}
}

func (w *wave) executeScalarLoad(in *instruction) {
	address := w.scalar(in.Src[0], isa.U64, 0) + w.scalar(in.Src[1], isa.U32, 0) + uint64(in.Imm)
	if address%4 != 0 {
		fail("a scalar load from %#x, which the hardware would round down to a multiple of 4", address)
	}
	words := w.accessGlobal(in, address, in.dataSize)
	w.memory.checkScalarCache(address)
	for i := range in.dataType.Registers() * int(toInt(in.Dst != isa.Null)) {
		w.scalars[int(in.Dst)+i] = binary.LittleEndian.Uint32(words[4*i:])
	}
	w.expectLoad(in, in.queues)
}

// executeTransfer runs a vector memory instruction, lane by lane.
func (w *wave) executeTransfer(in *instruction) {
	var used queueSet // a flat load needs only the wait for the memory that its lanes reached
	var addresses [isa.WaveSize]uint64
	w.findAddresses(in, &addresses)
	loads, stores := in.info.Has(isa.Loads), in.info.Has(isa.Stores)
	for lane := range (w.exec() &^ w.loadWords(in, &addresses)).lanes {
		address := addresses[lane]
		for part, offset := range in.offsets {
			data, q := w.locate(in, lane, address, offset)
			used |= 1 << q
			switch {
			case loads && stores:
				w.updateAtomically(in, lane, address+uint64(offset), data)
			case loads:
				w.loadLane(in, part*len(data)/4, lane, data)
			default:
				w.storeLane(in, in.Src[1+part], lane, data)
			}
		}
	}
	if in.info.Format != isa.Flat {
		used = in.queues
	}
	w.expectLoad(in, used)
}

// findAddresses gives each lane its address, without the offsets.
func (w *wave) findAddresses(in *instruction, addresses *[isa.WaveSize]uint64) {
	if in.info.Format.IsFlat() && in.SrcType(2) != isa.None {
		fill(addresses[:], w.scalar(in.Src[2], in.SrcType(2), 0))
	}
	for part := range in.SrcType(0).Registers() {
		for lane, word := range w.vector(in.Src[0], part) {
			addresses[lane] += uint64(word) << (32 * part & 63)
		}
	}
}

// loadWords is a short cut for the commonest transfers: plain loads of whole words from
// local memory, or from the global region of the previous access. It returns the lanes that it has served.
func (w *wave) loadWords(in *instruction, addresses *[isa.WaveSize]uint64) (served laneMask) {
	from, addressMask := w.memory.recent, ^uint64(0)
	switch format := in.info.Format; {
	case !in.info.Has(isa.Loads) || in.info.Has(isa.Stores) || in.dataSize < 4:
		return 0
	case format == isa.DS:
		from, addressMask = &region{data: w.local}, 1<<32-1
	case format != isa.Global || len(w.unfinished) > 0:
		return 0
	}
	served, words := w.exec(), int(in.dataSize/4)
	for part, offset := range in.offsets {
		for word := range words {
			register := w.vector(in.Dst, part*words+word)
			for lane := range served.lanes {
				if data := from.slice((addresses[lane]+uint64(offset))&addressMask, in.dataSize); data != nil {
					register[lane] = binary.LittleEndian.Uint32(data[4*word:])
				} else {
					served &^= 1 << lane
				}
			}
		}
	}
	return served
}

// laneValue returns a lane's value of up to 64 bits, from so many registers after o. None is 0.
func (w *wave) laneValue(o isa.Operand, after int, t isa.Type, lane int) (value uint64) {
	for i := range t.Registers() {
		value |= uint64(w.vector(o, after+i)[lane]) << (32 * i)
	}
	return value
}

// locate returns the bytes that a lane accesses, and the queue through which a load of them returns.
func (w *wave) locate(in *instruction, lane int, address uint64, offset int64) ([]byte, queue) {
	// The hardware picks the memory of a flat address before it adds the offset.
	format, aperture := in.info.Format, address&^(apertureSize-1)
	address += uint64(offset)
	switch {
	case format == isa.DS, format == isa.Flat && aperture == sharedAperture:
		return accessSegment(w.local, "local memory", uint32(address), in.dataSize), localAccess
	case format == isa.Scratch, format == isa.Flat && aperture == privateAperture:
		if in.update != nil {
			fail("an atomic operation on scratch, which the hardware does not perform")
		}
		scratch := w.scratch[lane*int(w.scratchSize):][:w.scratchSize]
		return accessSegment(scratch, "the lane's scratch", uint32(address), in.dataSize), vectorLoads
	}
	return w.accessGlobal(in, address, in.dataSize), vectorLoads
}

func (w *wave) accessGlobal(in *instruction, address, size uint64) []byte {
	isWrite := in.info.Has(isa.Stores)
	data := w.memory.access(address, size, isWrite)
	switch {
	case in.update != nil: // atomics meet in a cache that all waves share
	case isWrite:
		w.recordStore(address, size)
	case len(w.unfinished) > 0:
		w.unfinished.checkLoad(w, address, size)
	}
	return data
}

// loadLane puts data in a lane of the result, from so many registers after its first.
func (w *wave) loadLane(in *instruction, after, lane int, data []byte) {
	if len(data) < 4 {
		value := int64(littleEndian(data))
		if in.dataType.IsSigned() {
			value = signExtend(value, 8*len(data))
		}
		word := &w.vector(in.Dst, 0)[lane]
		*word = in.dataPart.insert(*word, uint32(value))
	}
	for i := range len(data) / 4 {
		w.vector(in.Dst, after+i)[lane] = binary.LittleEndian.Uint32(data[4*i:])
	}
}

func (w *wave) storeLane(in *instruction, from isa.Operand, lane int, data []byte) {
	if len(data) < 4 {
		putLittleEndian(data, uint64(w.vector(from, 0)[lane]>>in.dataPart.shift()))
	}
	for i := range len(data) / 4 {
		binary.LittleEndian.PutUint32(data[4*i:], w.vector(from, i)[lane])
	}
}
