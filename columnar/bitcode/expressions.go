package bitcode

import (
	"sort"

	"github.com/batchc/batchc/columnar"
)

// addSymbolic adds a constant that is computed from other values, which stay pending.
func (r *reader) addSymbolic(table *columnar.Constants, typ columnar.TypeID, code uint64, fields []uint64) columnar.Value {
	expr := func(op columnar.Opcode, flags columnar.Flags, positions ...int) columnar.Value {
		for _, at := range positions {
			need(fields, at+1)
			table.Operands = append(table.Operands, pending(fields[at]))
		}
		return table.AddExpr(op, typ, flags, 0)
	}
	switch code {
	case constCast:
		return expr(r.castOpcode(optional(fields, 0)), 0, 2)
	case constBinary:
		op := r.binaryOpcode(optional(fields, 0), typ)
		return expr(op, arithmeticFlags(op, optional(fields, 3)), 1, 2)
	case constUnary:
		return expr(columnar.OpFNeg, 0, 1)
	case constSelect:
		return expr(columnar.OpSelect, 0, 0, 1, 2)
	case constExtractElement:
		return expr(columnar.OpExtractElement, 0, 1, 3)
	case constInsertElement:
		return expr(columnar.OpInsertElement, 0, 0, 1, 3)
	case constShuffle:
		return expr(columnar.OpShuffleVector, 0, 0, 1, 2)
	case constResizeShuffle:
		return expr(columnar.OpShuffleVector, 0, 1, 2, 3)
	case constCompare:
		op, predicate := comparison(optional(fields, 3))
		return expr(op, predicate, 1, 2)
	case constPlainGEP, constInBoundsGEP, constInRangeIndex, constInRangeGEP, constGEP:
		return r.addGEP(table, typ, code, fields)
	case constBlockAddress:
		need(fields, 3)
		return table.Add(columnar.ConstBlockAddress, typ, 0, pending(fields[1]), columnar.Literal(pending(fields[2]).Index()))
	case constLocalEquiv:
		need(fields, 2)
		return table.Add(columnar.ConstLocalEquiv, typ, 0, pending(fields[1]))
	case constNoCFI:
		need(fields, 2)
		return table.Add(columnar.ConstNoCFI, typ, 0, pending(fields[1]))
	case constPtrAuth, constPtrAuth2:
		panic(unsupported("ptrauth constant"))
	}
	panic(r.unknown("constant code", code))
}

// addGEP adds a getelementptr in any of its forms. An inrange hint is dropped.
func (r *reader) addGEP(table *columnar.Constants, typ columnar.TypeID, code uint64, fields []uint64) columnar.Value {
	need(fields, 3)
	source, flags, pairs := r.typeAt(fields[0]), fields[1], fields[2:]
	switch code {
	case constPlainGEP:
		flags, pairs = 0, fields[1:]
	case constInBoundsGEP:
		flags, pairs = 1, fields[1:]
	case constInRangeIndex:
		flags &= 1
	case constInRangeGEP:
		_, _, pairs = splitRange(pairs[0], pairs[1:])
	}
	if len(pairs) == 0 || len(pairs)%2 != 0 {
		panic(errShortRecord)
	}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		table.Operands = append(table.Operands, pending(pairs[1]))
	}
	return table.AddExpr(columnar.OpGetElementPtr, typ, gepFlags[flags&7], uint32(source))
}

// depthOf returns how deep a linked constant nests.
func (t *valueTable) depthOf(r *reader, v columnar.Value) uint16 {
	depths := t.depths
	if v.Kind() == columnar.KindConst {
		depths = r.values.depths
	}
	if int(v.Index()) >= len(depths) {
		return 0
	}
	return depths[v.Index()]
}

// linkConstants resolves the operands of the constants numbered from firstSlot on.
func (t *valueTable) linkConstants(r *reader, firstSlot int) {
	linked := len(t.depths)
	t.depths = stretch(t.depths, t.constants.Len())
	clear(t.depths[linked:])
	for number := firstSlot; number < len(t.slots); number++ {
		if t.isUnlinked(number) {
			t.link(r, number, firstSlot, 0)
		}
	}
}

