package legalize

import ir "github.com/batchc/batchc/columnar"

// form says how parts hold a value.
//
//   - An integer takes the narrowest register that is wide enough, or several of
//     the widest, lowest first. The bits above its width are unspecified.
//   - A vector is packed into vector registers if they have lanes of its element,
//     and the lanes past its end are unspecified. Otherwise it is a list of scalars.
//   - A packed vector of i1 is a mask: each lane is all ones or zero, at any
//     width. The form of its type gives the width that phis and aggregates use.
//   - An aggregate is the parts of its elements, in order.
//
// A form is one word, so that a value fits in the processor's registers.
type form struct{ *shape }

// shape is what a form says. It never changes, but for the related forms that it caches.
type shape struct {
	kind    ir.TypeKind // of the scalar, or TypeStruct for any aggregate
	element ir.TypeID   // the scalar's type, NoType for an integer; or the aggregate's type
	part    ir.TypeID   // of every part, except in an aggregate
	bits    int         // of the scalar
	lanes   int         // 0 unless it is a vector
	count   int         // of parts

	scalar  form       // of one lane, or itself
	vectors []form     // of a scalar, by their lanes
	masks   *maskForms // of a vector of i1
}

// The form and the value of what yields nothing.
var (
	voidForm  = form{new(shape)}
	voidValue = value{form: voidForm}
)

// maxCachedBits is the widest integer whose form is kept.
const maxCachedBits = 256

func newScalarForm(kind ir.TypeKind, element, part ir.TypeID, bits, count int) form {
	f := form{&shape{kind: kind, element: element, part: part, bits: bits, count: count}}
	f.scalar = f
	return f
}

// value is a value in legal parts. They never change once it is made.
type value struct {
	form
	parts []ir.Value
}

func (f form) isFloat() bool     { return f.kind == ir.TypeFloat }
func (f form) isAggregate() bool { return f.kind == ir.TypeStruct }
func (f form) isPacked() bool    { return ir.V16I8 <= f.part && f.part <= ir.V2F64 }
func (f form) isMask() bool      { return f.bits == 1 && f.isPacked() }

// totalBits returns the width of a scalar or a whole vector.
func (f form) totalBits() int { return f.bits * max(f.lanes, 1) }

// laneBits returns the width of a packed vector's lanes in its registers.
func (f form) laneBits() int { return vectorBits / f.lanesPerPart() }

func (f form) lanesPerPart() int { return lanesOf(f.part) }

// lanesOf returns the lanes of a built-in vector type.
func lanesOf(t ir.TypeID) int {
	return int([...]uint8{ir.V16I8: 16, ir.V8I16: 8, ir.V4I32: 4, ir.V2I64: 2, ir.V4F32: 4, ir.V2F64: 2}[t])
}

func ceilDiv(n, divisor int) int { return (n + divisor - 1) / divisor }

func (l *Legalizer) partBits() int { return int(l.rules.PartBits) }

// heldBits returns how many bits the parts of a scalar have.
func (l *Legalizer) heldBits(f form) int { return f.count * int(l.types.Bits[f.part]) }

func (l *Legalizer) intForm(bits int) form {
	if bits <= maxCachedBits && l.intForms[bits].shape != nil {
		return l.intForms[bits]
	}
	part, count := l.split.integerParts(uint64(bits))
	f := newScalarForm(ir.TypeInt, ir.NoType, part, bits, int(count))
	if bits <= maxCachedBits {
		l.intForms[bits] = f
	}
	return f
}

// intsLike returns integers of a width, with the lanes of f.
func (l *Legalizer) intsLike(f form, bits int) form { return l.vectorForm(l.intForm(bits), f.lanes) }

// vectorForm returns a vector of a scalar, or for no lanes the scalar.
func (l *Legalizer) vectorForm(scalar form, lanes int) form {
	if lanes == 0 {
		return scalar
	}
	if lanes > MaxParts {
		return l.newVectorForm(scalar, lanes)
	}
	if lanes >= len(scalar.vectors) {
		scalar.vectors = append(scalar.vectors, make([]form, lanes+1-len(scalar.vectors))...)
	}
	if scalar.vectors[lanes].shape == nil {
		scalar.vectors[lanes] = l.newVectorForm(scalar, lanes)
	}
	return scalar.vectors[lanes]
}

func (l *Legalizer) newVectorForm(scalar form, lanes int) form {
	f := form{&shape{kind: scalar.kind, element: scalar.element, part: scalar.part, bits: scalar.bits,
		lanes: lanes, count: lanes * scalar.count, scalar: scalar}}
	width := uint64(scalar.bits)
	if width == 1 {
		width = min(max(vectorBits/ceilPow2(uint64(lanes)), 8), 64)
		f.masks = new(maskForms)
	}
	part := vectorFor(scalar.element, width)
	if lanes > 1 && l.rules.Registers.Has(part) && (width != 16 || !scalar.isFloat()) {
		f.part, f.count = part, ceilDiv(lanes*int(width), vectorBits)
	}
	return f
}

