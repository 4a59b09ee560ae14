package x86

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// vexSpec is a row of the table of intrinsics that are one VEX or EVEX instruction.
// A list in braces makes it a row for each alternative of the first field; a
// shorter list in another field starts over when it runs out.
type vexSpec struct {
	// intrinsic is as vexKey gives it.
	intrinsic string
	name      string
	// encoding is as in Intel's manual: VEX, EVEX or BOTH, any prefix, the escape, W0
	// or W1 and the opcode. RMV says that the vvvv operand is written last.
	encoding string
	// roles has a letter for the result and, after a space, for each argument:
	//
	//	r, v, m  a register in ModRM.reg, vvvv or ModRM.rm; the result overwrites an argument with its letter
	//	p, x, s  the base, the vector of indexes and the scale of an address
	//	k, z     a mask that keeps or zeroes the other lanes; as the result, a mask
	//	i        the immediate
	//	R, S     the rounding, or only whether to raise exceptions; a short vector lacks this last argument
	//	-        no result
	roles string
}

// These list AVX-512's gathers and scatters in turns of four: 32-bit indexes of 32
// and of 64-bit data, and then 64-bit indexes of the same.
const (
	integerGathers  = "avx512.gather{.dpi,.dpq,.qpi,.qpq,3siv4.si,3siv2.di,3div4.si,3div2.di,3siv8.si,3siv4.di,3div8.si,3div4.di}"
	floatGathers    = "avx512.gather{.dps,.dpd,.qps,.qpd,3siv4.sf,3siv2.df,3div4.sf,3div2.df,3siv8.sf,3siv4.df,3div8.sf,3div4.df}"
	integerScatters = "avx512.scatter{.dpi,.dpq,.qpi,.qpq,siv4.si,siv2.di,div4.si,div2.di,siv8.si,siv4.di,div8.si,div4.di}"
	floatScatters   = "avx512.scatter{.dps,.dpd,.qps,.qpd,siv4.sf,siv2.df,div4.sf,div2.df,siv8.sf,siv4.df,div8.sf,div4.df}"
)

