package columnar

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/batchc/batchc/internal/memo"
)

// Limits on types. Both are far above what compilers emit.
const (
	// MaxNesting bounds how deep types and constants nest, so that code may recurse on them.
	MaxNesting = 1024
	// maxTypeSize keeps a size in bits within 64. A larger type counts as unsized.
	maxTypeSize = 1<<61 - 1
)

// DataLayout is a parsed data layout string.
type DataLayout struct {
	BigEndian                              bool
	AllocaSpace, GlobalSpace, ProgramSpace uint64

	aggregateAlign Align
	// Rules by letter ('i', 'f', 'v' or 'p'). A later rule overrides an earlier.
	rules []layoutRule
	// opaqueSpaces have non-integral pointers, or indexes narrower than their pointers.
	opaqueSpaces []uint64
	// builtins has the built-in types laid out.
	builtins *Types
}

type layoutRule struct {
	letter byte
	key    uint64 // bits, or a pointer's address space
	bits   uint64
	align  Align
}

const (
	baseLayout = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128"
	x86Layout  = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
	gpuLayout  = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-" +
		"p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-" +
		"v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
)

// ParseDataLayout parses a module's layout. A module that states none gets its
// triple's, and one with no triple either gets that of x86-64.
func ParseDataLayout(text, triple string) (DataLayout, error) {
	switch {
	case text != "":
	case strings.HasPrefix(triple, "amdgcn"):
		text = gpuLayout
	case triple == "" || strings.HasPrefix(triple, "x86_64"):
		text = x86Layout
	}
	parsed := knownLayouts.Get(text, func() *parsedLayout { return parseLayout(text) })
	return parsed.DataLayout, parsed.err
}

type parsedLayout struct {
	DataLayout
	err error
}

var knownLayouts memo.Table[*parsedLayout]

func parseLayout(text string) *parsedLayout {
	layout := DataLayout{aggregateAlign: AlignOf(1)}
	for item := range strings.SplitSeq(baseLayout+"-"+text, "-") {
		if item != "" && !layout.parseItem(item) {
			return &parsedLayout{err: fmt.Errorf("invalid data layout item %q", item)}
		}
	}
	builtins := new(Types)
	builtins.addBuiltins()
	builtins.LayOut(&layout)
	layout.builtins = builtins
	return &parsedLayout{DataLayout: layout}
}

func (l *DataLayout) parseItem(item string) bool {
	letter := item[0]
	if spaces, found := strings.CutPrefix(item, "ni:"); found {
		for field := range strings.SplitSeq(spaces, ":") {
			space, err := strconv.ParseUint(field, 10, 24)
			if l.opaqueSpaces = append(l.opaqueSpaces, space); err != nil {
				return false
			}
		}
	}
	if strings.IndexByte("eEmnSF", letter) >= 0 {
		l.BigEndian = l.BigEndian || letter == 'E'
		return true
	}
	var numbers [5]uint64
	for i, rest := 0, strings.TrimLeft(item[1:], "ue"); i < len(numbers) && rest != ""; i++ {
		var field string
		if field, rest, _ = strings.Cut(rest, ":"); field != "" {
			var err error
			if numbers[i], err = strconv.ParseUint(field, 10, 24); err != nil {
				return false
			}
		}
	}
	rule, alignBits := layoutRule{letter: letter, key: numbers[0]}, numbers[1]
	switch letter {
	case 'A':
		l.AllocaSpace = numbers[0]
	case 'G':
		l.GlobalSpace = numbers[0]
	case 'P':
		l.ProgramSpace = numbers[0]
	case 'a':
		l.aggregateAlign = AlignOf(max(alignBits/8, 1))
	case 'p':
		rule.bits, alignBits = numbers[1], numbers[2]
		if indexBits := numbers[4]; indexBits != 0 && indexBits != rule.bits {
			l.opaqueSpaces = append(l.opaqueSpaces, rule.key)
		}
		fallthrough
	case 'i', 'f', 'v':
		rule.align = AlignOf(alignBits / 8)
		l.rules = append(l.rules, rule)
		return alignBits >= 8 && bits.OnesCount64(alignBits) == 1 && (letter != 'p' || rule.bits > 0)
	default:
		return false
	}
	return true
}

// IsIntegral reports whether the pointers of an address space are plain numbers
// that getelementptr adds to at their full width.
func (l *DataLayout) IsIntegral(space uint64) bool { return !slices.Contains(l.opaqueSpaces, space) }

