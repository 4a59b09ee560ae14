package object

import (
	"debug/elf"
	"math"

	"github.com/batchc/batchc/columnar"
)

// The medium and large code models put big variables in sections of their own,
// so that all else stays within 2 GiB of the code.

const noLargeData = math.MaxUint64

var largeSections = map[*sectionKind]*sectionKind{
	&dataSection:      {".ldata", elf.SHT_PROGBITS, flagsData | flagLarge, 0},
	&zeroSection:      {".lbss", elf.SHT_NOBITS, flagsData | flagLarge, 0},
	&readOnlySection:  {".lrodata", elf.SHT_PROGBITS, elf.SHF_ALLOC | flagLarge, 0},
	&relocatedSection: {".ldata.rel.ro", elf.SHT_PROGBITS, flagsData | flagLarge, 0},
}

func largeDataThreshold(module *columnar.Module) uint64 {
	const mediumModel, usualThreshold = 3, 1 << 16
	scope := columnar.Scope{Module: module}
	if model, _ := scope.Int(module.ModuleFlag("Code Model")); model < mediumModel {
		return noLargeData
	}
	// Code from other compilers counts on the same division.
	if threshold, isStated := scope.Int(module.ModuleFlag("Large Data Threshold")); isStated {
		return uint64(threshold)
	}
	return usualThreshold
}

func (p *plan) isLarge(id columnar.GlobalID) bool {
	g := &p.module.Globals
	return p.machine.HasLargeSections && g.TLS[id] == columnar.NotThreadLocal &&
		(g.Flags[id]&columnar.GlobalLargeCodeModel != 0 || p.module.Types.Size[g.ValueType[id]] > p.largeAbove)
}

// MayBeFar reports whether the code model lets a global lie more than 2 GiB from the code.
func (f *Fragment) MayBeFar(id columnar.GlobalID) bool {
	return f.plan.largeAbove != noLargeData || f.plan.module.Globals.Flags[id]&columnar.GlobalLargeCodeModel != 0
}
