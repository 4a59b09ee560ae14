package x86

import (
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// These select the vector intrinsics whose instructions answer in the flags.

// setTruth gives the current row 1 as its result if a condition holds, and else 0.
func (s *selector) setTruth(c condition) {
	s.setClean(s.extendPlace(inReg(s.setIf(c)), size8, false, size32), 1)
}

// selectCompareIntrinsic selects sse.comieq.ss and its kin.
func (s *selector) selectCompareIntrinsic(row columnar.Row, name string) bool {
	for _, family := range [...]struct {
		prefix, suffix string
		op             opcode
	}{{"sse.comi", ".ss", opCOMISS}, {"sse.ucomi", ".ss", opUCOMISS}, {"sse2.comi", ".sd", opCOMISD}, {"sse2.ucomi", ".sd", opUCOMISD}} {
		relation, found := strings.CutPrefix(strings.TrimSuffix(name, family.suffix), family.prefix)
		if !found || !s.hasSignature(row, "ixx") {
			continue
		}
		predicate := columnar.FloatUNE
		if relation != "neq" {
			predicate = columnar.Predicate(max(slices.Index(columnar.PredicateNames[:columnar.FloatONE], "o"+relation), 0))
		}
		x, y := s.reg(s.b.Args(row)[0]), s.reg(s.b.Args(row)[1])
		if predicate == columnar.FloatOLT || predicate == columnar.FloatOLE {
			predicate, x, y = predicate.Swapped(), y, x
		}
		s.consume(family.op, 0, x, inReg(y))
		s.setTruth(conditions[predicate])
		return predicate != columnar.FloatFalse
	}
	return false
}

// selectTestIntrinsic selects sse41.ptestz and its kin, and avx.vtestz.ps and its kin, which test only signs.
func (s *selector) selectTestIntrinsic(row columnar.Row, stem string) bool {
	answer, found := strings.CutPrefix(stem, "ptest")
	tested := allOnes
	for suffix, signs := range map[string]uint64{"ps": 1<<63 | 1<<31, "pd": 1 << 63} {
		if rest, isFloat := strings.CutSuffix(stem, suffix); isFloat {
			answer, found = strings.CutPrefix(rest, "vtest")
			tested = signs
		}
	}
	which := slices.Index([]string{"z", "c", "nzc"}, answer)
	if !found || which < 0 || !s.hasSignature(row, "ivv") {
		return false
	}
	xs, ys := s.regsOf(s.parts(s.b.Args(row))), s.regsOf(s.parts(s.b.Args(row)[1:]))
	for i := 0; i < len(ys) && tested != allOnes; i++ {
		ys[i] = s.withPattern(opPAND, ys[i], tested)
	}
	gather := func(op opcode) machine.VReg {
		all := s.packed(op, xs[0], ys[0])
		for i := 1; i < len(xs); i++ {
			all = s.packed(opPOR, all, s.packed(op, xs[i], ys[i]))
		}
		return all
	}
	isZero := func(op opcode) machine.VReg {
		all := gather(op)
		s.consume(opPTEST, 0, all, inReg(all))
		return s.setIf(condE)
	}
	switch {
	case len(xs) == 1:
		s.consume(opPTEST, 0, xs[0], inReg(ys[0]))
		s.setTruth([...]condition{condE, condB, condA}[which])
	case answer == "nzc":
		s.intOp(opOR, size8, isZero(opPAND), isZero(opPANDN))
		s.setTruth(condE)
	default:
		s.set(s.extendPlace(inReg(isZero([...]opcode{opPAND, opPANDN}[which])), size8, false, size32))
	}
	return true
}

// stringFlags maps the letter that ends the name of a string comparison to the flag that it reads.
var stringFlags = map[string]condition{"ia": condA, "ic": condB, "io": condO, "is": condS, "iz": condE}

// selectStringIntrinsic selects sse42.pcmpistri128 and its kin.
func (s *selector) selectStringIntrinsic(row columnar.Row, stem string) bool {
	family, answer, _ := strings.Cut(strings.TrimSuffix(stem, "128"), "str")
	flag, readsFlag := stringFlags[answer]
	op, result, parameters := opPCMPISTRI, "i", "xxc"
	if family == "pcmpe" { // each string comes with its length
		op, parameters = opPCMPESTRI, "xixic"
	}
	if answer == "m" {
		op, result = op-opPCMPISTRI+opPCMPISTRM, "x"
	}
	if family != "pcmpi" && family != "pcmpe" || !readsFlag && answer != "i" && answer != "m" || !s.hasSignature(row, result+parameters) {
		return false
	}
	args := s.b.Args(row)
	regs := s.regsOf(args[:len(args)-1])
	s.use(regs[0])
	if s.use(regs[len(regs)/2]); family == "pcmpe" {
		s.useFixed(regs[1], rax)
		s.useFixed(regs[3], rdx)
	}
	if answer == "m" {
		s.set(s.result(classVector, machine.DefFixed, xmm0))
	} else {
		s.set(s.defFixed(rcx))
	}
	imm, _ := s.b.Int(args[len(args)-1])
	if s.row(op, 0, int32(imm&0xff)); readsFlag {
		s.setTruth(flag)
	}
	return true
}
