package lsr

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/loopform"
)

const (
	maxMembers    = 128
	maxInvariants = 64
	maxUses       = 256

	// An instruction weighs always if every iteration runs it, and otherwise sometimes.
	always, sometimes = 2, 1
)

// needs is what has to exist for something to be computed: members and invariant values.
type needs struct {
	members    [maxMembers / 64]uint64
	invariants uint64
}

func (n *needs) add(other *needs) {
	for i := range n.members {
		n.members[i] |= other.members[i]
	}
	n.invariants |= other.invariants
}

// member is a row whose value is affine in the loop.
type member struct {
	row   columnar.Row
	needs needs // itself included
	// cost is its weighed instructions, if its users absorb all that they can.
	cost int
	// An address that its users cannot absorb takes one more instruction, of this weight.
	weight           int
	hasIndex, isBare bool

	// A phi has an increment. If the phi is read after that, it overlaps it, which takes a copy.
	increment columnar.Value
	overlaps  bool
}

// use is an operand that is a member, of a row that is none.
type use struct {
	loopform.Use
	member    int
	weight    int
	isAddress bool
}

// body is what the loop at hand computes.
type body struct {
	members    []member
	uses       []use
	invariants []columnar.Row
	// fixed is needed whatever the plan, and so are otherRegisters.
	fixed          needs
	otherRegisters int

	// test is the comparison of a member that only decides an exit, or None.
	test      columnar.Row
	exiting   columnar.BlockID
	testNeeds needs
}

func (r *Reducer) prepare() {
	r.escapes, r.slot = kernels.Zeroed(r.escapes, r.b.Len()), kernels.Resize(r.slot, r.b.Len())
}

// memberOf returns the position of a value among the members, or absent.
func (r *Reducer) memberOf(v columnar.Value) int {
	if int(v) < len(r.slot) && int(r.slot[v]) < len(r.members) && r.members[r.slot[v]].row == v.Row() {
		return int(r.slot[v])
	}
	return absent
}

func (r *Reducer) isInvariant(v columnar.Value) bool {
	return !v.IsRow() || !r.x.Nest.Contains(r.loop, r.x.BlockOf(v.Row()))
}

// needInvariant notes that an invariant value takes an integer register.
func (r *Reducer) needInvariant(n *needs, v columnar.Value) {
	if int(v) >= len(r.slot) || !r.x.CanDescribe(r.b.Type[v]) || r.b.Op[v] == columnar.OpAlloca {
		return
	}
	if i := int(r.slot[v]); i >= len(r.invariants) || r.invariants[i] != v.Row() {
		if len(r.invariants) == maxInvariants {
			return
		}
		r.slot[v], r.invariants = uint8(len(r.invariants)), append(r.invariants, v.Row())
	}
	n.invariants |= 1 << r.slot[v]
}

// readBody finds the members and their uses, and reports whether a plan might improve on them.
func (r *Reducer) readBody() bool {
	x, b, n := r.x, r.b, &r.x.Nest
	r.body = body{members: r.members[:0], uses: r.uses[:0], invariants: r.invariants[:0], test: columnar.None}
	if r.hasCall() {
		return false
	}
	for phi := range x.Variables(r.loop) {
		if len(r.members) < maxMembers && x.IsAffine(x.Of(phi.Value()), r.loop) {
			r.addMember(member{row: phi, increment: x.Increment(phi)})
		}
	}
	if len(r.members) == 0 {
		return false
	}
	r.findTest()
	for _, block := range n.Blocks(r.loop) {
		weight := sometimes
		if n.Flow.Dominates(block, n.Latch[r.loop]) {
			weight = always
		}
		for row, end := b.BlockRows(block); row < end; row++ {
			if b.Op[row] != columnar.OpPhi || block != n.Header[r.loop] {
				r.readRow(row, weight)
			}
		}
	}
	r.readPhis()
	return len(r.uses) <= maxUses && r.finishMembers()
}

// hasCall reports whether the loop calls a function. Few registers outlive a call, and it dwarfs what could be saved.
func (r *Reducer) hasCall() bool {
	b := r.b
	for _, block := range r.x.Nest.Blocks(r.loop) {
		for row, end := b.BlockRows(block); row < end; row++ {
			if op := b.Op[row]; op.Is(columnar.IsCall) && op != columnar.OpIntrinsic {
				return true
			}
		}
	}
	return false
}

func (r *Reducer) addMember(m member) {
	i := len(r.members)
	m.needs.members[i/64] |= 1 << (i % 64)
	r.slot[m.row], r.members = uint8(i), append(r.members, m)
}

// findTest takes the last exit that every iteration meets.
func (r *Reducer) findTest() {
	b, n := r.b, &r.x.Nest
	for _, block := range n.Exiting(r.loop) {
		if branch := b.Terminator(block); b.Op[branch] == columnar.OpBr && n.Flow.Dominates(block, n.Latch[r.loop]) {
			if test := b.Operand(branch, 0); !r.isInvariant(test) && r.x.IsOriginal(test.Row()) && b.Op[test] == columnar.OpICmp {
				r.test, r.exiting = test.Row(), block
			}
		}
	}
}

