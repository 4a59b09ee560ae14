package bitcode

import "github.com/batchc/batchc/columnar"

// An instruction names most operands by their distance back from its own number,
// modulo 2^32. Only a forward reference is followed by its type.

// relative returns the operand at a distance whose type the record leaves out.
func (d *decoder) relative(distance uint64) columnar.Value {
	return d.absolute(uint64(uint32(len(d.slots)) - uint32(distance)))
}

func (d *decoder) absolute(number uint64) columnar.Value {
	if number < uint64(len(d.slots)) {
		return d.slots[number].value
	}
	d.pendingRows = append(d.pendingRows, d.rows)
	return columnar.MakeValue(kindPending, uint32(min(number, columnar.MaxIndex)))
}

// earlier returns the operand that starts fields, if there is one and it is defined already.
// It lets the busiest callers of typed do without the call.
func (d *decoder) earlier(fields []uint64) *slot {
	if len(fields) > 0 {
		if number := uint(uint32(len(d.slots)) - uint32(fields[0])); number < uint(len(d.slots)) {
			return &d.slots[number]
		}
	}
	return nil
}

// typed appends the operand that starts fields, and returns its type and the fields after it.
func (d *decoder) typed(fields []uint64) (columnar.TypeID, []uint64) {
	if s := d.earlier(fields); s != nil {
		d.push(s.value)
		return s.typ, fields[1:]
	}
	need(fields, 2)
	d.push(d.relative(fields[0]))
	return d.typeAt(fields[1]), fields[2:]
}

// typedList appends the operands that fill fields.
func (d *decoder) typedList(fields []uint64) {
	for len(fields) > 0 {
		_, fields = d.typed(fields)
	}
}

func (d *decoder) push(v columnar.Value) { d.batch.Operands = append(d.batch.Operands, v) }

func (d *decoder) blockAt(number uint64) columnar.Value {
	if number >= d.numBlocks {
		panic(errNoSuchBlock)
	}
	return columnar.BlockID(d.firstBlock + number).Value()
}

func (d *decoder) pushBlocks(numbers []uint64) {
	for _, number := range numbers {
		d.push(d.blockAt(number))
	}
}

// derivedType returns a result type that the record only implies. Writers list it among the types.
func (d *decoder) derivedType(t columnar.Type) columnar.TypeID {
	id, found := d.module.Types.Find(t)
	if !found {
		panic(damaged("the type of a result is not in the table of types"))
	}
	return id
}

// inShapeOf returns the vector of element with the lanes of shape, or element if shape is a scalar.
func (d *decoder) inShapeOf(shape, element columnar.TypeID) columnar.TypeID {
	types := &d.module.Types
	if !types.IsVector(shape) {
		return element
	}
	return d.derivedType(columnar.Type{Kind: types.Kind[shape], Len: types.Len[shape], Members: []columnar.TypeID{element}})
}

func (d *decoder) laneType(vector columnar.TypeID) columnar.TypeID {
	if !d.module.Types.IsVector(vector) {
		panic(damaged("a vector operation on %s", d.briefType(vector)))
	}
	return d.module.Types.Elem(vector)
}

// briefType names a type in a message. Aggregates are left out: their spelling has no bound.
func (d *decoder) briefType(id columnar.TypeID) string {
	if types := &d.module.Types; types.IsAggregate(id) || types.Kind[id] == columnar.TypeFunction {
		return "an aggregate or a function"
	}
	return d.module.TypeString(id)
}
