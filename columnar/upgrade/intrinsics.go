package upgrade

import (
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
)

const prefix = "llvm."

// renamed gives the present start of each name that has changed. The first match counts.
var renamed = [...][2]string{
	{"experimental.vector.reduce.v2.", "vector.reduce."},
	{"experimental.vector.reduce.", "vector.reduce."},
	{"experimental.vector.extract.last.active", "experimental.vector.extract.last.active"},
	{"experimental.vector.extract.", "vector.extract."},
	{"experimental.vector.insert.", "vector.insert."},
	{"experimental.vector.reverse.", "vector.reverse."},
	{"experimental.vector.interleave2.", "vector.interleave2."},
	{"experimental.vector.deinterleave2.", "vector.deinterleave2."},
	{"experimental.stepvector.", "stepvector."},
	{"flt.rounds", "get.rounding"},
	{"amdgcn.ldexp.", "ldexp."},
}

// generic gives the target-neutral intrinsic that has replaced one of x86, by
// the start of its name after the instruction set.
var generic = [...][2]string{
	{"padds.", "sadd.sat"}, {"psubs.", "ssub.sat"}, {"paddus.", "uadd.sat"}, {"psubus.", "usub.sat"},
	{"pmaxs", "smax"}, {"pmins", "smin"}, {"pmaxu", "umax"}, {"pminu", "umin"}, {"sqrt.p", "sqrt"},
}

// presentName returns the name that an intrinsic has now, perhaps with stale suffixes.
func presentName(name string) string {
	rest := name[len(prefix):]
	for _, pair := range renamed {
		if tail, found := strings.CutPrefix(rest, pair[0]); found {
			return prefix + pair[1] + tail
		}
	}
	for _, set := range [...]string{"x86.sse.", "x86.sse2.", "x86.sse41.", "x86.avx.", "x86.avx2."} {
		if operation, found := strings.CutPrefix(rest, set); found {
			for _, pair := range generic {
				if strings.HasPrefix(operation, pair[0]) {
					return prefix + pair[1]
				}
			}
		}
	}
	return name
}

// callChange says how the calls to one declaration change.
type callChange struct {
	callee    columnar.GlobalID
	old, new  columnar.TypeID // signatures
	intrinsic columnar.Intrinsic
	// dropped is the argument that has gone, or -1. If it was an alignment,
	// aligned has the attribute lists that say the same, by columnar.Align.
	dropped int
	aligned []columnar.AttrListID
	// atomic, if set, replaces the calls instead.
	atomic *atomicChange
}

// maxAlign is 2^32 bytes, LLVM's limit.
const maxAlign = 33

// upgradeIntrinsics renames and retypes declarations. Where two end up with one
// name, the later stays as it was, and its calls go to the other.
func (p *Plan) upgradeIntrinsics(m *columnar.Module) {
	g := &m.Globals
	var declared []columnar.GlobalID
	byName := map[string]columnar.GlobalID{}
	for id := range columnar.GlobalID(g.Len()) {
		if g.Kind[id] == columnar.GlobalFunction && g.Flags[id]&columnar.GlobalDefined == 0 && strings.HasPrefix(m.GlobalName(id), prefix) {
			declared, byName[m.GlobalName(id)] = append(declared, id), id
		}
	}
	var aligned [2][]columnar.AttrListID // by the position of the pointer
	for _, id := range declared {
		name, change := planDeclaration(m, id)
		if change.atomic = planAtomic(m, id); name == m.GlobalName(id) && change.old == change.new && change.atomic == nil {
			continue
		}
		if other, taken := byName[name]; taken && other != id {
			change.callee = other
		} else {
			byName[name], g.Name[id], g.ValueType[id] = id, m.Strings.Add(name), change.new
			g.Attrs[id] = withoutParam(m, g.Attrs[id], change.dropped)
		}
		if pointer := change.dropped - 1; pointer >= 0 {
			if aligned[pointer] == nil {
				aligned[pointer] = alignedLists(m, pointer)
			}
			change.aligned = aligned[pointer]
		}
		if change.callee != id || change.old != change.new || change.atomic != nil {
			if p.calls == nil {
				p.calls = make([]*callChange, g.Len())
			}
			p.calls[id] = &change
		}
	}
}

