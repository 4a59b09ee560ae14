package scev

import (
	"math"
	"math/bits"

	"github.com/batchc/batchc/columnar"
)

// Order is a way to read and compare integers.
type Order uint8

// The orders.
const (
	Unsigned Order = iota
	Signed
)

var orders = [...]Order{Unsigned, Signed}

// NoWrap is the set of orders in which an expression stays between the least
// and the greatest number. The steps of a recurrence, and all terms of a sum but
// the last, count as signed in both orders: they move a number up or down.
type NoWrap uint8

const noWrapAtAll = NoWrap(1<<Unsigned | 1<<Signed)

// Has reports whether an order is in the set.
func (n NoWrap) Has(order Order) bool { return n>>order&1 != 0 }

func (o Order) bit() NoWrap { return 1 << o }

// bias turns a number into its rank: its position in the order, counted from zero.
func (o Order) bias(mask uint64) uint64 { return (mask>>1 + 1) * uint64(o) }

// Interval holds the ranks from Lo to Hi, both included.
type Interval struct{ Lo, Hi uint64 }

// Range bounds a number in each [Order].
type Range [2]Interval

func fullRange(mask uint64) Range { return Range{{0, mask}, {0, mask}} }

// narrowed returns the part of r that lies within an interval of one order.
func (r Range) narrowed(order Order, to Interval, mask uint64) Range {
	r[order] = r[order].meet(to)
	if sign, now := Signed.bias(mask), r[order]; (now.Lo^now.Hi)&sign == 0 {
		r[order^1] = r[order^1].meet(Interval{now.Lo ^ sign, now.Hi ^ sign})
	}
	return r
}

// meet ignores an interval that contradicts i, which only dead code can bring about.
func (i Interval) meet(j Interval) Interval {
	if both := (Interval{max(i.Lo, j.Lo), min(i.Hi, j.Hi)}); both.Lo <= both.Hi {
		return both
	}
	return i
}

func (r Range) signed(mask uint64) (least, most int64) {
	bias := Signed.bias(mask)
	return int64(r[Signed].Lo - bias), int64(r[Signed].Hi - bias)
}

