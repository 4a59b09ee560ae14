package x86

import (
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
)

// level is the latest of the extensions that matter here. Each implies those before it.
type level uint8

const (
	withoutSSE level = iota
	withSSE2
	withSSE41
	withAVX
	withFMA
	withAVX512
)

// features is what a function's processor and target features allow.
type features struct {
	level
	hasCmpXchg16b bool
	refused       string // a feature that changes the code in a way that we lack
}

// processors leaves out those of 32 bits.
var processors = sync.OnceValue(func() map[string]features {
	byName := map[string]features{}
	for f, names := range map[features]string{
		{level: withSSE2}:     "x86-64 generic k8 opteron athlon64 athlon-fx",
		{withSSE2, true, ""}:  "nocona core2 bonnell atom k8-sse3 opteron-sse3 athlon64-sse3 amdfam10 barcelona btver1",
		{withSSE41, true, ""}: "x86-64-v2 penryn nehalem corei7 westmere silvermont slm goldmont goldmont-plus tremont",
		{withAVX, true, ""}:   "sandybridge corei7-avx ivybridge core-avx-i bdver1 btver2",
		{withFMA, true, ""}: "x86-64-v3 haswell core-avx2 broadwell skylake alderlake raptorlake meteorlake arrowlake arrowlake-s " +
			"lunarlake gracemont pantherlake wildcatlake sierraforest grandridge clearwaterforest bdver2 bdver3 bdver4 znver1 znver2 znver3",
		{withAVX512, true, ""}: "x86-64-v4 knl knm skylake-avx512 skx cascadelake cooperlake cannonlake icelake-client " +
			"icelake-server rocketlake tigerlake sapphirerapids emeraldrapids graniterapids graniterapids-d diamondrapids " +
			"novalake znver4 znver5",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = f
		}
	}
	return byName
})

// isKnownProcessor reports whether the name is one of processors.
func isKnownProcessor(name string) bool {
	_, known := processors()[name]
	return known
}

// processorFeatures takes a name that it does not know for a processor that is yet to come.
func processorFeatures(name string) features {
	if name == "" || name == "x86-64" { // the usual ones need no table
		return features{level: withSSE2}
	}
	if f, known := processors()[name]; known {
		return f
	}
	return features{level: withFMA, hasCmpXchg16b: true}
}

// featuresOf reads a set of function attributes.
func featuresOf(m *columnar.Module, set columnar.AttrSetID) features {
	named, _ := m.StringAttr(set, "target-cpu")
	f := processorFeatures(named)
	list, _ := m.StringAttr(set, "target-features")
	for feature := range strings.SplitSeq(list, ",") {
		f.change(feature)
	}
	if soft, _ := m.StringAttr(set, "use-soft-float"); soft == "true" || strings.Contains(list, "+soft-float") {
		f.level = withoutSSE
	}
	return f
}

// change adds a feature with what it implies, or takes one away with what implies it.
func (f *features) change(feature string) {
	startsWith := func(prefix string) bool { return strings.HasPrefix(feature, prefix) }
	switch feature {
	case "+cx16", "-cx16":
		f.hasCmpXchg16b = feature[0] == '+'
	case "-sse", "-sse2":
		f.level = withoutSSE
	case "-sse3", "-ssse3", "-sse4.1":
		f.level = min(f.level, withSSE2)
	case "-sse4.2", "-avx":
		f.level = min(f.level, withSSE41)
	case "-fma":
		f.level = min(f.level, withAVX)
	case "-avx2", "-f16c", "-avx512f":
		f.level = min(f.level, withFMA)
	case "+sse2", "+sse3", "+ssse3":
		f.level = max(f.level, withSSE2)
	case "+sse4.1", "+sse4.2":
		f.level = max(f.level, withSSE41)
	case "+f16c", "+fma4", "+xop", "+vaes", "+vpclmulqdq":
		f.level = max(f.level, withAVX)
	case "+fma":
		f.level = max(f.level, withFMA)
	default:
		switch {
		case startsWith("+avx512"), startsWith("+avx10"):
			f.level = withAVX512
		case startsWith("+avx"):
			f.level = max(f.level, withAVX)
		case startsWith("+retpoline"), startsWith("+lvi-"), startsWith("+harden-sls"), startsWith("+reserve-"), feature == "+seses":
			f.refused = feature[1:]
		}
	}
}
