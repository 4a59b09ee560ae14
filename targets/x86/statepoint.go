package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/statepoint"
)

// siteTable holds a batch's statepoints, stack maps and patch points between selection and emission.
type siteTable struct {
	sites     []site
	locations []siteLocation
}

type site struct {
	kind        statepoint.Kind
	id          uint64
	patchBytes  uint32
	pairs       uint32
	first, end  int // in locations
	firstState  int // among the row's operands: the first that is recorded and not passed
	firstResult int // the first TiedSlot, or the result of an anyregcc patch point
	conv        columnar.CallConv
	callsTarget bool
}

// siteLocation is a statepoint.Location before allocation.
type siteLocation struct {
	source locationSource
	size   uint16
	area   mode  // of a frame address
	number int64 // a constant, a displacement, or an operand counted as source says
}

type locationSource uint8

const (
	fromConstant locationSource = iota
	fromFrameAddress
	fromFrameMemory
	fromState  // counted from site.firstState
	fromResult // counted from site.firstResult
)

// siteBuilder is the scratch state of one site.
type siteBuilder struct {
	statepoint.Sites
	state    []machine.Operand
	roots    []machine.VReg // the managed values that the row updates
	paired   []bool         // beside roots: it is recorded as a derived pointer
	rootOf   []uint32       // one more than the index in roots, by virtual register
	relocate []relocation
	pairs    []siteLocation
	// unmoved are the derived pointers recorded so far that are not roots.
	unmoved map[siteLocation]bool
	// parts holds the new value of each part of a gc.relocate, from the row's home.
	parts []machine.VReg
}

// relocation says that siteBuilder.parts[part] is the new value of a root.
type relocation struct{ part, root int }

func constantLocation(n int64) siteLocation {
	return siteLocation{source: fromConstant, size: 8, number: n}
}

// selectSite lowers a call or an invoke of any statepoint.Kind. It returns the
// underlying call, for takeResults.
func (s *selector) selectSite(row columnar.Row, kind statepoint.Kind, m mode) call {
	described, err := s.builder.Describe(row, kind)
	if err != nil {
		panic(err)
	}
	var c call
	s.describeCall(&c, row)
	if kind != statepoint.DeoptCall {
		c = call{callee: described.Callee, args: described.Args, result: described.Result, conv: c.conv, attrs: c.attrs,
			hidden: -described.FirstArg, isVariadic: described.IsVariadic, traits: c.traits}
	}
	if !s.splitter.FitsResultRegisters(c.result, c.conv) {
		s.refuse("a %s that returns %s in memory", kind, s.b.Module.TypeString(c.result))
	}
	lowered := site{kind: kind, id: described.ID, patchBytes: described.PatchBytes, conv: c.conv, first: len(s.sites.locations)}
	s.builder.state = s.builder.state[:0]
	if kind.HasStatepointLayout() {
		s.lowerStatepoint(&described, &lowered, &c, m)
	} else {
		s.lowerPatchPoint(&described, &lowered, &c, m)
	}
	if c.popped != 0 || c.errorSlot.isMemory() {
		s.refuse("a %s with a swifterror argument, or whose callee pops its arguments", kind)
	}
	if lowered.end = len(s.sites.locations); lowered.end-lowered.first > statepoint.MaxLocations {
		s.refuse("a %s with more than %d locations", kind, statepoint.MaxLocations)
	}
	s.sites.sites = append(s.sites.sites, lowered)
	s.fn.frame.hasCalls = true
	return c
}

func (s *selector) record(locations ...siteLocation) {
	s.sites.locations = append(s.sites.locations, locations...)
}

// rowOperands returns how many operands the open row has so far.
func (s *selector) rowOperands() int { return len(s.code.Operands) - int(s.code.First[s.code.Len()]) }

