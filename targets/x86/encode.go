package x86

import (
	"debug/elf"
	"encoding/binary"
	"slices"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/object"
)

// location is an r/m operand after allocation. Its mode's base is direct,
// baseReg, baseTPOff, baseNone, or one that is relative to rip.
type location struct {
	mode        mode
	base, index machine.Reg
	disp        int32
	symbol      object.Symbol
}

func register(r machine.Reg) location { return location{mode: direct, base: r} }

func memoryAt(base machine.Reg, disp int32) location {
	return location{mode: baseReg, base: base, disp: disp}
}

// The bits of a REX prefix.
const (
	rexB    = 1
	rexX    = 2
	rexR    = 4
	rexW    = 8
	rexBase = 0x40
)

// window is room for one instruction. Its size is a power of two, so that a
// mask stands in for bounds checks.
type window [32]byte

const windowMask = uint(len(window{}) - 1)

// put emits one instruction of the table. reg is its ModRM.reg operand or the
// register in its opcode, and rm its ModRM.rm operand; either is ignored if it has none.
func (e *emitter) put(op opcode, m mode, reg machine.Reg, rm *location, imm int64) {
	in := &e.instructions[op]
	m |= rm.mode
	if e.inText {
		e.out.Code = e.appendInstruction(e.out.Code, in, m, reg, rm, imm)
		return
	}
	start := len(e.out.Code)
	if cap(e.out.Code)-start < 2*len(window{}) {
		e.out.Code = slices.Grow(e.out.Code, 2*len(window{}))
	}
	room := e.out.Code[start : start+2*len(window{})]
	buf, n := (*window)(room), uint(0)

	if m&(segmentFS|segmentGS|locked|untracked) != 0 {
		n = uint(len(appendPrefixes(room[:0], m)))
	}
	size, rex, opcodeDelta := m&sizeMask, in.rexW, byte(0)
	if in.sized {
		switch size {
		case size8:
			opcodeDelta = 0xff
		case size16:
			buf[n&windowMask] = 0x66
			n++
		case size64:
			rex = rexBase | rexW
		}
	}
	if in.prefix != 0 {
		buf[n&windowMask] = in.prefix
		n++
	}

	field, base, index := byte(reg&15), byte(rm.base&15), byte(rm.index&15)
	switch in.form {
	case formPlain:
		field, base, index = 0, 0, 0
	case formInOpcode:
		opcodeDelta, base, field = field&7, field, 0
	case formDigit:
		field = in.digit
	}
	if extension := field>>3*rexR | index>>3*rexX | base>>3*rexB; extension != 0 {
		rex |= rexBase | extension
	} else if isByte := size == size8; in.reg == kindSized && isByte && field >= 4 ||
		m&baseMask == direct && base >= 4 && (in.rm == kind8 || in.rm == kindSized && isByte) {
		rex |= rexBase // selects spl to dil in the place of ah to bh
	}
	if rex != 0 {
		buf[n&windowMask] = rex
		n++
	}

	immediateBytes := uint(immediateSizes[in.immediate][size])
	if in.hasShortForm && size != size8 && fitsInt8(int32(imm)) {
		opcodeDelta, immediateBytes = 2, 1
	}
	if in.conditional {
		opcodeDelta = byte(conditionOf(m))
	}
	*(*[8]byte)(room[n&windowMask:]) = in.bytes
	n += uint(in.length)
	buf[(n-1)&windowMask] += opcodeDelta

	if in.rm != kindNone {
		modRM := field & 7 << 3
		switch kind := m & baseMask; {
		case kind == direct:
			buf[n&windowMask] = 0xc0 | modRM | base&7
			n++
		case kind == baseReg:
			n += encodeAddress(room[n&windowMask:][:8], modRM, m, base&7, index&7, rm.disp)
		default:
			n = e.encodeSymbolic(room, start, n, modRM, rm, immediateBytes, op == opMOV && rex != 0)
		}
	}
	binary.LittleEndian.PutUint64(room[n&windowMask:], uint64(imm))
	e.out.Code = e.out.Code[:start+int(n+immediateBytes)]
}

var immediateSizes = [...][4]uint8{imm8: {1, 1, 1, 1}, immSized: {1, 2, 4, 4}, imm32: {4, 4, 4, 4}, imm64: {8, 8, 8, 8}}

func appendPrefixes(out []byte, m mode) []byte {
	for _, prefix := range [...]struct {
		flag mode
		code byte
	}{{segmentFS, 0x64}, {segmentGS, 0x65}, {untracked, 0x3e}, {locked, 0xf0}} {
		if m&prefix.flag != 0 {
			out = append(out, prefix.code)
		}
	}
	return out
}

// The values of ModRM and SIB fields that do not name a register.
const (
	sibFollows = 4
	noIndex    = 4
	noBase     = 5
	withDisp8  = 0x40
	withDisp32 = 0x80
)

func scaleBits(m mode) byte { return byte(m>>scaleShift&3) << 6 }

