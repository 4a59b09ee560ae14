package amdgpu

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// making says how a virtual register was computed, so that a user can absorb that.
type making struct {
	op   isa.Op
	a, b value
}

func (s *selector) newReg(class machine.Class) value {
	s.made = append(s.made, making{})
	return kindOf(class) | value(s.code.NewVReg(class))
}

// makingOf returns how a word was computed, which is zero if it is in no register.
func (s *selector) makingOf(v value) making {
	if v.kind() > inVector {
		return making{}
	}
	return s.made[v.reg()]
}

// absorbable returns how a vector word was computed, if that was in this block and for only one user.
func (s *selector) absorbable(v value) making {
	if v&(kindMask|isShared) != inVector || v.reg() < s.blockFirstReg {
		return making{}
	}
	return s.made[v.reg()]
}

func (s *selector) addOperand(v machine.VReg, role machine.Role, tie uint8, reg machine.Reg) {
	s.draft.Operands = append(s.draft.Operands, machine.Operand{VReg: v, Role: role, Tie: tie, Reg: reg})
}

// define adds a result of one word to the next row.
func (s *selector) define(class machine.Class, role machine.Role, reg machine.Reg) value {
	v := s.newReg(class)
	s.addOperand(v.reg(), role, 0, reg)
	return v
}

// defineTuple adds a result of several words to the next row.
func (s *selector) defineTuple(class machine.Class, role machine.Role, words int) value {
	list := s.list()
	for i := range words {
		v := s.newReg(class)
		s.addOperand(v.reg(), role, machine.InTuple(tupleClasses[class][words], i), machine.NoReg)
		s.lists = append(s.lists, v)
	}
	return list
}

func (s *selector) endRow(op machine.Opcode, mode machine.Mode, imm int64, ref uint32) {
	s.draft.EndRow(op, mode, imm, ref, s.current)
}

// compute emits an instruction, and returns its result. A second result is left in s.carry.
func (s *selector) compute(op isa.Op, sources ...value) value {
	return s.emit(form{op: opcodeOf(op)}, sources...)
}

// form is a row without its operands.
type form struct {
	op      machine.Opcode
	mode    machine.Mode
	imm     int32
	discard bool // the result goes nowhere, or where the opcode says
}

// bus counts the scalar words and the literal that an instruction reads.
type bus struct {
	room       int
	scalars    [2]value
	literal    uint32
	hasLiteral bool
}

func (b *bus) takeScalar(v value) bool {
	if v.kind() != inList && (v.is(b.scalars[0]) || v.is(b.scalars[1])) {
		return true
	}
	if b.room == 0 {
		return false
	}
	b.room--
	b.scalars[b.room&1] = v
	return true
}

func (b *bus) takeLiteral(literal uint32) bool {
	if !b.hasLiteral && b.room > 0 {
		b.room, b.literal, b.hasLiteral = b.room-1, literal, true
	}
	return b.hasLiteral && b.literal == literal
}

// emit adds a row for an instruction, after the copies that bring its sources to
// places where it can read them. None of those changes SCC. The sources follow the
// table's, with any value for a position that it skips, and then comes the old
// value of a result that is read.
func (s *selector) emit(f form, sources ...value) value {
	op, _ := instructionOf(f.op)
	info := op.Info()
	var in [4]value
	copy(in[:], sources)
	if info.Format == isa.VOP2 && info.Has(isa.Commutes) && !in[1].isVector() {
		in[0], in[1] = in[1], in[0] // for the short form
	}
	imm, b := int64(uint32(f.imm)), bus{room: len(info.Src)}
	if info.Has(isa.OneScalar | isa.ReadsVCC) {
		b.room = 1
	} else if info.Format.IsVALU() {
		b.room = 2
	}
	// A mask comes last, and has no other way in than the bus.
	for i := min(len(sources), len(info.Src)) - 1; i >= 0; i-- {
		if slot := info.Src[i]; slot.Type != isa.None {
			if in[i].kind() != inVector || slot.Place&isa.InVGPR == 0 {
				in[i] = s.admit(in[i], slot, &b)
			}
			f.mode |= machine.Mode(in[i]/negated&1|in[i]/absolute&1<<absShift) << i
		}
	}
	if b.hasLiteral {
		imm = int64(b.literal)
	}
	var old machine.VReg
	if readsDst(info, f.mode) {
		old = s.register(in[len(sources)-1], classVector)
	}
	first := len(s.draft.Operands)
	for i, slot := range &info.Src {
		switch v := in[i]; {
		case slot.Type == isa.None:
		case v.kind() == inFixed:
			imm |= fixSource(i, isa.Operand(v.bits()))
		case v.kind() == inList:
			s.useTuple(v, slot.Type.Registers())
		default:
			s.addOperand(v.reg(), machine.Use, 0, machine.NoReg)
		}
	}
	var result value
	if readsDst(info, f.mode) {
		result = s.newReg(classVector)
		s.addOperand(old, machine.Use, 0, machine.NoReg)
		s.addOperand(result.reg(), machine.Tied, uint8(len(s.draft.Operands)-1-first), machine.NoReg)
	} else if info.Dst.Type != isa.None && !f.discard {
		result = s.defineResults(info)
		if len(sources) > 0 && result.kind() != inList && f.mode&withOptions(isa.Clamp) == 0 {
			s.made[result.reg()] = making{op, sources[0], sources[min(1, len(sources)-1)]}
		}
	}
	s.endRow(f.op, f.mode, imm, 0)
	return result
}

