package legalize

import (
	"math/bits"

	ir "github.com/batchc/batchc/columnar"
)

// access is a place in memory, and how to reach it.
type access struct {
	address ir.Value
	offset  int
	align   ir.Align // of address
	flags   ir.Flags // all but the alignment
	scope   uint32
}

func (l *Legalizer) accessAt(pointer value, flags ir.Flags, scope uint32) access {
	return access{pointer.parts[0], 0, flags.Align(), flags &^ flags.Align().Flags(), scope}
}

func (a access) plus(bytes int) access {
	a.offset += bytes
	return a
}

func (a access) isAtomic() bool { return a.flags.Ordering() != ir.NotAtomic }

// rowFlags returns the flags of a row that makes the access.
func (a access) rowFlags() ir.Flags {
	if a.offset != 0 {
		return a.flags | min(a.align, ir.AlignOf(uint64(a.offset&-a.offset))).Flags()
	}
	return a.flags | a.align.Flags()
}

func (l *Legalizer) addressOf(a access) ir.Value {
	return l.advance(l.wrap(a.address), a.offset).parts[0]
}

func (l *Legalizer) advance(pointer value, bytes int) value {
	if bytes == 0 {
		return pointer
	}
	return l.advanceBy(pointer, l.i32(bytes))
}

// advanceBy moves a pointer by an unsigned number of bytes.
func (l *Legalizer) advanceBy(pointer, bytes value) value {
	return l.single(pointer.form, l.e.AddBytes(pointer.parts[0], l.resize(bytes, pointer.bits, false).parts[0]))
}

func (l *Legalizer) maskPointer(pointer, mask value) value {
	address := l.cast(ir.OpPtrToInt, pointer, l.intsLike(pointer.form, pointer.bits))
	// The bits above a short mask stay.
	mask = l.not(l.resize(l.not(mask), pointer.bits, false))
	return l.cast(ir.OpIntToPtr, l.and(address, mask), pointer.form)
}

func (l *Legalizer) stackPointerType() ir.TypeID {
	t, found := l.types.Find(ir.Type{Kind: ir.TypePointer, Len: l.b.Module.Layout.AllocaSpace})
	if !found {
		l.refuse("an operation that needs stack memory, in a module without pointers to it")
	}
	return t
}

// allocate adds an alloca to the entry block.
func (l *Legalizer) allocate(t ir.TypeID, align ir.Align) ir.Value {
	l.e.AfterPhis(l.b.Funcs.FirstBlock[l.function.id])
	slot := l.e.Add(ir.OpAlloca, l.stackPointerType(), align.Flags(), uint32(t), l.e.Int(ir.I32, 1))
	l.e.Before(l.place)
	return slot
}

// temporary returns stack memory that holds a value only until the next use of it.
func (l *Legalizer) temporary(bytes int) access {
	align := ir.AlignOf(vectorBytes)
	if l.function.temporary == ir.NoValue {
		l.function.temporary = l.allocate(ir.I8, align)
	}
	slot := l.function.temporary
	if size, _ := l.known(l.b.Operand(slot.Row(), 0)); size < int64(bytes) {
		l.e.SetOperand(slot.Row(), 0, l.e.Int(ir.I32, int64(bytes)))
	}
	return access{address: slot, align: align}
}

func (l *Legalizer) loadTyped(t ir.TypeID, from access) value {
	return l.fromLeaves(t, func(leaf ir.TypeID, offset int) value {
		if from.isAtomic() {
			return l.atomicLoad(l.formOf(leaf), from)
		}
		return l.load(l.formOf(leaf), from.plus(offset))
	})
}

func (l *Legalizer) storeTyped(v value, t ir.TypeID, to access) {
	l.eachLeafOf(v, t, func(leaf value, _ ir.TypeID, offset int) {
		if to.isAtomic() {
			l.atomicStore(leaf, to)
		} else {
			l.store(leaf, to.plus(offset))
		}
	})
}

