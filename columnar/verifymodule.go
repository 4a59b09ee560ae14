package columnar

import (
	"math/bits"
	"slices"
)

// maxIntBits is the width of LLVM's widest integer.
const maxIntBits = 1 << 23

// Verify returns the first fault in the tables of a frozen module, as an
// [*Error]. A [Verifier] checks the bodies.
func (m *Module) Verify() error {
	for id := lastBuiltin + 1; int(id) < m.Types.Count(); id++ {
		if rule := m.Types.typeFault(id); rule != "" {
			return m.Invalid(None, "invalid type: %s", rule)
		}
	}
	for i, kind := range m.Attributes.Kind {
		if rule := m.attributeFault(kind, m.Attributes.Int[i]); rule != "" {
			return m.Invalid(None, "invalid attribute %s: %s", AttrTable[kind].Name, rule)
		}
	}
	scope := &Scope{Module: m}
	if faulty, cause := new(constantChecker).check(scope, &m.Constants); cause != "" {
		return m.Invalid(m.holderOf(faulty), "%s", cause)
	}
	for id := range GlobalID(m.Globals.Len()) {
		if rule := scope.globalFault(id); rule != "" {
			return m.Invalid(id, "%s", rule)
		}
	}
	return scope.verifyAliases()
}

// holderOf returns the first global whose initializer contains a constant, or None.
func (m *Module) holderOf(constant Value) GlobalID {
	seen := make([]bool, m.Constants.Len())
	for id, initializer := range m.Globals.Init {
		for pending := []Value{initializer}; len(pending) > 0; {
			next := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if next == constant {
				return GlobalID(id)
			}
			if next.Kind() == KindConst && !seen[next.Index()] {
				seen[next.Index()] = true
				pending = append(pending, Const{&m.Constants, next.Index()}.Operands()...)
			}
		}
	}
	return None
}

func (t *Types) typeFault(id TypeID) string {
	members := t.MembersOf(id)
	switch t.Kind[id] {
	case TypeInt:
		return unless(t.Len[id]-1 < maxIntBits, "an integer must have 1 to 8388608 bits")
	case TypeVector, TypeScalableVector:
		kind := t.Kind[members[0]]
		return unless(t.Len[id]-1 < None && (kind == TypeInt || kind == TypeFloat || kind == TypePointer || kind == TypeTarget),
			"a vector must have one or more numbers or pointers")
	case TypeArray, TypeStruct:
		return unless(!slices.ContainsFunc(members, func(member TypeID) bool { return !t.isValue(member) || member == Token }),
			"an array or a struct cannot hold void, a function, a label, a token or metadata")
	case TypeFunction:
		return unless((members[0] == Void || t.isValue(members[0])) &&
			!slices.ContainsFunc(members[1:], func(param TypeID) bool { return !t.isValue(param) && param != Metadata }),
			"a function must take and return values")
	}
	return ""
}

func (m *Module) attributeFault(kind AttrKind, n uint64) string {
	switch {
	case kind == AttrAlignment || kind == AttrStackAlignment:
		return unless(bits.OnesCount64(n) <= 1 && n <= 1<<32, "it must be a power of two, at most 2^32")
	case AttrTable[kind].Form != AttrWithType:
		return ""
	case n >= uint64(m.Types.Count()):
		return "it needs a type"
	}
	return unless(kind == AttrElementType || kind == AttrStructRet || m.Types.hasSize(TypeID(n)), "its type has no size")
}

