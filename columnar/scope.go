package columnar

// Scope resolves constant operands: a module's, and in a batch also its own.
type Scope struct {
	Module *Module
	// Local holds the batch's constants, and is empty at module level.
	Local Constants
}

// Const returns a view of v, for which IsConst must hold.
func (s *Scope) Const(v Value) Const {
	if v.Kind() == KindLocalConst {
		return Const{&s.Local, v.Index()}
	}
	return Const{&s.Module.Constants, v.Index()}
}

// IsConstKind reports whether v is a constant of this kind.
func (s *Scope) IsConstKind(v Value, kind ConstKind) bool {
	return v.IsConst() && s.Const(v).Kind() == kind
}

// IsUndefined reports whether v is undef or poison.
func (s *Scope) IsUndefined(v Value) bool {
	return s.IsConstKind(v, ConstUndef) || s.IsConstKind(v, ConstPoison)
}

// Int returns the sign-extended value of v if it is a ConstInt.
func (s *Scope) Int(v Value) (int64, bool) {
	if !v.IsConst() {
		return 0, false
	}
	c := s.Const(v)
	return int64(c.Bits()), c.Kind() == ConstInt
}

// ConstType returns the type of any value but a row.
func (s *Scope) ConstType(v Value) TypeID {
	switch v.Kind() {
	case KindConst, KindLocalConst:
		return s.Const(v).Type()
	case KindGlobal:
		return s.Module.Globals.Type[v.Index()]
	case KindBlock:
		return Label
	}
	return Void
}
