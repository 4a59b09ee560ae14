package amdgpu

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// Limits of gfx1100.
const (
	maxGroupSize  = 1024
	simdsPerUnit  = 2
	maxWaves      = 16   // on a SIMD
	vgprsPerSIMD  = 1536 // which it hands out in granules
	vgprGranule   = 24
	maxLocalBytes = 64 << 10 // of a compute unit, and for a work-group
)

// The values of a mode for subnormal numbers, beside 0 for flushing them.
const (
	keepsDenormals  = isa.KeepDenormalSources | isa.KeepDenormalResults
	dynamicDenormal = 1 << 2 // the mode is the caller's
)

// facts are what a function's attributes say.
type facts struct {
	isKernel  bool
	inputs    inputSet
	denormals [2]uint32 // for float, and for half and double
	groupSize uint32    // the most work-items in a group
	units     uint32    // the compute units that a group may span
	// The most registers that it may use.
	sgprs, vgprs int
}

func (f *facts) isOneWave() bool { return f.groupSize <= isa.WaveSize }

func isKernel(m *columnar.Module, id columnar.GlobalID) bool { return m.Globals.Conv[id].IsKernel() }

// attributeNumbers returns the numbers of a string attribute such as "1,256", with 0 for those that are absent.
func attributeNumbers(m *columnar.Module, set columnar.AttrSetID, key string) (numbers [3]int) {
	text, _ := m.StringAttr(set, key)
	for i := 0; i < len(numbers) && text != ""; i++ {
		var word string
		word, text, _ = strings.Cut(text, ",")
		n, _ := strconv.ParseUint(strings.TrimSpace(word), 0, 32)
		numbers[i] = int(n)
	}
	return numbers
}

func hasAttribute(m *columnar.Module, set columnar.AttrSetID, key string) bool {
	_, found := m.StringAttr(set, key)
	return found
}

// denormalMode parses an attribute that says how results, and after a comma how sources, are treated.
func denormalMode(text string) (mode uint32) {
	results, sources, _ := strings.Cut(text, ",")
	for i, word := range [...]string{cmp.Or(sources, results), results} {
		switch word {
		case "dynamic":
			mode |= dynamicDenormal | 1<<i
		case "", "ieee":
			mode |= 1 << i
		}
	}
	return mode
}

// hasFeature reports whether a function's attributes switch a feature of the processor on.
func hasFeature(m *columnar.Module, set columnar.AttrSetID, name string) bool {
	features, _ := m.StringAttr(set, "target-features")
	isOn := false
	for feature := range strings.SplitSeq(features, ",") {
		if feature != "" && feature[1:] == name {
			isOn = feature[0] == '+'
		}
	}
	return isOn
}

// factsOf reads a function's attributes, and refuses those that ask for other hardware.
func (p *program) factsOf(id columnar.GlobalID) facts {
	m, set := p.module, p.module.FunctionAttrs(id)
	stated, _ := m.StringAttr(set, "target-cpu")
	if cpu := cmp.Or(p.options.CPU, stated, processor); cpu != processor {
		panic(otherProcessor(m, id, cpu))
	}
	if hasFeature(m, set, "wavefrontsize64") {
		panic(m.Unsupported(id, "waves of 64 lanes"))
	}
	f := facts{isKernel: isKernel(m, id), inputs: inputsOf(m, set), groupSize: maxGroupSize, units: 2 - kernels.Bit(hasFeature(m, set, "cumode"))}
	general, _ := m.StringAttr(set, "denormal-fp-math")
	single, _ := m.StringAttr(set, "denormal-fp-math-f32")
	f.denormals = [...]uint32{denormalMode(cmp.Or(single, general)), denormalMode(general)}
	if size := attributeNumbers(m, set, "amdgpu-flat-work-group-size"); 1 <= size[0] && size[0] <= size[1] && size[1] <= maxGroupSize {
		f.groupSize = uint32(size[1])
	}
	// All the waves of a group must fit on those units together.
	waves := attributeNumbers(m, set, "amdgpu-waves-per-eu")[0]
	waves = min(max(waves, int((f.groupSize-1)/(isa.WaveSize*simdsPerUnit*f.units))+1), maxWaves)
	sgprs := attributeNumbers(m, set, "amdgpu-num-sgpr")[0]
	vgprs := attributeNumbers(m, set, "amdgpu-num-vgpr")[0]
	f.sgprs = lowestLimit(isa.NumSGPRs, sgprs-vccWords, p.options.MaxSGPRs-vccWords)
	f.vgprs = lowestLimit(isa.NumVGPRs, vgprsFor(waves), vgprs, p.options.MaxVGPRs)
	return f
}

// factsOf is the program's, read once for the functions of a batch that share their attributes.
func (s *selector) factsOf(id columnar.GlobalID) facts {
	set := s.b.Module.FunctionAttrs(id)
	f, isKnown := s.knownFacts[set]
	if !isKnown {
		f = s.program.factsOf(id)
		s.knownFacts[set] = f
	}
	f.isKernel = isKernel(s.b.Module, id)
	return f
}

// vccWords is what VCC adds to a count of scalar registers.
const vccWords = 2

// lowestLimit returns the least of some limits, of which those that are not positive are absent.
func lowestLimit(limit int, others ...int) int {
	for _, other := range others {
		if other > 0 {
			limit = min(limit, other)
		}
	}
	return limit
}
