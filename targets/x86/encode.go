package x86

import (
	"debug/elf"
	"encoding/binary"
	"slices"
	"strings"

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

// encoding is what the encoder needs of an instruction at one operand size.
type encoding struct {
	opcode       uint64 // with its escapes, first byte lowest
	prefixes     uint16
	prefixBytes  uint8
	opcodeBytes  uint8
	rex          uint8
	regUse       rexUse // of the reg operand
	rmUse        rexUse // of an r/m operand that is a register
	modRM        uint8  // the digit, in its place
	regInModRM   uint8  // masks the reg operand's low bits if they go there
	regInOpcode  uint8
	immBytes     uint8
	hasModRM     bool
	hasShortForm bool
	isPlain      bool // one opcode byte and a ModRM with a register, but for REX
	form         form
}

// rexUse says which field a register goes in. It is a row of rexBits.
type rexUse uint8

const (
	unused rexUse = iota
	inRegField
	inRegFieldAsByte
	inBaseField
	inBaseFieldAsByte
	inIndexField
)

// rexBits gives the REX prefix that each register calls for. Any prefix selects
// spl to dil in the place of ah to bh.
var rexBits = func() (table [8][16]byte) {
	for use, bit := range [...]byte{inRegField: rexR, rexR, rexB, rexB, rexX} {
		for r := range 16 {
			if r >= 8 && bit != 0 {
				table[use][r] = rexBase | bit
			} else if r >= 4 && (rexUse(use) == inRegFieldAsByte || rexUse(use) == inBaseFieldAsByte) {
				table[use][r] = rexBase
			}
		}
	}
	return table
}()

var immediateSizes = [...][4]uint8{imm8: {1, 1, 1, 1}, immSized: {1, 2, 4, 4}, imm32: {4, 4, 4, 4}, imm64: {8, 8, 8, 8}}

func (in *instruction) encodingAt(size mode) encoding {
	enc := encoding{opcode: binary.LittleEndian.Uint64(in.bytes[:]), opcodeBytes: in.length, rex: in.rexW, form: in.form,
		immBytes: immediateSizes[in.immediate][size], hasModRM: in.rm != kindNone, hasShortForm: in.hasShortForm && size != size8}
	switch {
	case !in.sized:
	case size == size8:
		enc.opcode -= 1 << (8 * (in.length - 1))
	case size == size16:
		enc.prefixes, enc.prefixBytes = 0x66, 1
	case size == size64:
		enc.rex = rexBase | rexW
	}
	if in.prefix != 0 {
		enc.prefixes |= uint16(in.prefix) << (8 * enc.prefixBytes)
		enc.prefixBytes++
	}
	switch in.form {
	case formInOpcode:
		enc.regUse, enc.regInOpcode = inBaseField, 7
	case formDigit:
		enc.modRM = in.digit << 3
	case formRegFirst, formRegLast:
		if enc.regUse, enc.regInModRM = inRegField, 7; in.reg == kindSized && size == size8 {
			enc.regUse = inRegFieldAsByte
		}
	}
	if in.rm == kind8 || in.rm == kindSized && size == size8 {
		enc.rmUse = inBaseFieldAsByte
	} else if enc.hasModRM {
		enc.rmUse = inBaseField
	}
	enc.isPlain = enc.regInModRM != 0 && enc.prefixBytes+enc.immBytes == 0 && enc.opcodeBytes == 1
	return enc
}

// window is room for one instruction, and for the 8-byte stores that write it.
// Masking an offset with windowMask stands in for a bounds check.
type window [48]byte

const windowMask = 31

// put emits one instruction of the table. reg is its ModRM.reg operand or the
// register in its opcode, and rm its ModRM.rm operand; either is ignored if it has none.
func (e *emitter) put(op opcode, m mode, reg machine.Reg, rm *location, imm int64) {
	m |= rm.mode
	out := e.out
	if m&prefixMask != 0 || cap(out.Code)-len(out.Code) < len(window{}) || e.isSlow {
		if e.inText {
			out.Code = e.appendInstruction(out.Code, &e.instructions[op], m, reg, rm, imm)
			return
		}
		if e.isSlow {
			e.list(string(appendMnemonic(nil, &e.instructions[op], m)))
		}
		out.Code = slices.Grow(appendPrefixes(out.Code, m), len(window{}))
	}
	enc, start := &e.encodings[int(op)<<2|int(m&sizeMask)], len(out.Code)
	buf := (*window)(out.Code[start : start+len(window{})])

	rex, base := enc.rex|rexBits[enc.regUse&7][reg&15], byte(rm.base&7)
	if m&baseMask == direct {
		rex |= rexBits[enc.rmUse&7][rm.base&15]
	} else {
		rex |= rexBits[inBaseField][rm.base&15] | rexBits[inIndexField][rm.index&15]
	}
	binary.LittleEndian.PutUint16(buf[:], enc.prefixes)
	n := uint(enc.prefixBytes)
	buf[n&windowMask] = rex
	n += uint(rex / rexBase)

	added, immBytes := byte(conditionOf(m))+byte(reg)&enc.regInOpcode, uint(enc.immBytes)
	if enc.hasShortForm && fitsInt8(int32(imm)) {
		added, immBytes = 2, 1
	}
	binary.LittleEndian.PutUint64(buf[n&windowMask:], enc.opcode)
	n += uint(enc.opcodeBytes)
	buf[(n-1)&windowMask] += added

	if modRM := enc.modRM | byte(reg)&enc.regInModRM<<3; m&baseMask == direct {
		if buf[n&windowMask] = 0xc0 | modRM | base; enc.hasModRM {
			n++
		}
	} else if m&baseMask == baseReg {
		n = buf.putAddress(n, modRM, m, base, byte(rm.index&7), rm.disp)
	} else {
		n = e.putSymbolic(buf, n, modRM, rm, immBytes, op == opMOV && rex != 0)
	}
	binary.LittleEndian.PutUint64(buf[n&windowMask:], uint64(imm))
	out.Code = out.Code[:start+int(n+immBytes)]
}

// putRegs emits an instruction with registers in ModRM.reg and ModRM.rm. The
// allocator's moves make this common enough to spare the plainest form the rest of put.
func (e *emitter) putRegs(op opcode, m mode, reg, rm machine.Reg) {
	enc := &e.encodings[int(op)<<2|int(m&sizeMask)]
	if !enc.isPlain || m > sizeMask || e.isSlow {
		operand := register(rm)
		e.put(op, m, reg, &operand, 0)
		return
	}
	modRM := 0xc0 | byte(reg&7)<<3 | byte(rm&7)
	if rex := enc.rex | rexBits[enc.regUse&7][reg&15] | rexBits[enc.rmUse&7][rm&15]; rex != 0 {
		e.out.Code = append(e.out.Code, rex, byte(enc.opcode), modRM)
	} else {
		e.out.Code = append(e.out.Code, byte(enc.opcode), modRM)
	}
}

const prefixMask = segmentFS | segmentGS | locked | untracked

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

// putAddress writes, from offset n, the ModRM, SIB and displacement for a base register. It returns their end.
func (buf *window) putAddress(n uint, modRM byte, m mode, base, index byte, disp int32) uint {
	end := n + 1
	if m&hasIndex == 0 {
		index = noIndex
	}
	if buf[end&windowMask] = scaleBits(m) | index<<3 | base; m&hasIndex != 0 || base == sibFollows {
		modRM, end = modRM|sibFollows, end+1
	} else {
		modRM |= base
	}
	binary.LittleEndian.PutUint32(buf[end&windowMask:], uint32(disp))
	if !fitsInt8(disp) {
		modRM, end = modRM|withDisp32, end+4
	} else if disp != 0 || base == noBase {
		modRM, end = modRM|withDisp8, end+1
	}
	buf[n&windowMask] = modRM
	return end
}

// putSymbolic is putAddress for an address that has a symbol or no base.
func (e *emitter) putSymbolic(buf *window, n uint, modRM byte, rm *location, immBytes uint, isRexLoad bool) uint {
	kind, start := elf.R_X86_64_PC32, len(e.out.Code)
	switch rm.mode & baseMask {
	case baseNone:
		index := byte(noIndex)
		if rm.mode&hasIndex != 0 {
			index = byte(rm.index & 7)
		}
		buf[n], buf[n+1] = modRM|sibFollows, scaleBits(rm.mode)|index<<3|noBase
		binary.LittleEndian.PutUint32(buf[n+2:], uint32(rm.disp))
		return n + 6
	case baseTPOff:
		const needsDisp32 = 1 << 8
		n = buf.putAddress(n, modRM, rm.mode, byte(rm.base&7), byte(rm.index&7), needsDisp32)
		clear(buf[n-4 : n])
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
	binary.LittleEndian.PutUint64(buf[n&windowMask:], uint64(modRM|noBase))
	e.out.Relocate(start+int(n+1), object.RelocKind(kind), rm.symbol, rm.disp-4-int32(immBytes))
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
	if e.isSlow {
		e.list("j" + conditionNames[c])
	}
	if offset, isBound := out.Offset(label); isBound && offset-len(out.Code)-shortJumpBytes >= -128 && !e.frame.isOptimized {
		out.Code = appendShortJump(out.Code, c, offset-len(out.Code)-shortJumpBytes)
		return
	}
	start := len(out.Code)
	if c == always {
		out.Code = append(out.Code, 0xe9, 0, 0, 0, 0)
	} else {
		out.Code = append(out.Code, 0x0f, 0x80+byte(c), 0, 0, 0, 0)
	}
	if e.frame.isOptimized {
		e.addElastic(elastic{size: uint32(len(out.Code) - start), label: label, condition: c})
	} else {
		out.Refer(len(out.Code)-4, label)
	}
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
	if e.isSlow {
		e.list(strings.TrimSpace(mnemonic))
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
	e.list("leaq")
	out.Code = append(out.Code, rexBase|rexW, 0x8d, noBase, 0, 0, 0, 0)
	out.Refer(len(out.Code)-4, label)
}

// putBytes emits bytes that are no instruction of the table.
func (e *emitter) putBytes(mnemonic string, data ...byte) {
	if !e.inText {
		e.list(mnemonic)
		e.out.Code = append(e.out.Code, data...)
		return
	}
	for _, b := range data {
		e.out.Code = append(appendNumber(append(e.out.Code, "\t.byte "...), int64(b)), '\n')
	}
}
