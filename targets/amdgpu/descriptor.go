package amdgpu

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

func (p *program) descriptor(k *kernel, used *targets.Kernel) (d isa.Descriptor) {
	const prefetchUnit, maxPrefetch = 128, 63
	m, set := p.module, p.module.FunctionAttrs(k.id)
	isOn := func(key string) uint32 {
		text, _ := m.StringAttr(set, key)
		return kernels.Bit(text != "false")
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
		isa.EnablePrivateSegment: kernels.Bit(used.ScratchBytes > 0 || used.DynamicStack),
		isa.UserSGPRCount:        uint32(k.userSGPRs()),
		isa.LastWorkItemAxis:     uint32(k.lastAxis),
		isa.Wave32:               1,
		isa.UsesDynamicStack:     kernels.Bit(used.DynamicStack),
	} {
		d.Set(field, value)
	}
	return d
}
