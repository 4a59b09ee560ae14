package upgrade

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// The memory attribute has a read bit and a write bit for each kind of location.
const (
	readsAnywhere      = 0x555
	writesAnywhere     = readsAnywhere << 1
	argumentMemory     = 3 << 0
	inaccessibleMemory = 3 << 2
)

// Attributes upgrades a set in place, and returns it. ofFunction
// tells a function's own set from that of a result or a parameter.
func Attributes(m *columnar.Module, set []columnar.Attribute, ofFunction bool) []columnar.Attribute {
	const unlimited = readsAnywhere | writesAnywhere
	memory, framePointer, changed := uint64(unlimited), "", false
	kept := set[:0]
	for _, a := range set {
		key, isTrue := m.Strings.Get(a.Key), m.Strings.Get(a.Text) == "true"
		switch limit, limits := memoryLimit(a.Kind); {
		case limits && ofFunction:
			memory &= limit
		case a.Kind == columnar.AttrNoCapture:
			kept = append(kept, columnar.Attribute{Kind: columnar.AttrCaptures})
		case key == "null-pointer-is-valid":
			if isTrue {
				kept = append(kept, columnar.Attribute{Kind: columnar.AttrNullPointerIsValid})
			}
		case key == "no-frame-pointer-elim" && isTrue:
			framePointer = "all"
		case key == "no-frame-pointer-elim":
			framePointer = cmp.Or(framePointer, "none")
		case key == "no-frame-pointer-elim-non-leaf":
			if framePointer != "all" {
				framePointer = "non-leaf"
			}
		default:
			kept = append(kept, a)
			continue
		}
		changed = true
	}
	if memory != unlimited {
		kept = append(kept, columnar.Attribute{Kind: columnar.AttrMemory, Int: memory})
	}
	if framePointer != "" {
		kept = append(kept, columnar.Attribute{Key: m.Strings.Add("frame-pointer"), Text: m.Strings.Add(framePointer)})
	}
	if changed {
		sortAttributes(m, kept)
	}
	return kept
}

// memoryLimit returns the memory effects that a retired function attribute leaves.
func memoryLimit(kind columnar.AttrKind) (uint64, bool) {
	switch kind {
	case columnar.AttrReadNone:
		return 0, true
	case columnar.AttrReadOnly:
		return readsAnywhere, true
	case columnar.AttrWriteOnly:
		return writesAnywhere, true
	case columnar.AttrArgMemOnly:
		return argumentMemory, true
	case columnar.AttrInaccessibleMemOnly:
		return inaccessibleMemory, true
	case columnar.AttrInaccessibleOrArgMemOnly:
		return argumentMemory | inaccessibleMemory, true
	}
	return 0, false
}

// sortAttributes restores LLVM's order: no argument, a type, another argument, a key.
func sortAttributes(m *columnar.Module, set []columnar.Attribute) {
	order := func(a columnar.Attribute) (int, string) {
		switch info := columnar.AttrTable[a.Kind]; {
		case a.Kind == columnar.AttrString:
			return 3, m.Strings.Get(a.Key)
		case info.Form == columnar.AttrPlain:
			return 0, ""
		case info.Form == columnar.AttrWithType:
			return 1, info.Name
		default:
			return 2, info.Name
		}
	}
	slices.SortStableFunc(set, func(a, b columnar.Attribute) int {
		rankA, nameA := order(a)
		rankB, nameB := order(b)
		return cmp.Or(rankA-rankB, cmp.Compare(nameA, nameB))
	})
}
