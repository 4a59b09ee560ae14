package x86

import (
	"slices"
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
)

// sseIntrinsic says how to select an intrinsic of SSE, SSE2 or a later extension on the same registers.
type sseIntrinsic struct {
	op opcode
	// signature is the result and then the parameters: v for a vector, i for an
	// integer, c for a constant one, p for a pointer, s for a struct of two integers and - for void.
	signature string
}

// sseIntrinsics lacks the prefix "llvm.x86." in its names. Shifts by a scalar and
// comparisons that give a number are not here: their names are regular.
var sseIntrinsics = sync.OnceValue(func() map[string]sseIntrinsic {
	return map[string]sseIntrinsic{
		"sse.min.ps": {opMINPS, "vvv"}, "sse.min.ss": {opMINSS, "vvv"}, "sse2.min.pd": {opMINPD, "vvv"}, "sse2.min.sd": {opMINSD, "vvv"},
		"sse.max.ps": {opMAXPS, "vvv"}, "sse.max.ss": {opMAXSS, "vvv"}, "sse2.max.pd": {opMAXPD, "vvv"}, "sse2.max.sd": {opMAXSD, "vvv"},
		"sse.cmp.ps": {opCMPPS, "vvvc"}, "sse.cmp.ss": {opCMPSS, "vvvc"}, "sse2.cmp.pd": {opCMPPD, "vvvc"}, "sse2.cmp.sd": {opCMPSD, "vvvc"},
		"sse.rcp.ps": {opRCPPS, "vv"}, "sse.rcp.ss": {opRCPSS, "vv"}, "sse.rsqrt.ps": {opRSQRTPS, "vv"}, "sse.rsqrt.ss": {opRSQRTSS, "vv"},

		"sse.cvtss2si": {opCVTSS2SI, "iv"}, "sse.cvtss2si64": {opCVTSS2SI, "iv"},
		"sse.cvttss2si": {opCVTTSS2SI, "iv"}, "sse.cvttss2si64": {opCVTTSS2SI, "iv"},
		"sse2.cvtsd2si": {opCVTSD2SI, "iv"}, "sse2.cvtsd2si64": {opCVTSD2SI, "iv"},
		"sse2.cvttsd2si": {opCVTTSD2SI, "iv"}, "sse2.cvttsd2si64": {opCVTTSD2SI, "iv"},
		"sse2.cvtps2dq": {opCVTPS2DQ, "vv"}, "sse2.cvttps2dq": {opCVTTPS2DQ, "vv"},
		"sse2.cvtpd2dq": {opCVTPD2DQ, "vv"}, "sse2.cvttpd2dq": {opCVTTPD2DQ, "vv"},
		"sse2.cvtpd2ps": {opCVTPD2PS, "vv"}, "sse2.cvtsd2ss": {opCVTSD2SS, "vvv"},
		"sse.movmsk.ps": {opMOVMSKPS, "iv"}, "sse2.movmsk.pd": {opMOVMSKPD, "iv"}, "sse2.pmovmskb.128": {opPMOVMSKB, "iv"},

		"sse2.packsswb.128": {opPACKSSWB, "vvv"}, "sse2.packssdw.128": {opPACKSSDW, "vvv"}, "sse2.packuswb.128": {opPACKUSWB, "vvv"},
		"sse2.pavg.b": {opPAVGB, "vvv"}, "sse2.pavg.w": {opPAVGW, "vvv"}, "sse2.psad.bw": {opPSADBW, "vvv"},
		"sse2.pmulh.w": {opPMULHW, "vvv"}, "sse2.pmulhu.w": {opPMULHUW, "vvv"}, "sse2.pmadd.wd": {opPMADDWD, "vvv"},
		"sse2.psll.w": {opPSLLW, "vvv"}, "sse2.psll.d": {opPSLLD, "vvv"}, "sse2.psll.q": {opPSLLQ, "vvv"},
		"sse2.psrl.w": {opPSRLW, "vvv"}, "sse2.psrl.d": {opPSRLD, "vvv"}, "sse2.psrl.q": {opPSRLQ, "vvv"},
		"sse2.psra.w": {opPSRAW, "vvv"}, "sse2.psra.d": {opPSRAD, "vvv"},

		"sse.ldmxcsr": {opLDMXCSR, "-p"}, "sse.stmxcsr": {opSTMXCSR, "-p"}, "sse2.clflush": {opCLFLUSH, "-p"},
		"sse.sfence": {opSFENCE, "-"}, "sse2.lfence": {opLFENCE, "-"}, "sse2.mfence": {opMFENCE, "-"}, "sse2.pause": {opPAUSE, "-"},
		"sse2.maskmov.dqu": {opMASKMOVDQU, "-vvp"}, "mmx.emms": {opEMMS, "-"},

		"ssse3.pshuf.b.128": {opPSHUFB, "vvv"}, "ssse3.pmadd.ub.sw.128": {opPMADDUBSW, "vvv"}, "ssse3.pmul.hr.sw.128": {opPMULHRSW, "vvv"},
		"ssse3.phadd.w.128": {opPHADDW, "vvv"}, "ssse3.phadd.d.128": {opPHADDD, "vvv"}, "ssse3.psign.b.128": {opPSIGNB, "vvv"},
		"ssse3.psign.w.128": {opPSIGNW, "vvv"}, "ssse3.psign.d.128": {opPSIGND, "vvv"}, "sse41.packusdw": {opPACKUSDW, "vvv"},
		"aesni.aesenc": {opAESENC, "vvv"}, "aesni.aesenclast": {opAESENCLAST, "vvv"}, "aesni.aesdec": {opAESDEC, "vvv"},
		"aesni.aesdeclast": {opAESDECLAST, "vvv"}, "aesni.aesimc": {opAESIMC, "vv"}, "aesni.aeskeygenassist": {opAESKEYGENASSIST, "vvc"},
		"pclmulqdq": {opPCLMULQDQ, "vvvc"}, "sse41.round.ps": {opROUNDPS, "vvc"}, "sse41.round.pd": {opROUNDPD, "vvc"},
	}
})