func (r *Reducer) readRow(row columnar.Row, weight int) {
	b := r.b
	operands := b.OperandsOf(row)
	var wanted needs
	hasMember, hasOther := false, false
	for _, v := range operands {
		if i := r.memberOf(v); i >= 0 {
			hasMember = true
			wanted.add(&r.members[i].needs)
			r.noteRead(v, row == r.test)
		} else if r.isInvariant(v) {
			r.needInvariant(&wanted, v)
		} else {
			hasOther = true
			if v.Row() == r.test && row != b.Terminator(r.exiting) {
				r.pinTest()
			}
		}
	}
	switch {
	case row == r.test && hasMember && !hasOther:
		r.testNeeds = wanted
		r.needBare(operands...)
	case hasMember && !hasOther && len(r.members) < maxMembers && r.isAffine(row):
		r.addMember(r.newMember(row, wanted, weight))
	default:
		if row == r.test {
			r.test = columnar.None
		}
		r.addUses(row, weight)
	}
}

// noteRead finds the phis that are read after their increment, perhaps within an address.
func (r *Reducer) noteRead(v columnar.Value, isLast bool) {
	read := []columnar.Value{v}
	if r.b.Op[v] == columnar.OpGetElementPtr {
		read = r.b.OperandsOf(v.Row())
	}
	for _, from := range read {
		if i := r.memberOf(from); i >= 0 && r.b.Op[from] == columnar.OpPhi && r.members[i].increment != v {
			m := &r.members[i]
			m.overlaps = m.overlaps || r.memberOf(m.increment) >= 0 || isLast && r.lead() != 0
			if m.overlaps {
				m.cost = always * r.parts(r.b.Type[from])
			}
		}
	}
}

// pinTest keeps the exit test, because something else uses it too.
func (r *Reducer) pinTest() {
	r.fixed.add(&r.testNeeds)
	r.test = columnar.None
}

func (r *Reducer) addUses(row columnar.Row, weight int) {
	op := r.b.Op[row]
	for i, v := range r.b.OperandsOf(row) {
		m := r.memberOf(v)
		if m < 0 {
			if op != columnar.OpPhi && r.isInvariant(v) {
				r.needInvariant(&r.fixed, v)
			}
			continue
		}
		isAddress := op == columnar.OpLoad || op == columnar.OpStore && i == 1
		r.uses = append(r.uses, use{loopform.Use{User: row, Operand: uint32(i)}, m, weight, isAddress})
		if !isAddress {
			r.needBare(v)
		}
	}
}

// needBare notes that some values must stand in a register.
func (r *Reducer) needBare(values ...columnar.Value) {
	for _, v := range values {
		if i := r.memberOf(v); i >= 0 {
			r.members[i].isBare = true
		}
	}
}

// isAffine tells from the opcode where it can, so that a loop with nothing to gain costs no expressions.
func (r *Reducer) isAffine(row columnar.Row) bool {
	x, b := r.x, r.b
	if !x.CanDescribe(b.Type[row]) {
		return false
	}
	switch op := b.Op[row]; op {
	case columnar.OpAdd, columnar.OpSub, columnar.OpTrunc, columnar.OpGetElementPtr, columnar.OpBitCast:
		return true
	case columnar.OpMul, columnar.OpShl, columnar.OpOr, columnar.OpXor, columnar.OpAnd, columnar.OpAShr,
		columnar.OpSExt, columnar.OpZExt, columnar.OpPtrToInt:
		return x.IsAffine(x.Of(row.Value()), r.loop)
	}
	return false
}

// readPhis ties each variable to its increment, and counts the other phis of the header.
func (r *Reducer) readPhis() {
	x, b := r.x, r.b
	for phi, _ := b.BlockRows(x.Nest.Header[r.loop]); b.Op[phi] == columnar.OpPhi; phi++ {
		next := x.Increment(phi)
		if own, increment := r.memberOf(phi.Value()), r.memberOf(next); own >= 0 && increment >= 0 {
			r.members[own].needs.add(&r.members[increment].needs)
			r.needBare(next)
			continue
		} else if own >= 0 {
			r.fixed.add(&r.members[own].needs)
		} else if x.CanDescribe(b.Type[phi]) {
			r.otherRegisters += r.parts(b.Type[phi])
		}
		r.addUses(phi, always)
		if next.Row() == r.test {
			r.pinTest()
		}
	}
}

// finishMembers completes costs and needs, and reports whether there is more to the members than one increment.
func (r *Reducer) finishMembers() bool {
	total := 0
	for i := range r.members {
		m := &r.members[i]
		if m.isBare {
			m.cost += m.weight
		}
		total += m.cost
	}
	if total <= always*r.parts(r.b.Type[r.members[0].row]) {
		return false
	}
	r.findEscapes()
	for i := range r.members {
		m := &r.members[i]
		for phi := 0; phi < len(r.members) && r.b.Op[r.members[phi].row] == columnar.OpPhi; phi++ {
			if m.needs.members[phi/64]>>(phi%64)&1 != 0 {
				m.needs.add(&r.members[phi].needs)
			}
		}
		if r.escapes[m.row] {
			r.fixed.add(&m.needs)
		}
	}
	if r.test != columnar.None {
		for _, v := range r.b.OperandsOf(r.test) {
			if i := r.memberOf(v); i >= 0 {
				r.testNeeds.add(&r.members[i].needs)
			}
		}
		if r.escapes[r.test] {
			r.pinTest()
		}
	}
	return true
}

func (r *Reducer) findEscapes() {
	if f := r.x.Nest.Func[r.loop]; f != r.escapesOf {
		r.escapesOf = f
		for use := range loopform.Escapes(r.b, &r.x.Nest, f) {
			r.escapes[use.Value(r.b)] = true
		}
	}
}
