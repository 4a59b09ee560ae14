package lsr

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/scev"
)

func (r *Reducer) newMember(row columnar.Row, wanted needs, weight int) member {
	b := r.b
	m := member{row: row, needs: wanted}
	weight *= r.parts(b.Type[row])
	switch b.Op[row] {
	case columnar.OpTrunc, columnar.OpBitCast:
	case columnar.OpPtrToInt:
		r.needBare(b.Operand(row, 0))
	case columnar.OpMul:
		m.cost = weight * r.machine.MultiplyCost
	case columnar.OpGetElementPtr:
		m.weight = weight
		m.cost = weight * r.addressCost(&m)
	default:
		m.cost = weight
	}
	return m
}

// addressCost returns the instructions of a getelementptr that a load could not absorb.
func (r *Reducer) addressCost(m *member) (cost int) {
	b := r.b
	operands, mode := b.OperandsOf(m.row), r.modeOf(b.Type[m.row])
	if base := r.memberOf(operands[0]); base >= 0 {
		m.hasIndex = r.members[base].hasIndex
	}
	isBaseTaken := m.hasIndex || !operands[0].IsRow() && !mode.IndexesGlobals
	walk := b.WalkIndexes(columnar.TypeID(b.Aux[m.row]))
	for _, index := range operands[1:] {
		_, stride := walk.Step(index)
		if stride == 0 {
			continue
		}
		if isBaseTaken || mode.Scales == 0 {
			cost++
		}
		if b.Module.Types.Bits[b.TypeOf(index)] < b.Module.Types.Bits[b.Type[m.row]] {
			cost++
		}
		if bits.OnesCount64(stride) > 1 {
			cost += r.machine.MultiplyCost
		} else if stride > 1 && !mode.takesScale(int64(stride)) {
			cost++
		}
		m.hasIndex, isBaseTaken = true, true
	}
	if m.hasIndex && mode.Scales == 0 { // the sum is in a register already
		m.hasIndex, m.weight = false, 0
	}
	return cost
}

// parts returns how many registers a value of a type takes.
func (r *Reducer) parts(t columnar.TypeID) int {
	return int((r.b.Module.Types.Bits[t] + r.machine.RegisterBits - 1) / r.machine.RegisterBits)
}

func (r *Reducer) modeOf(pointer columnar.TypeID) AddressMode {
	return r.machine.addressMode(r.b.Module.Types.Len[pointer])
}

// setupOf returns the instructions that an invariant takes before the loop.
func (r *Reducer) setupOf(e scev.Expr) int {
	before := r.x.BeforeLoop(r.loop)
	if cost := r.x.Cost(e, before, setupBudget); cost <= setupBudget && r.x.IsSafeAt(e, before) {
		return cost
	}
	return impossible
}

// priceUse adds to each form of a group the instructions that one of its uses would take.
func (r *Reducer) priceUse(u *use, p placement) {
	x, g := r.x, &r.groups[p.group]
	weight := u.weight * r.parts(x.Type(g.expr))
	for i := range g.forms {
		f := &g.forms[i]
		if !u.isAddress && (f.base != scev.NoExpr || p.offset+f.shift != 0) {
			f.cost += weight
		}
		if f.base != scev.NoExpr && x.IsConstantAddress(f.base) && !r.modeOf(x.Type(g.expr)).IndexesGlobals {
			f.cost += weight
		}
	}
}
