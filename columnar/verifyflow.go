package columnar

import (
	"bytes"
	"slices"
	"sort"

	"github.com/batchc/batchc/kernels"
)

// checkBlocks establishes what building the flow graph relies on.
func (v *Verifier) checkBlocks() {
	b := v.batch
	v.funcOf = kernels.Resize(v.funcOf, b.NumBlocks())
	for f := range FuncID(b.NumFuncs()) {
		entry, end := b.FuncBlocks(f)
		if entry == end {
			panic(b.Module.Invalid(b.Funcs.Global[f], "a function's body has no blocks"))
		}
		for block := entry; block < end; block++ {
			if first, after := b.BlockRows(block); first == after || !b.Op[after-1].Is(IsTerminator) {
				v.fail(block, "a block does not end in a terminator")
			}
			v.funcOf[block] = f
		}
	}
}

func (v *Verifier) checkEdges() {
	b := v.batch
	v.flow = b.Flow()
	successors := &v.flow.Succ
	for f := range FuncID(b.NumFuncs()) {
		entry, end := b.FuncBlocks(f)
		for edge := successors.First[entry]; edge < successors.First[end]; edge++ {
			if to := successors.To[edge]; to <= entry || to >= end {
				after, _ := slices.BinarySearch(successors.First, edge+1)
				v.failRow(b.Terminator(BlockID(after-1)), "a successor must be a block of the function other than its entry")
			}
		}
	}
}

// phiEdge is what the phi at hand has said of one predecessor.
type phiEdge struct {
	entries uint32
	value   Value
}

// leadsBlock reports whether only phis come before a row in a block that is not an entry.
func (v *Verifier) leadsBlock(r Row) bool {
	b, block := v.batch, v.blockOf[r]
	return block != b.Funcs.FirstBlock[v.funcOf[block]] && (r == b.Blocks.FirstRow[block] || b.Op[r-1] == OpPhi)
}

const notLeading = "it must stand at the top of a block other than the entry"

func (v *Verifier) checkPhis() {
	v.firstEdge = kernels.Resize(v.firstEdge, v.batch.NumBlocks())
	block, predecessors := BlockID(None), []BlockID(nil)
	for _, r := range v.phis {
		if !v.leadsBlock(r) {
			v.failRow(r, notLeading)
		}
		if v.blockOf[r] != block {
			// Predecessors are sorted, so parallel edges stand together.
			block, predecessors = v.blockOf[r], v.flow.Pred.Of(v.blockOf[r])
			for i := len(predecessors) - 1; i >= 0; i-- {
				v.firstEdge[predecessors[i]] = uint32(i)
			}
		}
		v.checkPhi(r, block, predecessors)
	}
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
		case value.IsRow() && !v.availableOnEdge(value.Row(), from, block):
			v.failRow(r, notDominated)
		}
		*edge = phiEdge{edge.entries + 1, value}
	}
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

func (v *Verifier) checkPads() {
	for _, r := range v.selectRows(&padOpcodes) {
		switch b := v.batch; {
		case !v.leadsBlock(r):
			v.failRow(r, notLeading)
		case b.Module.Globals.Personality[v.globalOf(r)] == NoValue:
			v.failRow(r, "its function needs a personality")
		case b.Op[r] == OpLandingPad: // no target compiles funclets, so their nesting is not checked
			v.checkLandingPad(r, v.blockOf[r])
		}
	}
}

func (v *Verifier) checkLandingPad(r Row, block BlockID) {
	b := v.batch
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

const (
	notLast  = "a terminator must be the last instruction of its block"
	noResult = "it has no result"
)

func (v *Verifier) checkTerminators() {
	b := v.batch
	// The first operand's type and the number of successors, by half the number of operands.
	firstType, edges := [2]TypeID{Label, I1}, v.flow.Succ.First
	for _, r := range v.selectOpcode(OpBr) {
		block, count := v.blockOf[r], b.First[r+1]-b.First[r]
		switch {
		case r != b.Terminator(block):
			v.failRow(r, notLast)
		case b.Type[r] != Void:
			v.failRow(r, noResult)
		case count&^2 != 1 || v.operandTypes[b.First[r]] != firstType[count>>1&1] || edges[block+1]-edges[block] != 1+count>>1:
			v.failTypes(r, "it takes a block, or an i1 and two blocks")
		}
	}
	for _, r := range v.selectRows(&terminatorOpcodes) {
		if r != b.Terminator(v.blockOf[r]) {
			v.failRow(r, notLast)
		}
		if rule := v.terminatorFault(r, v.typesOf(r)); rule != "" {
			v.failTypes(r, rule)
		}
	}
}

func (v *Verifier) terminatorFault(r Row, in []TypeID) string {
	b := v.batch
	m, op, function := b.Module, b.Op[r], v.globalOf(r)
	successors := v.flow.Succ.Of(v.blockOf[r])
	values := len(in) - len(successors)
	if b.Type[r] != Void && !op.Is(IsCall|IsPad) {
		return noResult
	}
	switch op {
	case OpRet:
		result := m.Types.Elem(m.Globals.ValueType[function])
		if len(in) == 0 && result == Void || len(in) == 1 && in[0] == result && result != Void ||
			v.AfterPass && b.hasHiddenResult(v.funcOf[v.blockOf[r]]) {
			return ""
		}
		return "it must return the function's type, " + m.briefType(result)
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
		if len(successors) != 2 || !v.leadsWithPad(successors[1]) {
			return "it must unwind to a block that starts with a pad"
		}
		return v.callFault(r, in[:values])
	case OpCallBr:
		if len(successors) == 0 {
			return "it needs a default block"
		}
		return v.callFault(r, in[:values])
	}
	return ""
}

// leadsWithPad reports whether a pad follows a block's phis. It skips them by
// binary search, because many invokes may share a block of many phis.
func (v *Verifier) leadsWithPad(block BlockID) bool {
	first, end := v.batch.BlockRows(block)
	ops := v.batch.Op[first:end]
	if ops[0] == OpPhi {
		ops = ops[sort.Search(len(ops), func(i int) bool { return ops[i] != OpPhi }):]
	}
	return ops[0].Is(IsPad)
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
