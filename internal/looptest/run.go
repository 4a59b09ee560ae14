// Package looptest tests work on loops: it makes random functions full of
// induction variables, and interprets them with poison and undefined behaviour.
package looptest

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// Number is an integer or a pointer, zero-extended.
type Number struct {
	Bits     uint64
	IsPoison bool
}

var poison = Number{IsPoison: true}

// Refines reports whether n may take the place of another number.
func (n Number) Refines(other Number) bool { return other.IsPoison || n == other }

// Ending says how a run ended.
type Ending string

// The endings.
const (
	Returned  Ending = "returned"
	Undefined Ending = "undefined behaviour"
	OutOfFuel Ending = "out of fuel"
)

// Machine interprets the first function of a batch. A load gives a hash of its address.
type Machine struct {
	Batch *columnar.Batch
	// Shown lists the operands of stores, calls and the return.
	Shown []Number
	// OnEdge and OnRow, if set, are told of each edge before it is taken and of each row after it has run.
	OnEdge func(from, to columnar.BlockID)
	OnRow  func(r columnar.Row)

	values []Number
	ending Ending
}

// Read returns the present value of an operand.
func (m *Machine) Read(v columnar.Value) Number {
	if v.IsRow() {
		return m.values[v]
	}
	base, offset, _ := m.Batch.Address(v)
	if base != columnar.NoValue {
		offset += int64(base.Index()+1) << 40
	}
	return Number{uint64(offset), m.Batch.IsUndefined(v)}
}

// Run runs the function through at most fuel blocks.
func (m *Machine) Run(arguments []Number, fuel int) Ending {
	b := m.Batch
	m.values, m.Shown, m.ending = make([]Number, b.Len()), nil, ""
	copy(m.values, arguments)
	for block := columnar.BlockID(0); fuel > 0; fuel-- {
		r, end := b.BlockRows(block)
		for ; r < end-1 && m.ending == ""; r++ {
			if op := b.Op[r]; op != columnar.OpPhi && op != columnar.OpParam {
				m.values[r] = m.evaluate(r)
			}
			if m.OnRow != nil && m.ending == "" {
				m.OnRow(r)
			}
		}
		if m.ending == "" {
			block = m.leave(block)
		}
		if m.ending != "" {
			return m.ending
		}
	}
	return OutOfFuel
}

// defined ends the run unless a condition holds.
func (m *Machine) defined(condition bool) bool {
	if !condition {
		m.ending = Undefined
	}
	return condition
}

func (m *Machine) leave(block columnar.BlockID) columnar.BlockID {
	b, r := m.Batch, m.Batch.Terminator(block)
	successors, taken := b.Successors(r), 0
	switch {
	case b.Op[r] == columnar.OpRet:
		m.Shown, m.ending = append(m.Shown, m.Read(b.Operand(r, 0))), Returned
		return block
	case len(successors) == 1 || !m.defined(!m.Read(b.Operand(r, 0)).IsPoison):
	case b.Op[r] == columnar.OpBr:
		taken = 1 - int(m.Read(b.Operand(r, 0)).Bits)
	default:
		values, _, _ := b.Cases(r)
		taken = 1 + slices.IndexFunc(values, func(v columnar.Value) bool { return m.Read(v) == m.Read(b.Operand(r, 0)) })
	}
	next := successors[taken].Block()
	if m.OnEdge != nil && m.ending == "" {
		m.OnEdge(block, next)
	}
	var inputs []Number
	for phi := b.Blocks.FirstRow[next]; b.Op[phi] == columnar.OpPhi; phi++ {
		values, blocks := b.Incoming(phi)
		inputs = append(inputs, m.Read(values[slices.Index(blocks, block.Value())]))
	}
	copy(m.values[b.Blocks.FirstRow[next]:], inputs)
	return next
}

func (m *Machine) width(v columnar.Value) uint64 { return m.Batch.Module.Types.Bits[m.Batch.TypeOf(v)] }

func (m *Machine) signed(v columnar.Value) int64 {
	return columnar.SignExtend(m.Read(v).Bits, m.width(v))
}

func (m *Machine) evaluate(r columnar.Row) Number {
	b := m.Batch
	op, operands := b.Op[r], b.OperandsOf(r)
	if op.Is(columnar.IsCall) {
		operands = b.Args(r)
	}
	switch op {
	case columnar.OpStore, columnar.OpCall:
		for _, v := range operands {
			m.Shown = append(m.Shown, m.Read(v))
		}
		m.defined(op == columnar.OpCall || !m.Read(operands[1]).IsPoison)
		return poison
	case columnar.OpLoad:
		m.defined(!m.Read(operands[0]).IsPoison)
		return Number{Bits: m.Read(operands[0]).Bits * 0x9e3779b97f4a7c15 >> 59}
	case columnar.OpFreeze:
		return Number{Bits: m.Read(operands[0]).Bits}
	case columnar.OpSelect:
		if condition := m.Read(operands[0]); !condition.IsPoison {
			return m.Read(operands[2-condition.Bits])
		}
	case columnar.OpUDiv:
		if divisor := m.Read(operands[1]); !m.defined(!divisor.IsPoison && divisor.Bits != 0) {
			return poison
		}
	case columnar.OpExtractValue: // of a umul.with.overflow
		factors := b.Args(operands[0].Row())
		product, overflows := m.arithmetic(columnar.OpMul, columnar.FlagNUW, factors[0], factors[1])
		if operands[1].Index() == 1 {
			product = uint64(kernels.Bit(overflows))
		}
		return Number{product, m.Read(operands[0]).IsPoison}
	}
	if slices.ContainsFunc(operands, func(v columnar.Value) bool { return m.Read(v).IsPoison }) {
		return poison
	}
	if bits, isPoison := m.compute(r, operands); !isPoison {
		return Number{Bits: columnar.ZeroExtend(bits, min(m.width(r.Value()), 64))}
	}
	return poison
}

