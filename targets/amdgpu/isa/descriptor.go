package isa

import "encoding/binary"

// A Descriptor is the 64-byte record, named KERNEL.kd, from which the hardware starts a kernel's waves.
type Descriptor [64]byte

// DescriptorEntryOffset is where a Descriptor holds, as 64 bits, the distance from its own start to
// the kernel's first instruction.
const DescriptorEntryOffset = 16

// A DescriptorField is a run of bits within one 32-bit word of a Descriptor.
type DescriptorField uint16

const (
	fieldWidth = 1 << 9 // the bits below hold the position

	rsrc3      = 44 * 8
	rsrc1      = 48 * 8
	rsrc2      = 52 * 8
	properties = 56 * 8
)

// The fields that apply to gfx1100.
const (
	GroupSegmentSize   DescriptorField = 0*8 + 32*fieldWidth // bytes of local memory for a work-group
	PrivateSegmentSize DescriptorField = 4*8 + 32*fieldWidth // bytes of scratch for a lane
	KernargSize        DescriptorField = 8*8 + 32*fieldWidth

	PrefetchSize DescriptorField = rsrc3 + 4 + 6*fieldWidth // in units of 128 bytes of code

	VGPRBlocks        DescriptorField = rsrc1 + 0 + 6*fieldWidth // blocks of VGPRBlockSize, less one
	RoundMode32       DescriptorField = rsrc1 + 12 + 2*fieldWidth
	RoundMode16And64  DescriptorField = rsrc1 + 14 + 2*fieldWidth
	DenormMode32      DescriptorField = rsrc1 + 16 + 2*fieldWidth // KeepDenormalSources and KeepDenormalResults
	DenormMode16And64 DescriptorField = rsrc1 + 18 + 2*fieldWidth
	DX10Clamp         DescriptorField = rsrc1 + 21 + fieldWidth
	IEEEMode          DescriptorField = rsrc1 + 23 + fieldWidth
	FP16Overflow      DescriptorField = rsrc1 + 26 + fieldWidth
	WGPMode           DescriptorField = rsrc1 + 29 + fieldWidth
	MemoryOrdered     DescriptorField = rsrc1 + 30 + fieldWidth
	ForwardProgress   DescriptorField = rsrc1 + 31 + fieldWidth

	EnablePrivateSegment DescriptorField = rsrc2 + 0 + fieldWidth
	UserSGPRCount        DescriptorField = rsrc2 + 1 + 5*fieldWidth
	EnableGroupIDX       DescriptorField = rsrc2 + 7 + fieldWidth // these four follow the user SGPRs
	EnableGroupIDY       DescriptorField = rsrc2 + 8 + fieldWidth
	EnableGroupIDZ       DescriptorField = rsrc2 + 9 + fieldWidth
	EnableGroupInfo      DescriptorField = rsrc2 + 10 + fieldWidth
	LastWorkItemAxis     DescriptorField = rsrc2 + 11 + 2*fieldWidth // v0 holds 10 bits for each axis up to this

	EnablePrivateBuffer      DescriptorField = properties + 0 + fieldWidth // these seven are the user SGPRs, in order
	EnableDispatchPointer    DescriptorField = properties + 1 + fieldWidth
	EnableQueuePointer       DescriptorField = properties + 2 + fieldWidth
	EnableKernargPointer     DescriptorField = properties + 3 + fieldWidth
	EnableDispatchID         DescriptorField = properties + 4 + fieldWidth
	EnableFlatScratchInit    DescriptorField = properties + 5 + fieldWidth
	EnablePrivateSegmentSize DescriptorField = properties + 6 + fieldWidth
	Wave32                   DescriptorField = properties + 10 + fieldWidth
	UsesDynamicStack         DescriptorField = properties + 11 + fieldWidth
)

// VGPRBlockSize is the unit in which a Descriptor counts vector registers.
const VGPRBlockSize = 8

// MinInitialSGPRs is how many user and system SGPRs a kernel must ask for between them: gfx1100
// may start a wave32 wave with wrong values if there are fewer.
const MinInitialSGPRs = 16

// The bits of a denormal mode.
const (
	KeepDenormalSources = 1 << iota
	KeepDenormalResults
)

func (d *Descriptor) locate(f DescriptorField) (word []byte, bits field) {
	position := f % fieldWidth
	return d[position/32*4:], field{uint8(position % 32), uint8(f / fieldWidth)}
}

// Get returns a field's value.
func (d *Descriptor) Get(f DescriptorField) uint32 {
	word, bits := d.locate(f)
	return bits.get(uint64(binary.LittleEndian.Uint32(word)))
}

// Set gives a field a value, which must fit.
func (d *Descriptor) Set(f DescriptorField, value uint32) {
	word, bits := d.locate(f)
	others := binary.LittleEndian.Uint32(word) &^ uint32(bits.put(^uint32(0)))
	binary.LittleEndian.PutUint32(word, others|uint32(bits.put(value)))
}