// hasSignature checks a call of a target's intrinsic, which the verifier does not know.
func (s *selector) hasSignature(row columnar.Row, signature string) bool {
	matches := func(letter byte, t columnar.TypeID) bool {
		switch letter {
		case 'v':
			return isVector(t)
		case 'p':
			return t == columnar.Ptr
		case '-':
			return t == columnar.Void
		case 's':
			parts := s.splitter.Parts(t)
			return len(parts) == 2 && infoOf(parts[0]).class == classInt && infoOf(parts[1]).class == classInt
		}
		return columnar.I8 <= t && t <= columnar.I64
	}
	args := s.b.Args(row)
	holds := len(args) == len(signature)-1 && matches(signature[0], s.b.Type[row])
	for i := 0; holds && i < len(args); i++ {
		holds = matches(signature[1+i], s.b.TypeOf(args[i])) && (signature[1+i] != 'c' || s.b.IsConstKind(args[i], columnar.ConstInt))
	}
	return holds
}

// selectSSEIntrinsic selects a call of a vector intrinsic, and reports whether it was one.
func (s *selector) selectSSEIntrinsic(row columnar.Row, name string) bool {
	in, found := sseIntrinsics()[name]
	if !found {
		return s.selectShiftIntrinsic(row, name) || s.selectCompareIntrinsic(row, name)
	}
	if !s.hasSignature(row, in.signature) {
		return false
	}
	args, encoded := s.b.Args(row), &s.instructions[in.op]
	switch in.signature {
	case "vv":
		if v := s.reg(args[0]); encoded.form == formRegLast {
			s.set(s.unary(in.op, 0, classVector, inReg(v)))
		} else {
			s.set(s.packed(in.op, v, v))
		}
	case "vvv":
		if encoded.rm == kindPacked {
			s.set(s.packedOp(in.op, args[0], args[1]))
		} else {
			s.set(s.packed(in.op, s.reg(args[0]), s.reg(args[1])))
		}
	case "vvc":
		imm, _ := s.b.Int(args[1])
		s.set(s.unaryImm(in.op, 0, classVector, inReg(s.reg(args[0])), int32(imm&0xff)))
	case "vvvc":
		imm, _ := s.b.Int(args[2])
		s.set(s.packedImm(in.op, s.reg(args[0]), s.reg(args[1]), int(imm&0xff)))
		return in.op == opPCLMULQDQ || uint64(imm) < uint64(len(packedPredicates)) // the other predicates need AVX
	case "iv":
		s.set(s.unary(in.op, infoOf(s.b.Type[row]).size, classInt, inReg(s.reg(args[0]))))
	case "-p":
		s.inspect(in.op, 0, s.memory(args[0]), 0)
	case "-vvp":
		data, mask, address := s.reg(args[0]), s.reg(args[1]), s.reg(args[2])
		s.use(data)
		s.use(mask)
		s.useFixed(address, rdi)
		s.row(in.op, 0, 0)
	default:
		s.row(in.op, 0, 0)
	}
	return true
}

// selectShiftIntrinsic selects sse2.pslli.w and its kin.
func (s *selector) selectShiftIntrinsic(row columnar.Row, name string) bool {
	for i, prefix := range [...]string{"sse2.pslli.", "sse2.psrli.", "sse2.psrai."} {
		if t := s.b.Type[row]; strings.HasPrefix(name, prefix) && s.hasSignature(row, "vvi") && packedShifts[i].of(t) != 0 {
			s.set(s.shiftLanes(columnar.OpShl+columnar.Opcode(i), t, s.b.Args(row)[0], s.b.Args(row)[1]))
			return true
		}
	}
	return false
}

// selectCompareIntrinsic selects sse.comieq.ss and its kin.
func (s *selector) selectCompareIntrinsic(row columnar.Row, name string) bool {
	for _, family := range [...]struct {
		prefix, suffix string
		op             opcode
	}{{"sse.comi", ".ss", opCOMISS}, {"sse.ucomi", ".ss", opUCOMISS}, {"sse2.comi", ".sd", opCOMISD}, {"sse2.ucomi", ".sd", opUCOMISD}} {
		relation, found := strings.CutPrefix(strings.TrimSuffix(name, family.suffix), family.prefix)
		if !found || !s.hasSignature(row, "ivv") {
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
		s.setClean(s.extendPlace(inReg(s.setIf(conditions[predicate])), size8, false, size32), 1)
		return predicate != columnar.FloatFalse
	}
	return false
}
