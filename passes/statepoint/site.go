// Package statepoint is the target-neutral part of lowering garbage-collection
// statepoints, deoptimizing calls, stack maps and patch points: what each asks
// for ([Site]), what is recorded of it ([Maps]), and the proof that no managed
// pointer outlives one unrelocated ([Check]).
//
// A target lowers a site to one machine row. Its managed pointers are UseSlot
// operands and their relocations are TiedSlot results. So a relocated pointer is
// born in the slot that the collector updates, on the unwind edge too, and is not
// stored again for the next statepoint; and slots are shared like any others.
package statepoint

import (
	"strconv"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// Kind classifies a site.
type Kind uint8

// The kinds of site.
const (
	NotSite Kind = iota
	Statepoint
	DeoptCall  // a call with a deopt bundle
	Deoptimize // llvm.experimental.deoptimize, which does not return
	StackMap
	PatchPoint
)

var kindNames = [...]string{"", "statepoint", "deopt", "deoptimize", "stackmap", "patchpoint"}

func (k Kind) String() string { return kindNames[k] }

// HasStatepointLayout reports whether a record's locations start with the calling
// convention, the flags and the number of deopt values.
func (k Kind) HasStatepointLayout() bool { return k < StackMap }

const (
	// DeoptimizeRuntime is the function that a Deoptimize calls.
	DeoptimizeRuntime = "__llvm_deoptimize"
	// Undefined is recorded for undef and poison.
	Undefined = 0xfefefefe

	defaultDeoptID = 0xabcdef0f
	// maxPatchBytes is far above any real patch, and keeps a module's code in proportion to its size.
	maxPatchBytes = 1 << 16
	managedSpace  = 1
)

// IsManaged reports whether a type is a pointer that the collector may move, or a vector of them.
func IsManaged(types *columnar.Types, t columnar.TypeID) bool {
	t = types.Scalar(t)
	return types.Kind[t] == columnar.TypePointer && types.Len[t] == managedSpace
}

// KindOf classifies a call or an invoke.
func KindOf(b *columnar.Batch, row columnar.Row) Kind {
	switch b.IntrinsicOf(row) {
	case columnar.IntrinsicStatepoint:
		return Statepoint
	case columnar.IntrinsicDeoptimize:
		return Deoptimize
	case columnar.IntrinsicStackMap:
		return StackMap
	case columnar.IntrinsicPatchPoint:
		return PatchPoint
	case columnar.NotIntrinsic:
		if _, has := b.Bundle(row, "deopt"); has {
			return DeoptCall
		}
	}
	return NotSite
}

// Site is what a row asks for. Its slices are views of the batch.
type Site struct {
	Kind       Kind
	ID         uint64
	PatchBytes uint32
	Flags      uint64

	// The underlying call. Args starts at argument FirstArg of the row.
	Callee     columnar.Value
	Args       []columnar.Value
	FirstArg   int
	Result     columnar.TypeID
	IsVariadic bool

	// State is the deopt state, or the live values of a stack map or a patch point.
	State []columnar.Value
	// Live is the gc-live bundle, and Relocates are the gc.relocate rows that index it.
	Live      []columnar.Value
	Relocates []columnar.Row
}

// Sites describes the sites of one batch.
type Sites struct {
	b       *columnar.Batch
	indexed bool

	calls, relocates, owners []columnar.Row
	first, byOwner           []uint32
}

// Reset starts on a batch. It costs nothing until a statepoint is described.
func (s *Sites) Reset(b *columnar.Batch) { s.b, s.indexed = b, false }

func (s *Sites) fail(row columnar.Row, format string, args ...any) {
	b := s.b
	panic(b.Module.Invalid(b.Funcs.Global[b.FindFunc(b.FindBlock(row))], format, args...))
}

// Describe returns what a row of this kind asks for.
func (s *Sites) Describe(row columnar.Row, kind Kind) (site Site, err error) {
	defer columnar.Catch(&err)
	b := s.b
	args := b.Args(row)
	site = Site{Kind: kind, Callee: b.Operand(row, 0), Args: args, Result: b.Type[row]}
	site.State, _ = b.Bundle(row, "deopt")
	var patchBytes uint64
	if kind == DeoptCall || kind == Deoptimize {
		site.ID, patchBytes = s.directive(row, "statepoint-id", defaultDeoptID), s.directive(row, "statepoint-num-patch-bytes", 0)
	} else {
		site.ID, patchBytes = s.number(args[0]), s.number(args[1])
	}
	if patchBytes > maxPatchBytes {
		s.fail(row, "a %s with more than %d bytes to patch", kind, maxPatchBytes)
	}
	site.PatchBytes = uint32(patchBytes)

	switch kind {
	case Deoptimize:
		site.Result = columnar.Void
	case StackMap:
		site.Args, site.State = nil, args[2:]
	case PatchPoint:
		site.State = s.takeCall(row, &site, 4)
	case Statepoint:
		s.describeStatepoint(row, &site)
	}
	return site, nil
}

// number returns an immediate argument, which the verifier has checked is one.
func (s *Sites) number(v columnar.Value) uint64 {
	n, _ := s.b.Int(v)
	return columnar.ZeroExtend(uint64(n), s.b.Module.Types.Bits[s.b.TypeOf(v)])
}

// directive returns the number in a string attribute of a call.
func (s *Sites) directive(row columnar.Row, key string, otherwise uint64) uint64 {
	m := s.b.Module
	text, _ := m.StringAttr(m.Attributes.OfFunction(s.b.Calls.Attrs[s.b.Aux[row]]), key)
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return n
	}
	return otherwise
}

