package structurize

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// scopeID numbers the ifs and loops that the walk makes, in the order in which they open.
type scopeID uint32

// outermost is the scope of a whole function, which never closes.
const outermost scopeID = 0

// scopes keeps the code in SSA form. A value is visible until the scope that
// defines it closes. A later use takes it through a phi at that scope's join.
type scopes struct {
	scope   []scope
	current scopeID
	nesting int // open ifs
	// leaks is set once a scope may have closed before the last use of a value in it.
	leaks bool

	home    []scopeID        // of each row; optional
	carried []columnar.Value // of each row: its phi at the join of its home, plus one; optional
}

type scope struct {
	parent scopeID
	end    scopeID // past the scopes inside, or None while it is open

	// For a loop, these are its header, its latch and its exit.
	branch, tail, join columnar.BlockID
	isLoop             bool

	guard condition
	skip  edgeSlot // from branch to join
}

func (s *scopes) reset(rows int) {
	s.scope, s.current, s.nesting = append(s.scope[:0], scope{end: kernels.None}), outermost, 0
	s.home, s.carried = kernels.Zeroed(s.home, rows), s.carried[:0]
}

func (s *scopes) open(inner scope) {
	inner.parent, inner.end = s.current, kernels.None
	s.current, s.scope = scopeID(len(s.scope)), append(s.scope, inner)
}

func (s *scopes) close() (closed scopeID) {
	closed, s.current = s.current, s.scope[s.current].parent
	s.scope[closed].end = scopeID(len(s.scope))
	return closed
}

func (s *scopes) isClosed(id scopeID) bool { return s.scope[id].end != kernels.None }

func (s *scopes) encloses(outer, inner scopeID) bool {
	return outer <= inner && inner < s.scope[outer].end
}

func (s *scopes) homeOf(v columnar.Value) scopeID { return columnar.Optional(s.home, v) }

// own records the scope of a new row.
func (r *rebuilder) own(v columnar.Value, home scopeID) columnar.Value {
	columnar.SetOptional(&r.home, v, home)
	r.work--
	return v
}

// adoptRows puts a block's rows in the current scope, and makes their operands visible there.
func (r *rebuilder) adoptRows(block columnar.BlockID) {
	b := r.Batch
	first, end := b.BlockRows(block)
	kernels.Filled(r.home[first:end], int(end-first), r.current)
	if !r.leaks {
		return
	}
	for row := first + columnar.Row(len(r.phiTypes(block))); row < end; row++ {
		for i, v := range b.OperandsOf(row) {
			if !r.isClosed(r.homeOf(v)) {
				continue
			}
			if b.Op[row] == columnar.OpPart { // no phi can carry a whole, so take the part beside it
				r.After(v.Row())
				r.Replace(row, r.visible(r.own(r.Add(columnar.OpPart, b.Type[row], 0, b.Aux[row], v), r.homeOf(v))))
			} else {
				r.SetOperand(row, uint32(i), r.visible(v))
			}
		}
	}
}

// visible returns what stands for v in the current scope.
func (r *rebuilder) visible(v columnar.Value) columnar.Value {
	for v = r.Resolve(v); r.isClosed(r.homeOf(v)); r.work-- {
		v = r.carry(v, r.homeOf(v))
	}
	return v
}

// carry returns what stands after a closed scope for a value that is visible at
// its end. Lanes that skipped the scope get nothing in particular.
func (r *rebuilder) carry(v columnar.Value, id scopeID) columnar.Value {
	if r.homeOf(v) != id {
		return v
	}
	if columnar.Optional(r.carried, v) == 0 {
		t := r.Batch.Type[v]
		columnar.SetOptional(&r.carried, v, r.addJoinPhi(id, t, r.Poison(t), v)+1)
	}
	return r.carried[v] - 1
}

// addJoinPhi adds a phi after a closed scope. A loop has no use for skipped.
func (r *rebuilder) addJoinPhi(id scopeID, t columnar.TypeID, skipped, inner columnar.Value) columnar.Value {
	s := &r.scope[id]
	values, from := []columnar.Value{inner, skipped}, []columnar.BlockID{s.tail, s.branch}
	if s.isLoop {
		values, from = values[:1], from[:1]
	}
	r.AtStart(s.join)
	return r.own(r.Phi(t, values, from), s.parent)
}
