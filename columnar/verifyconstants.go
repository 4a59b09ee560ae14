package columnar

import (
	"fmt"

	"github.com/batchc/batchc/kernels"
)

// constantChecker checks a table of constants, a module's or a batch's.
type constantChecker struct {
	scope *Scope
	table *Constants
	depth []uint16 // 0 until known

	expr  Instructions // the expression at hand, as a row
	types []TypeID
}

// check returns the first faulty constant of table and the cause, or an empty cause.
func (c *constantChecker) check(scope *Scope, table *Constants) (faulty Value, cause string) {
	c.scope, c.table = scope, table
	c.depth = kernels.Zeroed(c.depth, table.Len())
	// Nesting comes first, because typing an expression looks inside its operands.
	for i, kind := range table.Kind {
		if table.First[i] != table.First[i+1] && kind != ConstMetaTuple && c.depthOf(table.Value(i), 0) > MaxNesting {
			return table.Value(i), fmt.Sprintf("a constant contains itself, or nests deeper than the limit of %d", MaxNesting)
		}
	}
	for i, kind := range table.Kind {
		if kind == ConstInt && within(table.Type[i], I64) {
			continue // by far the commonest
		}
		if rule := c.fault(Const{table, uint32(i)}); rule != "" {
			return table.Value(i), "invalid constant: " + rule
		}
	}
	return NoValue, ""
}

// depthOf returns how deep v nests within the table, or more than MaxNesting.
func (c *constantChecker) depthOf(v Value, level int) uint16 {
	if v.Kind() != c.table.valueKind || c.table.Kind[v.Index()] == ConstMetaTuple {
		return 0
	}
	if level > MaxNesting {
		return MaxNesting + 1
	}
	depth := &c.depth[v.Index()]
	if *depth == 0 {
		var deepest uint16
		for _, operand := range (Const{c.table, v.Index()}).Operands() {
			if deepest = max(deepest, c.depthOf(operand, level+1)); deepest > MaxNesting {
				return deepest
			}
		}
		*depth = deepest + 1
	}
	return *depth
}

func (c *constantChecker) fault(constant Const) string {
	m := c.scope.Module
	t, id, operands := &m.Types, constant.Type(), constant.Operands()
	switch kind := constant.Kind(); kind {
	case ConstInt:
		return unless(t.Kind[id] == TypeInt && t.Len[id] <= 64, "an integer must have an integer type")
	case ConstFloat:
		return unless(t.Kind[id] == TypeFloat && t.Len[id] <= 64, "a floating-point number must have a floating-point type")
	case ConstZero, ConstUndef, ConstPoison:
		return unless(t.isValue(id), "null, undef and poison need a first-class type")
	case ConstData:
		return unless(t.holdsData(id) && uint64(len(constant.Data())) == t.StoreSize(id), "its bytes do not fit its type")
	case ConstAggregate, ConstSplat:
		return unless(c.elementsFit(constant), "its elements do not fit its type")
	case ConstExpr:
		return c.exprFault(constant)
	case ConstBlockAddress:
		return unless(t.isPointer(id) && len(operands) == 2 && operands[0].Kind() == KindGlobal &&
			m.Globals.Kind[operands[0].Global()] == GlobalFunction && m.Globals.Flags[operands[0].Global()]&GlobalDefined != 0,
			"a blockaddress must name a function that the module defines")
	case ConstLocalEquiv, ConstNoCFI:
		return unless(t.isPointer(id) && len(operands) == 1 && operands[0].Kind() == KindGlobal,
			"dso_local_equivalent and no_cfi must name a global")
	case ConstAsm, ConstExternal:
		return unless(t.isPointer(id), "a callee must be a pointer")
	default:
		return unless(id == Metadata && kind <= ConstMetaDebugInfo, "metadata must have the type metadata")
	}
}

// holdsData reports whether a ConstData may have this type.
func (t *Types) holdsData(id TypeID) bool {
	if t.Kind[id] != TypeArray && t.Kind[id] != TypeVector {
		return (t.Kind[id] == TypeInt || t.Kind[id] == TypeFloat) && t.Len[id] > 64
	}
	switch t.Elem(id) {
	case I8, I16, I32, I64, Half, BFloat, Float, Double:
		return t.IsSized(id)
	}
	return false
}

// isConstant reports whether v can be part of a constant.
func isConstant(v Value) bool { return v.IsConst() || v.Kind() == KindGlobal }

func (c *constantChecker) elementsFit(constant Const) bool {
	t, id, elements := &c.scope.Module.Types, constant.Type(), constant.Operands()
	if constant.Kind() == ConstSplat {
		if !t.IsVector(id) || len(elements) != 1 {
			return false
		}
	} else if !t.IsAggregate(id) && t.Kind[id] != TypeVector || uint64(len(elements)) != t.ElementCount(id) {
		return false
	}
	for i, element := range elements {
		if !isConstant(element) || c.scope.ConstType(element) != t.ElementType(id, uint64(i)) {
			return false
		}
	}
	return true
}

func (c *constantChecker) exprFault(constant Const) string {
	op, flags, aux := constant.Expr()
	switch op {
	case OpGetElementPtr, OpICmp, OpFCmp, OpSelect, OpFNeg, OpExtractElement, OpInsertElement, OpShuffleVector,
		OpExtractValue, OpInsertValue:
	default:
		if !op.Is(IsCast|IsIntBinary|IsFloatBinary) || op.Is(IsInternal) {
			return "it is not an operation that a constant may be"
		}
	}
	if !op.TakesOperands(len(constant.Operands())) {
		return op.String() + ": wrong number of operands"
	}
	c.types = c.types[:0]
	for _, operand := range constant.Operands() {
		if !isConstant(operand) && operand.Kind() != KindLiteral {
			return op.String() + ": its operands must be constants"
		}
		c.types = append(c.types, c.scope.ConstType(operand))
	}
	c.expr.reset()
	c.expr.Operands = append(c.expr.Operands, constant.Operands()...)
	row := c.expr.EndRow(op, constant.Type(), flags, aux)
	if _, rule := c.scope.operationsFault(&c.expr, []Row{row}, c.types); rule != "" {
		return op.String() + ": " + rule + c.scope.Module.describeTypes(constant.Type(), c.types)
	}
	return ""
}
