package isa

// A field is a run of bits in the first 64 of an instruction.
type field struct{ shift, width uint8 }

func (f field) get(bits uint64) uint32 { return uint32(bits >> f.shift & (1<<f.width - 1)) }

func (f field) put(value uint32) uint64 {
	return uint64(value) & (1<<(f.width&63) - 1) << (f.shift & 63)
}

// A layout says where a format keeps each part of an Inst. A part that it lacks has no width.
type layout struct {
	first, end    Op
	words         int
	mask, pattern uint32 // the bits of the first word that identify the format
	op, dst, imm  field
	src           [3]field
	glc, slc, dlc field
}

// Where a pattern begins with another format's, decoding must try the longer first.
var decodingOrder = [...]Format{SOP1, SOPC, SOPP, SOPK, SOP2, SMEM, VOPC, VOP1, VOP2, VOP3, VOP3P, DS, Flat, Scratch, Global, MUBUF}

var formats = [...]layout{
	SOP2: {first: firstSOP2, end: firstSOPK, words: 1, mask: 0xc0000000, pattern: 0x80000000,
		op: field{23, 7}, dst: field{16, 7}, src: [3]field{{0, 8}, {8, 8}}},
	SOPK: {first: firstSOPK, end: firstSOP1, words: 1, mask: 0xf0000000, pattern: 0xb0000000,
		op: field{23, 5}, dst: field{16, 7}, src: [3]field{{16, 7}}, imm: field{0, 16}},
	SOP1: {first: firstSOP1, end: firstSOPC, words: 1, mask: 0xff800000, pattern: 0xbe800000,
		op: field{8, 8}, dst: field{16, 7}, src: [3]field{{0, 8}}, imm: field{0, 8}},
	SOPC: {first: firstSOPC, end: firstSOPP, words: 1, mask: 0xff800000, pattern: 0xbf000000,
		op: field{16, 7}, src: [3]field{{0, 8}, {8, 8}}},
	SOPP: {first: firstSOPP, end: firstSMEM, words: 1, mask: 0xff800000, pattern: 0xbf800000,
		op: field{16, 7}, imm: field{0, 16}},
	SMEM: {first: firstSMEM, end: firstVOP3, words: 2, mask: 0xfc000000, pattern: 0xf4000000,
		op: field{18, 8}, dst: field{6, 7}, src: [3]field{{0, 6}, {57, 7}}, imm: field{32, 21},
		glc: field{14, 1}, dlc: field{13, 1}},
	VOPC: {first: firstVOPC, end: firstVOP2, words: 1, mask: 0xfe000000, pattern: 0x7c000000,
		op: field{17, 8}, src: [3]field{{0, 9}, {9, 8}}},
	VOP2: {first: firstVOP2, end: firstVOP1, words: 1, mask: 0x80000000, pattern: 0,
		op: field{25, 6}, dst: field{17, 8}, src: [3]field{{0, 9}, {9, 8}}},
	VOP1: {first: firstVOP1, end: firstVOP1 + 128, words: 1, mask: 0xfe000000, pattern: 0x7e000000,
		op: field{9, 8}, dst: field{17, 8}, src: [3]field{{0, 9}}},
	VOP3: {first: firstVOP3, end: firstVOP3P, words: 2, mask: 0xfc000000, pattern: 0xd4000000,
		op: field{16, 10}, dst: field{0, 8}, src: [3]field{{32, 9}, {41, 9}, {50, 9}}},
	VOP3P: {first: firstVOP3P, end: firstDS, words: 2, mask: 0xff000000, pattern: 0xcc000000,
		op: field{16, 7}, dst: field{0, 8}, src: [3]field{{32, 9}, {41, 9}, {50, 9}}},
	DS: {first: firstDS, end: firstFlat, words: 2, mask: 0xfc020000, pattern: 0xd8000000,
		op: field{18, 8}, dst: field{56, 8}, src: [3]field{{32, 8}, {40, 8}, {48, 8}}, imm: field{0, 16}},
	Flat: {first: firstFlat, end: firstScratch, words: 2, mask: 0xfc030000, pattern: 0xdc000000,
		op: field{18, 7}, dst: field{56, 8}, src: [3]field{{32, 8}, {40, 8}, {48, 7}}, imm: field{0, 12},
		glc: field{14, 1}, slc: field{15, 1}, dlc: field{13, 1}},
	Scratch: {first: firstScratch, end: firstGlobal, words: 2, mask: 0xfc030000, pattern: 0xdc010000,
		op: field{18, 7}, dst: field{56, 8}, src: [3]field{{32, 8}, {40, 8}, {48, 7}}, imm: field{0, 13},
		glc: field{14, 1}, slc: field{15, 1}, dlc: field{13, 1}},
	Global: {first: firstGlobal, end: firstMUBUF, words: 2, mask: 0xfc030000, pattern: 0xdc020000,
		op: field{18, 7}, dst: field{56, 8}, src: [3]field{{32, 8}, {40, 8}, {48, 7}}, imm: field{0, 13},
		glc: field{14, 1}, slc: field{15, 1}, dlc: field{13, 1}},
	MUBUF: {first: firstMUBUF, end: NumOps, words: 2, mask: 0xfc000000, pattern: 0xe0000000,
		op: field{18, 8}},
}

// The fields that only some formats have.
var (
	carryField      = field{8, 7} // VOP3: in place of Abs and OpSel
	absField        = field{8, 3}
	opSelField      = field{11, 4}
	clampField      = field{15, 1}
	omodField       = field{59, 2}
	negField        = field{61, 3}
	opSelHiField    = field{59, 2} // VOP3P: in place of Omod, with its third bit in place of DstHigh
	hasAddressField = field{55, 1} // Scratch
)

// Markers in the first source field that announce a DPP word, and that word's own fields.
const (
	markDPP8              = 233
	markDPP8FetchInactive = 234
	markDPP16             = 250

	dppFetchInactive = 1 << 18
	dppSignShift     = 20 // neg and abs of Src[0], then of Src[1]
)

// ImmRange returns the least and greatest Imm that the instruction can hold. The 16 bits of a scalar
// instruction may be given signed or unsigned, unless it is a jump.
func (op Op) ImmRange() (least, greatest int32) {
	info := op.Info()
	span := int32(1) << formats[info.Format].imm.width
	switch {
	case info.Format.IsSALU() && !info.Has(Immediate), info.Format == SMEM && !info.Has(Loads):
		return 0, 0
	case info.Format.IsSALU() && info.Format != SOP1 && !info.Has(Jumps):
		return -span / 2, span - 1
	case info.hasSignedImm():
		return -span / 2, span/2 - 1
	}
	return 0, span - 1
}

func (info *Info) hasSignedImm() bool {
	return info.Format == SMEM || info.Format == Scratch || info.Format == Global ||
		info.Has(Jumps) || info.Dst.Type == I32 && info.Format == SOPK || info.Src[0].Type == I32 && info.Format == SOPK
}
