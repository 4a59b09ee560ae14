package bitcode

import "github.com/batchc/batchc/columnar"

// startsTyped marks the common records whose first field is a typed operand.
var startsTyped = [256]bool{
	instLoad: true, instAtomicLoad: true, instStore: true, instAtomicStore: true, instCast: true, instBinary: true, instCompare: true,
}

// decodeInstructions reads the rest of a function block.
func (d *decoder) decodeInstructions() {
	b, c := d.batch, &d.records
	for {
		var r row
		code, f := c.next()
		if startsTyped[uint8(code)] {
			if s := d.earlier(f); s != nil {
				b.Operands, r.typ, f = append(b.Operands, s.value), s.typ, f[1:]
			} else {
				r.typ, f = d.typed(f)
			}
		}
		switch code {
		case instLoad, instAtomicLoad:
			need(f, 1)
			r.op, r.typ = columnar.OpLoad, d.typeAt(f[0])
			r.flags, r.aux = d.access(r.typ, f[1:], code == instAtomicLoad)
		case instStore, instAtomicStore:
			r.typ, f = d.typed(f)
			pair := b.Operands[len(b.Operands)-2:]
			r.op, pair[0], pair[1] = columnar.OpStore, pair[1], pair[0]
			r.flags, r.aux = d.access(r.typ, f, code == instAtomicStore)
			r.typ = columnar.Void
		case instGEP:
			r = d.getElementPtr(f)
		case instCall:
			if r = d.call(f); r.op == columnar.OpInvalid {
				d.dropped = append(d.dropped, uint32(d.rows-d.firstRow)+uint32(len(d.dropped)))
				d.unlocated = d.rows
				continue
			}
		case instBr:
			need(f, 1)
			if r.op = columnar.OpBr; len(f) < 3 {
				d.push(d.blockAt(f[0]))
			} else {
				b.Operands = append(b.Operands, d.relative(f[2]), d.blockAt(f[0]), d.blockAt(f[1]))
			}
		case instCast:
			need(f, 2)
			if r.op, r.typ = d.castOpcode(f[1]), d.typeAt(f[0]); len(f) > 2 {
				r.flags = arithmeticFlags(r.op, f[2])
			}
		case instBinary:
			need(f, 2)
			d.push(d.relative(f[0]))
			if r.op = d.binaryOpcode(f[1], r.typ); len(f) > 2 {
				r.flags = arithmeticFlags(r.op, f[2])
			}
		case instCompare:
			need(f, 2)
			d.push(d.relative(f[0]))
			if r.op, r.flags = comparison(f[1]); len(f) > 2 {
				r.flags |= arithmeticFlags(r.op, f[2])
			}
			r.typ = d.inShapeOf(r.typ, columnar.I1)
		case instPhi:
			r = d.phi(f)
		case instAlloca:
			r = d.alloca(f)
		case instRet:
			if r.op = columnar.OpRet; len(f) > 0 {
				d.typed(f)
			}
		case instUnreachable:
			r.op = columnar.OpUnreachable
		case instInvoke:
			r = d.invoke(f)
		case funcLocation:
			need(f, 3)
			d.location = d.addLocation(f[2], f[0], f[1])
			fallthrough
		case funcSameLocation:
			if d.rows != d.unlocated {
				columnar.SetOptional(&b.Location, d.rows-1, d.location)
			}
			continue
		default:
			// The codes above are dense enough for a jump table, and these would spoil it.
			switch code {
			case funcDebugValue, funcDebugDeclare, funcDebugAssign, funcDebugSimpleValue, funcDebugLabel,
				funcDebugDeclareValue, funcBlockAddressUsers:
				continue
			case funcBundle:
				d.bundle(f)
				continue
			case subBlock:
				d.decodeInnerBlock(c.child)
				continue
			case endOfBlock:
				return
			}
			r = d.lessCommon(code, f)
		}
		n := d.rows
		if int(n) >= len(b.Op) {
			d.stretchRows()
		}
		setRow(&b.Instructions, n, r)
		if d.rows = n + 1; r.typ != columnar.Void {
			d.define(n.Value(), r.typ)
		}
		if r.op <= columnar.OpCatchSwitch {
			b.Blocks.FirstRow = append(b.Blocks.FirstRow, n+1)
		}
	}
}

