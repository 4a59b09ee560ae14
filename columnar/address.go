package columnar

// Address folds a constant pointer or pointer-sized integer to a base and a
// byte offset. The base is a global, a ConstBlockAddress, a ConstLocalEquiv, a
// ConstExternal, or NoValue for a plain number.
func (s *Scope) Address(v Value) (base Value, offset int64, ok bool) {
	types := &s.Module.Types
	for v.IsConst() {
		c := s.Const(v)
		switch c.Kind() {
		case ConstInt:
			return NoValue, offset + int64(ZeroExtend(c.Bits(), types.Bits[c.Type()])), true
		case ConstZero, ConstUndef, ConstPoison:
			return NoValue, offset, true
		case ConstBlockAddress, ConstLocalEquiv, ConstExternal:
			return v, offset, true
		case ConstNoCFI:
		case ConstExpr:
			step, ok := s.addressStep(c)
			if !ok {
				return NoValue, 0, false
			}
			offset += step
		default:
			return NoValue, 0, false
		}
		v = c.Operands()[0]
	}
	return v, offset, v.Kind() == KindGlobal
}

// addressStep returns what an expression adds to its first operand.
func (s *Scope) addressStep(c Const) (int64, bool) {
	types, operands := &s.Module.Types, c.Operands()
	from := s.ConstType(operands[0])
	if types.IsVector(c.Type()) || types.IsVector(from) || types.Bits[from] != types.Bits[c.Type()] {
		return 0, false
	}
	switch op, _, aux := c.Expr(); op {
	case OpGetElementPtr:
		return s.ConstantOffset(TypeID(aux), operands[1:])
	case OpBitCast, OpPtrToInt, OpPtrToAddr, OpIntToPtr:
		return 0, true
	case OpAdd:
		return s.Int(operands[1])
	case OpSub:
		n, ok := s.Int(operands[1])
		return -n, ok
	}
	return 0, false
}

// ConstantOffset returns the byte offset of a getelementptr over source if all
// its indexes are ConstInts.
func (s *Scope) ConstantOffset(source TypeID, indexes []Value) (int64, bool) {
	var offset int64
	walk := s.WalkIndexes(source)
	for _, index := range indexes {
		bytes, stride := walk.Step(index)
		if stride != 0 {
			return 0, false
		}
		offset += bytes
	}
	return offset, true
}

// IndexWalk follows the indexes of a getelementptr through its source type.
type IndexWalk struct {
	scope   *Scope
	current TypeID
	started bool
}

// WalkIndexes starts a walk for a getelementptr over source.
func (s *Scope) WalkIndexes(source TypeID) IndexWalk { return IndexWalk{scope: s, current: source} }

// Step takes the next index, which adds bytes + index*stride to the address.
// The stride is zero for a ConstInt. A struct's index must be a ConstInt.
func (w *IndexWalk) Step(index Value) (bytes int64, stride uint64) {
	types := &w.scope.Module.Types
	n, constant := w.scope.Int(index)
	if w.started {
		member := types.First[w.current]
		if types.Kind[w.current] == TypeStruct {
			member += uint32(n)
			w.current = types.Members[member]
			return int64(types.Offsets[member]), 0
		}
		w.current = types.Members[member]
	}
	w.started = true
	if constant {
		return n * int64(types.Size[w.current]), 0
	}
	return 0, types.Size[w.current]
}