func (l *DataLayout) rule(letter byte, key uint64) (layoutRule, bool) {
	for i := len(l.rules) - 1; i >= 0; i-- {
		if l.rules[i].letter == letter && l.rules[i].key == key {
			return l.rules[i], true
		}
	}
	return layoutRule{}, false
}

// intAlign follows the narrowest rule that is wide enough, or else the widest.
func (l *DataLayout) intAlign(width uint64) Align {
	var fitting, widest layoutRule
	for _, rule := range l.rules {
		if rule.letter != 'i' {
			continue
		}
		if rule.key >= width && (fitting.align == 0 || rule.key <= fitting.key) {
			fitting = rule
		}
		if rule.key >= widest.key {
			widest = rule
		}
	}
	if fitting.align != 0 {
		return fitting.align
	}
	return widest.align
}

func (l *DataLayout) alignOrNatural(letter byte, width uint64) Align {
	if rule, found := l.rule(letter, width); found {
		return rule.align
	}
	return Align(bits.Len64((max(width, 1)-1)/8) + 1)
}

// LayOut fills Size, Bits, Align and Offsets for the types that lack them.
func (t *Types) LayOut(layout *DataLayout) {
	if known := layout.builtins; known != nil && len(t.Size) == 0 {
		room := cap(t.Kind)
		t.Size, t.Bits, t.Align = withRoom(known.Size, room), withRoom(known.Bits, room), withRoom(known.Align, room)
		t.Offsets = withRoom(known.Offsets, len(t.Members))
		copy(t.Flags, known.Flags)
	}
	t.Offsets = append(t.Offsets, make([]uint64, len(t.Members)-len(t.Offsets))...)
	for id := TypeID(len(t.Size)); int(id) < t.Count(); id++ {
		width, align, sized := t.measure(id, layout)
		size := align.Up((width + 7) / 8)
		if !sized || size > maxTypeSize {
			t.Flags[id] |= TypeUnsized
			width, size = 0, 0
		}
		t.Size, t.Bits, t.Align = append(t.Size, size), append(t.Bits, width), append(t.Align, align)
	}
}

func (t *Types) measure(id TypeID, layout *DataLayout) (width uint64, align Align, sized bool) {
	length := t.Len[id]
	switch t.Kind[id] {
	case TypeInt:
		return length, layout.intAlign(length), true
	case TypeFloat:
		return length, layout.alignOrNatural('f', length), true
	case TypePointer:
		rule, found := layout.rule('p', length)
		if !found {
			rule, _ = layout.rule('p', 0)
		}
		return rule.bits, rule.align, true
	case TypeVector:
		high, width := bits.Mul64(length, t.Bits[t.Elem(id)])
		return width, layout.alignOrNatural('v', width), high == 0 && width <= maxTypeSize
	case TypeArray:
		high, size := bits.Mul64(length, t.Size[t.Elem(id)])
		return size * 8, t.Align[t.Elem(id)], high == 0 && size <= maxTypeSize && t.IsSized(t.Elem(id))
	case TypeStruct:
		return t.measureStruct(id, layout)
	}
	return 0, AlignOf(1), false
}

func (t *Types) measureStruct(id TypeID, layout *DataLayout) (width uint64, align Align, sized bool) {
	packed := t.Flags[id]&TypePacked != 0
	align, sized = AlignOf(1), t.Flags[id]&TypeOpaque == 0
	var size uint64
	for i, field := range t.MembersOf(id) {
		if !packed {
			size, align = t.Align[field].Up(size), max(align, t.Align[field])
		}
		t.Offsets[int(t.First[id])+i] = size
		size += t.Size[field]
		sized = sized && t.IsSized(field) && size <= maxTypeSize
	}
	width = align.Up(size) * 8
	if !packed {
		align = max(align, layout.aggregateAlign)
	}
	return width, align, sized
}

// IsSized reports whether the type's size is known at compile time.
func (t *Types) IsSized(id TypeID) bool { return t.Flags[id]&TypeUnsized == 0 }

// checkNesting refuses a table in which types nest deeper than MaxNesting.
func (t *Types) checkNesting() error {
	depth := make([]uint16, t.Count())
	for id := range TypeID(t.Count()) {
		for _, member := range t.MembersOf(id) {
			depth[id] = max(depth[id], depth[member]+1)
		}
		if depth[id] > MaxNesting {
			return fmt.Errorf("types nest deeper than the limit of %d", MaxNesting)
		}
	}
	return nil
}