func (s *selector) useTuple(list value, words int) {
	class := classScalar
	if s.item(list, 0).isVector() {
		class = classVector
	}
	for i := range words {
		s.addOperand(s.item(list, i).reg(), machine.Use, machine.InTuple(tupleClasses[class][words], i), machine.NoReg)
	}
}

func (s *selector) defineResults(info *isa.Info) (result value) {
	class, role := classScalar, machine.Def
	if info.Dst.Place&isa.InVGPR != 0 {
		class = classVector
	}
	if info.Has(isa.EarlyClobber) {
		role = machine.DefEarly
	}
	if words := info.Dst.Type.Registers(); words > 1 {
		result = s.defineTuple(class, role, words)
	} else {
		result = s.define(class, role, machine.NoReg)
	}
	if info.Carry.Type != isa.None {
		s.carry = s.define(classScalar, machine.Def, machine.NoReg)
	}
	return result
}

// admit returns a source in a form that its slot takes: a register, a recipe, a list of either, or a fixed operand.
func (s *selector) admit(v value, slot isa.Slot, b *bus) value {
	const modifiers = negated | absolute
	words := slot.Type.Registers()
	if v.kind() != inList {
		words = 1
	}
	if n, isKnown := s.known(v); isKnown && words <= 2 && slot.Place&isa.InInline != 0 {
		if v.has(modifiers) {
			sign := uint64(1) << (slot.Type.Bits() - 1)
			if v.has(absolute) {
				n &^= sign
			}
			if v.has(negated) {
				n ^= sign
			}
			if v = s.wideConstant(n); words == 1 {
				v = s.low(v)
			}
		}
		o, literal, fits := isa.Constant(n, slot.Type)
		// Instructions differ in how they extend a literal to a 64-bit integer.
		fits = fits && (words == 1 || slot.Type == isa.F64 || int32(literal) >= 0)
		if fits && (o != isa.Literal || slot.Place&isa.InLiteral != 0 && b.takeLiteral(literal)) {
			return fixed(o)
		}
	}
	if words > 1 {
		return s.admitTuple(v, words, slot, b) | v&modifiers
	}
	switch {
	case v.is(null):
		return v
	case slot.Place&isa.InVGPR == 0:
		if b.takeScalar(v); v.kind() == inFixed {
			return v
		}
		return inScalar | value(s.register(v, classScalar))
	case !v.isConstant() && slot.Place&isa.InSGPR != 0 && b.takeScalar(v):
		return v
	}
	return s.toVector(v&^modifiers) | v&modifiers
}

func (s *selector) admitTuple(v value, words int, slot isa.Slot, b *bus) value {
	class := classScalar
	if slot.Place&isa.InVGPR != 0 && (slot.Place&isa.InSGPR == 0 || s.isPerLane(v) || !b.takeScalar(v)) {
		class = classVector
	}
	var members [4]value
	for i := range words {
		members[i] = kindOf(class) | value(s.register(s.item(v, i), class))
	}
	return s.list(members[:words]...)
}

// piece is a block of the draft.
type piece struct {
	label machine.Label
	flags machine.BlockFlags
	end   machine.Row
}

// commit moves the function's draft to the code, less the rows that nothing needs.
// A definition comes before its uses, so one walk backwards finds them all.
func (s *selector) commit() {
	draft, code := &s.draft, s.code
	s.neededRegs = append(s.neededRegs, make([]bool, len(code.Class)-len(s.neededRegs))...)
	s.neededRows = append(s.neededRows[:0], make([]bool, draft.Len())...)
	var live machine.Implicit
	for row := draft.Len() - 1; row >= 0; row-- {
		const stays = machine.IsEdge | machine.HasEffects | machine.WritesMemory | machine.SetsMask
		info, operands := &code.Target.Ops[draft.Op[row]], draft.OperandsOf(machine.Row(row))
		needed := info.Traits&stays != 0 || info.Writes&live != 0 || draft.Mode[row]&isKept != 0 || draft.Op[row] == machine.OpPhi
		for i := len(operands) - 1; !needed && i >= 0 && operands[i].Role.IsDef(); i-- {
			needed = s.neededRegs[operands[i].VReg]
		}
		if !needed {
			continue
		}
		s.neededRows[row], live = true, live&^info.Writes|info.Reads
		for _, op := range operands {
			if op.Role.IsUse() && !op.VReg.IsConstant() {
				s.neededRegs[op.VReg] = true
			}
		}
	}
	row := machine.Row(0)
	for _, p := range s.pieces {
		for code.Bind(p.label); row < p.end; row++ {
			if s.neededRows[row] {
				code.Operands = append(code.Operands, draft.OperandsOf(row)...)
				code.EndRow(draft.Op[row], draft.Mode[row], draft.Imm[row], draft.Ref[row], draft.Source[row])
			}
		}
		code.EndBlock(p.flags)
	}
}
