package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

func (s *selector) selectLoad(t columnar.TypeID, pointer columnar.Value, flags columnar.Flags) {
	state, info := &s.rows[s.current], infoOf(t)
	if state.uses == 0 && flags.IsSimple() {
		return
	}
	from := s.memory(pointer)
	if !flags.IsSimple() {
		from.mode |= volatile
	} else if state.uses == 1 && s.updateInPlace(info, pointer, from) {
		return
	}
	state.home, state.clean = s.load(t, from), uint32(info.bits&63)
	// SSE faults on a packed memory operand that is not aligned.
	if state.uses == 1 && flags.IsSimple() && info.load != 0 && (info.class != classVector || flags.Align().Bytes() >= 16) {
		s.lastLoad.value, s.lastLoad.end, s.lastLoad.from = s.current.Value(), s.code.Len(), from
	}
}

// memoryUpdates are the forms of each operation whose destination is r/m.
var memoryUpdates = [256]aluOp{
	columnar.OpAdd: {opADDM, opADDI}, columnar.OpSub: {opSUBM, opSUBI},
	columnar.OpAnd: {opANDM, opANDI}, columnar.OpOr: {opORM, opORI}, columnar.OpXor: {opXORM, opXORI},
}

// updateInPlace selects the current load and the next two rows as one
// instruction, if they only change the value and store it back.
func (s *selector) updateInPlace(info *typeInfo, pointer columnar.Value, p place) bool {
	b, load := s.b, s.current
	change, store := load+1, load+2
	update := memoryUpdates[b.Op[change]]
	if update.withPlace == 0 || b.Op[store] != columnar.OpStore || info.bits < 8 || s.rows[change].uses != 1 ||
		b.Operand(store, 0) != change.Value() || b.Operand(store, 1) != pointer || !b.Flags[store].IsSimple() {
		return false
	}
	old, other := b.Operand(change, 0), b.Operand(change, 1)
	if other == load.Value() && b.Op[change] != columnar.OpSub {
		old, other = other, old
	}
	if old != load.Value() {
		return false
	}
	if n, isImmediate := s.immediate(other); isImmediate {
		s.inspect(update.withImmediate, info.size, p, n)
	} else {
		s.consume(update.withPlace, info.size, s.reg(other), p)
	}
	s.current = store
	return true
}

// load reads a value of any legal type. An integer comes zero-extended.
func (s *selector) load(t columnar.TypeID, from place) machine.VReg {
	switch info := infoOf(t); {
	case info.load != 0:
		return s.unary(info.load, info.size, info.class, from)
	case t == columnar.X86FP80:
		s.inspect(opFLD80, 0, from, 0)
		return s.popExtended()
	}
	return s.unary(opMOVDTOX, 0, classFloat, inReg(s.load(columnar.I16, from)))
}

func (s *selector) selectStore(v, pointer columnar.Value, flags columnar.Flags) {
	t, to := s.b.TypeOf(v), s.memory(pointer)
	if !flags.IsSimple() {
		to.mode |= volatile
	}
	if flags.Ordering() == columnar.SeqCst {
		s.exchange(opXCHG, t, v, to)
	} else {
		s.storeValue(t, v, to)
	}
}

// storeValue writes an IR value of any legal type.
func (s *selector) storeValue(t columnar.TypeID, v columnar.Value, to place) {
	info := infoOf(t)
	if n, isImmediate := s.immediate(v); isImmediate && info.class == classInt {
		if t == columnar.I1 {
			n &= 1
		}
		s.inspect(opSTOREI, info.size, to, n)
	} else if t == columnar.I1 {
		s.store(t, s.extend(v, false, size32), to)
	} else {
		s.store(t, s.reg(v), to)
	}
}

func (s *selector) store(t columnar.TypeID, v machine.VReg, to place) {
	switch info := infoOf(t); {
	case info.store != 0:
		s.consume(info.store, info.size, v, to)
	case t == columnar.X86FP80:
		s.pushExtended(v)
		s.inspect(opFSTP80, 0, to, 0)
	default:
		s.store(columnar.I16, s.extract(opMOVDFROMX, v), to)
	}
}