func (l *Legalizer) loadPart(t ir.TypeID, from access) value {
	return l.wrap(l.e.Add(ir.OpLoad, t, from.rowFlags(), from.scope, l.addressOf(from)))
}

func (l *Legalizer) storePart(part ir.Value, to access) {
	l.e.Add(ir.OpStore, ir.Void, to.rowFlags(), to.scope, part, l.addressOf(to))
}

// eachPiece divides some bytes into powers of two of at most limit, largest first.
func eachPiece(bytes, limit int, visit func(offset, size int)) {
	for offset := 0; offset < bytes; {
		size := min(1<<(bits.Len(uint(bytes-offset))-1), limit)
		visit(offset, size)
		offset += size
	}
}

// pieceOf returns the scalar in which so many bytes move to or from a vector register.
func (l *Legalizer) pieceOf(size int) form {
	return l.formOf([...]ir.TypeID{1: ir.I8, 2: ir.I16, 4: ir.Float, 8: ir.Double}[size])
}

// load reads a scalar or a vector, and no byte beyond it.
func (l *Legalizer) load(f form, from access) value {
	bytes := ceilDiv(f.totalBits(), 8)
	switch {
	case f.lanes > 0 && f.bits%8 != 0:
		return l.fromInteger(l.load(l.intForm(f.totalBits()), from), f)
	case f.isPacked():
		result := l.blank(f)
		eachPiece(bytes, vectorBytes, func(offset, size int) {
			part := &result.parts[offset/vectorBytes]
			if size == vectorBytes {
				*part = l.loadPart(f.part, from.plus(offset)).parts[0]
				return
			}
			piece := l.loadPart(l.pieceOf(size).part, from.plus(offset))
			if lane := offset % vectorBytes / size; lane > 0 {
				*part = l.viewAs(l.withLane(l.registerOf(l.wrap(*part), piece.form), lane, piece).parts[0], f.part)
			} else {
				*part = l.viewAs(l.intoRegister(piece), f.part)
			}
		})
		return result
	case f.lanes > 0:
		return l.build(f, func(i int) value { return l.load(f.scalar, from.plus(i*f.bits/8)) })
	case f.bits == int(l.types.Bits[f.part]):
		return l.loadPart(f.part, from)
	}
	result := l.zero(f)
	eachPiece(bytes, l.partBits()/8, func(offset, size int) {
		l.deposit(result, 8*offset, l.loadPart(ir.IntType(uint64(8*size)), from.plus(offset)))
	})
	return result
}

// store writes a scalar or a vector, and zeros to the rest of its last byte.
func (l *Legalizer) store(v value, to access) {
	bytes := ceilDiv(v.totalBits(), 8)
	switch {
	case v.lanes > 0 && v.bits%8 != 0:
		l.store(l.toInteger(v), to)
	case v.isPacked():
		eachPiece(bytes, vectorBytes, func(offset, size int) {
			piece := l.wrap(v.parts[offset/vectorBytes])
			if size < vectorBytes {
				piece = l.lane(l.registerOf(piece, l.pieceOf(size)), offset%vectorBytes/size)
			}
			l.storePart(piece.parts[0], to.plus(offset))
		})
	case v.lanes > 0:
		for i := range v.lanes {
			l.store(l.lane(v, i), to.plus(i*v.bits/8))
		}
	case v.bits == int(l.types.Bits[v.part]):
		l.storePart(v.parts[0], to)
	default:
		v = l.resize(v, 8*bytes, false)
		eachPiece(bytes, l.partBits()/8, func(offset, size int) {
			l.storePart(l.field(v, 8*offset, 8*size).parts[0], to.plus(offset))
		})
	}
}

// argAlign returns the alignment that a call states for a pointer argument, or else that of a byte.
func (l *Legalizer) argAlign(r ir.Row, i int) ir.Align {
	bytes, _ := l.b.Module.Attributes.IntOf(l.b.ArgAttrs(r, i), ir.AttrAlignment)
	return ir.AlignOf(max(bytes, 1))
}
