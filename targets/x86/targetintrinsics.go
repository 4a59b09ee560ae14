package x86

import (
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// selectTargetIntrinsic handles a call of an intrinsic outside the target-neutral table.
func (s *selector) selectTargetIntrinsic(row columnar.Row) {
	name, ours := strings.CutPrefix(s.b.Module.GlobalName(s.b.Operand(row, 0).Global()), "llvm.x86.")
	if (name == "llvm.type.test" || name == "llvm.public.type.test") && s.b.Type[row] == columnar.I1 && s.isOnlyAssumed(row) {
		s.set(s.intConstant(1, size32))
	} else if !ours || !s.selectSSEIntrinsic(row, name) && !s.selectVEXIntrinsic(row, name) &&
		!s.selectScalarIntrinsic(row, name) && !s.selectSystemIntrinsic(row, name) {
		s.refuseRow()
	}
}

// isOnlyAssumed reports whether nothing uses a row but an llvm.assume just after it. A
// type test of that kind is a hint for -fwhole-program-vtables, and not a check.
func (s *selector) isOnlyAssumed(row columnar.Row) bool {
	uses := s.rows[row].uses
	return uses == 0 || uses == 1 && s.b.IntrinsicOf(row+1) == columnar.IntrinsicAssume && s.b.Args(row + 1)[0] == row.Value()
}

// selectScalarIntrinsic selects a call of an intrinsic on integers, and reports whether it was one.
func (s *selector) selectScalarIntrinsic(row columnar.Row, name string) bool {
	args := s.b.Args(row)
	family := strings.TrimRight(name, ".0123456789")
	switch {
	case (family == "rdrand" || family == "rdseed") && s.hasSignature(row, "s"):
		op := opRDRAND
		if family == "rdseed" {
			op = opRDSEED
		}
		number := s.defFixed(rax) // 64 random bits serve every width
		s.row(op, 0, 0)
		s.setParts([]machine.VReg{number, s.extendPlace(inReg(s.setIf(condB)), size8, false, size32)})
	case family == "addcarry" && s.hasSignature(row, "siii"):
		s.selectWithCarry(opADC, args)
	case family == "subborrow" && s.hasSignature(row, "siii"):
		s.selectWithCarry(opSBB, args)
	case family == "sse42.crc" && s.hasSignature(row, "iii"):
		op, size := opCRC32, infoOf(s.b.TypeOf(args[1])).size
		if size == size64 {
			op = opCRC32Q
		}
		s.set(s.intOp(op, size, s.reg(args[0]), s.reg(args[1])))
	case strings.HasPrefix(name, "avx512.kadd.") && s.hasSignature(row, "iii"):
		s.set(s.intOp(opADD, size64, s.reg(args[0]), s.reg(args[1])))
	case strings.HasPrefix(name, "avx512.ktest") && s.hasSignature(row, "iii"):
		x, y := s.reg(args[0]), s.reg(args[1])
		if strings.HasPrefix(name, "avx512.ktestc") {
			x = s.modify(opNOT, size64, x, 0)
		}
		s.consume(opTEST, infoOf(s.b.TypeOf(args[0])).size, x, inReg(y))
		s.setTruth(condE)
	default:
		return false
	}
	return true
}

func (s *selector) selectWithCarry(op opcode, args []columnar.Value) {
	x, y := s.reg(args[1]), s.reg(args[2])
	s.modify(opADDI, size8, s.reg(args[0]), -1) // carries unless it is zero
	sum := s.intOp(op, infoOf(s.b.TypeOf(args[1])).size, x, y)
	s.setParts([]machine.VReg{s.setIf(condB), sum})
}