// formOf returns the form of a type, or refuses it.
func (l *Legalizer) formOf(t ir.TypeID) form {
	if l.forms[t].shape == nil {
		f := l.deriveForm(t)
		if f.count > MaxParts || f.lanes > MaxParts {
			l.refuse("a value that takes more than %d registers or lanes", MaxParts)
		}
		l.forms[t] = f
	}
	return l.forms[t]
}

func (l *Legalizer) deriveForm(t ir.TypeID) form {
	types := l.types
	// Lengths are clamped just past the limit, so that nothing overflows.
	length := int(min(types.Len[t], MaxParts+1))
	switch kind := types.Kind[t]; {
	case kind == ir.TypeInt:
		return l.intForm(int(types.Len[t]))
	case kind == ir.TypeVector:
		return l.vectorForm(l.formOf(types.Elem(t)), length)
	case types.IsAggregate(t):
		f := form{&shape{kind: ir.TypeStruct, element: t, part: ir.NoType}}
		for _, member := range types.MembersOf(t) {
			f.count += l.formOf(member).count
		}
		if kind == ir.TypeArray {
			f.count *= length
		}
		return f
	case kind == ir.TypeScalableVector:
		l.refuse("scalable vectors")
	case !l.split.IsLegal(t):
		l.refuse("values of type %s", l.b.Module.TypeString(t))
	}
	return newScalarForm(types.Kind[t], t, t, int(types.Bits[t]), 1)
}

// eachLeaf visits the scalars and vectors of a type in order, with their byte offsets.
func (l *Legalizer) eachLeaf(t ir.TypeID, offset int, visit func(leaf ir.TypeID, offset int)) {
	switch f := l.formOf(t); {
	case !f.isAggregate():
		visit(t, offset)
	case f.count > 0:
		for i := range l.types.ElementCount(t) {
			l.eachLeaf(l.types.ElementType(t, i), offset+int(l.types.ElementOffset(t, i)), visit)
		}
	}
}

// eachLeafOf visits the scalars and vectors of a value of type t.
func (l *Legalizer) eachLeafOf(v value, t ir.TypeID, visit func(leaf value, t ir.TypeID, offset int)) {
	if !v.isAggregate() {
		visit(v, t, 0)
		return
	}
	rest := v.parts
	l.eachLeaf(t, 0, func(leaf ir.TypeID, offset int) {
		f := l.formOf(leaf)
		visit(value{f, rest[:f.count]}, leaf, offset)
		rest = rest[f.count:]
	})
}

// fromLeaves makes a value of type t from its scalars and vectors.
func (l *Legalizer) fromLeaves(t ir.TypeID, leaf func(t ir.TypeID, offset int) value) value {
	f := l.formOf(t)
	if !f.isAggregate() {
		return leaf(t, 0)
	}
	result, filled := l.blank(f), 0
	l.eachLeaf(t, 0, func(t ir.TypeID, offset int) {
		filled += copy(result.parts[filled:], l.canonical(leaf(t, offset)).parts)
	})
	return result
}

// pair makes a struct of two scalars or vectors.
func (l *Legalizer) pair(f form, first, second value) value {
	result := l.blank(f)
	copy(result.parts[copy(result.parts, l.canonical(first).parts):], l.canonical(second).parts)
	return result
}

// memberOf returns the type of the element that literal indexes name, and how
// many parts come before it, as count counts them.
func (l *Legalizer) memberOf(t ir.TypeID, indexes []ir.Value, count func(ir.TypeID) int) (ir.TypeID, int) {
	before := 0
	for _, index := range indexes {
		if l.types.Kind[t] == ir.TypeArray {
			before += int(index.Index()) * count(l.types.Elem(t))
		} else {
			for _, field := range l.types.MembersOf(t)[:index.Index()] {
				before += count(field)
			}
		}
		t = l.types.ElementType(t, uint64(index.Index()))
	}
	return t, before
}

func (l *Legalizer) countParts(t ir.TypeID) int { return l.formOf(t).count }

// blank returns a value whose parts the caller fills.
func (l *Legalizer) blank(f form) value { return value{f, l.blankParts(f.count)} }

func (l *Legalizer) blankParts(count int) []ir.Value {
	if cap(l.scratch)-len(l.scratch) < count {
		l.scratch = make([]ir.Value, 0, 2*cap(l.scratch)+count+64)
	}
	first := len(l.scratch)
	l.scratch = l.scratch[:first+count]
	return l.scratch[first:len(l.scratch):len(l.scratch)]
}

// single returns the value that one part holds.
func (l *Legalizer) single(f form, part ir.Value) value {
	v := l.blank(f)
	v.parts[0] = part
	return v
}

// wrap returns the value of a row or a constant of a legal type.
func (l *Legalizer) wrap(v ir.Value) value { return l.single(l.formOf(l.b.TypeOf(v)), v) }

// partwise makes a value from each of its parts.
func (l *Legalizer) partwise(f form, part func(i int) ir.Value) value {
	result := l.blank(f)
	for i := range result.parts {
		result.parts[i] = part(i)
	}
	return result
}

// copyOf returns a value whose parts the caller may change.
func (l *Legalizer) copyOf(v value) value {
	result := l.blank(v.form)
	copy(result.parts, v.parts)
	return result
}

func either[T any](condition bool, ifTrue, ifFalse T) T {
	if condition {
		return ifTrue
	}
	return ifFalse
}
