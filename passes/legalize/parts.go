package legalize

import (
	"math/bits"

	ir "github.com/batchc/batchc/columnar"
)

// The width of the built-in vector types.
const (
	vectorBits  = 128
	vectorBytes = vectorBits / 8
)

// Splitter breaks types into registers as LLVM's calling conventions do. It
// keeps its answers, and its storage when it is reset.
type Splitter struct {
	rules *Rules
	types *ir.Types
	spans []span // of each type's parts
	parts []ir.TypeID
}

// span is a half-open range of a list column. The zero span is "not known yet".
type span struct{ first, end uint32 }

// Reset prepares the splitter for the types of m. It is cheap if neither argument has changed.
func (s *Splitter) Reset(m *ir.Module, rules *Rules) {
	if s.types == &m.Types && s.rules == rules {
		return
	}
	s.rules, s.types = rules, &m.Types
	s.spans = append(s.spans[:0], make([]span, m.Types.Count())...)
	s.parts = append(s.parts[:0], ir.Void)
}

// IsLegal reports whether one register holds the type as it is.
func (s *Splitter) IsLegal(t ir.TypeID) bool {
	if s.types.Kind[t] == ir.TypePointer {
		width := s.types.Bits[t]
		return width == s.rules.PartBits || s.rules.NarrowPointers && s.rules.Registers.Has(intOf(width))
	}
	return s.rules.Registers.Has(t)
}

// Parts returns the registers of a value of type t, in order: itself for a legal
// type, and none for void. The result stands until the next Reset. The type
// must be legal or come from a legalized batch, which bounds their number.
func (s *Splitter) Parts(t ir.TypeID) []ir.TypeID {
	if s.spans[t].first == 0 {
		first := len(s.parts)
		s.appendParts(t)
		s.spans[t] = span{uint32(first), uint32(len(s.parts))}
	}
	at := s.spans[t]
	return s.parts[at.first:at.end:at.end]
}

func (s *Splitter) appendParts(t ir.TypeID) {
	types := s.types
	switch kind := types.Kind[t]; {
	case s.IsLegal(t):
		s.parts = append(s.parts, t)
	case kind == ir.TypeInt || kind == ir.TypePointer:
		part, count := s.integerParts(types.Bits[t])
		for range count {
			s.parts = append(s.parts, part)
		}
	case kind == ir.TypeVector:
		if part, count := s.vectorParts(t); count > 0 {
			for range count {
				s.parts = append(s.parts, part)
			}
			return
		}
		fallthrough
	case types.IsAggregate(t):
		if types.Bits[t] == 0 && types.IsSized(t) {
			return
		}
		for i := range types.ElementCount(t) {
			s.appendParts(types.ElementType(t, i))
		}
	}
}

// integerParts returns the registers of an integer of any width.
func (s *Splitter) integerParts(width uint64) (part ir.TypeID, count uint64) {
	for size := ceilPow2(width); size < s.rules.PartBits; size *= 2 {
		if s.rules.Registers.Has(ir.IntType(size)) {
			return ir.IntType(size), 1
		}
	}
	return ir.IntType(s.rules.PartBits), (width + s.rules.PartBits - 1) / s.rules.PartBits
}

// vectorParts returns the vector registers that carry a vector across a call,
// or none if it goes lane by lane.
func (s *Splitter) vectorParts(t ir.TypeID) (part ir.TypeID, count uint64) {
	lanes, element := s.types.Len[t], s.types.Elem(t)
	width := s.types.Bits[element]
	if s.rules.PairsHalves && width == 16 && lanes > 1 {
		return ir.I32, (lanes + 1) / 2
	}
	isHalf := element == ir.Half || element == ir.BFloat
	part = vectorFor(element, width)
	switch {
	case isHalf && lanes < 8:
		count = 1
	case lanes == 1:
	case part == ir.NoType:
		// Odd lanes grow until they fill one register.
		if s.types.Kind[element] == ir.TypeInt && lanes == ceilPow2(lanes) && lanes*width <= vectorBits {
			part, count = vectorFor(element, vectorBits/lanes), 1
		}
	case lanes == ceilPow2(lanes):
		count = (lanes*width + vectorBits - 1) / vectorBits
	case ceilPow2(lanes)*width == vectorBits:
		count = 1
	}
	if !s.rules.Registers.Has(part) {
		return ir.NoType, 0
	}
	return part, count
}

// vectorFor returns the built-in vector whose lanes have this width, or NoType.
// Its lanes are integers unless the element is float or double.
func vectorFor(element ir.TypeID, width uint64) ir.TypeID {
	switch {
	case element == ir.Float:
		return ir.V4F32
	case element == ir.Double:
		return ir.V2F64
	case width < 8 || width > 64 || width != ceilPow2(width):
		return ir.NoType
	}
	return ir.V16I8 + ir.TypeID(bits.TrailingZeros64(width/8))
}

// intOf returns the built-in integer of a width, or NoType.
func intOf(width uint64) ir.TypeID {
	if width > ir.MaxBuiltinInt {
		return ir.NoType
	}
	return ir.IntType(width)
}

func ceilPow2(n uint64) uint64 { return 1 << bits.Len64(n-1) }

// FitsResultRegisters reports whether a function returns a value of this type in registers.
func (s *Splitter) FitsResultRegisters(t ir.TypeID, conv ir.CallConv) bool {
	return t == ir.Void || s.IsLegal(t) || s.rules.returns(s.Parts(t), conv, s.types)
}
