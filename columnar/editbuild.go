package columnar

// This file holds the editor's helpers for making constants and rows. A row
// goes at the cursor, and nothing is folded.

// constantCache remembers recent scalar constants, so that repeats share a row.
type constantCache struct {
	used  bool
	slots [64]Value // 0 is free
}

func (c *constantCache) reset() {
	if c.used {
		*c = constantCache{}
	}
}

func (e *Editor) scalarConstant(kind ConstKind, t TypeID, bits uint64) Value {
	local := &e.Batch.Local
	slot := &e.constants.slots[(bits+uint64(t)<<40+uint64(kind)<<48)*0x9e3779b97f4a7c15>>58]
	if i := slot.Index(); *slot == 0 || local.Bits[i] != bits || local.Type[i] != t || local.Kind[i] != kind {
		*slot, e.constants.used = local.Add(kind, t, bits), true
	}
	return *slot
}

func (e *Editor) types() *Types { return &e.Batch.Module.Types }

// Int returns the low bits of n as a constant of a scalar integer type.
func (e *Editor) Int(t TypeID, n int64) Value {
	if width := e.types().Len[t]; width <= 64 {
		return e.scalarConstant(ConstInt, t, uint64(SignExtend(uint64(n), width)))
	}
	return e.Batch.Local.AddInt(e.types(), t, n)
}

// Bool returns an i1 constant.
func (e *Editor) Bool(value bool) Value {
	if value {
		return e.Int(I1, 1)
	}
	return e.Int(I1, 0)
}

// FloatBits returns the constant with this encoding, of a type of at most 64 bits.
func (e *Editor) FloatBits(t TypeID, bits uint64) Value { return e.scalarConstant(ConstFloat, t, bits) }

// Zero returns the zero of any type.
func (e *Editor) Zero(t TypeID) Value { return e.Batch.Local.AddZero(e.types(), t) }

// Poison returns poison of any type.
func (e *Editor) Poison(t TypeID) Value { return e.scalarConstant(ConstPoison, t, 0) }

// External returns the address of a function that the module need not declare.
func (e *Editor) External(name string) Value {
	return e.Batch.Local.AddData(ConstExternal, Ptr, []byte(name))
}

// Binary adds a binary operation without flags.
func (e *Editor) Binary(op Opcode, left, right Value) Value {
	return e.Add(op, e.Batch.TypeOf(left), 0, 0, left, right)
}

// Not adds the complement of a scalar integer.
func (e *Editor) Not(v Value) Value { return e.Binary(OpXor, v, e.Int(e.Batch.TypeOf(v), -1)) }

// Cast adds a cast, unless v has the type already.
func (e *Editor) Cast(op Opcode, v Value, to TypeID) Value {
	if e.Batch.TypeOf(v) == to {
		return v
	}
	return e.Add(op, to, 0, 0, v)
}

// Resize truncates a scalar integer, or widens it with extend, which is OpZExt or OpSExt.
func (e *Editor) Resize(extend Opcode, v Value, to TypeID) Value {
	if e.types().Len[to] < e.types().Len[e.Batch.TypeOf(v)] {
		return e.Cast(OpTrunc, v, to)
	}
	return e.Cast(extend, v, to)
}

// Compare adds an icmp or an fcmp of scalars.
func (e *Editor) Compare(p Predicate, left, right Value) Value {
	if p.IsFloat() {
		return e.Add(OpFCmp, I1, p.Flags(), 0, left, right)
	}
	return e.Add(OpICmp, I1, p.Flags(), 0, left, right)
}

// Select adds a select.
func (e *Editor) Select(condition, ifTrue, ifFalse Value) Value {
	return e.Add(OpSelect, e.Batch.TypeOf(ifTrue), 0, 0, condition, ifTrue, ifFalse)
}

// Freeze adds a freeze.
func (e *Editor) Freeze(v Value) Value { return e.Add(OpFreeze, e.Batch.TypeOf(v), 0, 0, v) }

// AddBytes adds a getelementptr that moves a pointer by a signed number of bytes.
func (e *Editor) AddBytes(pointer, bytes Value) Value {
	return e.Add(OpGetElementPtr, e.Batch.TypeOf(pointer), 0, uint32(I8), pointer, bytes)
}

// Load adds a load. The flags must hold an alignment.
func (e *Editor) Load(t TypeID, address Value, flags Flags) Value {
	return e.Add(OpLoad, t, flags, 0, address)
}

// Store adds a store. The flags must hold an alignment.
func (e *Editor) Store(v, address Value, flags Flags) Row {
	return e.Add(OpStore, Void, flags, 0, v, address).Row()
}

// Call adds a call in the C convention, without attributes.
func (e *Editor) Call(result TypeID, callee Value, args ...Value) Value {
	return e.addCall(OpCall, NotIntrinsic, result, callee, args)
}

// Intrinsic adds a call of an intrinsic.
func (e *Editor) Intrinsic(id Intrinsic, result TypeID, args ...Value) Value {
	return e.addCall(OpIntrinsic, id, result, NoValue, args)
}

func (e *Editor) addCall(op Opcode, id Intrinsic, result TypeID, callee Value, args []Value) Value {
	b := e.Batch
	e.links()
	call := b.Calls.Add(&Call{Signature: NoType, Intrinsic: id, NumArgs: uint32(len(args))})
	b.Operands = append(append(b.Operands, callee), args...)
	return e.endRow(op, result, 0, uint32(call))
}

// Phi adds a phi. A value that is not known yet may be NoValue until SetOperand sets it.
func (e *Editor) Phi(t TypeID, values []Value, from []BlockID) Value {
	b := e.Batch
	e.links()
	b.Operands = append(b.Operands, values...)
	for _, block := range from {
		b.Operands = append(b.Operands, block.Value())
	}
	return e.endRow(OpPhi, t, 0, 0)
}

// Jump adds an unconditional branch.
func (e *Editor) Jump(to BlockID) Row { return e.Add(OpBr, Void, 0, 0, to.Value()).Row() }

// Branch adds a conditional branch.
func (e *Editor) Branch(condition Value, ifTrue, ifFalse BlockID) Row {
	return e.Add(OpBr, Void, 0, 0, condition, ifTrue.Value(), ifFalse.Value()).Row()
}
