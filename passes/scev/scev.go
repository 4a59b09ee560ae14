// Package scev is scalar evolution: it describes integers and pointers as closed
// forms over the iterations of loops, counts those iterations, and turns closed
// forms back into instructions.
//
// An expression means something wherever its unknowns and the headers of its
// loops dominate. After a loop, a recurrence has its value of the last iteration.
//
// A value equals its expression unless it is poison. So the analysis may lean on
// an instruction's flags when it describes that instruction, an expansion may
// always replace the value, and a value may stand for its expression only after
// the test in reuse.go. Ranges and no-wrap flags, which belong to expressions and
// are shared by all their values, hold without any such condition.
//
// Expressions have a limited size and queries a limited depth. What lies beyond
// is an unknown, which is always a right answer, so all recursion here is bounded.
package scev

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
)

// Expr is a row of the table of expressions. Equal forms have equal rows.
type Expr uint32

// NoExpr marks an absent expression.
const NoExpr Expr = 0

// Kind classifies an expression.
type Kind uint8

// The kinds. Each comment lists the operands. Only an Unknown, an Add or a
// Recurrence can be a pointer.
const (
	Constant   Kind = iota + 1
	Unknown         // a value that is not looked into
	PtrToInt        // [unknown pointer]
	Trunc           // [value]
	ZExt            // [value]
	SExt            // [value]
	Add             // [terms...], any constant first; at most one is a pointer
	Mul             // [constant, product] or [factors...] without a constant
	UDiv            // [dividend, divisor]
	UMin            // [values...]
	SMin            // [values...]
	UMax            // [values...]
	SMax            // [values...]
	UMinSeq         // [first, second]: a UMin that is zero if first is, even if second is poison
	Recurrence      // [start, step]; the step is invariant, or for a higher degree a Recurrence of the same loop
)

// traits are facts that an expression inherits from its operands.
type traits uint8

const (
	hasRecurrence traits = 1 << iota
	hasDivision          // by something other than a constant
	hasUndef
)

const (
	maxValueSize = 80  // nodes in the expression of a value, counted as a tree
	maxCountSize = 400 // the same for a count or an exit value
	maxDepth     = 40  // queries about values and loops that are under way
	maxWidth     = 64
)

// Analysis answers queries about one batch, and remembers the answers. The zero
// value is ready for Reset, and keeps its storage.
type Analysis struct {
	Batch *columnar.Batch
	Nest  cfg.Nest

	table
	values
	loops []loopFacts
	depth int
	// provisional counts the queries that met a count which was still being worked out.
	provisional int

	terms   []term // a stack
	pending []Expr // a stack
}

// table holds the expressions.
type table struct {
	kind     []Kind
	typ      []columnar.TypeID
	width    []uint8
	payload  []uint64           // a constant, sign-extended; an unknown's Value; a recurrence's LoopID
	scope    []columnar.BlockID // the last block that it depends on, in dominance order, or None
	size     []uint16
	traits   []traits
	first    []uint32
	operands []Expr

	noWrap  []NoWrap
	rangeAt []uint32 // a row of ranges, or 0 if not worked out
	ranges  []Range
	// newestValue starts the list of the rows that have the expression, plus one.
	newestValue []columnar.Row

	index kernels.HashIndex[Expr]
	key   []byte
}

// Reset starts the analysis of a batch.
func (a *Analysis) Reset(b *columnar.Batch) {
	a.Nest.Build(b)
	a.forget(b)
}

// forget drops all answers. Nest must describe b.
func (a *Analysis) forget(b *columnar.Batch) {
	a.Batch = b
	if a.Nest.Len() == 0 {
		return
	}
	t := &a.table
	t.kind, t.typ, t.width, t.payload = t.kind[:0], t.typ[:0], t.width[:0], t.payload[:0]
	t.scope, t.size, t.traits = t.scope[:0], t.size[:0], t.traits[:0]
	t.first, t.operands = append(t.first[:0], 0), t.operands[:0]
	t.noWrap, t.rangeAt, t.ranges, t.newestValue = t.noWrap[:0], t.rangeAt[:0], append(t.ranges[:0], Range{}), t.newestValue[:0]
	t.index.Reset()
	a.appendExpr(0, columnar.Void, 0, nil)
	a.values.reset(b.Len())
	a.loops = kernels.Zeroed(a.loops, a.Nest.Len())
}