// takeCall reads the target, the argument count and the arguments, and returns what follows them.
func (s *Sites) takeCall(row columnar.Row, site *Site, firstArg int) []columnar.Value {
	args := s.b.Args(row)
	count := s.number(args[3])
	if count > uint64(len(args)-firstArg) {
		s.fail(row, "a %s has fewer call arguments than it declares", site.Kind)
	}
	site.Callee, site.FirstArg, site.Args = args[2], firstArg, args[firstArg:][:count]
	return args[firstArg+int(count):]
}

func (s *Sites) describeStatepoint(row columnar.Row, site *Site) {
	b, m := s.b, s.b.Module
	site.Flags = s.number(b.Args(row)[4])
	for _, count := range s.takeCall(row, site, 5) {
		if n, isInt := b.Int(count); !isInt || n != 0 {
			s.fail(row, "a statepoint has transition or deopt values among its arguments, and not in bundles")
		}
	}
	signature, has := m.Attributes.IntOf(b.ArgAttrs(row, 2), columnar.AttrElementType)
	if !has || m.Types.Kind[signature] != columnar.TypeFunction {
		s.fail(row, "the target of a statepoint has no elementtype attribute with its signature")
	}
	site.Result = m.Types.Elem(columnar.TypeID(signature))
	site.IsVariadic = m.Types.Flags[signature]&columnar.TypeVariadic != 0
	site.Live, _ = b.Bundle(row, "gc-live")

	s.index()
	site.Relocates = s.relocates[s.first[row]:s.first[row+1]]
	for _, relocate := range site.Relocates {
		base, derived := s.Indexes(relocate)
		if max(base, derived) >= len(site.Live) {
			s.fail(row, "a gc.relocate names a value beyond its statepoint's gc-live bundle")
		}
		shape := func(t columnar.TypeID) [2]uint64 {
			return [2]uint64{uint64(m.Types.Kind[m.Types.Scalar(t)]), m.Types.Bits[t]}
		}
		if want := shape(b.Type[relocate]); want[0] != uint64(columnar.TypePointer) ||
			shape(b.TypeOf(site.Live[base])) != want || shape(b.TypeOf(site.Live[derived])) != want {
			s.fail(row, "a gc.relocate, its base and its derived pointer are not pointers of one shape")
		}
	}
}

// Indexes returns where the base and the derived pointer of a gc.relocate stand in Site.Live.
func (s *Sites) Indexes(relocate columnar.Row) (base, derived int) {
	args := s.b.Args(relocate)
	return int(s.number(args[1])), int(s.number(args[2]))
}

// Owner returns the statepoint of a gc.result or a gc.relocate, or None if its token is undefined.
func (s *Sites) Owner(row columnar.Row) (owner columnar.Row, err error) {
	defer columnar.Catch(&err)
	return s.owner(row), nil
}

func (s *Sites) owner(row columnar.Row) columnar.Row {
	b := s.b
	token := b.Args(row)[0]
	if !token.IsRow() {
		return columnar.None
	}
	owner := token.Row()
	if b.Op[owner] == columnar.OpLandingPad && b.IntrinsicOf(row) == columnar.IntrinsicGCRelocate {
		invokes := b.Flow().Pred.Of(b.FindBlock(owner))
		if len(invokes) != 1 {
			s.fail(row, "the landing pad of a gc.relocate has more than one invoke")
		}
		owner = b.Terminator(invokes[0])
	}
	if b.IntrinsicOf(owner) != columnar.IntrinsicStatepoint {
		s.fail(row, "the token of a %s is not that of a statepoint", b.IntrinsicOf(row))
	}
	return owner
}

var intrinsicOp = kernels.SetOf(columnar.OpIntrinsic)

// index groups the batch's relocations by their statepoints.
func (s *Sites) index() {
	if s.indexed {
		return
	}
	b := s.b
	s.calls, s.owners = kernels.SelectIn(s.calls, b.Op, &intrinsicOp), s.owners[:0]
	found := s.calls[:0]
	for _, row := range s.calls {
		if b.IntrinsicOf(row) != columnar.IntrinsicGCRelocate {
			continue
		}
		if owner := s.owner(row); owner != columnar.None {
			found, s.owners = append(found, row), append(s.owners, owner)
		}
	}
	s.first, s.byOwner = kernels.GroupBy(s.first, s.byOwner, s.owners, b.Len())
	s.relocates, s.indexed = kernels.Gather(s.relocates, found, s.byOwner), true
}
