package x86

import (
	"cmp"
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// An intrinsic of AVX or AVX-512 that does to each 128 bits what one of SSE does is
// that instruction for each part of its vectors. The rest are in vextable.go.

// sseIntrinsic says how to select an intrinsic on xmm registers.
type sseIntrinsic struct {
	op opcode
	// signature is the result and then the parameters: v for a vector, of one length
	// throughout, x for one of 128 bits, i for an integer, c for a constant one, p for
	// a pointer, s for a struct of two integers and - for void.
	signature string
}

// sseIntrinsics is keyed by stemOf. Shifts by a scalar, and comparisons that give
// a number or work on strings, are not here: their names are regular.
var sseIntrinsics = sync.OnceValue(func() map[string]sseIntrinsic {
	return map[string]sseIntrinsic{
		"minps": {opMINPS, "vvv"}, "minss": {opMINSS, "xxx"}, "minpd": {opMINPD, "vvv"}, "minsd": {opMINSD, "xxx"},
		"maxps": {opMAXPS, "vvv"}, "maxss": {opMAXSS, "xxx"}, "maxpd": {opMAXPD, "vvv"}, "maxsd": {opMAXSD, "xxx"},
		"cmpps": {opCMPPS, "vvvc"}, "cmpss": {opCMPSS, "xxxc"}, "cmppd": {opCMPPD, "vvvc"}, "cmpsd": {opCMPSD, "xxxc"},
		"rcpps": {opRCPPS, "vv"}, "rcpss": {opRCPSS, "xx"}, "rsqrtps": {opRSQRTPS, "vv"}, "rsqrtss": {opRSQRTSS, "xx"},
		"roundps": {opROUNDPS, "vvc"}, "roundpd": {opROUNDPD, "vvc"}, "roundss": {opROUNDSS, "xxxc"}, "roundsd": {opROUNDSD, "xxxc"},
		"haddps": {opHADDPS, "vvv"}, "haddpd": {opHADDPD, "vvv"}, "hsubps": {opHSUBPS, "vvv"}, "hsubpd": {opHSUBPD, "vvv"},
		"addsubps": {opADDSUBPS, "vvv"}, "addsubpd": {opADDSUBPD, "vvv"}, "dpps": {opDPPS, "vvvc"}, "dppd": {opDPPD, "xxxc"},

		"cvtss2si": {opCVTSS2SI, "ix"}, "cvtss2si64": {opCVTSS2SI, "ix"}, "cvttss2si": {opCVTTSS2SI, "ix"}, "cvttss2si64": {opCVTTSS2SI, "ix"},
		"cvtsd2si": {opCVTSD2SI, "ix"}, "cvtsd2si64": {opCVTSD2SI, "ix"}, "cvttsd2si": {opCVTTSD2SI, "ix"}, "cvttsd2si64": {opCVTTSD2SI, "ix"},
		"cvtps2dq": {opCVTPS2DQ, "vv"}, "cvttps2dq": {opCVTTPS2DQ, "vv"}, "cvtsd2ss": {opCVTSD2SS, "xxx"},
		"cvtpd2dq": {opCVTPD2DQ, "xv"}, "cvttpd2dq": {opCVTTPD2DQ, "xv"}, "cvtpd2ps": {opCVTPD2PS, "xv"},
		"movmskps": {opMOVMSKPS, "iv"}, "movmskpd": {opMOVMSKPD, "iv"}, "pmovmskb": {opPMOVMSKB, "iv"},

		"packsswb": {opPACKSSWB, "vvv"}, "packssdw": {opPACKSSDW, "vvv"}, "packuswb": {opPACKUSWB, "vvv"}, "packusdw": {opPACKUSDW, "vvv"},
		"pavgb": {opPAVGB, "vvv"}, "pavgw": {opPAVGW, "vvv"}, "psadbw": {opPSADBW, "vvv"}, "mpsadbw": {opMPSADBW, "vvvc"},
		"pmulhw": {opPMULHW, "vvv"}, "pmulhuw": {opPMULHUW, "vvv"}, "pmulhrsw": {opPMULHRSW, "vvv"},
		"pmaddwd": {opPMADDWD, "vvv"}, "pmaddubsw": {opPMADDUBSW, "vvv"}, "phminposuw": {opPHMINPOSUW, "xx"},
		"phaddw": {opPHADDW, "vvv"}, "phaddd": {opPHADDD, "vvv"}, "phaddsw": {opPHADDSW, "vvv"},
		"phsubw": {opPHSUBW, "vvv"}, "phsubd": {opPHSUBD, "vvv"}, "phsubsw": {opPHSUBSW, "vvv"},
		"psignb": {opPSIGNB, "vvv"}, "psignw": {opPSIGNW, "vvv"}, "psignd": {opPSIGND, "vvv"},
		"psllw": {opPSLLW, "vvx"}, "pslld": {opPSLLD, "vvx"}, "psllq": {opPSLLQ, "vvx"}, "psraw": {opPSRAW, "vvx"},
		"psrlw": {opPSRLW, "vvx"}, "psrld": {opPSRLD, "vvx"}, "psrlq": {opPSRLQ, "vvx"}, "psrad": {opPSRAD, "vvx"},

		"pshufb": {opPSHUFB, "vvv"}, "insertps": {opINSERTPS, "xxxc"},
		"pblendvb": {opPBLENDVB, "vvvv"}, "blendvps": {opBLENDVPS, "vvvv"}, "blendvpd": {opBLENDVPD, "vvvv"},

		"ldmxcsr": {opLDMXCSR, "-p"}, "stmxcsr": {opSTMXCSR, "-p"}, "clflush": {opCLFLUSH, "-p"},
		"clflushopt": {opCLFLUSHOPT, "-p"}, "clwb": {opCLWB, "-p"},
		"sfence": {opSFENCE, "-"}, "lfence": {opLFENCE, "-"}, "mfence": {opMFENCE, "-"}, "pause": {opPAUSE, "-"},
		"maskmovdqu": {opMASKMOVDQU, "-xxp"}, "ldudq": {opMOVUPS, "vp"},
		"mmx.emms": {opEMMS, "-"},
		// No value ever lies in the upper half of a register.
		"vzeroupper": {opBARRIER, "-"}, "vzeroall": {opBARRIER, "-"},

		"aesenc": {opAESENC, "vvv"}, "aesenclast": {opAESENCLAST, "vvv"}, "aesdec": {opAESDEC, "vvv"}, "aesdeclast": {opAESDECLAST, "vvv"},
		"aesimc": {opAESIMC, "xx"}, "aeskeygenassist": {opAESKEYGENASSIST, "xxc"}, "pclmulqdq": {opPCLMULQDQ, "vvvc"},
		"vgf2p8mulb": {opGF2P8MULB, "vvv"}, "vgf2p8affineqb": {opGF2P8AFFINEQB, "vvvc"}, "vgf2p8affineinvqb": {opGF2P8AFFINEINVQB, "vvvc"},
		"sha1nexte": {opSHA1NEXTE, "xxx"}, "sha1msg1": {opSHA1MSG1, "xxx"}, "sha1msg2": {opSHA1MSG2, "xxx"}, "sha1rnds4": {opSHA1RNDS4, "xxxc"},
		"sha256rnds2": {opSHA256RNDS2, "xxxx"}, "sha256msg1": {opSHA256MSG1, "xxx"}, "sha256msg2": {opSHA256MSG2, "xxx"},
	}
})

// trimWidth removes the length of its vectors from the name of an intrinsic.
func trimWidth(name string) string {
	for _, width := range [...]string{".128", ".256", ".512"} {
		name = strings.TrimSuffix(name, width)
	}
	return name
}

// stemOf returns what an intrinsic's name has in common with its forms for other
// widths: pshufb for both ssse3.pshuf.b.128 and avx2.pshuf.b.
func stemOf(name string) string {
	name = trimWidth(name)
	switch extension, rest, _ := strings.Cut(name, "."); extension {
	case "sse", "sse2", "sse3", "ssse3", "sse41", "sse42", "avx", "avx2", "avx512", "aesni":
		return strings.ReplaceAll(rest, ".", "")
	}
	return name
}

// hasSignature checks a call of a target's intrinsic, which the verifier does not know.
func (s *selector) hasSignature(row columnar.Row, signature string) bool {
	var width int
	matches := func(letter byte, t columnar.TypeID) bool {
		switch letter {
		case 'x':
			return isVector(t)
		case 'v':
			parts := s.wholeParts(t)
			width = cmp.Or(width, parts)
			return parts == width && 1 <= parts && parts <= 4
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
	stem := stemOf(name)
	in, found := sseIntrinsics()[stem]
	if !found {
		return s.selectShiftIntrinsic(row, stem) || s.selectCompareIntrinsic(row, name) || s.selectTestIntrinsic(row, stem) ||
			s.selectStringIntrinsic(row, stem)
	}
	if !s.hasSignature(row, in.signature) || s.hasAVXPredicate(row, in.op) {
		return false
	}
	args, count := s.b.Args(row), len(s.splitter.Parts(s.b.Type[row]))
	if at := strings.IndexByte(in.signature[1:], 'v'); at >= 0 {
		count = len(s.parts(args[at:]))
	}
	results := make([]machine.VReg, max(count, 1))
	for i := range results {
		results[i] = s.selectSSEPart(in, args, i)
	}
	switch in.signature[0] {
	case '-':
	case 'i': // the signs of each part
		lanes := int32(s.b.Module.Types.Len[s.b.TypeOf(args[0])]) / int32(len(results))
		for i, signs := range results[1:] {
			results[0] = s.intOp(opOR, size64, s.modify(opSHLI, size64, signs, int32(i+1)*lanes), results[0])
		}
		s.set(results[0])
	case 'x': // each part gives half of one
		if s.set(results[0]); len(results) > 1 {
			s.set(s.packed(opPUNPCKLQDQ, results[0], results[1]))
		}
		return len(results) <= 2
	default:
		s.setParts(results)
	}
	return true
}

// selectSSEPart does an intrinsic's work on one part of its vectors.
func (s *selector) selectSSEPart(in sseIntrinsic, args []columnar.Value, part int) machine.VReg {
	encoded := &s.instructions[in.op]
	value := func(arg int) columnar.Value { // a count of bits serves every part
		parts := s.parts(args[arg:])
		return parts[min(part, len(parts)-1)]
	}
	reg := func(arg int) machine.VReg { return s.reg(value(arg)) }
	imm := func(arg int) int32 {
		n, _ := s.b.Int(args[arg])
		return int32(n & 0xff)
	}
	switch shape := strings.ReplaceAll(in.signature, "x", "v"); {
	case shape == "vv" && encoded.form == formRegLast:
		return s.unary(in.op, 0, classVector, inReg(reg(0)))
	case shape == "vv":
		v := reg(0)
		return s.packed(in.op, v, v)
	case shape == "vvv" && encoded.rm == kindPacked && isVector(s.b.Type[s.current]):
		return s.packedOp(in.op, args[0], args[1])
	case shape == "vvv":
		return s.packed(in.op, reg(0), reg(1))
	case shape == "vvc":
		return s.unaryImm(in.op, 0, classVector, inReg(reg(0)), imm(1))
	case shape == "vvvc" && in.op == opMPSADBW:
		return s.packedImm(in.op, reg(0), reg(1), int(imm(2)>>(3*part)))
	case shape == "vvvc":
		return s.packedImm(in.op, reg(0), reg(1), int(imm(2)))
	case shape == "vvvv":
		x, y, third := reg(0), reg(1), reg(2)
		s.use(x)
		s.use(y)
		s.useFixed(third, xmm0)
		v := s.tied(classVector, 0)
		s.row(in.op, 0, 0)
		return v
	case shape == "iv":
		return s.unary(in.op, infoOf(s.b.Type[s.current]).size, classInt, inReg(reg(0)))
	case shape == "vp":
		return s.load(columnar.V2I64, s.displaced(s.memory(args[0]), 16*int64(part)))
	case shape == "-p":
		s.inspect(in.op, 0, s.memory(args[0]), 0)
	case shape == "-vvp":
		data, mask, address := reg(0), reg(1), reg(2)
		s.use(data)
		s.use(mask)
		s.useFixed(address, rdi)
		s.row(in.op, 0, 0)
	default:
		s.row(in.op, 0, 0)
	}
	return machine.NoVReg
}

// hasAVXPredicate reports whether a row is a comparison by one of the predicates that AVX adds to SSE's.
func (s *selector) hasAVXPredicate(row columnar.Row, op opcode) bool {
	if op != opCMPPS && op != opCMPPD && op != opCMPSS && op != opCMPSD {
		return false
	}
	predicate, _ := s.b.Int(s.b.Args(row)[2])
	return int(uint8(predicate)) >= len(packedPredicates)
}

// selectShiftIntrinsic selects sse2.pslli.w and its kin.
func (s *selector) selectShiftIntrinsic(row columnar.Row, stem string) bool {
	for i, prefix := range [...]string{"pslli", "psrli", "psrai"} {
		if !strings.HasPrefix(stem, prefix) || !s.hasSignature(row, "vvi") {
			continue
		}
		var results []machine.VReg
		for _, part := range s.parts(s.b.Args(row)) {
			t := s.b.TypeOf(part)
			s.lastLoad.value = columnar.NoValue // the amount is read for each part
			switch op, amount := columnar.OpShl+columnar.Opcode(i), s.b.Args(row)[1]; {
			case packedShifts[i].of(t) != 0:
				results = append(results, s.shiftLanes(op, t, part, amount))
			case t == columnar.V2I64:
				// SSE2 shifts no signs into 64 bits. Complementing the negative lanes makes zeros do.
				signs := s.shifted(opPSRADI, s.permuted(opPSHUFD, s.reg(part), 1, 1, 3, 3), 31)
				shifted := s.packed(opPSRLQ, s.packed(opPXOR, s.reg(part), signs), s.intoLane(amount))
				results = append(results, s.packed(opPXOR, shifted, signs))
			default:
				return false
			}
		}
		s.setParts(results)
		return true
	}
	return false
}
