package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/statepoint"
	"github.com/batchc/batchc/targets/object"
)

// call describes a call to make. Its fields need not all come from one row.
type call struct {
	callee columnar.Value
	args   []columnar.Value
	result columnar.TypeID
	conv   columnar.CallConv
	// Both the call and a direct callee's declaration may carry the attributes.
	attrs, calleeAttrs columnar.AttrListID
	hidden             int // how far args are ahead of their attributes: 1 if they start with the address of the result
	traits             callTraits
	isVariadic         bool
	isTail             bool // the arguments replace the function's own

	// passArgs finds these.
	popped    int32        // by the callee
	errorSlot place        // the variable that a swifterror argument points to, if there is one
	error     machine.VReg // its new value, from emitCall
}

// describeCall fills in an empty call from a row.
func (s *selector) describeCall(c *call, row columnar.Row) {
	b, m := s.b, s.b.Module
	id := b.Aux[row]
	c.callee, c.args, c.result, c.conv, c.attrs = b.Operand(row, 0), b.Args(row), b.Type[row], b.Calls.Conv[id], b.Calls.Attrs[id]
	if b.Flags[row]&columnar.FlagHiddenResult != 0 {
		c.hidden = 1
	}
	if signature := b.Calls.Signature[id]; signature != columnar.NoType {
		if c.hidden != 0 {
			s.checkHiddenResult(signature, c.callee)
		}
		c.isVariadic = m.Types.Flags[signature]&columnar.TypeVariadic != 0
		if c.callee.Kind() == columnar.KindGlobal && m.Globals.ValueType[c.callee.Global()] == signature {
			c.calleeAttrs = m.Globals.Attrs[c.callee.Global()]
		}
	}
	c.traits = s.traitsOf(c.attrs) | s.traitsOf(c.calleeAttrs)
	if b.Calls.HasBundles(columnar.CallID(id)) {
		s.checkBundles(columnar.CallID(id), statepoint.KindOf(b, row))
	}
}

// checkBundles refuses the operand bundles that would change the code.
func (s *selector) checkBundles(id columnar.CallID, kind statepoint.Kind) {
	calls := &s.b.Calls
	for _, tag := range calls.BundleTag[calls.FirstBundle[id]:calls.FirstBundle[id+1]] {
		switch name := s.b.Module.Strings.Get(tag); {
		case name == "convergencectrl", name == "deopt" && kind != statepoint.NotSite && kind.HasStatepointLayout():
		case (name == "gc-live" || name == "gc-transition") && kind == statepoint.Statepoint: // a transition needs no code here
		default:
			s.refuse("the operand bundle %q", name)
		}
	}
}

// callTraits sum up a list of attributes for the sake of calls.
type callTraits uint8

const (
	traitsKnown    callTraits = 1 << iota
	affectsPassing            // of some parameter
	returnsTwice
	bindsEagerly
	skipsTracking
)

func (s *selector) traitsOf(list columnar.AttrListID) callTraits {
	if traits := s.module.calls[list]; traits != 0 {
		return traits
	}
	return s.findTraits(list)
}

func (s *selector) findTraits(list columnar.AttrListID) callTraits {
	a, traits := &s.b.Module.Attributes, traitsKnown
	for _, set := range a.Sets(list) {
		if a.SetKinds[set].Overlaps(&passingKinds) {
			traits |= affectsPassing
		}
	}
	for i, kind := range [...]columnar.AttrKind{columnar.AttrReturnsTwice, columnar.AttrNonLazyBind, columnar.AttrNoCfCheck} {
		if a.Has(a.OfFunction(list), kind) {
			traits |= returnsTwice << i
		}
	}
	s.module.calls[list] = traits
	return traits
}

func (s *selector) selectCall(row columnar.Row) {
	if s.b.IsConstKind(s.b.Operand(row, 0), columnar.ConstAsm) {
		s.selectAsm(row)
		return
	}
	if s.b.Calls.HasBundles(columnar.CallID(s.b.Aux[row])) && s.selectIfSite(row) {
		return
	}
	var c call
	s.describeCall(&c, row)
	kind := s.b.Flags[row].TailKind()
	if c.isTail = kind == columnar.MustTail; c.isTail {
		s.callHooks(s.fn.facts.exitHooks)
	} else if kind == columnar.Tail && s.fn.varargs.calleePops && c.conv == s.b.Module.Globals.Conv[s.fn.global] {
		c.isTail = s.isInTailPosition(row, &c) // the convention promises a jump
	}
	stack := s.passArgs(&c)
	if c.isTail || kind == columnar.Tail && stack == 0 && s.isInTailPosition(row, &c) && s.canLeaveFor(&c) {
		s.tailCall(&c)
		return
	}
	s.emitCall(&c, 0)
	s.takeResults(&c)
}

// selectIfSite handles a call that needs a stack map, which is never made a jump.
func (s *selector) selectIfSite(row columnar.Row) bool {
	kind := statepoint.KindOf(s.b, row)
	if kind != statepoint.NotSite {
		c := s.selectSite(row, kind, 0)
		s.takeResults(&c)
	}
	return kind != statepoint.NotSite
}