var vexSpecs = [...]vexSpec{
	// BMI and BMI2.
	{"bmi.bextr.{32,64}", "bextr{l,q}", "VEX 0F38 W{0,1} F7 RMV", "r mv"},
	{"bmi.bzhi.{32,64}", "bzhi{l,q}", "VEX 0F38 W{0,1} F5 RMV", "r mv"},
	{"bmi.pdep.{32,64}", "pdep{l,q}", "VEX F2 0F38 W{0,1} F5", "r vm"},
	{"bmi.pext.{32,64}", "pext{l,q}", "VEX F3 0F38 W{0,1} F5", "r vm"},

	// AVX, F16C and FMA.
	{"{sse.cmp.ps,sse2.cmp.pd,sse.cmp.ss,sse2.cmp.sd,avx.cmp.ps,avx.cmp.pd}", "vcmp{ps,pd,ss,sd}", "VEX {,66,F3,F2} 0F W0 C2", "r vmi"},
	{"avx.vpermilvar.{ps,pd}", "vpermil{ps,pd}", "VEX 66 0F38 W0 {0C,0D}", "r vm"},
	{"avx.maskload.{ps,pd}", "vmaskmov{ps,pd}", "VEX 66 0F38 W0 {2C,2D}", "r pv"},
	{"avx.maskstore.{ps,pd}", "vmaskmov{ps,pd}", "VEX 66 0F38 W0 {2E,2F}", "- pvr"},
	{"vcvtps2ph", "vcvtps2ph", "VEX 66 0F3A W0 1D", "m ri"},
	{"fma.vfmaddsub.{ps,pd}", "vfmaddsub213{ps,pd}", "VEX 66 0F38 W{0,1} A6", "r rvm"},

	// AVX2.
	{"avx2.maskload.{d,q}", "vpmaskmov{d,q}", "VEX 66 0F38 W{0,1} 8C", "r pv"},
	{"avx2.maskstore.{d,q}", "vpmaskmov{d,q}", "VEX 66 0F38 W{0,1} 8E", "- pvr"},
	{"avx2.perm{d,ps}", "vperm{d,ps}", "VEX 66 0F38 W0 {36,16}", "r mv"},
	{"avx2.ps{llv.d,llv.q,rlv.d,rlv.q,rav.d}", "vps{llvd,llvq,rlvd,rlvq,ravd}", "VEX 66 0F38 W{0,1} {47,47,45,45,46}", "r vm"},
	{"avx2.gather.{d.d,d.q,q.d,q.q}", "vpgather{dd,dq,qd,qq}", "VEX 66 0F38 W{0,1} {90,90,91,91} RMV", "r rpxvs"},
	{"avx2.gather.{d.ps,d.pd,q.ps,q.pd}", "vgather{dps,dpd,qps,qpd}", "VEX 66 0F38 W{0,1} {92,92,93,93} RMV", "r rpxvs"},

	// Dot products and long multiplication.
	{"avx512.vpdp{busd,busds,wssd,wssds}", "vpdp{busd,busds,wssd,wssds}", "BOTH 66 0F38 W0 {50,51,52,53}", "r rvm"},
	{"avx2.vpdpb{ssd,ssds,sud,suds,uud,uuds}", "vpdpb{ssd,ssds,sud,suds,uud,uuds}", "VEX {F2,F2,F3,F3,,} 0F38 W0 {50,51}", "r rvm"},
	{"avx2.vpdpw{sud,suds,usd,usds,uud,uuds}", "vpdpw{sud,suds,usd,usds,uud,uuds}", "VEX {F3,F3,66,66,,} 0F38 W0 {D2,D3}", "r rvm"},
	{"avx512.vpmadd52{l,h}.uq", "vpmadd52{l,h}uq", "BOTH 66 0F38 W1 {B4,B5}", "r rvm"},
	{"avx512bf16.dpbf16ps", "vdpbf16ps", "EVEX F3 0F38 W0 52", "r rvm"},

	// AVX-512: integers.
	{"avx512.ps{llv.d,llv.q,rlv.d,rlv.q,rav.d,rav.q}", "vps{llvd,llvq,rlvd,rlvq,ravd,ravq}", "EVEX 66 0F38 W{0,1} {47,47,45,45,46,46}", "r vm"},
	{"avx512.ps{ll,rl,ra}v.w", "vps{ll,rl,ra}vw", "EVEX 66 0F38 W1 {12,10,11}", "r vm"},
	{"avx512.psra.q", "vpsraq", "EVEX 66 0F W1 E2", "r vm"},
	{"avx512.pternlog.{d,q}", "vpternlog{d,q}", "EVEX 66 0F3A W{0,1} 25", "r rvmi"},
	{"avx512.conflict.{d,q}", "vpconflict{d,q}", "EVEX 66 0F38 W{0,1} C4", "r m"},
	{"avx512.dbpsadbw", "vdbpsadbw", "EVEX 66 0F3A W0 42", "r vmi"},
	{"avx512.pmultishift.qb", "vpmultishiftqb", "EVEX 66 0F38 W1 83", "r vm"},
	{"avx512.vpshufbitqmb", "vpshufbitqmb", "EVEX 66 0F38 W0 8F", "k vm"},

	// AVX-512: moves of lanes.
	{"avx512.vpermilvar.{ps,pd}", "vpermil{ps,pd}", "EVEX 66 0F38 W{0,1} {0C,0D}", "r vm"},
	{"avx512.permvar.{qi,hi,si,di,sf,df}", "vperm{b,w,d,q,ps,pd}", "EVEX 66 0F38 W{0,1} {8D,8D,36,36,16,16}", "r mv"},
	{"avx512.vpermi2var.{qi,hi,d,q,ps,pd}", "vpermi2{b,w,d,q,ps,pd}", "EVEX 66 0F38 W{0,1} {75,75,76,76,77,77}", "r vrm"},
	{"avx512.compress.{i8,i16,i32,i64,f32,f64}", "v{pcompressb,pcompressw,pcompressd,pcompressq,compressps,compresspd}",
		"EVEX 66 0F38 W{0,1} {63,63,8B,8B,8A,8A}", "m rmk"},
	{"avx512.expand.{i8,i16,i32,i64,f32,f64}", "v{pexpandb,pexpandw,pexpandd,pexpandq,expandps,expandpd}",
		"EVEX 66 0F38 W{0,1} {62,62,89,89,88,88}", "r mrk"},
	{"avx512.pmov.{wb,db,qb,dw,qw,qd}", "vpmov{wb,db,qb,dw,qw,qd}", "EVEX F3 0F38 W0 3{0,1,2,3,4,5}", "m rmk"},
	{"avx512.pmovs.{wb,db,qb,dw,qw,qd}", "vpmovs{wb,db,qb,dw,qw,qd}", "EVEX F3 0F38 W0 2{0,1,2,3,4,5}", "m rmk"},
	{"avx512.pmovus.{wb,db,qb,dw,qw,qd}", "vpmovus{wb,db,qb,dw,qw,qd}", "EVEX F3 0F38 W0 1{0,1,2,3,4,5}", "m rmk"},
	{"avx512.pmov.{wb,db,qb,dw,qw,qd}.mem", "vpmov{wb,db,qb,dw,qw,qd}", "EVEX F3 0F38 W0 3{0,1,2,3,4,5}", "- prk"},
	{"avx512.pmovs.{wb,db,qb,dw,qw,qd}.mem", "vpmovs{wb,db,qb,dw,qw,qd}", "EVEX F3 0F38 W0 2{0,1,2,3,4,5}", "- prk"},
	{"avx512.pmovus.{wb,db,qb,dw,qw,qd}.mem", "vpmovus{wb,db,qb,dw,qw,qd}", "EVEX F3 0F38 W0 1{0,1,2,3,4,5}", "- prk"},
	{integerGathers, "vpgather{dd,dq,qd,qq}", "EVEX 66 0F38 W{0,1} {90,90,91,91}", "r rpxks"},
	{floatGathers, "vgather{dps,dpd,qps,qpd}", "EVEX 66 0F38 W{0,1} {92,92,93,93}", "r rpxks"},
	{integerScatters, "vpscatter{dd,dq,qd,qq}", "EVEX 66 0F38 W{0,1} {A0,A0,A1,A1}", "- pkxrs"},
	{floatScatters, "vscatter{dps,dpd,qps,qpd}", "EVEX 66 0F38 W{0,1} {A2,A2,A3,A3}", "- pkxrs"},

	// AVX-512: packed floating point.
	{"avx512.{add,mul,sub,div}.ps", "v{add,mul,sub,div}ps", "EVEX 0F W0 {58,59,5C,5E}", "r vmR"},
	{"avx512.{add,mul,sub,div}.pd", "v{add,mul,sub,div}pd", "EVEX 66 0F W1 {58,59,5C,5E}", "r vmR"},
	{"avx512.{min.ps,min.pd,max.ps,max.pd}", "v{minps,minpd,maxps,maxpd}", "EVEX {,66} 0F W{0,1} {5D,5D,5F,5F}", "r vmS"},
	{"avx512.sqrt.{ps,pd}", "vsqrt{ps,pd}", "EVEX {,66} 0F W{0,1} 51", "r mR"},
	{"avx512.vfmadd.{ps,pd,f32,f64}", "vfmadd213{ps,pd,ss,sd}", "EVEX 66 0F38 W{0,1} {A8,A8,A9,A9}", "r rvmR"},
	{"avx512.vfmaddsub.{ps,pd}", "vfmaddsub213{ps,pd}", "EVEX 66 0F38 W{0,1} A6", "r rvmR"},
	{"avx512.{rcp14.ps,rcp14.pd,rsqrt14.ps,rsqrt14.pd}", "v{rcp14ps,rcp14pd,rsqrt14ps,rsqrt14pd}", "EVEX 66 0F38 W{0,1} {4C,4C,4E,4E}", "r mrk"},
	{"avx512.getexp.{ps,pd}", "vgetexp{ps,pd}", "EVEX 66 0F38 W{0,1} 42", "r mrkS"},
	{"avx512.getmant.{ps,pd}", "vgetmant{ps,pd}", "EVEX 66 0F3A W{0,1} 26", "r mirkS"},
	{"avx512.reduce.{ps,pd}", "vreduce{ps,pd}", "EVEX 66 0F3A W{0,1} 56", "r mirkS"},
	{"avx512.rndscale.{ps,pd}", "vrndscale{ps,pd}", "EVEX 66 0F3A W{0,1} {08,09}", "r mirkS"},
	{"avx512.range.{ps,pd}", "vrange{ps,pd}", "EVEX 66 0F3A W{0,1} 50", "r vmirkS"},
	{"avx512.fpclass.{ps,pd}", "vfpclass{ps,pd}", "EVEX 66 0F3A W{0,1} 66", "k mi"},

	// AVX-512: scalar floating point, and what has the same operands packed.
	{"avx512.{add,mul,sub,div}.ss.round", "v{add,mul,sub,div}ss", "EVEX F3 0F W0 {58,59,5C,5E}", "r vmrkR"},
	{"avx512.{add,mul,sub,div}.sd.round", "v{add,mul,sub,div}sd", "EVEX F2 0F W1 {58,59,5C,5E}", "r vmrkR"},
	{"avx512.{min.ss,min.sd,max.ss,max.sd}.round", "v{minss,minsd,maxss,maxsd}", "EVEX {F3,F2} 0F W{0,1} {5D,5D,5F,5F}", "r vmrkS"},
	{"avx512.sqrt.{ss,sd}", "vsqrt{ss,sd}", "EVEX {F3,F2} 0F W{0,1} 51", "r vmrkR"},
	{"avx512.{rcp14.ss,rcp14.sd,rsqrt14.ss,rsqrt14.sd}", "v{rcp14ss,rcp14sd,rsqrt14ss,rsqrt14sd}", "EVEX 66 0F38 W{0,1} {4D,4D,4F,4F}", "r vmrk"},
	{"avx512.getexp.{ss,sd}", "vgetexp{ss,sd}", "EVEX 66 0F38 W{0,1} 43", "r vmrkS"},
	{"avx512.getmant.{ss,sd}", "vgetmant{ss,sd}", "EVEX 66 0F3A W{0,1} 27", "r vmirkS"},
	{"avx512.reduce.{ss,sd}", "vreduce{ss,sd}", "EVEX 66 0F3A W{0,1} 57", "r vmrkiS"},
	{"avx512.rndscale.{ss,sd}", "vrndscale{ss,sd}", "EVEX 66 0F3A W{0,1} {0A,0B}", "r vmrkiS"},
	{"avx512.range.{ss,sd}", "vrange{ss,sd}", "EVEX 66 0F3A W{0,1} 51", "r vmrkiS"},
	{"avx512.fpclass.{ss,sd}", "vfpclass{ss,sd}", "EVEX 66 0F3A W{0,1} 67", "k mik"},
	{"avx512.cmp.{ps,pd,ss,sd}", "vcmp{ps,pd,ss,sd}", "EVEX {,66,F3,F2} 0F W{0,1} C2", "k vmikS"},
	{"avx512.scalef.{ps,pd,ss,sd}", "vscalef{ps,pd,ss,sd}", "EVEX 66 0F38 W{0,1} {2C,2C,2D,2D}", "r vmrkR"},
	{"avx512.fixupimm.{ps,pd,ss,sd}", "vfixupimm{ps,pd,ss,sd}", "EVEX 66 0F3A W{0,1} {54,54,55,55}", "r rvmikS"},
	{"avx512.maskz.fixupimm.{ps,pd,ss,sd}", "vfixupimm{ps,pd,ss,sd}", "EVEX 66 0F3A W{0,1} {54,54,55,55}", "r rvmizS"},

	// AVX-512: packed conversions.
	{"avx512.cvtps2{dq,udq,qq,uqq}", "vcvtps2{dq,udq,qq,uqq}", "EVEX {66,,66,66} 0F W0 {5B,79,7B,79}", "r mrkR"},
	{"avx512.cvtpd2{dq,udq,qq,uqq,ps}", "vcvtpd2{dq,udq,qq,uqq,ps}", "EVEX {F2,,66,66,66} 0F W1 {E6,79,7B,79,5A}", "r mrkR"},
	{"avx512.cvttps2{dq,udq,qq,uqq}", "vcvttps2{dq,udq,qq,uqq}", "EVEX {F3,,66,66} 0F W0 {5B,78,7A,78}", "r mrkS"},
	{"avx512.cvttpd2{dq,udq,qq,uqq}", "vcvttpd2{dq,udq,qq,uqq}", "EVEX {66,,66,66} 0F W1 {E6,78,7A,78}", "r mrkS"},
	{"avx512.cvt{qq,uqq}2ps", "vcvt{qq,uqq}2ps", "EVEX {,F2} 0F W1 {5B,7A}", "r mrk"},
	{"avx512.cvtps2pd", "vcvtps2pd", "EVEX 0F W0 5A", "r mrkS"},
	{"avx512.sitofp.round.{f32.i32,f32.i64,f64.i64}", "vcvt{dq2ps,qq2ps,qq2pd}", "EVEX {,,F3} 0F W{0,1,1} {5B,5B,E6}", "r mR"},
	{"avx512.uitofp.round.{f32.i32,f32.i64,f64.i64}", "vcvtu{dq2ps,qq2ps,qq2pd}", "EVEX {F2,F2,F3} 0F W{0,1,1} 7A", "r mR"},
	{"avx512.vcvtph2ps", "vcvtph2ps", "EVEX 66 0F38 W0 13", "r mrkS"},
	{"avx512.vcvtps2ph", "vcvtps2ph", "EVEX 66 0F3A W0 1D", "m rimk"},
	{"avx512bf16.cvtne2ps2bf16", "vcvtne2ps2bf16", "EVEX F2 0F38 W0 72", "r vm"},
	{"avx512bf16.cvtneps2bf16", "vcvtneps2bf16", "EVEX F3 0F38 W0 72", "r m"},

	// AVX-512: scalar conversions.
	{"avx512.cvt{ss2sd,sd2ss}.round", "vcvt{ss2sd,sd2ss}", "EVEX {F3,F2} 0F W{0,1} 5A", "r vmrk{S,R}"},
	{"avx512.cvt{si2ss32,si2ss64,si2sd64}", "vcvtsi2{ss,ss,sd}", "EVEX {F3,F3,F2} 0F W{0,1,1} 2A", "r vmR"},
	{"avx512.cvtusi{2ss,642ss,642sd}", "vcvtusi2{ss,ss,sd}", "EVEX {F3,F3,F2} 0F W{0,1,1} 7B", "r vmR"},
	{"avx512.vcvt{ss2si32,ss2si64,sd2si32,sd2si64}", "vcvt{ss,ss,sd,sd}2si", "EVEX {F3,F3,F2,F2} 0F W{0,1} 2D", "r mR"},
	{"avx512.vcvt{ss2usi32,ss2usi64,sd2usi32,sd2usi64}", "vcvt{ss,ss,sd,sd}2usi", "EVEX {F3,F3,F2,F2} 0F W{0,1} 79", "r mR"},
	{"avx512.cvtt{ss2si,ss2si64,sd2si,sd2si64}", "vcvtt{ss,ss,sd,sd}2si", "EVEX {F3,F3,F2,F2} 0F W{0,1} 2C", "r mS"},
	{"avx512.cvtt{ss2usi,ss2usi64,sd2usi,sd2usi64}", "vcvtt{ss,ss,sd,sd}2usi", "EVEX {F3,F3,F2,F2} 0F W{0,1} 78", "r mS"},
}

