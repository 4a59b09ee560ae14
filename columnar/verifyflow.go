package columnar

import (
	"bytes"
	"slices"

	"github.com/batchc/batchc/kernels"
)

// checkBlocks establishes what building the flow graph relies on.
func (v *Verifier) checkBlocks() {
	b := v.batch
	for f := range FuncID(b.NumFuncs()) {
		entry, end := b.FuncBlocks(f)
		if entry == end {
			panic(b.Module.Invalid(b.Funcs.Global[f], "a function's body has no blocks"))
		}
		for block := entry; block < end; block++ {
			first, after := b.BlockRows(block)
			if first == after || !b.Op[after-1].Is(IsTerminator) {
				v.fail(block, "a block does not end in a terminator")
			}
			for _, to := range b.Successors(after - 1) {
				if to.Block() <= entry || to.Block() >= end {
					v.failRow(after-1, "a successor must be a block of the function other than its entry")
				}
			}
		}
	}
}

// A place orders the uses of a batch: its block's preorder number in the
// dominator forest, above its index in the operand column. A definition
// dominates one interval of places.
type availability struct{ from, length uint64 }

func (a availability) covers(place uint64) bool { return place-a.from < a.length }

func (v *Verifier) blockStart(block BlockID) uint64 { return uint64(v.flow.Preorder(block)) << 32 }

func (v *Verifier) findAvailability() {
	b := v.batch
	// The extra row stands for every operand that is not a row.
	available := kernels.Resize(v.available, b.Len()+1)
	available[b.Len()] = availability{0, 1<<64 - 1}
	for block := range BlockID(b.NumBlocks()) {
		first, end := b.BlockRows(block)
		rows := available[first:end]
		if !v.flow.Reachable(block) {
			clear(rows)
			continue
		}
		start, length := v.blockStart(block), uint64(v.flow.Dominated(block))<<32
		for i, next := range b.First[first+1 : end+1] {
			rows[i] = availability{start + uint64(next), length - uint64(next)}
		}
		if b.Op[end-1] == OpInvoke {
			available[end-1] = v.afterInvoke(block)
		}
	}
	v.available = available
}

// afterInvoke returns the places that the normal edge of a block's invoke dominates.
func (v *Verifier) afterInvoke(block BlockID) availability {
	successors := v.flow.Succ.Of(block)
	if len(successors) != 2 || v.flow.Parent[successors[0]] != block {
		return availability{}
	}
	normal := successors[0]
	for _, from := range v.flow.Pred.Of(normal) {
		if from != block && v.flow.Reachable(from) && !v.flow.Dominates(normal, from) {
			return availability{}
		}
	}
	return availability{v.blockStart(normal), uint64(v.flow.Dominated(normal)) << 32}
}

const notDominated = "an operand's definition does not dominate this use"

// checkDominance checks the uses in a block's rows from first on, which are not phis.
func (v *Verifier) checkDominance(block BlockID, first Row) {
	if !v.flow.Reachable(block) {
		return
	}
	b := v.batch
	from, to := b.First[first], b.First[b.Blocks.FirstRow[block+1]]
	available, other := v.available, Value(b.Len())
	place := v.blockStart(block) + uint64(from)
	for _, operand := range b.Operands[from:to] {
		if !available[min(operand, other)].covers(place) {
			after, _ := slices.BinarySearch(b.First, uint32(place)+1)
			v.failRow(Row(after-1), notDominated)
		}
		place++
	}
}

// phiEdge is what the phi at hand has said of one predecessor.
type phiEdge struct {
	entries uint32
	value   Value
}

// checkPhis returns the first row after a block's phis.
func (v *Verifier) checkPhis(block BlockID) Row {
	b := v.batch
	r := b.Blocks.FirstRow[block]
	if b.Op[r] != OpPhi {
		return r
	}
	// Predecessors are sorted, so parallel edges stand together.
	predecessors := v.flow.Pred.Of(block)
	v.firstEdge = kernels.Resize(v.firstEdge, b.NumBlocks())
	for i, from := range slices.Backward(predecessors) {
		v.firstEdge[from] = uint32(i)
	}
	for ; b.Op[r] == OpPhi; r++ {
		v.checkPhi(r, block, predecessors)
	}
	return r
}

func (v *Verifier) checkPhi(r Row, block BlockID, predecessors []BlockID) {
	const oneEach = "it must have one entry for each predecessor of its block"
	b := v.batch
	values, blocks := b.Incoming(r)
	if len(values) != len(predecessors) {
		v.failRow(r, oneEach)
	}
	if !b.Module.Types.isValue(b.Type[r]) || b.Type[r] == Token {
		v.failTypes(r, "it cannot have this type")
	}
	v.edges = kernels.Zeroed(v.edges, len(values))
	types := v.operandTypes[b.First[r]:]
	for i, value := range values {
		from := blocks[i].Block()
		if blocks[i].Kind() != KindBlock || int(v.firstEdge[from]) >= len(values) {
			v.failRow(r, oneEach)
		}
		edge := &v.edges[v.firstEdge[from]]
		switch at := v.firstEdge[from] + edge.entries; {
		case int(at) >= len(predecessors) || predecessors[at] != from:
			v.failRow(r, oneEach)
		case types[i] != b.Type[r]:
			v.failTypes(r, "its values must have its type")
		case edge.entries > 0 && b.certainlyDiffer(edge.value, value):
			v.failRow(r, "it has different values for one predecessor")
		case !v.availableOnEdge(value, from, block):
			v.failRow(r, notDominated)
		}
		*edge = phiEdge{edge.entries + 1, value}
	}
}

