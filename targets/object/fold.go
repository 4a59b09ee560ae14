package object

import (
	"math/big"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// maxFoldSteps bounds the work for one expression, whose operands may be shared exponentially often.
const maxFoldSteps = 4 * columnar.MaxNesting

func (e *encoder) step() {
	if e.steps--; e.steps < 0 {
		e.refuse("constant expression of more than %d operations", maxFoldSteps)
	}
}

func (e *encoder) width(v columnar.Value) uint64 {
	return e.plan.module.Types.Bits[e.scope.ConstType(v)]
}

// fold evaluates a scalar of at most 64 bits. The bits of the addend above its width are unspecified.
func (e *encoder) fold(v columnar.Value) expression {
	if base, offset, ok := e.scope.Address(v); ok {
		if m := e.plan.module; base.Kind() == columnar.KindGlobal && e.plan.machine.UnplacedSpaces>>m.Types.Len[m.Globals.Type[base.Global()]]&1 != 0 {
			e.refuse("the address of %s, which has no place in the object, in an initializer", m.GlobalString(base.Global()))
		}
		value := expression{plus: e.symbols.Base(&e.scope, base), minus: NoSymbol, addend: offset}
		if e.scope.IsConstKind(base, columnar.ConstLocalEquiv) {
			value.viaPLT = e.plan.module.Globals.Flags[value.plus]&columnar.GlobalDSOLocal == 0
		}
		return value
	}
	if !e.isLinear(v) {
		return expression{plus: NoSymbol, minus: NoSymbol, addend: int64(e.foldNumber(v).Uint64())}
	}
	e.step()
	operands := e.scope.Const(v).Operands()
	value := e.fold(operands[0])
	switch op, _, aux := e.scope.Const(v).Expr(); op {
	case columnar.OpAdd:
		return e.sum(value, e.fold(operands[1]))
	case columnar.OpSub:
		right := e.fold(operands[1])
		return e.sum(value, expression{plus: right.minus, minus: right.plus, addend: -right.addend})
	case columnar.OpGetElementPtr:
		walk := e.scope.WalkIndexes(columnar.TypeID(aux))
		for _, index := range operands[1:] {
			bytes, stride := walk.Step(index)
			value.addend += bytes
			if stride == 1 && e.width(index) == e.width(v) {
				value = e.sum(value, e.fold(index))
			} else if stride != 0 {
				value.addend += int64(stride * wrap(signed(e.foldNumber(index), e.width(index)), 64).Uint64())
			}
		}
	}
	return value
}

// isLinear reports whether v is an expression that keeps an address an address.
func (e *encoder) isLinear(v columnar.Value) bool {
	if !e.scope.IsConstKind(v, columnar.ConstExpr) {
		return false
	}
	c, types := e.scope.Const(v), &e.plan.module.Types
	from := e.scope.ConstType(c.Operands()[0])
	if types.IsVector(from) || types.IsVector(c.Type()) || types.Bits[from] > 64 {
		return false
	}
	switch op, _, _ := c.Expr(); op {
	case columnar.OpAdd, columnar.OpSub, columnar.OpGetElementPtr, columnar.OpTrunc, columnar.OpBitCast,
		columnar.OpPtrToInt, columnar.OpPtrToAddr, columnar.OpIntToPtr:
		return e.width(v) <= types.Bits[from]
	case columnar.OpAddrSpaceCast:
		return e.width(v) == 64 && types.Bits[from] == 64
	}
	return false
}

func (e *encoder) sum(a, b expression) expression {
	if a.plus == b.minus {
		a.plus, b.minus = NoSymbol, NoSymbol
	}
	if a.minus == b.plus {
		a.minus, b.plus = NoSymbol, NoSymbol
	}
	if a.plus != NoSymbol && b.plus != NoSymbol || a.minus != NoSymbol && b.minus != NoSymbol {
		e.refuse("sum of two addresses in an initializer")
	}
	return expression{min(a.plus, b.plus), min(a.minus, b.minus), a.addend + b.addend, a.viaPLT || b.viaPLT}
}

// wrap reduces n in place to an unsigned number of a width.
func wrap(n *big.Int, width uint64) *big.Int {
	mask := new(big.Int).Lsh(big.NewInt(1), uint(width))
	return n.And(n, mask.Sub(mask, big.NewInt(1)))
}

// signed reads, in place, an unsigned number of a width as two's complement.
func signed(n *big.Int, width uint64) *big.Int {
	if n.Bit(int(width)-1) == 0 {
		return n
	}
	return n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(width)))
}

