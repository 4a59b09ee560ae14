package x86

import (
	"math"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// varargs is what a function's named parameters leave for the rest.
type varargs struct {
	argAssigner
	saveArea place
	// forwarded holds the argument registers that no parameter names, for a musttail call to pass on.
	forwarded []machine.Operand
}

// The register save area of a va_list.
const (
	savedIntBytes = 8 * len(intArgRegs)
	saveAreaBytes = savedIntBytes + 16*xmmArgRegs
)

// stackParam is a part of a parameter that is yet to be loaded.
type stackParam struct {
	v    machine.VReg
	from place
}

// selectEntry receives the parameters, and returns the row after them.
func (s *selector) selectEntry(row columnar.Row) columnar.Row {
	b, m, fn := s.b, s.b.Module, &s.fn
	assigner := &fn.varargs.argAssigner
	s.stackParams = s.stackParams[:0]
	var swiftError machine.VReg
	for ; b.Op[row] == columnar.OpParam; row++ {
		var p passing
		if b.Flags[row]&columnar.FlagHiddenResult == 0 {
			s.addPassing(&p, m.Attributes.OfParam(m.Globals.Attrs[fn.global], int(b.Aux[row])))
		} else {
			p.sret = true
			s.checkHiddenResult(m.Globals.ValueType[fn.global], fn.global.Value())
		}
		if s.current = row; p.byValue {
			offset, _ := s.reserveByValue(assigner, p)
			s.setAddress(place{mode: baseIncoming, disp: offset})
			continue
		}
		if b.Type[row] > columnar.Double && s.receiveWide() {
			continue
		}
		if s.beginArg(assigner, b.Type[row], p); p.dedicated == errorReg {
			swiftError, fn.errorSlot = s.code.NewVReg(classInt), s.allocateLocal(8, 8)
			s.receive(swiftError, columnar.Ptr, p, true)
			s.setAddress(fn.errorSlot)
			fn.frame.preserves.Remove(errorReg)
			continue
		}
		if s.set(machine.VReg(len(s.code.Class))); p.sret {
			fn.result = s.rows[row].home
		}
		parts := s.splitter.Parts(b.Type[row])
		for _, part := range parts {
			s.code.NewVReg(infoOf(part).class)
		}
		for i, part := range parts {
			v := s.rows[row].home + machine.VReg(i)
			if assigner.passesAddress(part) {
				address := s.code.NewVReg(classInt)
				s.receive(address, columnar.Ptr, p, true)
				s.stackParams = append(s.stackParams, stackParam{v, at(address, 0)})
			} else {
				s.receive(v, part, p, s.rows[row].uses != 0 || p.sret)
			}
		}
	}
	if fn.isVariadic && !fn.facts.isNaked {
		s.receiveUnnamed()
	}
	if s.row(opENTRY, 0, 0); fn.facts.level >= withAVX {
		s.keepUppers()
	}
	if len(s.uppers) > 0 {
		s.splitUppers()
	}
	if fn.errorSlot.isMemory() {
		s.store(columnar.Ptr, swiftError, fn.errorSlot)
	}
	if fn.isVariadic && s.callsIntrinsic(columnar.IntrinsicVAStart) {
		s.saveUnnamed()
	}
	for _, param := range s.stackParams {
		s.loadParam(param)
	}
	s.storeGuard()
	s.callHooks(fn.facts.entryHooks)
	return row
}

// receive takes the next part of a parameter from its register, or notes it for loading.
func (s *selector) receive(v machine.VReg, t columnar.TypeID, p passing, isUsed bool) {
	if r, offset := s.fn.varargs.next(t, p); r != machine.NoReg {
		s.operand(v, machine.DefFixed, r)
	} else if isUsed {
		s.stackParams = append(s.stackParams, stackParam{v, place{mode: baseIncoming, disp: offset}})
	}
}

// loadParam reads the whole of a parameter's stack slot.
func (s *selector) loadParam(param stackParam) {
	s.useAddress(param.from)
	s.operand(param.v, machine.Def, machine.NoReg)
	s.rowAt(slotLoads[s.code.Class[param.v]], size64, param.from, 0)
}

func (s *selector) callsIntrinsic(intrinsic columnar.Intrinsic) bool {
	for row, end := s.b.FuncRows(s.fn.id); row < end; row++ {
		if s.b.IntrinsicOf(row) == intrinsic {
			return true
		}
	}
	return false
}

// receiveUnnamed defines the registers that may hold further arguments, and al, which counts the xmm ones.
func (s *selector) receiveUnnamed() {
	v := &s.fn.varargs
	receive := func(class machine.Class, r machine.Reg) {
		v.forwarded = append(v.forwarded, machine.Operand{VReg: s.result(class, machine.DefFixed, r), Role: machine.UseFixed, Reg: r})
	}
	for _, r := range v.intArgs[v.ints:] {
		receive(classInt, r)
	}
	for i := v.xmms; i < xmmArgRegs && !s.fn.facts.avoidsSSE && v.convention != &win64; i++ {
		receive(classVector, xmm0+machine.Reg(i))
	}
	receive(classInt, rax)
}

func (s *selector) saveUnnamed() {
	v := &s.fn.varargs
	if v.saveArea = (place{mode: baseIncoming}); v.convention != &win64 {
		v.saveArea = s.allocateLocal(int64(saveAreaBytes), 16)
	}
	ints := int32(v.ints)
	for _, arg := range v.forwarded {
		switch {
		case arg.Reg >= xmm0:
			s.store(columnar.V2I64, arg.VReg, v.saveArea.offset(int32(savedIntBytes)+16*int32(arg.Reg-xmm0)))
		case arg.Reg != rax:
			s.store(columnar.I64, arg.VReg, v.saveArea.offset(8*ints))
			ints++
		}
	}
}

// vaListBytes returns the size of the function's va_list, which in win64 is a pointer to the next argument.
func (s *selector) vaListBytes() int64 {
	if s.fn.varargs.convention == &win64 {
		return 8
	}
	return 24
}

func (s *selector) selectVAStart(list place) {
	v := &s.fn.varargs
	if v.forwarded == nil {
		s.refuse("llvm.va_start in a function that is not variadic")
	}
	if v.convention == &win64 {
		next := v.stack - 8*int64(len(v.intArgs)-v.ints)
		s.store(columnar.Ptr, s.addressValue(place{mode: baseIncoming, disp: int32(next)}), list)
		return
	}
	s.inspect(opSTOREI, size32, list, int32(8*v.ints))
	s.inspect(opSTOREI, size32, list.offset(4), int32(savedIntBytes+16*v.xmms))
	s.store(columnar.Ptr, s.addressValue(place{mode: baseIncoming, disp: int32(v.stack)}), list.offset(8))
	s.store(columnar.Ptr, s.addressValue(v.saveArea), list.offset(16))
}

func (s *selector) selectReturn(operands []columnar.Value) {
	b, m, fn := s.b, s.b.Module, &s.fn
	s.callHooks(fn.facts.exitHooks)
	s.operands = s.operands[:0]
	var stacked []columnar.Value
	switch {
	case fn.result != machine.NoVReg && fn.varargs.preserves.Has(rax): // LLVM's callers count on rax instead
	case len(operands) > 0 && b.TypeOf(operands[0]) > columnar.Double && s.returnWide(operands):
	case len(operands) > 0:
		var p passing
		assigner := resultAssigner{conv: m.Globals.Conv[fn.global]}
		s.addPassing(&p, m.Attributes.OfResult(m.Globals.Attrs[fn.global]))
		for _, part := range s.parts(operands) {
			t := b.TypeOf(part)
			if r := assigner.next(t); r == onX87Stack {
				stacked = append(stacked, part)
			} else {
				s.operands = append(s.operands, machine.Operand{VReg: s.passed(part, t, p), Role: machine.UseFixed, Reg: r})
			}
		}
	case fn.result != machine.NoVReg:
		s.operands = append(s.operands, machine.Operand{VReg: fn.result, Role: machine.UseFixed, Reg: rax})
	}
	if fn.errorSlot.isMemory() {
		s.operands = append(s.operands, machine.Operand{VReg: s.load(columnar.Ptr, fn.errorSlot), Role: machine.UseFixed, Reg: errorReg})
	}
	s.checkGuard()
	s.restoreUppers()
	s.joinUppers()
	for i := len(stacked) - 1; i >= 0; i-- {
		s.pushScalar(b.TypeOf(stacked[i]), s.reg(stacked[i]))
	}
	for _, op := range s.operands {
		s.useFixed(op.VReg, op.Reg)
		fn.frame.preserves.Remove(op.Reg)
	}
	if fn.varargs.popped() > math.MaxUint16 {
		s.refuse("more than %d bytes of arguments for a function to pop", math.MaxUint16)
	}
	s.row(opRET, 0, int32(fn.varargs.popped()))
}
