package amdgpu

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
)

// As in LLVM, a variadic function takes one more argument: a flat pointer to the
// rest, which lie in the caller's frame, each from the start of a word. A va_list is
// such a pointer.

const pointerBytes = 2 * wordBytes

func isVariadic(m *columnar.Module, signature columnar.TypeID) bool {
	return signature != columnar.NoType && m.Types.Flags[signature]&columnar.TypeVariadic != 0
}

// storeVariadic copies the arguments of a call from some position on to the frame, and returns the pointer to them.
func (s *selector) storeVariadic(args []columnar.Value, list columnar.AttrListID, position int) value {
	m, start := s.b.Module, s.reserve(0, wordBytes)
	for i, arg := range args {
		set := m.Attributes.OfParam(list, position+i)
		pointee, isCopied := m.Attributes.IntOf(set, columnar.AttrByVal)
		if !isCopied {
			pointee, isCopied = m.Attributes.IntOf(set, columnar.AttrByRef)
		}
		if isCopied {
			s.copyMemory(s.reserve(m.Types.Size[pointee], wordBytes), s.placeOf(arg), int(m.Types.Size[pointee]))
		} else {
			s.storeWhole(s.reserve(m.Types.Size[s.b.TypeOf(arg)], wordBytes), arg)
		}
	}
	return s.pair(s.pointerTo(start), s.aperture(private))
}

// storeWhole writes an argument of any type.
func (s *selector) storeWhole(to place, arg columnar.Value) {
	t, index := s.b.TypeOf(arg), 0
	s.eachPartInMemory(t, 0, func(part columnar.TypeID, offset, width int) {
		v := s.partOf(arg, index)
		index++
		if offset%8 != 0 {
			s.refuse("a variadic argument of type %s", s.b.Module.TypeString(t))
		}
		if part == columnar.I1 {
			v = s.extend(v, 1, false)
		}
		bytes := 1 << bits.Len(uint(width-1)/8)
		s.store(to.plus(offset/8), bytes, s.appendWords(nil, v)[:max(bytes/wordBytes, 1)])
	})
}

// startList selects va_start.
func (s *selector) startList(list columnar.Value) {
	if s.fn.variadicArguments == 0 {
		s.refuse("va_start in a function that is not variadic")
	}
	s.store(s.placeOf(list), pointerBytes, s.appendWords(nil, s.fn.variadicArguments))
}

// copyList selects va_copy.
func (s *selector) copyList(to, from columnar.Value) {
	source := s.placeOf(from)
	s.store(s.placeOf(to), pointerBytes, s.appendWords(nil, s.access(loads[pointerBytes].in(source.space), form{}, source, 0, 0)))
}
