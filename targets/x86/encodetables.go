package x86

import "encoding/binary"

// fields holds the bytes of an instruction that its operands decide. The opcode,
// the reg operand, the address and the index each look up their share in a table,
// and an exclusive or joins the shares.
type fields uint64

// Where the bytes lie in fields. The last two are distances from ModRM.
const (
	rexAt = 8 * iota
	modRMAt
	sibAt
	dispAt
	endAt
)

// The bits of a REX prefix.
const (
	rexB    = 1
	rexX    = 2
	rexR    = 4
	rexW    = 8
	rexBits = 15
	rexBase = 0x40

	// These ask for a prefix and set none of its bits, to select spl to dil in the place of ah to bh.
	rexForReg, rexForRM = 0x10, 0x20
)

// The values of ModRM and SIB fields that do not name a register.
const (
	sibFollows = 4
	noIndex    = 4
	noBase     = 5
	withDisp8  = 0x40
	withDisp32 = 0x80
	isRegister = 0xc0
)

// encoding is what the encoder needs of an instruction at one operand size. Every
// instruction is taken to have a ModRM: in one that has none, the last byte of
// the opcode stands in its place.
type encoding struct {
	opcode       uint64 // with its escapes, first byte lowest
	fields       fields
	addressMask  fields // drops rexForRM unless the r/m operand is a byte
	prefixes     uint16
	prefixBytes  uint8
	opcodeBytes  uint8
	regUse       regUse
	immBytes     uint8
	hasShortForm bool
	isPlain      bool // one opcode byte and a ModRM with two whole registers, but for REX
}

var immediateSizes = [...][4]uint8{imm8: {1, 1, 1, 1}, immSized: {1, 2, 4, 4}, imm32: {4, 4, 4, 4}, imm64: {8, 8, 8, 8}}

func (in *instruction) encodingAt(size mode) encoding {
	if in.form == formPseudo {
		return encoding{}
	}
	enc := encoding{fields: fields(in.rexW), addressMask: ^fields(rexForRM), opcodeBytes: in.length,
		immBytes: immediateSizes[in.immediate][size], hasShortForm: in.hasShortForm && size != size8}
	bytes, last := in.bytes, in.length-1
	switch {
	case !in.sized:
	case size == size8:
		bytes[last]--
	case size == size16:
		enc.prefixes, enc.prefixBytes = 0x66, 1
	case size == size64:
		enc.fields = rexW
	}
	if enc.opcode = binary.LittleEndian.Uint64(bytes[:]); in.prefix != 0 {
		enc.prefixes |= uint16(in.prefix) << (8 * enc.prefixBytes)
		enc.prefixBytes++
	}
	switch in.form {
	case formInOpcode:
		enc.regUse = inOpcode
	case formDigit:
		enc.fields |= fields(in.digit) << 3 << modRMAt
	case formRegFirst, formRegLast:
		if enc.regUse = inModRM; in.reg == kindSized && size == size8 {
			enc.regUse = inModRMAsByte
		}
	}
	switch {
	case in.rm == kindNone:
		enc.opcodeBytes, enc.fields = last, enc.fields|fields(bytes[last]^isRegister)<<modRMAt
	case in.rm == kind8 || in.rm == kindSized && size == size8:
		enc.addressMask |= rexForRM
	default:
		enc.isPlain = enc.regUse == inModRM && enc.prefixBytes+enc.immBytes == 0 && in.length == 1
	}
	return enc
}

// regUse says where a register goes. With the register's number added, it indexes registerFields.
type regUse uint8

const (
	unused regUse = iota << 4
	inModRM
	inModRMAsByte
	inOpcode
	asIndex
)

var registerFields = func() (table [256]fields) {
	for r := range regUse(16) {
		low, high := fields(r&7), fields(r>>3)
		table[inModRM+r] = low<<3<<modRMAt | high*rexR
		table[inOpcode+r] = low<<modRMAt | high*rexB
		table[asIndex+r] = low<<3<<sibAt | high*rexX
		if table[inModRMAsByte+r] = table[inModRM+r]; r >= 4 {
			table[inModRMAsByte+r] |= rexForReg
		}
	}
	return table
}()

// dispClass says how small a displacement is.
type dispClass uint32

const (
	dispZero dispClass = iota
	dispByte
	dispLong
)

// addressFields has the share of each kind of r/m operand, by addressKey.
type addressFields [baseMask + baseReg]fields

func addressKey(m mode, base uint32, disp dispClass) uint32 {
	return uint32(m&baseMask) | base&15<<2 | uint32(disp&3)
}

// indexedKey is added to the key of an address that has an index.
const indexedKey = 1 << 6

func (table *addressFields) fill() {
	for _, kind := range [...]mode{direct, baseReg, baseTPOff, baseNone, baseSymbol, baseGOT, baseGOTTPOff, baseTLSGD} {
		for base := range uint32(16) {
			for disp := dispZero; disp <= dispLong; disp++ {
				key := addressKey(kind, base, disp)
				table[key], table[key+indexedKey] = encodeAddress(kind, fields(base), disp, false), encodeAddress(kind, fields(base), disp, true)
			}
		}
	}
}

func encodeAddress(kind mode, base fields, disp dispClass, isIndexed bool) fields {
	rex, rm, sib := base>>3*rexB, base&7, base&7
	var mod, dispBytes fields
	switch {
	case kind == direct:
		if base >= 4 {
			rex |= rexForRM
		}
		return rex | (isRegister|rm)<<modRMAt | 1<<dispAt | 1<<endAt
	case kind >= baseSymbol:
		return noBase<<modRMAt | 1<<dispAt | 5<<endAt
	case kind == baseNone:
		rex, rm, sib, dispBytes = 0, sibFollows, noBase, 4
	case kind == baseTPOff || disp == dispLong:
		mod, dispBytes = withDisp32, 4
	case disp == dispByte || rm == noBase:
		mod, dispBytes = withDisp8, 1
	}
	if !isIndexed {
		sib |= noIndex << 3
	}
	start := fields(1)
	if isIndexed || rm == sibFollows {
		rm, start = sibFollows, 2
	}
	return rex | (mod|rm)<<modRMAt | sib<<sibAt | start<<dispAt | (start+dispBytes)<<endAt
}