// vexKey returns what the name of an intrinsic after "llvm.x86." has in common with
// its forms for other lengths and with a mask: avx512.expand.i8 for avx512.mask.expand.v64i8.
func vexKey(name string) string {
	words := strings.Split(trimWidth(strings.Replace(name, "avx512.mask.", "avx512.", 1)), ".")
	for i, word := range words {
		if len(word) > 1 && word[0] == 'v' && unicode.IsDigit(rune(word[1])) {
			words[i] = strings.TrimLeftFunc(word[1:], unicode.IsDigit)
		}
	}
	return strings.Join(words, ".")
}

// vexForm is one alternative of a vexSpec, parsed.
type vexForm struct {
	vexOpcode
	hasBoth bool   // it takes either prefix, and a processor may have only one
	roles   string // without the space
}

var vexForms = sync.OnceValue(func() map[string]vexForm {
	forms := map[string]vexForm{}
	for _, spec := range vexSpecs {
		for i := range strings.Count(spec.intrinsic, ",") + 1 {
			form := vexForm{roles: strings.ReplaceAll(alternative(spec.roles, i), " ", "")}
			form.name = alternative(spec.name, i)
			form.parseEncoding(strings.Fields(alternative(spec.encoding, i)))
			forms[alternative(spec.intrinsic, i)] = form
		}
	}
	return forms
})

// alternative replaces each list in braces by its member number i.
func alternative(text string, i int) string {
	before, rest, found := strings.Cut(text, "{")
	if !found {
		return text
	}
	list, after, _ := strings.Cut(rest, "}")
	members := strings.Split(list, ",")
	return before + members[i%len(members)] + alternative(after, i)
}

func (f *vexForm) parseEncoding(tokens []string) {
	f.isEVEX, f.hasBoth, f.extraIsLast = tokens[0] == "EVEX", tokens[0] == "BOTH", tokens[len(tokens)-1] == "RMV"
	if f.prefix = uint8(slices.Index([]string{"66", "F3", "F2"}, tokens[1]) + 1); f.prefix != 0 {
		tokens = tokens[1:]
	}
	f.escape, f.w = uint8(slices.Index([]string{"0F", "0F38", "0F3A"}, tokens[1])+1), tokens[2][1]-'0'
	code, err := strconv.ParseUint(tokens[3], 16, 8)
	if f.code = uint8(code); err != nil || f.escape == 0 {
		panic("x86: bad encoding for " + f.name)
	}
}