// foldNumber returns, as a new unsigned number, the bits of a scalar or a vector
// that holds no address.
func (e *encoder) foldNumber(v columnar.Value) *big.Int {
	if v.IsConst() {
		switch c := e.scope.Const(v); c.Kind() {
		case columnar.ConstInt, columnar.ConstFloat:
			return wrap(new(big.Int).SetUint64(c.Bits()), e.width(v))
		case columnar.ConstZero, columnar.ConstUndef, columnar.ConstPoison:
			return new(big.Int)
		case columnar.ConstData:
			return fromLittleEndian(slices.Clone(c.Data()))
		case columnar.ConstAggregate, columnar.ConstSplat:
			return e.packLanes(c)
		case columnar.ConstExpr:
			if !e.isLinear(v) {
				return wrap(e.foldOperation(c), e.width(v))
			}
			if value := e.fold(v); value.plus == NoSymbol && value.minus == NoSymbol {
				return wrap(big.NewInt(value.addend), e.width(v))
			}
		}
	}
	e.refuse("initializer that computes with an address in a way that no relocation expresses")
	return nil
}

// fromLittleEndian reads a number, and overwrites data.
func fromLittleEndian(data []byte) *big.Int {
	slices.Reverse(data)
	return new(big.Int).SetBytes(data)
}

func (e *encoder) packLanes(c columnar.Const) *big.Int {
	types := &e.plan.module.Types
	if !types.IsVector(c.Type()) {
		e.refuse("aggregate in a constant expression")
	}
	packed, width := make([]byte, types.StoreSize(c.Type())), types.Bits[types.Elem(c.Type())]
	for i := range types.Len[c.Type()] {
		n := e.foldNumber(lane(c, i))
		for bit := range n.BitLen() {
			at := i*width + uint64(bit)
			packed[at/8] |= byte(n.Bit(bit)) << (at % 8)
		}
	}
	return fromLittleEndian(packed)
}

// foldOperation evaluates an expression on numbers. The result may be out of range for its type.
func (e *encoder) foldOperation(c columnar.Const) *big.Int {
	e.step()
	op, flags, _ := c.Expr()
	operands, types := c.Operands(), &e.plan.module.Types
	if op != columnar.OpBitCast && types.IsVector(c.Type()) {
		e.refuse("constant expression %s on vectors in an initializer", op)
	}
	left, width := e.foldNumber(operands[0]), e.width(operands[0])
	switch {
	case op == columnar.OpTrunc, op == columnar.OpZExt, op == columnar.OpBitCast,
		op == columnar.OpPtrToInt, op == columnar.OpPtrToAddr, op == columnar.OpIntToPtr:
		return left
	case op == columnar.OpSExt:
		return signed(left, width)
	case op == columnar.OpSelect:
		return e.foldNumber(operands[2-left.Bit(0)])
	case op == columnar.OpICmp:
		return foldCompare(flags.Predicate(), left, e.foldNumber(operands[1]), width)
	case op.Is(columnar.IsIntBinary):
		return foldBinary(op, left, e.foldNumber(operands[1]), width)
	}
	e.refuse("constant expression %s in an initializer", op)
	return nil
}

func foldCompare(predicate columnar.Predicate, left, right *big.Int, width uint64) *big.Int {
	if predicate.IsSigned() {
		left, right = signed(left, width), signed(right, width)
	}
	var holds bool
	switch order := left.Cmp(right); predicate {
	case columnar.IntEQ, columnar.IntNE:
		holds = (order == 0) == (predicate == columnar.IntEQ)
	case columnar.IntUGT, columnar.IntSGT:
		holds = order > 0
	case columnar.IntUGE, columnar.IntSGE:
		holds = order >= 0
	case columnar.IntULT, columnar.IntSLT:
		holds = order < 0
	default:
		holds = order <= 0
	}
	if holds {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// foldBinary gives zero where the operation gives poison.
func foldBinary(op columnar.Opcode, left, right *big.Int, width uint64) *big.Int {
	if op == columnar.OpSDiv || op == columnar.OpSRem {
		left, right = signed(left, width), signed(right, width)
	}
	shifts := op == columnar.OpShl || op == columnar.OpLShr || op == columnar.OpAShr
	if op.Is(columnar.MayTrap) && right.Sign() == 0 || shifts && (!right.IsUint64() || right.Uint64() >= width) {
		return new(big.Int)
	}
	switch op {
	case columnar.OpAdd:
		return left.Add(left, right)
	case columnar.OpSub:
		return left.Sub(left, right)
	case columnar.OpMul:
		return left.Mul(left, right)
	case columnar.OpUDiv, columnar.OpSDiv:
		return left.Quo(left, right)
	case columnar.OpURem, columnar.OpSRem:
		return left.Rem(left, right)
	case columnar.OpShl:
		return left.Lsh(left, uint(right.Uint64()))
	case columnar.OpLShr:
		return left.Rsh(left, uint(right.Uint64()))
	case columnar.OpAShr:
		return left.Rsh(signed(left, width), uint(right.Uint64()))
	case columnar.OpAnd:
		return left.And(left, right)
	case columnar.OpOr:
		return left.Or(left, right)
	}
	return left.Xor(left, right)
}