func (m *Machine) compute(r columnar.Row, operands []columnar.Value) (bits uint64, isPoison bool) {
	b, x := m.Batch, m.Read(operands[0]).Bits
	switch op, flags := b.Op[r], b.Flags[r]; op {
	case columnar.OpTrunc:
		to := m.width(r.Value())
		return x, flags&columnar.FlagNUW != 0 && x>>to != 0 || flags&columnar.FlagNSW != 0 && columnar.SignExtend(x, to) != m.signed(operands[0])
	case columnar.OpZExt, columnar.OpPtrToInt, columnar.OpIntToPtr:
		return x, flags&columnar.FlagNonNeg != 0 && m.signed(operands[0]) < 0
	case columnar.OpSExt:
		return uint64(m.signed(operands[0])), false
	case columnar.OpICmp:
		return uint64(kernels.Bit(m.compare(flags.Predicate(), operands[0], operands[1]))), false
	case columnar.OpGetElementPtr:
		walk := b.WalkIndexes(columnar.TypeID(b.Aux[r]))
		offset, stride := walk.Step(operands[1])
		offset += m.signed(operands[1]) * int64(stride)
		return x + uint64(offset), flags&columnar.FlagNUSW != 0 && x+uint64(offset) < x != (offset < 0)
	case columnar.OpIntrinsic:
		predicate, isExtreme := map[columnar.Intrinsic]columnar.Predicate{columnar.IntrinsicUMin: columnar.IntULT,
			columnar.IntrinsicUMax: columnar.IntUGT, columnar.IntrinsicSMin: columnar.IntSLT, columnar.IntrinsicSMax: columnar.IntSGT}[b.IntrinsicOf(r)]
		if isExtreme && !m.compare(predicate, operands[0], operands[1]) {
			return m.Read(operands[1]).Bits, false
		}
		return x, false
	default:
		return m.arithmetic(op, flags, operands[0], operands[1])
	}
}

func (m *Machine) compare(p columnar.Predicate, left, right columnar.Value) bool {
	order := cmp.Compare(m.Read(left).Bits, m.Read(right).Bits)
	if p.IsSigned() {
		order, p = cmp.Compare(m.signed(left), m.signed(right)), p-(columnar.IntSGT-columnar.IntUGT)
	}
	return [...]bool{order == 0, order != 0, order > 0, order >= 0, order < 0, order <= 0}[p-columnar.IntEQ]
}

func (m *Machine) arithmetic(op columnar.Opcode, flags columnar.Flags, left, right columnar.Value) (bits uint64, isPoison bool) {
	x, y, width := m.Read(left).Bits, m.Read(right).Bits, m.width(left)
	var exact func(z, x, y *big.Int) *big.Int
	switch op {
	case columnar.OpAdd:
		bits, exact = x+y, (*big.Int).Add
	case columnar.OpSub:
		bits, exact = x-y, (*big.Int).Sub
	case columnar.OpMul:
		bits, exact = x*y, (*big.Int).Mul
	case columnar.OpShl:
		bits, exact = x<<y, func(z, x, _ *big.Int) *big.Int { return z.Lsh(x, uint(y)) }
	case columnar.OpUDiv:
		return x / y, false
	case columnar.OpLShr:
		return x >> y, flags&columnar.FlagExact != 0 && x>>y<<y != x
	case columnar.OpAShr:
		return uint64(m.signed(left) >> y), false
	case columnar.OpAnd:
		return x & y, false
	case columnar.OpOr:
		return x | y, flags&columnar.FlagDisjoint != 0 && x&y != 0
	case columnar.OpXor:
		return x ^ y, false
	default:
		panic("looptest: no rule for " + op.String())
	}
	var z, wideX, wideY big.Int
	if flags&columnar.FlagNUW != 0 {
		isPoison = !exact(&z, wideX.SetUint64(x), wideY.SetUint64(y)).IsUint64() || z.Uint64() != columnar.ZeroExtend(bits, width)
	}
	if flags&columnar.FlagNSW != 0 && !isPoison {
		isPoison = !exact(&z, wideX.SetInt64(m.signed(left)), wideY.SetInt64(m.signed(right))).IsInt64() || z.Int64() != columnar.SignExtend(bits, width)
	}
	return bits, isPoison
}
