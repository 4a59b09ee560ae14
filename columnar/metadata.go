package columnar

import "slices"

// Attachments is a table of metadata attached to globals or rows.
type Attachments struct {
	Owner []uint32   // a GlobalID or a Row; a batch's are in ascending order
	Name  []StringID // among the module's strings, such as "prof"
	Node  []Value    // for named metadata, a tuple of its operands
}

// Add appends an attachment.
func (a *Attachments) Add(owner uint32, name StringID, node Value) {
	a.Owner, a.Name, a.Node = append(a.Owner, owner), append(a.Name, name), append(a.Node, node)
}

func (a *Attachments) reset() { a.Owner, a.Name, a.Node = a.Owner[:0], a.Name[:0], a.Node[:0] }

// Attached returns a row's metadata of this name, or NoValue.
func (b *Batch) Attached(r Row, name string) Value {
	a := &b.Attachments
	for i, _ := slices.BinarySearch(a.Owner, uint32(r)); i < len(a.Owner) && a.Owner[i] == uint32(r); i++ {
		if b.Module.Strings.Get(a.Name[i]) == name {
			return a.Node[i]
		}
	}
	return NoValue
}

// NamedMetadata returns the operands of named metadata, such as "llvm.module.flags".
func (m *Module) NamedMetadata(name string) []Value {
	for i, owner := range m.Attachments.Owner {
		if owner == None && m.Strings.Get(m.Attachments.Name[i]) == name {
			return Const{&m.Constants, m.Attachments.Node[i].Index()}.Operands()
		}
	}
	return nil
}

// Tuple returns the operands of a metadata tuple, and none for anything else.
func (s *Scope) Tuple(v Value) []Value {
	if !s.IsConstKind(v, ConstMetaTuple) {
		return nil
	}
	return s.Const(v).Operands()
}

// ModuleFlag returns the value of a module flag, such as "PIC Level", or NoValue.
func (m *Module) ModuleFlag(key string) Value {
	scope := Scope{Module: m}
	for _, flag := range m.NamedMetadata("llvm.module.flags") {
		fields := scope.Tuple(flag)
		if len(fields) == 3 && scope.IsConstKind(fields[1], ConstMetaString) && scope.Const(fields[1]).Text() == key {
			return fields[2]
		}
	}
	return NoValue
}
