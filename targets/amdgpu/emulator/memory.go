package emulator

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

// The flat address space. Regions lie far apart, so that a stray pointer hits nothing, and each
// starts just below a multiple of 4 GiB, so that a lost carry in address arithmetic shows.
const (
	regionSpacing = 1 << 40
	imageBase     = regionSpacing - 0x1000
	regionLead    = 0x100

	sharedAperture  = 1 << 61 // where local memory lies among flat addresses
	privateAperture = 1 << 60 // and each lane's scratch
	apertureSize    = 1 << 32
)

// poison fills whatever a kernel has no right to expect a value in.
const (
	poison     = 0xbd
	poisonWord = poison * 0x01010101
)

func poisoned(size uint64) []byte { return bytes.Repeat([]byte{poison}, int(size)) }

// A region is a run of global memory.
type region struct {
	name        string
	base        uint64
	data        []byte
	isWritable  bool
	storeEpochs []uint32 // for each word, the epoch of the latest store to it; nil until there is one
}

// slice returns the size bytes at an address, or nil unless the region holds them all.
func (r *region) slice(address, size uint64) []byte {
	offset := address - r.base
	if offset > uint64(len(r.data)) || size > uint64(len(r.data))-offset {
		return nil
	}
	return r.data[offset : offset+size]
}

// globalMemory is all that a launch can reach through a global address.
type globalMemory struct {
	regions []region // in order of address
	recent  *region  // that of the latest access
	epoch   uint32   // advances when the scalar cache is emptied, which is also taken to happen between work-groups
}

func newGlobalMemory(image []region) globalMemory {
	m := globalMemory{regions: slices.Clone(image), recent: new(region)}
	for i := range m.regions {
		if r := &m.regions[i]; r.isWritable {
			r.data = bytes.Clone(r.data)
		}
	}
	return m
}

// add gives data an address.
func (m *globalMemory) add(name string, data []byte, isWritable bool) uint64 {
	base := uint64(len(m.regions)+2)*regionSpacing - regionLead
	m.regions = append(m.regions, region{name: name, base: base, data: data, isWritable: isWritable})
	return base
}

// nearest returns the region that holds an address, or the one that it most likely strayed from.
func (m *globalMemory) nearest(address uint64) *region {
	i, found := slices.BinarySearchFunc(m.regions, address, func(r region, a uint64) int { return cmp.Compare(r.base, a) })
	if !found && i > 0 && (i == len(m.regions) || address-m.regions[i-1].base < regionSpacing/2) {
		i--
	}
	return &m.regions[i]
}

// access returns the size bytes at an address, or fails.
func (m *globalMemory) access(address, size uint64, isWrite bool) []byte {
	data := m.recent.slice(address, size)
	if data == nil {
		m.recent = m.nearest(address)
		if data = m.recent.slice(address, size); data == nil && !isWrite {
			data = m.recent.overhang(address, size)
		}
		if data == nil {
			failOutOfBounds(size, m.recent.describe(address))
		}
	}
	if isWrite {
		m.recent.noteStore(address, size, m.epoch)
	}
	return data
}

func (r *region) noteStore(address, size uint64, epoch uint32) {
	if !r.isWritable {
		fail("a store to read-only memory, at %s", r.describe(address))
	}
	if r.storeEpochs == nil {
		r.storeEpochs = make([]uint32, (len(r.data)+3)/4)
	}
	offset := address - r.base
	fill(r.storeEpochs[offset/4:(offset+size+3)/4], epoch)
}

// checkScalarCache fails if the latest access, a scalar load, may have missed a store: the scalar
// cache does not see them. Only its first word counts, because the rest may be mere widening.
func (m *globalMemory) checkScalarCache(address uint64) {
	r := m.recent
	if word := (address - r.base) / 4; word < uint64(len(r.storeEpochs)) && r.storeEpochs[word] == m.epoch {
		fail("a scalar load may not see what this work-group stored at %s", r.describe(address))
	}
}

// overhang serves a load that runs past the region's end, or returns nil. Compilers widen a load to a
// word, or to its alignment, so one is let through if it stays within the aligned block of that size
// which holds the last byte. The bytes past the end are poison.
func (r *region) overhang(address, size uint64) []byte {
	block, end := max(size, 4), r.base+uint64(len(r.data))
	if address < r.base || address/block != (end-1)/block || (address+size-1)/block != address/block {
		return nil
	}
	data := poisoned(size)
	copy(data, r.data[min(address, end)-r.base:])
	return data
}

func (r *region) describe(address uint64) string {
	if offset := int64(address - r.base); -apertureSize < offset && offset < apertureSize {
		return describeOffset(offset, r.name, len(r.data))
	}
	return fmt.Sprintf("address %#x", address)
}

func describeOffset(offset int64, name string, size int) string {
	return fmt.Sprintf("offset %d of %s, which has %d bytes", offset, name, size)
}

func failOutOfBounds(size uint64, where string) {
	fail("out of bounds: %d bytes at %s", size, where)
}

// accessSegment returns the size bytes at an offset of local or private memory, or fails.
func accessSegment(segment []byte, name string, offset uint32, size uint64) []byte {
	if uint64(offset)+size > uint64(len(segment)) {
		failOutOfBounds(size, describeOffset(int64(int32(offset)), name, len(segment)))
	}
	return segment[offset:][:size]
}
