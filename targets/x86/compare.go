package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// conditions gives the flags that stand for a predicate after cmp or ucomis.
// The other floating-point predicates need their operands exchanged.
var conditions = [...]condition{
	columnar.FloatOEQ: condEAndNP, columnar.FloatUNE: condNEOrP, columnar.FloatONE: condNE, columnar.FloatUEQ: condE,
	columnar.FloatOGT: condA, columnar.FloatOGE: condAE, columnar.FloatULT: condB, columnar.FloatULE: condBE,
	columnar.FloatORD: condNP, columnar.FloatUNO: condP,
	columnar.IntEQ: condE, columnar.IntNE: condNE,
	columnar.IntUGT: condA, columnar.IntUGE: condAE, columnar.IntULT: condB, columnar.IntULE: condBE,
	columnar.IntSGT: condG, columnar.IntSGE: condGE, columnar.IntSLT: condL, columnar.IntSLE: condLE,
}

// test sets the flags from an i1, and returns the condition under which it is true.
func (s *selector) test(v columnar.Value) condition {
	if v.IsRow() {
		if op := s.b.Op[v]; (op == columnar.OpICmp || op == columnar.OpFCmp) && s.isFolded(v.Row()) {
			return s.compare(v.Row(), s.rows[v].uses == 1)
		}
	}
	bit := s.reg(v)
	if last := machine.Row(s.code.Len() - 1); s.lastRowDefines(bit) && s.code.Op[last] == opSET {
		return conditionOf(s.code.Mode[last]) // the flags that made it still stand
	}
	s.inspect(opTESTI, size8, inReg(bit), 1)
	return condNE
}

// lastRowDefines reports whether the open block ends with a row whose last result is v.
func (s *selector) lastRowDefines(v machine.VReg) bool {
	code := s.code
	n := len(code.Operands)
	return n > int(code.BlockStart(machine.BlockID(code.NumBlocks()))) && n > int(code.First[code.Len()-1]) &&
		code.Operands[n-1].VReg == v && code.Operands[n-1].Role.IsDef()
}

// compare emits an icmp or an fcmp, and returns the condition under which it
// holds. It may fold a load only if this is the one time that it is emitted.
func (s *selector) compare(row columnar.Row, onlyOnce bool) condition {
	if !onlyOnce {
		s.lastLoad.value = columnar.NoValue
	}
	predicate, left, right := s.b.Flags[row].Predicate(), s.b.Operand(row, 0), s.b.Operand(row, 1)
	if predicate.IsFloat() {
		return s.compareFloats(predicate, left, right)
	}
	if left.IsConst() && !right.IsConst() || s.canFoldLoad(left) && !right.IsConst() {
		predicate, left, right = predicate.Swapped(), right, left
	}
	t := infoOf(s.b.TypeOf(left))
	switch n, isImmediate := s.immediate(right); {
	case t.bits == 1:
		signed := predicate.IsSigned()
		s.consume(opCMP, size32, s.extend(left, signed, size32), inReg(s.extend(right, signed, size32)))
	case !isImmediate:
		s.consume(opCMP, t.size, s.reg(left), s.source(right))
	case n != 0 || s.canFoldLoad(left):
		s.inspect(opCMPI, t.size, s.source(left), n)
	case onlyOnce && predicate <= columnar.IntNE && s.testInsteadOfAnd(left, t):
	default:
		if v := s.reg(left); !s.flagsDescribe(v, t.size) {
			s.use(v)
			s.use(v)
			s.row(opTEST, t.size, 0)
		}
	}
	return conditions[predicate]
}

// testInsteadOfAnd takes back an and that was just selected only to be compared
// with zero, since test sets the same zero flag and overwrites nothing.
func (s *selector) testInsteadOfAnd(v columnar.Value, t *typeInfo) bool {
	code := s.code
	if !v.IsRow() || s.b.Op[v] != columnar.OpAnd || s.rows[v].uses != 1 || !s.lastRowDefines(s.rows[v].home) {
		return false
	}
	last := machine.Row(code.Len() - 1)
	op, imm, operands := code.Op[last], int32(code.Imm[last]>>32), code.OperandsOf(last)
	left, right, size := operands[0].VReg, operands[1].VReg, min(t.size, code.Mode[last]&sizeMask)
	switch {
	case op == opANDI:
		if code.DropRow(); imm >= 0 && imm < 128 {
			size = size8
		}
		s.inspect(opTESTI, size, inReg(left), imm)
	case op == opAND && code.Mode[last]&baseMask == direct:
		code.DropRow()
		s.consume(opTEST, size, left, inReg(right))
	default:
		return false
	}
	s.lastLoad.value = columnar.NoValue
	return true
}

// flagsDescribe reports whether the last row set the flags as a test of v would.
func (s *selector) flagsDescribe(v machine.VReg, size mode) bool {
	if !s.lastRowDefines(v) {
		return false
	}
	last := s.code.Len() - 1
	switch s.code.Op[last] {
	case opAND, opANDI, opOR, opORI, opXOR, opXORI:
		return s.code.Mode[last]&sizeMask == size
	}
	return false
}

func (s *selector) compareFloats(predicate columnar.Predicate, left, right columnar.Value) condition {
	switch predicate {
	case columnar.FloatFalse, columnar.FloatTrue:
		s.inspect(opTESTI, size8, inReg(s.intConstant(int64(predicate), size32)), 1)
		return condNE
	case columnar.FloatOLT, columnar.FloatOLE, columnar.FloatUGT, columnar.FloatUGE:
		predicate, left, right = predicate.Swapped(), right, left
	}
	switch t := s.b.TypeOf(left); t {
	case columnar.X86FP80:
		s.compareExtended(s.reg(left), s.reg(right))
	default:
		s.consume(s.scalarOps(t).compare, 0, s.reg(left), s.source(right))
	}
	return conditions[predicate]
}

func (s *selector) selectSelect(t columnar.TypeID, operands []columnar.Value) {
	if s.b.TypeOf(operands[0]) != columnar.I1 {
		s.selectVector(s.current)
		return
	}
	info := infoOf(t)
	ifTrue, ifFalse := s.reg(operands[1]), s.reg(operands[2])
	s.set(s.choose(s.test(operands[0]), info.size, info.class, ifTrue, ifFalse))
}
