package object

import (
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// encoder turns constants into bytes and relocations. It refuses by panicking
// with a *columnar.Error.
type encoder struct {
	stream
	plan    *plan
	scope   columnar.Scope
	symbols *symbolMaker
	owner   columnar.GlobalID
	origin  int64 // the owner's address, counted as the length of the stream is

	// holes are long runs of zeros that are left out of the stream, unless dense is set.
	holes []hole
	dense bool
	// steps is what remains of the work allowed for folding the current expression.
	steps int
}

type hole struct {
	at   extent // a mark
	size uint64
}

const minHoleSize = 256

func (e *encoder) refuse(format string, args ...any) {
	panic(e.plan.module.Unsupported(e.owner, format, args...))
}

func (e *encoder) zeros(size uint64) {
	if size >= minHoleSize && !e.dense {
		e.holes = append(e.holes, hole{e.mark(), size})
		e.origin -= int64(size)
	} else if size > 0 {
		e.data = append(e.data, make([]byte, size)...)
	}
}

// constant appends a constant, padded to the size of its type.
func (e *encoder) constant(v columnar.Value) {
	types := &e.plan.module.Types
	t := e.scope.ConstType(v)
	if types.Size[t] > 0 {
		e.zeros(types.Size[t] - e.unpadded(v, t))
	}
}

// unpadded appends the start of a constant, after which all is zero, and returns its size.
func (e *encoder) unpadded(v columnar.Value, t columnar.TypeID) uint64 {
	types := &e.plan.module.Types
	if t == columnar.Ptr && v.Kind() == columnar.KindGlobal {
		e.field(&e.plan.machine.Absolute, field64, GlobalSymbol(v.Global()), 0)
		return addressSize
	}
	if !v.IsConst() {
		return e.computed(v, t)
	}
	switch c := e.scope.Const(v); c.Kind() {
	case columnar.ConstZero, columnar.ConstUndef, columnar.ConstPoison:
		return 0
	case columnar.ConstInt, columnar.ConstFloat:
		return e.scalar(c.Bits(), t)
	case columnar.ConstData:
		e.bytes(c.Data()...)
		return uint64(len(c.Data()))
	case columnar.ConstAggregate, columnar.ConstSplat:
		if types.Kind[t] == columnar.TypeStruct {
			return e.fields(c.Operands(), t)
		}
		if element := types.Elem(t); !types.IsVector(t) || types.Bits[element] == 8*types.Size[element] {
			for i := range types.Len[t] {
				e.constant(lane(c, i))
			}
			return types.Len[t] * types.Size[element]
		}
	}
	return e.computed(v, t)
}

// lane returns an element of an aggregate or a splat.
func lane(c columnar.Const, i uint64) columnar.Value {
	if c.Kind() == columnar.ConstSplat {
		i = 0
	}
	return c.Operands()[i]
}

func (e *encoder) fields(values []columnar.Value, t columnar.TypeID) (size uint64) {
	types, constants := &e.plan.module.Types, &e.plan.module.Constants
	members := types.MembersOf(t)
	offsets, values := types.Offsets[types.First[t]:][:len(members)], values[:len(members)]
	for i, field := range members {
		v := values[i]
		// Tables of structs are mostly integers and zeros. A zero joins the padding before the next field.
		kind := columnar.ConstExpr
		if v.Kind() == columnar.KindConst {
			if kind = constants.Kind[v.Index()]; kind == columnar.ConstZero || kind == columnar.ConstInt && constants.Bits[v.Index()] == 0 {
				continue
			}
		}
		if gap := offsets[i] - size; gap > 0 {
			e.zeros(gap)
		}
		if size = offsets[i]; kind == columnar.ConstInt {
			size += e.scalar(constants.Bits[v.Index()], field)
		} else if types.Size[field] > 0 {
			size += e.unpadded(v, field)
		}
	}
	return size
}

// scalar appends a number of at most 64 bits and returns its size.
func (e *encoder) scalar(n uint64, t columnar.TypeID) uint64 {
	width := e.plan.module.Types.Bits[t]
	e.number(columnar.ZeroExtend(n, width), int(width+7)/8)
	return (width + 7) / 8
}

// computed appends an address, an expression, or a vector whose lanes are packed as bits.
func (e *encoder) computed(v columnar.Value, t columnar.TypeID) uint64 {
	types := &e.plan.module.Types
	size := types.StoreSize(t)
	e.steps = maxFoldSteps
	if e.scope.IsConstKind(v, columnar.ConstExpr) {
		c := e.scope.Const(v)
		from := e.scope.ConstType(c.Operands()[0])
		op, _, _ := c.Expr()
		widens := (op == columnar.OpPtrToInt || op == columnar.OpZExt) && types.Bits[t] > 64 && types.Bits[from] == 64
		if widens && !types.IsVector(t) {
			return e.unpadded(c.Operands()[0], from)
		}
	}
	if types.Bits[t] > 64 || types.IsVector(t) {
		start := len(e.data)
		e.data = append(e.data, make([]byte, size)...)
		slices.Reverse(e.foldNumber(v).FillBytes(e.data[start:]))
		return size
	}
	value := e.fold(v)
	if value.plus == NoSymbol && value.minus == NoSymbol {
		return e.scalar(uint64(value.addend), t)
	}
	class := bits.TrailingZeros64(size)
	if types.Bits[t] != 8<<class || e.plan.machine.Absolute[class] == 0 {
		e.refuse("address in an initializer of type %s", e.plan.module.TypeString(t))
	}
	if value.plus == NoSymbol {
		e.refuse("negated address in an initializer")
	}
	e.address(value, class)
	return size
}

func fitsAddend(n int64) bool { return n == int64(int32(n)) }

// address appends a field that depends on symbols.
func (e *encoder) address(value expression, class int) {
	machine := e.plan.machine
	value.viaPLT = value.viaPLT && value.minus != NoSymbol && class == field32 && machine.Call != 0
	switch fromField := value.addend + int64(len(e.data)) - e.origin; {
	case value.minus == NoSymbol && fitsAddend(value.addend):
		e.field(&machine.Absolute, class, value.plus, int32(value.addend))
	case value.minus == GlobalSymbol(e.owner) && machine.Relative[class] != 0 && fitsAddend(fromField):
		if e.field(&machine.Relative, class, value.plus, int32(fromField)); value.viaPLT {
			e.relocs[len(e.relocs)-1].kind = machine.Call
		}
	default:
		e.field(&machine.Absolute, class, e.symbols.addExpression(value), 0)
	}
}