func (s *selector) selectFence(row columnar.Row) {
	scope := s.b.Module.Strings.Get(columnar.SyncScope(s.b.Aux[row]))
	if s.b.Flags[row].Ordering() == columnar.SeqCst && scope != "singlethread" {
		s.row(opMFENCE, 0, 0)
	} else {
		s.row(opBARRIER, 0, 0)
	}
}

// asInteger returns the bits of an integer, a pointer or a scalar of at most 64 bits, and their size.
func (s *selector) asInteger(t columnar.TypeID, v columnar.Value) (machine.VReg, mode) {
	switch t {
	case columnar.Half, columnar.BFloat:
		return s.extract(opMOVDFROMX, s.reg(v)), size16
	case columnar.Float:
		return s.extract(opMOVDFROMX, s.reg(v)), size32
	case columnar.Double:
		return s.extract(opMOVQFROMX, s.reg(v)), size64
	}
	if infoOf(t).class != classInt {
		s.refuseRow()
	}
	return s.reg(v), infoOf(t).size
}

// fromInteger undoes asInteger.
func (s *selector) fromInteger(t columnar.TypeID, bits machine.VReg) machine.VReg {
	switch {
	case infoOf(t).class == classInt:
		return bits
	case t == columnar.Double:
		return s.unary(opMOVQTOX, 0, classFloat, inReg(bits))
	}
	return s.unary(opMOVDTOX, 0, classFloat, inReg(bits))
}

// exchange emits xchg or xadd, and returns what memory held.
func (s *selector) exchange(op opcode, t columnar.TypeID, v columnar.Value, p place) machine.VReg {
	bits, size := s.asInteger(t, v)
	return s.binary(op, size, classInt, bits, p)
}

// lockedUpdates serve an atomicrmw whose result is unused.
var lockedUpdates = [...]opcode{columnar.RMWAdd: opADDM, columnar.RMWSub: opSUBM,
	columnar.RMWAnd: opANDM, columnar.RMWOr: opORM, columnar.RMWXor: opXORM}

func (s *selector) selectAtomicRMW(t columnar.TypeID, operands []columnar.Value, operation columnar.RMW) {
	p, v, size := s.memory(operands[0]), operands[1], infoOf(t).size
	switch {
	case operation == columnar.RMWXchg:
		s.set(s.fromInteger(t, s.exchange(opXCHG, t, v, p)))
	case s.rows[s.current].uses == 0 && int(operation) < len(lockedUpdates) && lockedUpdates[operation] != 0:
		s.consume(lockedUpdates[operation], size|locked|volatile, s.reg(v), p)
	case operation == columnar.RMWAdd:
		s.set(s.binary(opXADD, size|locked, classInt, s.reg(v), p))
	case operation == columnar.RMWSub:
		s.set(s.binary(opXADD, size|locked, classInt, s.modify(opNEG, max(size, size32), s.reg(v), 0), p))
	default:
		s.refuseRow()
	}
}

// selectCmpXchg leaves the parts of the result in consecutive registers: the old value, then the flag.
func (s *selector) selectCmpXchg(operands []columnar.Value) {
	p, expected, wanted := s.memory(operands[0]), s.parts(operands[1:]), s.parts(operands[2:])
	if len(expected) == 2 {
		regs := [...]machine.VReg{s.reg(expected[0]), s.reg(expected[1]), s.reg(wanted[0]), s.reg(wanted[1])}
		s.useAddress(p)
		for i, r := range [...]machine.Reg{rax, rdx, rbx, rcx} {
			s.useFixed(regs[i], r)
		}
		s.set(s.defFixed(rax))
		s.defFixed(rdx)
		s.rowAt(opCMPXCHG16B, locked, p, 0)
	} else {
		old, replacement := s.reg(expected[0]), s.reg(wanted[0])
		s.use(replacement)
		s.useAddress(p)
		s.useFixed(old, rax)
		s.set(s.defFixed(rax))
		s.rowAt(opCMPXCHG, infoOf(s.b.TypeOf(expected[0])).size|locked, p, 0)
	}
	s.setIf(condE)
}
