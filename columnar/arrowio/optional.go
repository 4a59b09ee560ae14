package arrowio

import (
	"github.com/batchc/batchc/columnar"
)

// This file says which rows have a value in which optional column.

// calleeName returns the name of the global that a call names directly, if any.
func calleeName(b *columnar.Batch, call columnar.Row) string {
	if callee := b.Operand(call, 0); callee.Kind() == columnar.KindGlobal {
		return b.Module.GlobalName(callee.Global())
	}
	return ""
}

func accessesMemory(op columnar.Opcode) bool {
	return op >= columnar.OpLoad && op <= columnar.OpAtomicRMW && op != columnar.OpGetElementPtr
}

func isAtomic(op columnar.Opcode, flags columnar.Flags) bool {
	return accessesMemory(op) && flags.Ordering() != columnar.NotAtomic
}

func hasAlign(op columnar.Opcode) bool {
	return op == columnar.OpAlloca || accessesMemory(op) && op != columnar.OpFence
}

func hasElementType(op columnar.Opcode) bool {
	return op == columnar.OpAlloca || op == columnar.OpGetElementPtr
}

func hasPredicate(op columnar.Opcode) bool { return op == columnar.OpICmp || op == columnar.OpFCmp }

// hasData reports whether the Bits of a constant are a span of bytes.
func hasData(kind columnar.ConstKind) bool {
	return kind == columnar.ConstData || kind == columnar.ConstAsm || kind == columnar.ConstMetaString
}