// moved returns the interval with its ends moved by signed amounts, if they stay within mask.
func (i Interval) moved(loBy, hiBy int64, mask uint64) (Interval, bool) {
	lo, hi := i.Lo+uint64(loBy), i.Hi+uint64(hiBy)
	return Interval{lo, hi}, (lo < i.Lo) == (loBy < 0) && (hi < i.Hi) == (hiBy < 0) && lo <= mask && hi <= mask
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// product multiplies, and saturates.
func product(x, y uint64) (uint64, bool) {
	high, low := bits.Mul64(x, y)
	if high != 0 {
		return math.MaxUint64, false
	}
	return low, true
}

// Range returns bounds that hold wherever the expression has a meaning.
func (a *Analysis) Range(e Expr) Range {
	if at := a.rangeAt[e]; at != 0 {
		return a.ranges[at]
	}
	provisional := a.provisional
	r, noWrap := a.findRange(e, nil)
	a.noWrap[e] |= noWrap
	if provisional == a.provisional {
		a.rangeAt[e], a.ranges = uint32(len(a.ranges)), append(a.ranges, r)
	}
	return r
}

// NoWrap returns the orders in which a sum, a product or a recurrence is known not to wrap.
func (a *Analysis) NoWrap(e Expr) NoWrap {
	if a.noWrap[e] != noWrapAtAll {
		a.Range(e)
	}
	return a.noWrap[e]
}

func (a *Analysis) learnNoWrap(e Expr, noWrap NoWrap) {
	if noWrap&^a.noWrap[e] != 0 {
		a.noWrap[e], a.rangeAt[e] = a.noWrap[e]|noWrap, 0
	}
}

func (a *Analysis) signedBounds(e Expr) (least, most int64) { return a.Range(e).signed(a.mask(e)) }

func (a *Analysis) isNonNegative(e Expr) bool { return a.Range(e)[Unsigned].Hi <= a.mask(e)>>1 }

// rangeUnder is Range where some guards hold. They may be nil.
func (a *Analysis) rangeUnder(e Expr, known *guards) Range {
	if known == nil || known.len == 0 || a.kind[e] == Constant {
		return a.Range(e)
	}
	r := a.Range(e)
	if a.kind[e] != Recurrence && a.kind[e] != Unknown {
		guarded, _ := a.findRange(e, known)
		for _, order := range orders {
			r = r.narrowed(order, guarded[order], a.mask(e))
		}
	}
	return a.applyGuards(e, r, known)
}

func (a *Analysis) findRange(e Expr, known *guards) (Range, NoWrap) {
	mask := a.mask(e)
	r := fullRange(mask)
	switch a.kind[e] {
	case Constant:
		return r.narrowed(Unsigned, Interval{a.payload[e] & mask, a.payload[e] & mask}, mask), 0
	case Unknown:
		return r.narrowed(Unsigned, Interval{0, a.greatest(a.Value(e), mask)}, mask), 0
	case PtrToInt:
		return r, 0
	case Trunc, ZExt, SExt:
		return a.castRange(e, known), 0
	case Add:
		return a.sumRange(e, known)
	case Mul:
		return a.productRange(e, known)
	case UDiv:
		x, y := a.rangeUnder(a.operand(e, 0), known)[Unsigned], a.rangeUnder(a.operand(e, 1), known)[Unsigned]
		return r.narrowed(Unsigned, Interval{x.Lo / max(y.Hi, 1), x.Hi / max(y.Lo, 1)}, mask), 0
	case Recurrence:
		return a.recurrenceRange(e)
	}
	order, isMax := orderOfExtreme(a.kind[e])
	bounds := a.rangeUnder(a.operand(e, 0), known)[order]
	for _, operand := range a.Operands(e)[1:] {
		if next := a.rangeUnder(operand, known)[order]; isMax {
			bounds = Interval{max(bounds.Lo, next.Lo), max(bounds.Hi, next.Hi)}
		} else {
			bounds = Interval{min(bounds.Lo, next.Lo), min(bounds.Hi, next.Hi)}
		}
	}
	return r.narrowed(order, bounds, mask), 0
}

// greatest bounds a value that has no expression, by its opcode alone.
func (a *Analysis) greatest(v columnar.Value, mask uint64) uint64 {
	b := a.Batch
	if !v.IsRow() {
		return mask
	}
	switch op := b.Op[v]; op {
	case columnar.OpAnd, columnar.OpURem:
		if n, isConstant := b.Int(b.Operand(v.Row(), 1)); isConstant && op == columnar.OpAnd {
			return uint64(n) & mask
		} else if isConstant {
			return uint64(n-1) & mask
		}
	case columnar.OpIntrinsic:
		if id := b.IntrinsicOf(v.Row()); id == columnar.IntrinsicCtPop || id == columnar.IntrinsicCtlz || id == columnar.IntrinsicCttz {
			return min(uint64(bits.Len64(mask)), mask)
		}
	}
	return mask
}

func (a *Analysis) castRange(e Expr, known *guards) Range {
	from, mask := a.operand(e, 0), a.mask(e)
	r, source := fullRange(mask), a.rangeUnder(from, known)
	if a.kind[e] != SExt && source[Unsigned].Hi <= mask {
		return r.narrowed(Unsigned, source[Unsigned], mask)
	}
	least, most := source.signed(a.mask(from))
	return r.within(least, most, mask)
}

// within narrows r to signed bounds, unless they exceed its width.
func (r Range) within(least, most int64, mask uint64) Range {
	zero := Signed.bias(mask)
	if bounds, fits := (Interval{zero, zero}).moved(least, most, mask); fits {
		return r.narrowed(Signed, bounds, mask)
	}
	return r
}

func (a *Analysis) sumRange(e Expr, known *guards) (Range, NoWrap) {
	operands, mask := a.Operands(e), a.mask(e)
	sum, noWrap := a.rangeUnder(operands[len(operands)-1], known), noWrapAtAll
	for _, operand := range operands[:len(operands)-1] {
		var fits NoWrap
		sum, fits = sum.plus(a.rangeUnder(operand, known), mask)
		noWrap &= fits
	}
	return sum, noWrap
}

// plus returns the range of a sum, and the orders in which it cannot wrap.
func (r Range) plus(other Range, mask uint64) (sum Range, noWrap NoWrap) {
	least, most := other.signed(mask)
	sum = fullRange(mask)
	for _, order := range orders {
		if moved, fits := r[order].moved(least, most, mask); fits {
			sum, noWrap = sum.narrowed(order, moved, mask), noWrap|order.bit()
		}
	}
	return sum, noWrap
}

func (a *Analysis) productRange(e Expr, known *guards) (Range, NoWrap) {
	mask := a.mask(e)
	r, noWrap := a.rangeUnder(a.operand(e, 0), known), noWrapAtAll
	for _, operand := range a.Operands(e)[1:] {
		var fits NoWrap
		r, fits = r.times(a.rangeUnder(operand, known), mask)
		noWrap &= fits
	}
	return r, noWrap
}

func (r Range) times(other Range, mask uint64) (result Range, noWrap NoWrap) {
	result = fullRange(mask)
	if most, fits := product(r[Unsigned].Hi, other[Unsigned].Hi); fits && most <= mask {
		result, noWrap = result.narrowed(Unsigned, Interval{r[Unsigned].Lo * other[Unsigned].Lo, most}, mask), Unsigned.bit()
	}
	x0, x1 := r.signed(mask)
	y0, y1 := other.signed(mask)
	if most, _ := product(max(magnitude(x0), magnitude(x1)), max(magnitude(y0), magnitude(y1))); most <= mask>>1 {
		result = result.within(min(x0*y0, x0*y1, x1*y0, x1*y1), max(x0*y0, x0*y1, x1*y0, x1*y1), mask)
		noWrap |= Signed.bit()
	}
	return result, noWrap
}

func (a *Analysis) recurrenceRange(e Expr) (r Range, noWrap NoWrap) {
	mask := a.mask(e)
	r = fullRange(mask)
	if !a.IsAffine(e, a.Loop(e)) {
		return r, 0
	}
	count, isBounded := a.MaxCount(a.Loop(e))
	start := a.Range(a.Start(e))
	least, most := a.signedBounds(a.Step(e))
	down, downFits := product(magnitude(min(least, 0)), count)
	up, upFits := product(uint64(max(most, 0)), count)
	for _, order := range orders {
		from := start[order]
		if isBounded && downFits && upFits && down <= from.Lo && up <= mask-from.Hi || a.noWrap[e].Has(order) {
			r = r.narrowed(order, Interval{from.Lo - min(down, from.Lo), from.Hi + min(up, mask-from.Hi)}, mask)
			noWrap |= order.bit()
		}
	}
	if noWrap != 0 && r[Unsigned].Hi <= mask>>1 { // the orders agree on these numbers
		noWrap = noWrapAtAll
	}
	return r, noWrap
}

// trailingZeros returns how many low bits of e are known to be zero.
func (a *Analysis) trailingZeros(e Expr) uint64 {
	width, zeros := a.Width(e), uint64(0)
	switch kind := a.kind[e]; kind {
	case Constant:
		zeros = uint64(bits.TrailingZeros64(a.payload[e]))
	case Unknown:
		if v, b := a.Value(e), a.Batch; v.IsRow() && b.Op[v] == columnar.OpAnd {
			if n, isConstant := b.Int(b.Operand(v.Row(), 1)); isConstant {
				zeros = uint64(bits.TrailingZeros64(uint64(n)))
			}
		}
	case UDiv:
	case Mul:
		for _, operand := range a.Operands(e) {
			zeros += a.trailingZeros(operand)
		}
	default:
		zeros = width
		for _, operand := range a.Operands(e) {
			zeros = min(zeros, a.trailingZeros(operand))
		}
	}
	return min(zeros, width)
}
