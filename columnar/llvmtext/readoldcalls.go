package llvmtext

import (
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
)

// This file upgrades what only the text of a call shows. Package upgrade does the rest.

// elementParamsOf returns a bit for each argument of a callee that needs elementtype.
func (p *parser) elementParamsOf(callee columnar.Value, written *token) uint64 {
	if scope := &p.body.batch.Scope; scope.IsConstKind(callee, columnar.ConstAsm) {
		return upgrade.AsmElementParams(scope.Const(callee).Asm().Constraints)
	}
	if written.kind == tokGlobal && strings.HasPrefix(written.text, intrinsicPrefix) {
		return upgrade.ElementParams(written.text)
	}
	return 0
}

// withElementType adds to an argument's set what its typed pointer points to.
func (p *parser) withElementType(set columnar.AttrSetID, pointee columnar.TypeID) columnar.AttrSetID {
	table := &p.m.Attributes
	if pointee == columnar.Void || table.Has(set, columnar.AttrElementType) {
		return set
	}
	return p.internSet(append(table.AppendSet(nil, set), columnar.Attribute{Kind: columnar.AttrElementType, Int: uint64(pointee)}))
}

// dropLabelArguments upgrades a callbr from before LLVM 15, which also passed
// each of so many labels as an argument. Its operands start at first.
func (p *parser) dropLabelArguments(call *columnar.Call, first, labels int) {
	b, kept := &p.body.batch, int(call.NumArgs)-labels
	if labels == 0 || kept < 0 || !b.IsConstKind(b.Operands[first], columnar.ConstAsm) {
		return
	}
	asm, members := b.Const(b.Operands[first]).Asm(), p.m.Types.MembersOf(call.Signature)
	start, end := first+1+kept, first+1+int(call.NumArgs)
	isOther := func(v columnar.Value) bool { return !b.IsConstKind(v, columnar.ConstBlockAddress) }
	if strings.Contains(asm.Constraints, "!") || len(members) <= kept || slices.ContainsFunc(b.Operands[start:end], isOther) {
		return
	}
	asm.Constraints = upgrade.LabelConstraints(asm.Constraints, kept)
	b.Operands[first] = p.m.Constants.AddAsm(asm)
	b.Operands = slices.Delete(b.Operands, start, end)
	call.Signature, call.NumArgs = p.addType(columnar.Type{Kind: columnar.TypeFunction, Members: members[:1+kept]}), uint32(kept)
}
