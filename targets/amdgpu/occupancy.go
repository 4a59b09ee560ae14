package amdgpu

import (
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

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