func (v *Verifier) availableOnEdge(value Value, from, to BlockID) bool {
	b := v.batch
	if v.available[min(value, Value(b.Len()))].covers(v.blockStart(from)+None-1) || !v.flow.Reachable(from) {
		return true
	}
	return value.Row() == b.Terminator(from) && v.flow.Succ.Of(from)[0] == to
}

// certainlyDiffer compares two values of one type. Equal constants may be
// different rows, and may be spelled differently unless they are plain numbers.
func (s *Scope) certainlyDiffer(a, b Value) bool {
	if a == b || !a.IsConst() && !b.IsConst() || a.IsRow() || b.IsRow() {
		return a != b
	}
	isNumber := func(v Value) bool { return s.IsConstKind(v, ConstInt) || s.IsConstKind(v, ConstFloat) }
	return isNumber(a) && isNumber(b) && s.Const(a).Bits() != s.Const(b).Bits()
}

// checkPad checks the pad that leads a block, and the edges into it.
func (v *Verifier) checkPad(r Row, block BlockID, function GlobalID) {
	b := v.batch
	if b.Module.Globals.Personality[function] == NoValue {
		v.failRow(r, "its function needs a personality")
	}
	if b.Op[r] != OpLandingPad {
		// No target compiles funclets, so their nesting is not checked.
		if b.Op[r] == OpCatchSwitch && r != b.Terminator(block) {
			v.failRow(r, notLast)
		}
		return
	}
	clauses := b.OperandsOf(r)
	if len(clauses) == 0 && b.Flags[r]&FlagCleanup == 0 {
		v.failRow(r, "it needs a clause or cleanup")
	}
	types := &b.Module.Types
	for _, clause := range clauses {
		if t := b.TypeOf(clause); clause.IsRow() || !types.isPointer(t) && types.Kind[t] != TypeArray {
			v.failTypes(r, "a clause must be a constant pointer or array")
		}
	}
	for _, from := range v.flow.Pred.Of(block) {
		if b.Op[b.Terminator(from)] != OpInvoke || v.flow.Succ.Of(from)[0] == block {
			v.failRow(r, "only the unwind edge of an invoke may lead to it")
		}
	}
}

const notLast = "a terminator must be the last instruction of its block"

func (v *Verifier) terminatorFault(r Row, in []TypeID, function GlobalID) string {
	b := v.batch
	m, op := b.Module, b.Op[r]
	// The trailing operands that are blocks are the flow graph's edges.
	values := len(in) - len(b.Successors(r))
	if b.Type[r] != Void && !op.Is(IsCall) {
		return "it has no result"
	}
	switch op {
	case OpBr:
		return unless(len(in) == 1 && values == 0 || len(in) == 3 && values == 1 && in[0] == I1,
			"it takes a block, or an i1 and two blocks")
	case OpRet:
		result := m.Types.Elem(m.Globals.ValueType[function])
		if len(in) == 0 && result == Void || len(in) == 1 && in[0] == result && result != Void {
			return ""
		}
		entry, _ := b.FuncRows(b.FindFunc(b.FindBlock(r)))
		return unless(v.AfterPass && b.Op[entry] == OpParam && b.Flags[entry]&FlagHiddenResult != 0,
			"it must return the function's type, "+m.briefType(result))
	case OpSwitch:
		if values != len(in)/2 || m.Types.Kind[in[0]] != TypeInt {
			return "it takes an integer, and a block for the default and for each case"
		}
		return v.casesFault(r, in[:values])
	case OpIndirectBr:
		return unless(values == 1 && m.Types.isPointer(in[0]), "it takes a pointer and blocks")
	case OpResume:
		return unless(m.Globals.Personality[function] != NoValue && m.Types.isValue(in[0]),
			"it takes a value, and its function needs a personality")
	case OpInvoke:
		if len(in)-values != 2 || !v.leadsWithPad(b.Successors(r)[1].Block()) {
			return "it must unwind to a block that starts with a pad"
		}
		return v.callFault(r, in[:values])
	case OpCallBr:
		if values == len(in) {
			return "it needs a default block"
		}
		return v.callFault(r, in[:values])
	}
	return ""
}

// leadsWithPad reports whether a pad follows a block's phis. It is a binary
// search, because many invokes may share a block of many phis.
func (v *Verifier) leadsWithPad(block BlockID) bool {
	first, end := v.batch.BlockRows(block)
	ops := v.batch.Op[first:end]
	phis, _ := slices.BinarySearchFunc(ops, OpPhi, func(op, phi Opcode) int {
		if op == phi {
			return -1
		}
		return 1
	})
	return ops[phis].Is(IsPad)
}

func (v *Verifier) casesFault(r Row, types []TypeID) string {
	b := v.batch
	values, _, _ := b.Cases(r)
	v.cases = v.cases[:0]
	var wide [][]byte
	for i, value := range values {
		n, narrow := b.Int(value)
		switch {
		case types[i+1] != types[0]:
			return "its cases must have the type of its operand"
		case narrow:
			v.cases = append(v.cases, uint64(n))
		case b.IsConstKind(value, ConstData):
			wide = append(wide, bytes.TrimRight(b.Const(value).Data(), "\x00"))
		case b.IsConstKind(value, ConstZero):
			wide = append(wide, nil)
		default:
			return "its cases must be integer constants"
		}
	}
	slices.Sort(v.cases)
	slices.SortFunc(wide, bytes.Compare)
	distinct := len(slices.Compact(v.cases)) + len(slices.CompactFunc(wide, bytes.Equal))
	return unless(distinct == len(values), "it has the same case twice")
}