// planDeclaration returns the present name and form of an intrinsic.
func planDeclaration(m *columnar.Module, id columnar.GlobalID) (string, callChange) {
	name, signature := presentName(m.GlobalName(id)), m.Globals.ValueType[id]
	change := callChange{callee: id, old: signature, new: signature, intrinsic: columnar.LookupIntrinsic(name), dropped: -1}
	wanted, members := change.intrinsic.Info().Signature, m.Types.MembersOf(signature)
	const mostParams = 8
	if wanted == "" || len(members) > mostParams || slices.ContainsFunc(members, m.Types.IsAggregate) {
		return name, change
	}
	members = slices.Clone(members)
	extra := len(members) - 1 - (len(wanted) - strings.IndexByte(wanted, '(') - len("()"))
	switch change.intrinsic {
	case columnar.IntrinsicLifetimeStart, columnar.IntrinsicLifetimeEnd:
		change.dropped = 0 // the size
	case columnar.IntrinsicMaskedLoad, columnar.IntrinsicMaskedGather:
		change.dropped = 1
	case columnar.IntrinsicMaskedStore, columnar.IntrinsicMaskedScatter:
		change.dropped = 2
	case columnar.IntrinsicVarAnnotation, columnar.IntrinsicPtrAnnotation:
		if extra == -1 {
			members = append(members, members[2]) // the annotation's arguments
		}
	}
	if extra != 1 {
		change.dropped = -1
	} else if change.dropped >= 0 {
		members = slices.Delete(members, 1+change.dropped, 2+change.dropped)
	}
	change.new = m.Types.Add(columnar.Type{Kind: columnar.TypeFunction, Flags: m.Types.Flags[signature] & columnar.TypeVariadic, Members: members})
	return string(columnar.AppendIntrinsicName(nil, m, change.intrinsic, members[0], members[1:])), change
}

// firstParam is the position of the first parameter in an attribute list.
const firstParam = 2

func withoutParam(m *columnar.Module, list columnar.AttrListID, param int) columnar.AttrListID {
	sets := m.Attributes.Sets(list)
	if param < 0 || firstParam+param >= len(sets) {
		return list
	}
	return m.Attributes.AddList(slices.Concat(sets[:firstParam+param], sets[firstParam+param+1:]))
}

// alignedLists returns, for each alignment, the list that gives it to one parameter.
func alignedLists(m *columnar.Module, param int) []columnar.AttrListID {
	lists, sets := make([]columnar.AttrListID, maxAlign+1), make([]columnar.AttrSetID, firstParam+param+1)
	for align := columnar.Align(1); align <= maxAlign; align++ {
		sets[firstParam+param] = m.Attributes.AddSet([]columnar.Attribute{{Kind: columnar.AttrAlignment, Int: align.Bytes()}})
		lists[align] = m.Attributes.AddList(sets)
	}
	return lists
}

// changeCall rewrites a call. One that does not fit its callee is left to the verifier.
func (u *Upgrader) changeCall(r columnar.Row, change *callChange) {
	e, b := &u.editor, u.editor.Batch
	call, types := b.Aux[r], &b.Module.Types
	if b.Calls.Signature[call] != change.old {
		return
	}
	if change.atomic != nil {
		u.changeAtomic(r, change.atomic)
		return
	}
	operands := append(u.operands[:0], b.OperandsOf(r)...)
	operands[0] = change.callee.Value()
	if at := 1 + change.dropped; at > 0 {
		b.Calls.Attrs[call] = 0
		if change.aligned != nil {
			bytes, _ := b.Int(operands[at])
			align := columnar.AlignOf(uint64(uint32(bytes)))
			if align == 0 { // a gather or a scatter may leave it to the element
				align = types.Align[types.Scalar(types.MembersOf(change.new)[change.dropped-1])]
			}
			b.Calls.Attrs[call] = change.aligned[min(align, maxAlign)]
		} else if operands[2] = allocaBehind(b, operands[2]); operands[2] == columnar.NoValue {
			e.Delete(r) // a lifetime marker now applies to nothing else
			return
		}
		operands = slices.Delete(operands, at, at+1)
		b.Calls.NumArgs[call]--
	} else if change.new != change.old {
		params := types.Params(change.new)
		operands = slices.Insert(operands, len(params), e.Zero(params[len(params)-1]))
		b.Calls.NumArgs[call]++
	}
	b.Calls.Signature[call], b.Calls.Intrinsic[call], u.operands = change.new, change.intrinsic, operands
	e.SetOperands(r, operands...)
}

// allocaBehind returns the alloca whose address v is, through casts and zero offsets, or NoValue.
func allocaBehind(b *columnar.Batch, v columnar.Value) columnar.Value {
	isNotZero := func(index columnar.Value) bool {
		n, isInt := b.Int(index)
		return !isInt || n != 0
	}
	// Unreachable code may cast in a circle.
	for steps := 0; v.IsRow() && steps < columnar.MaxNesting; steps++ {
		switch op, operands := b.Op[v], b.OperandsOf(v.Row()); {
		case op == columnar.OpAlloca:
			return v
		case op == columnar.OpBitCast, op == columnar.OpGetElementPtr && !slices.ContainsFunc(operands[1:], isNotZero):
			v = operands[0]
		default:
			return columnar.NoValue
		}
	}
	return columnar.NoValue
}