func (d *decoder) lessCommon(code uint64, f []uint64) (r row) {
	switch code {
	case instSelect:
		r.typ, f = d.typed(f)
		need(f, 1)
		d.push(d.relative(f[0]))
		_, f = d.typed(f[1:])
		three := d.batch.Operands[len(d.batch.Operands)-3:]
		three[0], three[1], three[2] = three[2], three[0], three[1]
		r.op, r.flags = columnar.OpSelect, fastMath(optional(f, 0))
	case instExtractValue:
		r.typ, f = d.typed(f)
		r.op, r.typ = columnar.OpExtractValue, d.pushIndexes(r.typ, f)
	case instInsertValue:
		r.typ, f = d.typed(f)
		_, f = d.typed(f)
		r.op = columnar.OpInsertValue
		d.pushIndexes(r.typ, f)
	case instUnary:
		r.typ, f = d.typed(f)
		d.known(optional(f, 0), 1, "unary operation")
		r.op, r.flags = columnar.OpFNeg, fastMath(optional(f, 1))
	case instFreeze:
		r.op = columnar.OpFreeze
		r.typ, _ = d.typed(f)
	case instVAArg:
		need(f, 3)
		d.push(d.relative(f[1]))
		r.op, r.typ = columnar.OpVAArg, d.typeAt(f[2])
	case instExtractElement, instInsertElement, instShuffle:
		return d.vectorOperation(code, f)
	case instFence, instCmpXchg, instAtomicRMW, instAtomicRMWBefore13:
		return d.atomic(code, f)
	default:
		return d.control(code, f)
	}
	return r
}

// access decodes the alignment, volatility and ordering of a load or a store.
func (d *decoder) access(t columnar.TypeID, f []uint64, isAtomic bool) (columnar.Flags, uint32) {
	need(f, 2)
	align := alignment(f[0])
	if align == 0 {
		align = d.module.Types.Align[t]
	}
	flags := align.Flags() | flagIf(f[1] != 0, columnar.FlagVolatile)
	if !isAtomic {
		return flags, 0
	}
	need(f, 4)
	return flags | d.ordering(f[2]).Flags(), d.syncScope(f[3])
}

func (d *decoder) getElementPtr(f []uint64) row {
	need(f, 3)
	r := row{columnar.OpGetElementPtr, columnar.NoType, gepFlags[f[0]&7], uint32(d.typeAt(f[1]))}
	for f = f[2:]; len(f) > 0; {
		var operand columnar.TypeID
		if s := d.earlier(f); s != nil {
			d.push(s.value)
			operand, f = s.typ, f[1:]
		} else {
			operand, f = d.typed(f)
		}
		if r.typ == columnar.NoType {
			r.typ = operand
		} else if operand > columnar.I64 && !d.module.Types.IsVector(r.typ) {
			r.typ = d.inShapeOf(operand, r.typ)
		}
	}
	return r
}

func (d *decoder) phi(f []uint64) row {
	need(f, 1)
	r, pairs := row{op: columnar.OpPhi, typ: d.typeAt(f[0])}, f[1:]
	if last := len(pairs) - 1; last%2 == 0 {
		r.flags, pairs = fastMath(pairs[last]), pairs[:last]
	}
	for i := 0; i < len(pairs); i += 2 {
		d.push(d.relative(uint64(unrotate(pairs[i]))))
	}
	for i := 1; i < len(pairs); i += 2 {
		d.push(d.blockAt(pairs[i]))
	}
	return r
}

func (d *decoder) alloca(f []uint64) row {
	const inAlloca, explicitType, swiftError = 1 << 5, 1 << 6, 1 << 7
	need(f, 4)
	element, packed := d.typeAt(f[0]), f[3]
	if packed&explicitType == 0 {
		panic(d.unknown("form of alloca", packed))
	}
	align := alignment(packed&31 | packed>>8&7<<5)
	if align == 0 {
		align = d.module.Types.Align[element]
	}
	space, result := d.module.Layout.AllocaSpace, columnar.Ptr
	if len(f) > 4 {
		space = f[4]
	}
	if space != 0 {
		result = d.derivedType(columnar.Type{Kind: columnar.TypePointer, Len: space})
	}
	d.push(d.absolute(f[2]))
	flags := align.Flags() | flagIf(packed&inAlloca != 0, columnar.FlagInAlloca) | flagIf(packed&swiftError != 0, columnar.FlagSwiftError)
	return row{columnar.OpAlloca, result, flags, uint32(element)}
}

// pushIndexes appends a path into an aggregate, and returns the type at its end.
func (d *decoder) pushIndexes(t columnar.TypeID, indexes []uint64) columnar.TypeID {
	need(indexes, 1)
	types := &d.module.Types
	for _, index := range indexes {
		if !types.IsAggregate(t) || index >= min(types.ElementCount(t), columnar.MaxIndex) {
			panic(damaged("an index of extractvalue or insertvalue is out of range"))
		}
		d.push(columnar.Literal(uint32(index)))
		t = types.ElementType(t, index)
	}
	return t
}

func (d *decoder) vectorOperation(code uint64, f []uint64) row {
	vector, f := d.typed(f)
	if code == instExtractElement {
		d.typed(f)
		return row{op: columnar.OpExtractElement, typ: d.laneType(vector)}
	}
	need(f, 1)
	d.push(d.relative(f[0]))
	last, _ := d.typed(f[1:])
	if code == instInsertElement {
		return row{op: columnar.OpInsertElement, typ: vector}
	}
	return row{op: columnar.OpShuffleVector, typ: d.inShapeOf(last, d.laneType(vector))}
}
