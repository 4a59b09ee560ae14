package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// kernel is how a kernel is launched, which follows from its signature and attributes alone.
type kernel struct {
	facts
	id     columnar.GlobalID
	params []kernelParam

	// The block of arguments holds the parameters, and then the implicit arguments if it needs them.
	explicitBytes, implicitOffset, implicitBytes uint32
	blockBytes, blockAlign                       uint32

	requiredSize []uint32
	lastAxis     int // of the work-item IDs that it receives
}

type kernelParam struct {
	offset, size  uint32
	typ           columnar.TypeID // of what the block holds
	attributes    columnar.AttrSetID
	isByReference bool
	name          string // the selector fills this in
}

const (
	implicitAlign        = 8
	defaultImplicitBytes = 256
	maxArgumentBytes     = 1 << 20
)

func (p *program) newKernel(id columnar.GlobalID) *kernel {
	m, set := p.module, p.module.FunctionAttrs(id)
	k := &kernel{facts: p.factsOf(id), id: id, blockAlign: wordBytes, requiredSize: p.numbersAttached(id, "reqd_work_group_size")}
	for i, t := range m.Types.Params(m.Globals.ValueType[id]) {
		param := kernelParam{typ: t, attributes: m.Attributes.OfParam(m.Globals.Attrs[id], i)}
		align := m.Types.Align[t]
		if pointee, isByReference := m.Attributes.IntOf(param.attributes, columnar.AttrByRef); isByReference {
			param.typ, param.isByReference, align = columnar.TypeID(pointee), true, m.Types.Align[pointee]
			if stated, isStated := m.Attributes.IntOf(param.attributes, columnar.AttrAlignment); isStated {
				align = columnar.AlignOf(stated)
			}
		}
		offset, size := max(align, columnar.AlignOf(1)).Up(uint64(k.explicitBytes)), m.Types.Size[param.typ]
		switch {
		case m.Attributes.Has(param.attributes, columnar.AttrByVal):
			panic(m.Unsupported(id, "a kernel with a byval parameter"))
		case size > maxArgumentBytes || offset+size > maxArgumentBytes:
			panic(m.Unsupported(id, "more than %d MiB of kernel arguments", maxArgumentBytes>>20))
		}
		param.offset, param.size = uint32(offset), uint32(size)
		k.params, k.explicitBytes = append(k.params, param), param.offset+param.size
		k.blockAlign = max(k.blockAlign, uint32(align.Bytes()))
	}
	k.implicitOffset, k.blockBytes = uint32(columnar.AlignOf(implicitAlign).Up(uint64(k.explicitBytes))), k.explicitBytes
	if k.inputs.has(implicitPointer) {
		const key = "amdgpu-implicitarg-num-bytes"
		k.implicitBytes = defaultImplicitBytes
		if hasAttribute(m, set, key) {
			k.implicitBytes = uint32(min(attributeNumbers(m, set, key)[0], maxArgumentBytes))
		}
	}
	if k.implicitBytes > 0 {
		k.blockBytes, k.blockAlign = k.implicitOffset+k.implicitBytes, max(k.blockAlign, implicitAlign)
	}
	k.blockBytes = uint32(columnar.AlignOf(wordBytes).Up(uint64(k.blockBytes)))
	for axis := 1; axis < 3; axis++ {
		if !hasAttribute(m, set, inputTable[workItemIDs].attributes[axis]) && (len(k.requiredSize) != 3 || k.requiredSize[axis] != 1) {
			k.lastAxis = axis
		}
	}
	return k
}

// initialSGPRs lists what the hardware can put in a wave's first registers, in
// order. The address of the arguments stands in the place of the implicit ones'.
var initialSGPRs = [...]isa.DescriptorField{
	dispatchPointer: isa.EnableDispatchPointer, queuePointer: isa.EnableQueuePointer, implicitPointer: isa.EnableKernargPointer,
	dispatchID: isa.EnableDispatchID, groupX: isa.EnableGroupIDX, groupY: isa.EnableGroupIDY, groupZ: isa.EnableGroupIDZ,
}

func (k *kernel) receives(in input) bool {
	switch in {
	case implicitPointer:
		return k.blockBytes > 0
	case groupX:
		return true
	}
	return k.inputs.has(in)
}

// userSGPRs returns how many registers come before the group's IDs: as many as bring the total to what gfx1100 needs.
func (k *kernel) userSGPRs() machine.Reg {
	count := machine.Reg(isa.MinInitialSGPRs)
	for in := groupX; in <= groupZ; in++ {
		if k.receives(in) {
			count--
		}
	}
	return count
}

func (k *kernel) eachInitialSGPR(visit func(in input, reg machine.Reg)) {
	var reg machine.Reg
	for in := range input(len(initialSGPRs)) {
		if in == groupX {
			reg = k.userSGPRs()
		}
		if k.receives(in) {
			visit(in, reg)
			reg += machine.Reg(inputTable[in].words)
		}
	}
}