func (s *selector) lowerStatepoint(described *statepoint.Site, lowered *site, c *call, m mode) {
	builder, types := &s.builder, &s.b.Module.Types
	builder.roots, builder.paired = builder.roots[:0], builder.paired[:0]
	builder.relocate, builder.pairs, builder.unmoved = builder.relocate[:0], builder.pairs[:0], nil
	for _, relocate := range described.Relocates {
		base, derived := builder.Indexes(relocate)
		s.rows[relocate].home = machine.VReg(len(builder.parts))
		s.addPairs(described.Live[base:], described.Live[derived:], true)
	}
	s.record(constantLocation(int64(c.conv)), constantLocation(int64(described.Flags)), constantLocation(int64(len(described.State))))
	for i, v := range described.State {
		// The collector must also update a managed pointer that only the deopt state holds.
		if parts := s.parts(described.State[i:]); lowered.kind == statepoint.Statepoint && statepoint.IsManaged(types, s.b.TypeOf(v)) {
			if s.addPairs(described.State[i:], described.State[i:], false); len(parts) == 1 {
				location, _ := s.rootLocation(parts[0], uint16(types.StoreSize(s.b.TypeOf(v))))
				s.record(location)
				continue
			}
			s.refuse("a vector of more than two managed pointers in a deopt bundle")
		}
		s.record(s.stateLocation(described.State[i:], machine.UseSlot))
	}
	s.record(builder.pairs...)
	lowered.pairs = uint32(len(builder.pairs) / 2)
	for _, v := range described.Live {
		if location, isFixed := s.fixedLocation(v); isFixed && location.source == fromFrameAddress {
			s.record(location)
		}
	}

	s.passArgs(c)
	var callee place
	switch lowered.callsTarget = lowered.patchBytes == 0; {
	case !lowered.callsTarget:
	case lowered.kind == statepoint.Deoptimize:
		callee = symbolPlace(s.out.External(statepoint.DeoptimizeRuntime))
	default:
		if callee = s.calleePlace(c); !callee.isMemory() {
			s.use(callee.base)
		}
	}
	s.joinUppers()
	s.code.Operands = append(s.code.Operands, s.operands...)
	lowered.firstState = s.rowOperands()
	s.code.Operands = append(s.code.Operands, builder.state...)
	for _, root := range builder.roots {
		s.operand(root, machine.UseSlot, machine.NoReg)
		builder.rootOf[root] = 0
	}
	s.clobberFor(c)
	s.defineResults(c)
	lowered.firstResult = s.rowOperands()
	moved := machine.VReg(len(s.code.Class))
	for _, root := range builder.roots {
		s.code.Managed = append(s.code.Managed, s.result(s.code.Class[root], machine.TiedSlot, machine.NoReg))
	}
	for _, r := range builder.relocate {
		builder.parts[r.part] = moved + machine.VReg(r.root)
	}
	op := opDEOPTCALL
	if lowered.kind == statepoint.Statepoint {
		op = opSTATEPOINT
	}
	s.rowAt(op, m, callee, int32(len(s.sites.sites)))
	if s.fn.reentered = s.fn.reentered || c.traits&returnsTwice != 0; lowered.kind == statepoint.Deoptimize {
		s.row(opUD2, 0, 0)
		s.blockEnd = s.current
	}
}

// addPairs records a derived pointer with its base, part by part, unless it is
// recorded already. Each stands first in its slice.
func (s *selector) addPairs(base, derived []columnar.Value, isRelocated bool) {
	builder, bases := &s.builder, s.parts(base)
	left := s.b.Module.Types.StoreSize(s.b.TypeOf(derived[0]))
	for i, part := range s.parts(derived) {
		size := min(left, s.b.Module.Types.StoreSize(s.b.TypeOf(part)))
		left -= size
		location, root := s.rootLocation(part, uint16(size))
		if isRelocated {
			if root >= 0 {
				builder.relocate = append(builder.relocate, relocation{len(builder.parts), root})
			}
			builder.parts = append(builder.parts, s.reg(part))
		}
		if size > 0 && builder.isNewPair(location, root) {
			baseLocation, _ := s.rootLocation(bases[i], uint16(size))
			builder.pairs = append(builder.pairs, baseLocation, location)
		}
	}
}