func (s *selector) selectInvoke(row columnar.Row) {
	successors := s.b.Successors(row)
	s.edgeArgs = s.edgeArgs[:0]
	switch kind := statepoint.KindOf(s.b, row); {
	case s.b.IsConstKind(s.b.Operand(row, 0), columnar.ConstAsm):
		s.selectAsm(row)
	case s.b.IntrinsicOf(row) == columnar.IntrinsicDoNothing:
		// The landing pad needs a predecessor, though nothing ever unwinds to it.
		normal, pad := s.toward(successors[0]), s.toward(successors[1])
		s.edge(machine.OpEdge, 0, 0, pad)
		s.jump(normal)
	case s.b.IntrinsicOf(row) != columnar.NotIntrinsic && kind != statepoint.Statepoint && kind != statepoint.PatchPoint:
		s.refuseRow()
	default:
		var c call
		pad := s.toward(successors[1])
		if kind != statepoint.NotSite {
			c = s.selectSite(row, kind, unwinds)
		} else {
			s.describeCall(&c, row)
			s.passArgs(&c)
			s.emitCall(&c, unwinds)
		}
		s.unwindTo(pad, successors[1])
		if c.result != columnar.Void || c.errorSlot.isMemory() || s.b.Op[s.b.Blocks.FirstRow[successors[0].Block()]] == columnar.OpPhi {
			s.jumpToNewBlock()
			s.takeResults(&c)
		}
		s.jump(s.toward(successors[0]))
	}
}

// unwindTo adds the edge from the call just emitted to a landing pad.
func (s *selector) unwindTo(pad destination, block columnar.Value) {
	row := s.b.Blocks.FirstRow[block.Block()]
	for s.b.Op[row] == columnar.OpPhi {
		row++
	}
	s.edge(machine.OpEdge, 0, int64(s.out.Action(s.b, s.fn.id, row)), pad)
}

// jumpToNewBlock makes room for rows after an edge.
func (s *selector) jumpToNewBlock() {
	next := s.local()
	s.jump(next)
	s.continueAt(next.label)
}

func (s *selector) selectLandingPad(t columnar.TypeID) {
	if parts := s.splitter.Parts(t); len(parts) > 2 || len(parts) > 0 && infoOf(parts[0]).class != classInt ||
		len(parts) > 1 && infoOf(parts[1]).class != classInt {
		s.refuseRow()
	}
	s.set(s.defFixed(rax))
	s.defFixed(rdx)
	s.row(opLANDINGPAD, 0, 0)
}

// passArgs stores the arguments that go on the stack, leaves the operands for
// the rest in s.operands, and returns the bytes of stack.
func (s *selector) passArgs(c *call) int64 {
	b, attributes := s.b, &s.b.Module.Attributes
	var assigner argAssigner
	assigner.start(s.conventionOf(c.conv, c.isVariadic))
	s.operands = s.operands[:0]
	for i, arg := range c.args {
		whole, isPlain := b.TypeOf(arg), i >= c.hidden
		var ours, theirs columnar.AttrSetID
		if c.traits&affectsPassing != 0 && isPlain {
			ours, theirs = attributes.OfParam(c.attrs, i-c.hidden), attributes.OfParam(c.calleeAttrs, i-c.hidden)
			isPlain = !attributes.SetKinds[ours].Overlaps(&passingKinds) && !attributes.SetKinds[theirs].Overlaps(&passingKinds)
		}
		if isPlain && whole <= columnar.Ptr && assigner.ints < len(assigner.intArgs) { // by far the commonest case
			s.operands = append(s.operands, machine.Operand{VReg: s.reg(arg), Role: machine.UseFixed, Reg: assigner.nextInt()})
			continue
		}
		p := passing{sret: i < c.hidden}
		s.addPassing(&p, ours)
		s.addPassing(&p, theirs)
		s.passArg(&assigner, c, i, p)
	}
	frame := &s.fn.frame
	c.popped = int32(assigner.popped())
	frame.outgoing, frame.align = max(frame.outgoing, assigner.stack, int64(c.popped)), max(frame.align, assigner.align)
	if c.isTail {
		if c.isVariadic && c.conv == columnar.ConvWin64 {
			s.refuse("a variadic musttail call in the calling convention win64cc")
		}
		// Going by way of the outgoing area lets the arguments be read from the ones that they replace.
		s.replaceIncoming(&assigner)
		s.operands = append(s.operands, s.fn.varargs.forwarded...)
	} else if c.isVariadic {
		count := s.intConstant(int64(assigner.xmms), size32)
		s.operands = append(s.operands, machine.Operand{VReg: count, Role: machine.UseFixed, Reg: rax})
	}
	return assigner.stack
}

// passArg passes argument i of a call.
func (s *selector) passArg(a *argAssigner, c *call, i int, p passing) {
	arg, whole := c.args[i], s.b.TypeOf(c.args[i])
	switch {
	case p.byValue:
		offset, size := s.reserveByValue(a, p)
		s.copyBytes(place{mode: baseOutgoing, disp: offset}, s.memory(arg), size)
	case whole > columnar.Double && s.passWide(a, c, i):
	default:
		s.beginArg(a, whole, p)
		for _, part := range s.parts(c.args[i:]) {
			s.passPart(a, c, part, p)
		}
	}
}