// encodeAddress writes ModRM, SIB and displacement for a base register, and returns their length.
func encodeAddress(out []byte, modRM byte, m mode, base, index byte, disp int32) uint {
	_ = out[7]
	n := uint(1)
	switch {
	case m&hasIndex != 0:
		out[1], modRM, n = scaleBits(m)|index<<3|base, modRM|sibFollows, 2
	case base == sibFollows:
		out[1], modRM, n = noIndex<<3|base, modRM|sibFollows, 2
	default:
		modRM |= base
	}
	binary.LittleEndian.PutUint32(out[n:], uint32(disp))
	if !fitsInt8(disp) {
		modRM, n = modRM|withDisp32, n+4
	} else if disp != 0 || base == noBase {
		modRM, n = modRM|withDisp8, n+1
	}
	out[0] = modRM
	return n
}

// encodeSymbolic continues an instruction of n bytes with an address that has a
// symbol or no base, and returns the new length.
func (e *emitter) encodeSymbolic(room []byte, start int, n uint, modRM byte, rm *location, trailing uint, isRexLoad bool) uint {
	kind := elf.R_X86_64_PC32
	switch rm.mode & baseMask {
	case baseNone:
		index := byte(noIndex)
		if rm.mode&hasIndex != 0 {
			index = byte(rm.index & 7)
		}
		room[n], room[n+1] = modRM|sibFollows, scaleBits(rm.mode)|index<<3|noBase
		binary.LittleEndian.PutUint32(room[n+2:], uint32(rm.disp))
		return n + 6
	case baseTPOff:
		const needsDisp32 = 1 << 8
		n += encodeAddress(room[n:], modRM, rm.mode, byte(rm.base&7), byte(rm.index&7), needsDisp32)
		clear(room[n-4 : n])
		e.out.Relocate(start+int(n-4), object.RelocKind(elf.R_X86_64_TPOFF32), rm.symbol, rm.disp)
		return n
	case baseGOT:
		if kind = elf.R_X86_64_GOTPCRELX; isRexLoad {
			kind = elf.R_X86_64_REX_GOTPCRELX
		}
	case baseGOTTPOff:
		kind = elf.R_X86_64_GOTTPOFF
	case baseTLSGD:
		kind = elf.R_X86_64_TLSGD
	}
	room[n] = modRM | noBase
	clear(room[n+1 : n+5])
	e.out.Relocate(start+int(n+1), object.RelocKind(kind), rm.symbol, rm.disp-4-int32(trailing))
	return n + 5
}

// jumpTo emits a jump to a label, conditional unless c is always.
func (e *emitter) jumpTo(c condition, label object.Label) {
	out := e.out
	switch {
	case c == condNEOrP:
		e.jumpTo(condNE, label)
		e.jumpTo(condP, label)
		return
	case c == condEAndNP:
		past := out.NewLabels(1)
		e.jumpTo(condNE, past)
		e.jumpTo(condNP, label)
		out.Bind(past)
		return
	case e.inText:
		out.Code = append(out.AppendLabel(append(append(append(out.Code, "\tj"...), conditionNames[c]...), ' '), label), '\n')
		return
	}
	if offset, isBound := out.Offset(label); isBound && offset-len(out.Code)-2 >= -128 {
		short := 0x70 + byte(c)
		if c == always {
			short = 0xeb
		}
		out.Code = append(out.Code, short, byte(offset-len(out.Code)-2))
		return
	}
	if c == always {
		out.Code = append(out.Code, 0xe9, 0, 0, 0, 0)
	} else {
		out.Code = append(out.Code, 0x0f, 0x80+byte(c), 0, 0, 0, 0)
	}
	out.Refer(len(out.Code)-4, label)
}

// transferTo emits a direct call, or a jump, to a symbol.
func (e *emitter) transferTo(symbol object.Symbol, isCall bool) {
	out := e.out
	code, mnemonic := byte(0xe9), "\tjmp "
	if isCall {
		code, mnemonic = 0xe8, "\tcallq "
	}
	if e.inText {
		out.Code = append(e.appendSymbol(append(out.Code, mnemonic...), symbol, "@PLT"), '\n')
		return
	}
	out.Code = append(out.Code, code, 0, 0, 0, 0)
	out.Relocate(len(out.Code)-4, object.RelocKind(elf.R_X86_64_PLT32), symbol, -4)
}

// addressOfLabel emits lea label(%rip), %rax.
func (e *emitter) addressOfLabel(label object.Label) {
	out := e.out
	if e.inText {
		out.Code = append(out.AppendLabel(append(out.Code, "\tleaq "...), label), "(%rip), %rax\n"...)
		return
	}
	out.Code = append(out.Code, rexBase|rexW, 0x8d, noBase, 0, 0, 0, 0)
	out.Refer(len(out.Code)-4, label)
}

// putBytes emits bytes that are no instruction of the table.
func (e *emitter) putBytes(data ...byte) {
	if !e.inText {
		e.out.Code = append(e.out.Code, data...)
		return
	}
	for _, b := range data {
		e.out.Code = append(appendNumber(append(e.out.Code, "\t.byte "...), int64(b)), '\n')
	}
}