func (b *siteBuilder) isNewPair(derived siteLocation, root int) (isNew bool) {
	if root >= 0 {
		isNew, b.paired[root] = !b.paired[root], true
		return isNew
	}
	if b.unmoved == nil {
		b.unmoved = map[siteLocation]bool{}
	}
	isNew, b.unmoved[derived] = !b.unmoved[derived], true
	return isNew
}

// rootLocation returns where the collector finds a managed value, and its index
// among the roots, which is negative for a constant or an alloca.
func (s *selector) rootLocation(v columnar.Value, size uint16) (siteLocation, int) {
	if location, isFixed := s.fixedLocation(v); isFixed {
		return location, -1
	}
	builder, root := &s.builder, s.storable(s.reg(v))
	for len(builder.rootOf) <= int(root) {
		builder.rootOf = append(builder.rootOf, 0)
	}
	if builder.rootOf[root] == 0 {
		builder.roots, builder.paired = append(builder.roots, root), append(builder.paired, false)
		builder.rootOf[root] = uint32(len(builder.roots))
	}
	index := int(builder.rootOf[root] - 1)
	return siteLocation{source: fromResult, size: size, number: int64(index)}, index
}

// fixedLocation returns the location of a value that needs no operand: a number or a static alloca.
func (s *selector) fixedLocation(v columnar.Value) (siteLocation, bool) {
	b := s.b
	if v.IsRow() {
		if b.Op[v] != columnar.OpAlloca || s.rows[v].home>>30 != deferred>>30 {
			return siteLocation{}, false
		}
		p := s.address(v)
		return siteLocation{source: fromFrameAddress, size: 8, area: p.mode, number: int64(p.disp)}, true
	}
	switch {
	case !v.IsConst() || infoOf(b.TypeOf(v)).class == classVector:
	case b.IsUndefined(v):
		return constantLocation(statepoint.Undefined), true
	case b.Const(v).Kind() <= columnar.ConstZero:
		return constantLocation(int64(b.Const(v).Bits())), true
	}
	return siteLocation{}, false
}

// storable returns a virtual register with the same value as a constant, since only those have slots.
func (s *selector) storable(v machine.VReg) machine.VReg {
	if !v.IsConstant() {
		return v
	}
	return s.copyRegister(v, s.code.ClassOf(v))
}

// stateLocation returns the location of the first of values, which is only read.
func (s *selector) stateLocation(values []columnar.Value, role machine.Role) siteLocation {
	types, parts := &s.b.Module.Types, s.parts(values)
	t := s.b.TypeOf(values[0])
	size := types.StoreSize(t)
	if len(parts) != 1 || types.IsAggregate(t) || types.IsVector(t) && types.Bits[types.Elem(t)] != types.Bits[types.Scalar(s.b.TypeOf(parts[0]))] {
		return s.gatherInFrame(t, parts)
	}
	if location, isFixed := s.fixedLocation(parts[0]); isFixed {
		return location
	}
	v := s.reg(parts[0])
	if t == columnar.I1 {
		v = s.extend(parts[0], false, size32)
	}
	s.builder.state = append(s.builder.state, machine.Operand{VReg: s.storable(v), Role: role, Reg: machine.NoReg})
	return siteLocation{source: fromState, size: uint16(size), number: int64(len(s.builder.state) - 1)}
}

// gatherInFrame stores the parts of a wide integer or vector side by side, since one location must hold it.
func (s *selector) gatherInFrame(t columnar.TypeID, parts []columnar.Value) siteLocation {
	types := &s.b.Module.Types
	if !s.isStorable(t) || types.Size[t] > statepoint.MaxLocations {
		s.refuse("a value of type %s in a stack map", s.b.Module.TypeString(t))
	}
	part := s.b.TypeOf(parts[0])
	step := int32(types.Size[part])
	area := s.allocateLocal(int64(step)*int64(len(parts)), 8)
	for i, v := range parts {
		s.storeValue(part, v, area.offset(step*int32(i)))
	}
	return siteLocation{source: fromFrameMemory, size: uint16(types.StoreSize(t)), area: area.mode, number: int64(area.disp)}
}
