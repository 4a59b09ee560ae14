package legalize

import ir "github.com/batchc/batchc/columnar"

// This file maps the rows of the input to the values that replace them.

// binding says where an old row of an illegal type is now.
type binding struct {
	state bindingState
	part  ir.TypeID // tells the width of a mask
	at    uint32    // its first part in Legalizer.bound, or the row that yields it
}

type bindingState uint8

const (
	unbound  bindingState = iota
	inParts               //
	inWhole               // a row yields it in the registers of the calling convention
	inMemory              // a call left it in an alloca
)

// finish replaces an old row by its value.
func (l *Legalizer) finish(r ir.Row, v value) {
	switch t := l.b.Type[r]; {
	case t == ir.Void:
		l.e.Delete(r)
	case l.split.IsLegal(t):
		l.e.Replace(r, v.parts[0])
	default:
		l.bindings[r] = binding{inParts, v.part, uint32(len(l.bound))}
		l.bound = append(l.bound, v.parts...)
		l.e.Delete(r)
	}
}

// operand returns the value of an operand of an old row. A whole is taken apart
// at each use, so that no code needs a place on an edge.
func (l *Legalizer) operand(v ir.Value) value {
	t := l.b.TypeOf(v)
	f := l.formOf(t)
	if !v.IsRow() {
		return l.constant(v, t)
	}
	if l.split.IsLegal(t) {
		return l.single(f, l.e.Resolve(v))
	}
	switch at := l.bindings[v]; at.state {
	case inParts:
		if f.isMask() {
			f = maskForm(f, at.part)
		}
		return value{f, l.bound[at.at:][:f.count:f.count]}
	case inWhole:
		return l.unpack(ir.Value(at.at), t, 0)
	case inMemory:
		return l.loadTyped(t, l.resultSlot(ir.Value(at.at), t))
	}
	return l.standIn(v.Row(), t)
}

// earlyUse is a use that comes before its definition in the order of rows. The
// rows from first to end stand in for the parts.
type earlyUse struct{ of, first, end ir.Row }

func (l *Legalizer) standIn(r ir.Row, t ir.TypeID) value {
	first := ir.Row(l.b.Len())
	v := l.freezeParts(l.undefined(t))
	if v.count > 0 {
		l.function.early = append(l.function.early, earlyUse{r, first, ir.Row(l.b.Len())})
	}
	return v
}

func (l *Legalizer) settle(use earlyUse) {
	l.scratch = l.scratch[:0]
	l.e.Before(use.first)
	for i, part := range l.canonical(l.operand(use.of.Value())).parts {
		l.e.Replace(use.first+ir.Row(i), part)
	}
}

func (l *Legalizer) freezeParts(v value) value {
	return l.partwise(v.form, func(i int) ir.Value { return l.e.Freeze(v.parts[i]) })
}

// bindWhole records that the result of an old row, if it is illegal, is the whole that another yields.
func (l *Legalizer) bindWhole(r, whole ir.Row) {
	if t := l.b.Type[r]; t != ir.Void && !l.split.IsLegal(t) {
		l.formOf(t)
		l.bindings[r] = binding{state: inWhole, at: uint32(whole)}
	}
}
