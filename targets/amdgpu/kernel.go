package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets"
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

func flag(isSet bool) uint32 {
	if isSet {
		return 1
	}
	return 0
}

func (p *program) descriptor(k *kernel, used *targets.Kernel) (d isa.Descriptor) {
	const prefetchUnit, maxPrefetch = 128, 63
	m, set := p.module, p.module.FunctionAttrs(k.id)
	isOn := func(key string) uint32 {
		text, _ := m.StringAttr(set, key)
		return flag(text != "false")
	}
	k.eachInitialSGPR(func(in input, _ machine.Reg) { d.Set(initialSGPRs[in], 1) })
	for field, value := range map[isa.DescriptorField]uint32{
		isa.GroupSegmentSize:     used.LocalBytes,
		isa.PrivateSegmentSize:   used.ScratchBytes,
		isa.KernargSize:          k.blockBytes,
		isa.PrefetchSize:         min((used.CodeBytes+prefetchUnit-1)/prefetchUnit, maxPrefetch),
		isa.VGPRBlocks:           (max(used.VGPRs, 1) - 1) / isa.VGPRBlockSize,
		isa.DenormMode32:         k.denormals[0] & keepsDenormals,
		isa.DenormMode16And64:    k.denormals[1] & keepsDenormals,
		isa.DX10Clamp:            isOn("amdgpu-dx10-clamp"),
		isa.IEEEMode:             isOn("amdgpu-ieee"),
		isa.WGPMode:              k.units - 1,
		isa.MemoryOrdered:        1,
		isa.ForwardProgress:      1,
		isa.EnablePrivateSegment: flag(used.ScratchBytes > 0 || used.DynamicStack),
		isa.UserSGPRCount:        uint32(k.userSGPRs()),
		isa.LastWorkItemAxis:     uint32(k.lastAxis),
		isa.Wave32:               1,
		isa.UsesDynamicStack:     flag(used.DynamicStack),
	} {
		d.Set(field, value)
	}
	return d
}

// occupancy returns how many of a kernel's waves fit on a SIMD at once.
func occupancy(k *kernel, used *targets.Kernel) uint32 {
	ceilDiv := func(n, divisor uint32) uint32 { return (n + divisor - 1) / divisor }
	waves := uint32(wavesFor(int(used.VGPRs)))
	if used.LocalBytes > 0 {
		groups := k.units * maxLocalBytes / used.LocalBytes
		waves = min(waves, ceilDiv(groups*ceilDiv(k.groupSize, isa.WaveSize), simdsPerUnit*k.units))
	}
	return waves
}

// wavesFor returns how many waves with so many vector registers fit on a SIMD.
func wavesFor(vgprs int) int {
	return min(maxWaves, vgprsPerSIMD/vgprGranule/((max(vgprs, 1)+vgprGranule-1)/vgprGranule))
}

// vgprsFor returns the most vector registers with which so many waves fit.
func vgprsFor(waves int) int { return vgprsPerSIMD / waves / vgprGranule * vgprGranule }