// isUnlinked reports whether a constant of the block in hand has operands to resolve.
func (t *valueTable) isUnlinked(number int) bool {
	v := t.slots[number].value
	row := v.Index()
	// One that was folded may stand for a value from outside this table.
	return v == t.constants.Value(int(row)) && t.constants.Kind[row] >= columnar.ConstAggregate && t.depths[row] == 0
}

// link resolves the operands of one constant, after theirs.
func (t *valueTable) link(r *reader, number, firstSlot, depth int) {
	table, row := t.constants, t.slots[number].value.Index()
	operands := table.Operands[table.First[row]:table.First[row+1]]
	var deepest uint16
	for i, operand := range operands {
		if operand.Kind() == kindPending {
			from := int(operand.Index())
			if from >= firstSlot && from < len(t.slots) && t.isUnlinked(from) && depth <= columnar.MaxNesting {
				t.link(r, from, firstSlot, depth+1)
			}
			operand = t.at(uint64(from)).value
			if !operand.IsConst() && operand.Kind() != columnar.KindGlobal {
				panic(damaged("a constant is made of a value that is not constant"))
			}
			operands[i] = operand
		}
		if operand.IsConst() {
			deepest = max(deepest, t.depthOf(r, operand))
		}
	}
	if depth > columnar.MaxNesting || deepest >= columnar.MaxNesting {
		panic(damaged("a constant contains itself, or nests deeper than the limit of %d", columnar.MaxNesting))
	}
	switch table.Kind[row] {
	case columnar.ConstExpr:
		if t.isIdentity(r, columnar.Opcode(table.Bits[row]), operands) && t.typeOf(r, operands[0]) == table.Type[row] {
			t.slots[number].value = operands[0]
		}
	case columnar.ConstBlockAddress, columnar.ConstLocalEquiv, columnar.ConstNoCFI:
		if operands[0].Kind() != columnar.KindGlobal {
			panic(damaged("a constant that must name a global names another value"))
		}
		if table.Kind[row] == columnar.ConstBlockAddress {
			t.blockAddresses = append(t.blockAddresses, row)
		}
	}
	t.depths[row] = deepest + 1
}

// tableOf returns the table that holds a constant.
func (t *valueTable) tableOf(r *reader, v columnar.Value) *columnar.Constants {
	if v.Kind() == columnar.KindConst {
		return &r.module.Constants
	}
	return t.constants
}

func (t *valueTable) typeOf(r *reader, v columnar.Value) columnar.TypeID {
	if v.Kind() == columnar.KindGlobal {
		return r.module.Globals.Type[v.Index()]
	}
	return t.tableOf(r, v).Type[v.Index()]
}

// isIdentity reports whether an operation leaves the bits of its first operand
// as they are. Typed pointers call for many such expressions.
func (t *valueTable) isIdentity(r *reader, op columnar.Opcode, operands []columnar.Value) bool {
	if op != columnar.OpGetElementPtr {
		return op == columnar.OpBitCast
	}
	for _, index := range operands[1:] {
		table := t.tableOf(r, index)
		if !index.IsConst() || table.Kind[index.Index()] != columnar.ConstInt || table.Bits[index.Index()] != 0 {
			return false
		}
	}
	return true
}

// checkBlockAddresses checks the block addresses linked since the last call against the bodies.
func (t *valueTable) checkBlockAddresses(r *reader) {
	for _, row := range t.blockAddresses {
		operands := t.constants.Operands[t.constants.First[row]:]
		function := operands[0].Global()
		i := sort.Search(len(r.bodies), func(i int) bool { return r.bodies[i].global >= function })
		if i == len(r.bodies) || r.bodies[i].global != function {
			panic(damaged("a block address names a global that has no body"))
		}
		if operands[1].Index() >= declaredBlocks(r.open(&t.probe, r.bodies[i].block)) {
			panic(errNoSuchBlock)
		}
	}
	t.blockAddresses = t.blockAddresses[:0]
}