// Kind returns the kind of an expression, and 0 for NoExpr.
func (a *Analysis) Kind(e Expr) Kind { return a.kind[e] }

// Type returns the type of an expression.
func (a *Analysis) Type(e Expr) columnar.TypeID { return a.typ[e] }

// Width returns the bits of an expression.
func (a *Analysis) Width(e Expr) uint64 { return uint64(a.width[e]) }

// IntType returns the integer type that is as wide as an expression.
func (a *Analysis) IntType(e Expr) columnar.TypeID { return columnar.IntType(a.Width(e)) }

// IsPointer reports whether an expression is a pointer.
func (a *Analysis) IsPointer(e Expr) bool { return a.typ[e] != a.IntType(e) }

// Operands returns the operands of an expression, for reading.
func (a *Analysis) Operands(e Expr) []Expr { return a.operands[a.first[e]:a.first[e+1]] }

func (a *Analysis) operand(e Expr, i uint32) Expr { return a.operands[a.first[e]+i] }

// Int returns the sign-extended value of a constant.
func (a *Analysis) Int(e Expr) (int64, bool) { return int64(a.payload[e]), a.kind[e] == Constant }

// unsigned returns the zero-extended value of a constant.
func (a *Analysis) unsigned(e Expr) (uint64, bool) {
	return a.payload[e] & a.mask(e), a.kind[e] == Constant
}

func (a *Analysis) mask(e Expr) uint64 { return math.MaxUint64 >> (64 - a.width[e]) }

func (a *Analysis) is(e Expr, n int64) bool {
	return a.kind[e] == Constant && a.payload[e] == uint64(n)
}

// Value returns the value of an Unknown.
func (a *Analysis) Value(e Expr) columnar.Value { return columnar.Value(a.payload[e]) }

// IsInvariant reports whether an expression is known before a loop starts.
func (a *Analysis) IsInvariant(e Expr, loop cfg.LoopID) bool {
	scope, header := a.scope[e], a.Nest.Header[loop]
	return scope == columnar.None || scope != header && a.Nest.Flow.Dominates(scope, header)
}

// IsConstantAddress reports whether an expression depends on no row.
func (a *Analysis) IsConstantAddress(e Expr) bool { return a.scope[e] == columnar.None }

// Const returns the low bits of n as a constant of an integer type.
func (a *Analysis) Const(t columnar.TypeID, n int64) Expr {
	return a.intern(Constant, t, uint64(columnar.SignExtend(uint64(n), a.Batch.Module.Types.Bits[t])))
}

// constLike returns n as a constant as wide as e.
func (a *Analysis) constLike(e Expr, n int64) Expr { return a.Const(a.IntType(e), n) }

// intern returns the row of a form that is normalized already.
func (a *Analysis) intern(kind Kind, t columnar.TypeID, payload uint64, operands ...Expr) Expr {
	key := binary.LittleEndian.AppendUint64(a.key[:0], payload)
	key = binary.LittleEndian.AppendUint64(key, uint64(t)<<8|uint64(kind))
	for _, operand := range operands {
		key = binary.LittleEndian.AppendUint32(key, uint32(operand))
	}
	a.key = key
	hash := xxhash.Sum64(key)
	e, found := a.index.Find(hash, func(e Expr) bool {
		return a.kind[e] == kind && a.payload[e] == payload && a.typ[e] == t && slices.Equal(a.Operands(e), operands)
	})
	if !found {
		e = a.appendExpr(kind, t, payload, operands)
		a.index.Add(hash, e)
	}
	return e
}