func (s *selector) passPart(a *argAssigner, c *call, part columnar.Value, p passing) {
	t := s.b.TypeOf(part)
	v := s.passed(part, t, p)
	switch {
	case p.dedicated == errorReg:
		c.errorSlot = s.memory(part)
		v = s.load(t, c.errorSlot)
	case a.passesAddress(t):
		if c.isTail {
			s.refuse("a musttail call that passes %s in the calling convention win64cc", s.b.Module.TypeString(t))
		}
		copied := s.allocateLocal(16, 16)
		s.store(t, v, copied)
		v, t = s.addressValue(copied), columnar.Ptr
	}
	r, offset := a.next(t, p)
	if r == machine.NoReg {
		if infoOf(t).class == classInt {
			t = columnar.I64
		}
		s.store(t, v, place{mode: baseOutgoing, disp: offset})
		return
	}
	s.operands = append(s.operands, machine.Operand{VReg: v, Role: machine.UseFixed, Reg: r})
	if r >= xmm0 && c.isVariadic && c.conv == columnar.ConvWin64 { // the callee saves only the general registers
		bits, _ := s.asInteger(t, part)
		s.operands = append(s.operands, machine.Operand{VReg: bits, Role: machine.UseFixed, Reg: win64.intArgs[r-xmm0]})
	}
}

// calleePlace returns what a call goes to: a symbol, an entry of the global offset table, or a register.
func (s *selector) calleePlace(c *call) place {
	base, offset, ok := c.callee, int64(0), c.callee.Kind() == columnar.KindGlobal
	if c.callee.IsConst() {
		base, offset, ok = s.b.Address(c.callee)
	}
	if !ok || base == columnar.NoValue || offset != 0 {
		return inReg(s.reg(c.callee))
	}
	symbol := s.out.Base(&s.b.Scope, base)
	if c.traits&bindsEagerly != 0 && !s.out.IsDSOLocal(symbol) {
		return place{mode: baseGOT, symbol: uint32(symbol)}
	}
	return symbolPlace(symbol)
}

// tracking returns the mode of the call if it is indirect.
func (c *call) tracking() mode {
	if c.traits&skipsTracking != 0 {
		return untracked
	}
	return 0
}

// emitCall emits the call whose arguments passArgs has prepared.
func (s *selector) emitCall(c *call, m mode) {
	callee := s.calleePlace(c)
	s.joinUppers()
	if !callee.isMemory() {
		s.operand(callee.base, machine.UseAny, machine.NoReg)
		m |= c.tracking()
	}
	s.code.Operands = append(s.code.Operands, s.operands...)
	s.clobberFor(c)
	s.defineResults(c)
	if c.errorSlot.isMemory() {
		c.error = s.defFixed(errorReg)
	}
	s.rowAt(opCALL, m, callee, c.popped)
	s.fn.frame.hasCalls = true
	if c.traits&returnsTwice != 0 {
		if s.fn.reentered = true; m&unwinds == 0 {
			s.markTarget()
		}
	}
}

// defineResults gives the current row its parts, and appends those that come in registers.
func (s *selector) defineResults(c *call) {
	if c.result == columnar.Void {
		return
	}
	if c.result > columnar.Double && s.defineWideResult(c) {
		return
	}
	assigner := resultAssigner{conv: c.conv}
	s.set(machine.VReg(len(s.code.Class)))
	for _, part := range s.splitter.Parts(c.result) {
		v := s.code.NewVReg(infoOf(part).class)
		if r := assigner.next(part); r != onX87Stack {
			s.operand(v, machine.DefFixed, r)
		}
	}
}

// takeResults follows a call. It stores any swifterror, and takes the parts of the
// result that came on the x87 stack or above an xmm register, used or not.
func (s *selector) takeResults(c *call) {
	if c.errorSlot.isMemory() {
		s.store(columnar.Ptr, c.error, c.errorSlot)
	}
	if c.result <= columnar.Double {
		return
	}
	if len(s.uppers) > 0 {
		s.splitUppers()
		return
	}
	assigner := resultAssigner{conv: c.conv}
	for i, part := range s.splitter.Parts(c.result) {
		if assigner.next(part) == onX87Stack {
			s.popInto(part, s.rows[s.current].home+machine.VReg(i))
		}
	}
}

// callRuntime calls a library function of integers whose result is not needed.
func (s *selector) callRuntime(name string, args ...machine.VReg) {
	for i, v := range args {
		s.useFixed(v, intArgRegs[i])
	}
	s.clobber(s.regSets.callerSaved)
	s.rowAt(opCALL, 0, symbolPlace(s.out.External(name)), 0)
	s.fn.frame.hasCalls = true
}

func symbolPlace(symbol object.Symbol) place { return place{mode: baseSymbol, symbol: uint32(symbol)} }
