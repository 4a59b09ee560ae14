package emulator

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

const (
	maxLocalSize    = 64 << 10
	maxKernargSize  = 1 << 20
	kernargAlign    = 16 // the runtime pads the argument block to this
	queueSize       = 256
	packetSize      = 64
	nullLocalOffset = math.MaxUint32
)

// placeArguments builds the argument block, the buffers and the local memory, and returns the
// address of the block.
func (d *dispatch) placeArguments(launch *Launch) (uint64, error) {
	k := d.kernel
	if k.KernargSize > maxKernargSize {
		return 0, fmt.Errorf("the kernel's arguments exceed the limit of %d bytes", maxKernargSize)
	}
	var explicit, hidden []isa.Argument
	for _, parameter := range k.Args {
		if uint64(parameter.Offset)+uint64(parameter.Size) > uint64(k.KernargSize) {
			return 0, errors.New("the kernel's metadata puts an argument outside the argument block")
		}
		if strings.HasPrefix(parameter.ValueKind, "hidden_") {
			hidden = append(hidden, parameter)
		} else {
			explicit = append(explicit, parameter)
		}
	}
	if len(launch.Args) != len(explicit) {
		return 0, fmt.Errorf("the kernel takes %d arguments, and the launch gives %d", len(explicit), len(launch.Args))
	}
	block := argumentBlock{
		dispatch:  d,
		bytes:     poisoned(alignUp(uint64(k.KernargSize), kernargAlign)),
		localSize: uint64(k.descriptor.Get(isa.GroupSegmentSize)) + uint64(launch.Shared),
	}
	for i, parameter := range explicit {
		if err := block.place(i, &parameter, launch.Args[i]); err != nil {
			return 0, fmt.Errorf("cannot pass argument %d: %w", i, err)
		}
	}
	if block.localSize > maxLocalSize {
		return 0, fmt.Errorf("the launch needs %d bytes of local memory, and there are %d", block.localSize, maxLocalSize)
	}
	d.local = make([]byte, block.localSize)
	for _, parameter := range hidden {
		putLittleEndian(block.field(&parameter), d.hiddenArgument(parameter.ValueKind))
	}
	return d.memory.add("the argument block", block.bytes, false), nil
}

type argumentBlock struct {
	*dispatch
	bytes               []byte
	localSize, dataSize uint64
}

func (b *argumentBlock) field(parameter *isa.Argument) []byte {
	return b.bytes[parameter.Offset:][:parameter.Size]
}

func (b *argumentBlock) place(index int, parameter *isa.Argument, given Argument) error {
	field := b.field(parameter)
	switch kind := parameter.ValueKind; {
	case given.Buffer != nil && (given.Value != nil || given.Local != nil), given.Value != nil && given.Local != nil:
		return errors.New(`give only one of "buffer", "value" and "local"`)
	case kind == "by_value" && given.Value != nil:
		if given.Value.size() != uint64(len(field)) {
			return fmt.Errorf("it has %d bytes, and the kernel takes %d", given.Value.size(), len(field))
		}
		copy(field, given.Value.expand())
	case kind == "global_buffer" && given.Buffer != nil:
		if b.dataSize += given.Buffer.size(); b.dataSize > maxDataSize {
			return errTooMuchData
		}
		b.buffers[index] = given.Buffer.expand()
		putLittleEndian(field, b.memory.add(fmt.Sprintf("buffer %d", index), b.buffers[index], true))
	case kind == "global_buffer" && given == Argument{}:
		clear(field)
	case kind == "dynamic_shared_pointer" && given.Local != nil:
		start := alignUp(b.localSize, uint64(max(parameter.PointeeAlign, 16)))
		b.localSize = start + uint64(*given.Local)
		putLittleEndian(field, start)
	case kind == "dynamic_shared_pointer" && given == Argument{}:
		putLittleEndian(field, nullLocalOffset)
	case argumentKeys[kind] == "":
		return fmt.Errorf("arguments of kind %q are not supported", kind)
	default:
		return fmt.Errorf("the kernel takes a %q here", argumentKeys[kind])
	}
	return nil
}

var argumentKeys = map[string]string{"by_value": "value", "global_buffer": "buffer", "dynamic_shared_pointer": "local"}

// hiddenArgument returns what the runtime passes. Services that are not emulated, such as the host
// call buffer and the heap, get a null pointer.
func (d *dispatch) hiddenArgument(kind string) uint64 {
	g, name := &d.grid, strings.TrimPrefix(kind, "hidden_")
	for axis, suffix := range []string{"_x", "_y", "_z"} {
		switch name {
		case "block_count" + suffix:
			return uint64(g.items[axis] / g.group[axis])
		case "group_size" + suffix:
			return uint64(g.group[axis])
		case "remainder" + suffix:
			return uint64(g.remainder(axis))
		case "global_offset" + suffix:
			return g.offset[axis]
		}
	}
	switch name {
	case "grid_dims":
		return uint64(g.axes)
	case "dynamic_lds_size":
		return uint64(len(d.local)) - uint64(d.kernel.descriptor.Get(isa.GroupSegmentSize))
	case "shared_base":
		return sharedAperture >> 32
	case "private_base":
		return privateAperture >> 32
	case "queue_ptr":
		return d.queue
	}
	return 0
}

// placePacket builds the HSA kernel dispatch packet and returns its address.
func (d *dispatch) placePacket(kernarg uint64) uint64 {
	const kernelDispatch = 2
	packet := make([]byte, packetSize)
	putLittleEndian(packet[0:2], kernelDispatch)
	putLittleEndian(packet[2:4], uint64(d.grid.axes))
	for axis := range 3 {
		putLittleEndian(packet[4+2*axis:][:2], uint64(d.grid.group[axis]))
		putLittleEndian(packet[12+4*axis:][:4], uint64(d.grid.items[axis]))
	}
	putLittleEndian(packet[24:28], uint64(d.scratchSize))
	putLittleEndian(packet[28:32], uint64(len(d.local)))
	putLittleEndian(packet[32:40], d.kernel.address)
	putLittleEndian(packet[40:48], kernarg)
	return d.memory.add("the dispatch packet", packet, false)
}