func (a *Analysis) appendExpr(kind Kind, typ columnar.TypeID, payload uint64, operands []Expr) Expr {
	scope, size, has := columnar.BlockID(columnar.None), 1, traits(0)
	for _, operand := range operands {
		scope, size, has = a.later(scope, a.scope[operand]), size+int(a.size[operand]), has|a.traits[operand]
	}
	switch v := columnar.Value(payload); {
	case kind == Recurrence:
		scope, has = a.Nest.Header[payload], has|hasRecurrence
	case kind == UDiv && a.kind[operands[1]] != Constant:
		has |= hasDivision
	case kind == Unknown && v.IsRow():
		scope = a.BlockOf(v.Row())
	case kind == Unknown && a.Batch.IsUndefined(v):
		has = hasUndef
	}
	t := &a.table
	t.kind, t.typ, t.payload = append(t.kind, kind), append(t.typ, typ), append(t.payload, payload)
	t.width = append(t.width, uint8(a.Batch.Module.Types.Bits[typ]))
	t.scope, t.size, t.traits = append(t.scope, scope), append(t.size, uint16(min(size, math.MaxUint16))), append(t.traits, has)
	t.operands = append(t.operands, operands...)
	t.first = append(t.first, uint32(len(t.operands)))
	t.noWrap, t.rangeAt, t.newestValue = append(t.noWrap, 0), append(t.rangeAt, 0), append(t.newestValue, 0)
	return Expr(len(t.kind) - 1)
}

// later returns the one of two scopes that the other dominates. Both dominate a
// place where their expressions meet, so one of them does.
func (a *Analysis) later(x, y columnar.BlockID) columnar.BlockID {
	if x == columnar.None || y != columnar.None && a.Nest.Flow.Preorder(y) > a.Nest.Flow.Preorder(x) {
		return y
	}
	return x
}

// latestOf returns the position of the operand with the latest scope, the last of several.
func (a *Analysis) latestOf(operands []Expr) (latest int) {
	for i, e := range operands {
		if a.later(a.scope[e], a.scope[operands[latest]]) == a.scope[e] {
			latest = i
		}
	}
	return latest
}

// rebuild returns e with each operand replaced by what f makes of it.
func (a *Analysis) rebuild(e Expr, f func(Expr) Expr) Expr {
	operands := a.Operands(e)
	if len(operands) == 0 {
		return e
	}
	result := f(operands[0])
	switch kind := a.kind[e]; kind {
	case PtrToInt:
		return a.ToInt(result)
	case Trunc:
		return a.Trunc(result, a.typ[e])
	case ZExt:
		return a.Extend(Unsigned, result, a.typ[e])
	case SExt:
		return a.Extend(Signed, result, a.typ[e])
	case Recurrence:
		return a.Recurrence(a.Loop(e), result, f(operands[1]))
	default:
		for _, operand := range operands[1:] {
			result = a.Combine(kind, result, f(operand))
		}
		return result
	}
}

// Combine applies Add, Mul, UDiv or one of the minima and maxima to two expressions.
func (a *Analysis) Combine(kind Kind, x, y Expr) Expr {
	switch kind {
	case Add:
		return a.Add(x, y)
	case Mul:
		return a.Mul(x, y)
	case UDiv:
		return a.UDiv(x, y)
	case UMinSeq:
		return a.minSequential(x, y)
	}
	return a.extreme(kind, x, y)
}

// without returns a sum, a product, a minimum or a maximum less its operand i.
func (a *Analysis) without(e Expr, i int) Expr {
	operands, base := a.Operands(e), len(a.pending)
	a.pending = append(append(a.pending, operands[:i]...), operands[i+1:]...)
	return a.internPending(a.kind[e], base)
}

// internPending pops the operands from base on, which are in order. One alone stands for itself.
func (a *Analysis) internPending(kind Kind, base int) Expr {
	operands := a.pending[base:]
	a.pending = a.pending[:base]
	if len(operands) == 1 {
		return operands[0]
	}
	t := a.typ[operands[0]]
	for _, e := range operands {
		if a.IsPointer(e) {
			t = a.typ[e]
		}
	}
	return a.intern(kind, t, 0, operands...)
}

// pushFlattened pushes the operands of e if it has this kind, and otherwise e.
func (a *Analysis) pushFlattened(kind Kind, e Expr) {
	if a.kind[e] == kind {
		a.pending = append(a.pending, a.Operands(e)...)
	} else {
		a.pending = append(a.pending, e)
	}
}

func (a *Analysis) anyPart(e Expr, holds func(Expr) bool) bool {
	for _, operand := range a.Operands(e) {
		if a.anyPart(operand, holds) {
			return true
		}
	}
	return holds(e)
}
