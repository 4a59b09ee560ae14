package llvmtext

import (
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
)

const intrinsicPrefix = "llvm."

// readCall reads a call, an invoke or a callbr from after its flags.
func (p *parser) readCall(op columnar.Opcode, flags columnar.Flags) {
	b := &p.body.batch
	call := columnar.Call{Conv: p.readCallConv()}
	p.attributes.list = append(p.attributes.list[:0], 0, p.readAttributes(onValue))
	calleeType := p.readPointerType(p.m.Layout.ProgramSpace)
	stated := p.readType()
	if op == columnar.OpCall && p.tok.kind == tokGlobal && strings.HasPrefix(p.tok.text, debugIntrinsicPrefix) {
		p.next()
		p.skipBrackets('(', ')')
		p.readAttributes(onFunction)
		return
	}
	first, calleeToken := len(b.Operands), p.tok
	p.addOperand(p.readCallee(calleeType))
	call.Signature = p.readArguments(calleeToken.pos, stated, p.elementParamsOf(b.Operands[first], &calleeToken))
	call.NumArgs = uint32(len(b.Operands) - first - 1)
	if b.Operands[first] == columnar.NoValue {
		b.Operands[first] = p.declareIntrinsic(calleeToken.text, calleeToken.pos, call.Signature, calleeType)
	}
	p.attributes.list[0] = p.readAttributes(onFunction)
	call.Attrs = p.internList(p.attributes.list)
	if p.accept('[') {
		p.readBundles()
	}
	if op != columnar.OpCall {
		p.expectWord("to")
		p.addOperand(p.readLabel())
	}
	switch op {
	case columnar.OpInvoke:
		p.expectWord("unwind")
		p.addOperand(p.readLabel())
	case columnar.OpCallBr:
		before := len(b.Operands)
		p.readLabels()
		p.dropLabelArguments(&call, first, len(b.Operands)-before)
	}
	b.EndRow(op, p.m.Types.Elem(call.Signature), flags, uint32(b.Calls.Add(&call)))
}

// readCallee returns NoValue for an intrinsic that the text does not declare.
func (p *parser) readCallee(t columnar.TypeID) columnar.Value {
	if p.acceptWord("asm") {
		var asm columnar.InlineAsm
		for i, word := range asmFlagWords {
			if p.acceptWord(word) {
				asm.Flags |= 1 << i
			}
		}
		asm.Text = p.takeString()
		p.expect(',')
		asm.Constraints = p.takeString()
		return p.m.Constants.AddAsm(asm)
	}
	if p.tok.kind == tokGlobal && strings.HasPrefix(p.tok.text, intrinsicPrefix) {
		if id, found := p.globals.find(p.tok.name()); !found || int(id) >= len(p.globals.extents) {
			p.next()
			return columnar.NoValue
		}
	}
	return p.readValue(t)
}

// readArguments adds the arguments as operands and their attributes to the
// list. It returns the signature: the stated type, or else one that returns it.
func (p *parser) readArguments(pos int, stated columnar.TypeID, elementParams uint64) columnar.TypeID {
	types, base := &p.m.Types, len(p.types.stack)
	p.pushType(stated)
	p.expect('(')
	for i := 0; p.moreItems(i, ')') && !p.acceptEllipsis(); i++ {
		t := p.readValueType()
		p.pushType(t)
		pointee := p.types.pointee
		set := p.readAttributes(onValue)
		if elementParams>>i&1 != 0 {
			set = p.withElementType(set, pointee)
		}
		if p.attributes.list = append(p.attributes.list, set); t == columnar.Metadata {
			p.addOperand(p.readMetadataArgument())
		} else {
			p.addOperand(p.readValue(t))
		}
	}
	members := p.popTypes(base)
	if types.Kind[stated] != columnar.TypeFunction {
		p.checkResultType(pos, stated)
		return p.addType(columnar.Type{Kind: columnar.TypeFunction, Members: members})
	}
	params, args := types.Params(stated), members[1:]
	if types.Flags[stated]&columnar.TypeVariadic != 0 {
		args = args[:min(len(args), len(params))]
	}
	if !slices.Equal(args, params) {
		p.failAt(pos, "the arguments do not match the signature %s", p.m.TypeString(stated))
	}
	return stated
}

func (p *parser) readBundles() {
	for i := 0; p.moreItems(i, ']'); i++ {
		tag, size := p.intern(p.takeString()), 0
		for p.expect('('); p.moreItems(size, ')'); size++ {
			if p.acceptWord("metadata") {
				p.addOperand(p.readMetadataArgument())
			} else {
				p.readOperand()
			}
		}
		p.body.batch.Calls.AddBundle(tag, uint32(size))
	}
}

// declareIntrinsic declares an intrinsic from a call of it. A name without its
// type suffixes gets them, so that each signature has its own declaration.
func (p *parser) declareIntrinsic(written string, pos int, signature, t columnar.TypeID) columnar.Value {
	intrinsic, full := columnar.LookupIntrinsic(written), name{text: written}
	if types := &p.m.Types; written == intrinsic.String() {
		full.text = string(columnar.AppendIntrinsicName(nil, p.m, intrinsic, types.Elem(signature), types.Params(signature)))
	}
	id, added := p.globals.intern(full)
	if !added && p.globals.entries[id].ValueType != signature && intrinsic == columnar.IntrinsicOther {
		// Nothing says which of its types are overloaded. LLVM corrects the suffix.
		full.text = string(columnar.AppendTypeSuffix([]byte(written), p.m, signature))
		id, added = p.globals.intern(full)
	}
	if added {
		g := columnar.NewGlobal(columnar.GlobalFunction)
		g.Name, g.Type, g.ValueType = p.m.Strings.Add(full.text), t, signature
		p.globals.entries = append(p.globals.entries, globalEntry{Global: g})
	}
	if declared := p.globals.entries[id].ValueType; declared != signature {
		p.checkType(pos, full.spelled('@'), declared, signature)
	}
	return columnar.GlobalID(id).Value()
}