func (s *Scope) globalFault(id GlobalID) string {
	m := s.Module
	g, t := &m.Globals, &m.Types
	defined, linkage, content := g.Flags[id]&GlobalDefined != 0, g.Linkage[id], g.ValueType[id]
	switch {
	case !t.isPointer(g.Type[id]):
		return "a global's address must be a pointer"
	case !defined && linkage != External && linkage != ExternWeak:
		return "a declaration must have external or extern_weak linkage"
	case g.Kind[id] != GlobalVariable && (linkage == Common || linkage == Appending):
		return "only a variable can have common or appending linkage"
	case g.Kind[id] == GlobalVariable:
		return s.variableFault(id, defined)
	case g.Kind[id] != GlobalFunction:
		return unless(isConstant(g.Init[id]) && t.isPointer(s.ConstType(g.Init[id])),
			"an alias or an ifunc must name a constant pointer")
	case t.Kind[content] != TypeFunction:
		return "a function must have a function type"
	case defined && g.Intrinsic[id] != NotIntrinsic:
		return "an intrinsic cannot be defined"
	}
	for _, part := range [...]Value{g.Personality[id], g.Prefix[id], g.Prologue[id]} {
		if part != NoValue && (!isConstant(part) || !t.isValue(s.ConstType(part))) {
			return "a personality, a prefix and a prologue must be constants"
		}
	}
	return m.paramAttrsFault(g.Attrs[id], t.Params(content))
}

func (s *Scope) variableFault(id GlobalID, defined bool) string {
	m := s.Module
	t, content, initializer := &m.Types, m.Globals.ValueType[id], m.Globals.Init[id]
	switch {
	case !t.isValue(content) || content == Token:
		return "a variable cannot have this type"
	case !defined:
		return ""
	case !isConstant(initializer) || s.ConstType(initializer) != content:
		return "the initializer must be a constant of the variable's type"
	case !t.hasSize(content):
		return "a variable that is defined must have a size"
	case m.Globals.Linkage[id] != Appending:
		return ""
	case t.Kind[content] != TypeArray:
		return "an appending variable must be an array"
	}
	entry := t.Elem(content)
	switch m.GlobalName(id) {
	case "llvm.global_ctors", "llvm.global_dtors":
		fields := t.MembersOf(entry)
		return unless(t.Kind[entry] == TypeStruct && len(fields) >= 2 && fields[0] == I32 && t.isPointer(fields[1]) &&
			len(fields) <= 3 && t.isPointer(fields[len(fields)-1]), "its entries must be { i32, ptr, ptr }")
	case "llvm.used", "llvm.compiler.used":
		return unless(t.isPointer(entry), "its entries must be pointers")
	}
	return ""
}

// verifyAliases checks that every chain of aliases ends in a definition, and
// that of an ifunc in a function. Each link is followed once.
func (s *Scope) verifyAliases() error {
	const unknown, onChain, number = None, None - 1, None - 2
	m := s.Module
	g := &m.Globals
	var ends, chain []GlobalID
	for id := range GlobalID(g.Len()) {
		if g.Kind[id] != GlobalAlias && g.Kind[id] != GlobalIFunc {
			continue
		}
		if ends == nil {
			ends = slices.Repeat([]GlobalID{unknown}, g.Len())
		}
		chain = chain[:0]
		end := s.baseOf(g.Init[id], number)
		for end < number && g.Kind[end] == GlobalAlias {
			link := end
			if end = ends[link]; end == unknown {
				ends[link], chain, end = onChain, append(chain, link), s.baseOf(g.Init[link], number)
			}
		}
		for _, link := range chain {
			ends[link] = end
		}
		switch {
		case end == onChain:
			return m.Invalid(id, "aliases form a cycle")
		case end != number && g.Flags[end]&GlobalDefined == 0:
			return m.Invalid(id, "an alias or an ifunc must lead to a definition")
		case g.Kind[id] == GlobalIFunc && (end == number || g.Kind[end] != GlobalFunction):
			return m.Invalid(id, "an ifunc's resolver must be a function")
		}
	}
	return nil
}

// baseOf returns the global that a constant's first operands lead to, if any.
func (s *Scope) baseOf(v Value, otherwise GlobalID) GlobalID {
	for s.IsConstKind(v, ConstExpr) {
		v = s.Const(v).Operands()[0]
	}
	if v.Kind() != KindGlobal {
		return otherwise
	}
	return v.Global()
}
