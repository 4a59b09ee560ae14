package llvmtext

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
)

func (p *parser) readAlloca() {
	flags := p.flagIf("inalloca", columnar.FlagInAlloca) | p.flagIf("swifterror", columnar.FlagSwiftError)
	element, result := p.readDataType(), columnar.Ptr
	count := columnar.NoValue
	var align columnar.Align
	for p.acceptOperandComma() {
		switch {
		case p.acceptWord("align"):
			align = p.takeAlignment()
		case p.isWord("addrspace"):
			result = p.readPointerType(0)
		case count == columnar.NoValue:
			count = p.readValue(p.readDataType())
		default:
			p.expected(`"align" or "addrspace"`)
		}
	}
	if count == columnar.NoValue {
		count = p.scalar(columnar.ConstInt, columnar.I32, 1)
	}
	if align == 0 {
		align = p.layOut().Align[element]
	}
	p.addOperand(count)
	p.body.batch.EndRow(columnar.OpAlloca, result, flags|align.Flags(), uint32(element))
}

// readAccess reads a load, a store, a fence, a cmpxchg or an atomicrmw.
func (p *parser) readAccess(op columnar.Opcode) {
	plain := op == columnar.OpLoad || op == columnar.OpStore
	atomic := !plain || p.acceptWord("atomic")
	var flags columnar.Flags
	if op == columnar.OpCmpXchg {
		flags = p.flagIf("weak", columnar.FlagWeak)
	}
	if op != columnar.OpFence {
		flags |= p.flagIf("volatile", columnar.FlagVolatile)
	}
	if op == columnar.OpAtomicRMW {
		flags |= columnar.RMW(p.oneOf(columnar.RMWNames[:], "an atomic operation")).Flags()
	}
	accessed, result := p.readAccessOperands(op)
	var scope columnar.SyncScope
	if atomic {
		if p.acceptWord("syncscope") {
			p.expect('(')
			scope = p.intern(p.takeString())
			p.expect(')')
		}
		if flags |= p.readOrdering().Flags(); op == columnar.OpCmpXchg {
			flags |= p.readOrdering().FailureFlags()
		}
	}
	switch {
	case op == columnar.OpFence:
	case p.acceptOperandComma():
		p.expectWord("align")
		flags |= p.takeAlignment().Flags()
	case plain:
		flags |= p.layOut().Align[accessed].Flags()
	default: // the size, rounded up to a power of two
		flags |= columnar.Align(bits.Len32(uint32(max(p.layOut().StoreSize(accessed), 1)-1)) + 1).Flags()
	}
	p.body.batch.EndRow(op, result, flags, uint32(scope))
}

func (p *parser) readAccessOperands(op columnar.Opcode) (accessed, result columnar.TypeID) {
	switch op {
	case columnar.OpFence:
		return columnar.Void, columnar.Void
	case columnar.OpLoad:
		accessed = p.readDataType()
		result = accessed
	default:
		accessed = p.readOperand()
	}
	p.expect(',')
	second := p.readOperand()
	switch op {
	case columnar.OpAtomicRMW:
		return second, second
	case columnar.OpCmpXchg:
		p.expect(',')
		p.readOperand()
		return second, p.addType(columnar.Type{Kind: columnar.TypeStruct, Members: []columnar.TypeID{second, columnar.I1}})
	}
	return accessed, result
}

func (p *parser) readOrdering() columnar.Ordering {
	return columnar.Ordering(p.oneOf(columnar.OrderingNames[:], "an atomic ordering"))
}
