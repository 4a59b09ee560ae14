package x86

import (
	"debug/elf"
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets/object"
)

// location is an r/m operand after allocation. Its mode's base is direct,
// baseReg, baseTPOff, baseNone, or one that is relative to rip. A register that
// it does not have is 0.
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

// window is room for one instruction, and for the 8-byte stores that write it.
// put masks its offsets so that they need no bounds checks.
type window [48]byte

// put emits one instruction of the table. reg is its ModRM.reg operand or the
// register in its opcode, and is ignored if it has neither. rm is its ModRM.rm
// operand, or else noLocation.
func (e *emitter) put(op opcode, m mode, reg machine.Reg, rm *location, imm int64) {
	m |= rm.mode
	out := e.out
	start := len(out.Code)
	if m&prefixMask != 0 || start+len(window{}) > cap(out.Code) || e.isSlow {
		e.putSlowly(op, m, reg, rm, imm)
		return
	}
	enc := &e.encodings[int(op)<<2|int(m&sizeMask)]
	f := enc.fields ^ registerFields[enc.regUse|regUse(reg&15)]
	key := addressKey(m, uint32(rm.base), dispClass(kernels.Bit(rm.disp != 0)+kernels.Bit(!fitsInt8(rm.disp))))
	if m&hasIndex != 0 {
		key, f = key|indexedKey, f^registerFields[asIndex|regUse(rm.index&15)]^fields(m>>scaleShift&3)<<6<<sibAt
	}
	f ^= e.addresses[key] & enc.addressMask

	buf := (*window)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(out.Code)), start))
	binary.LittleEndian.PutUint16(buf[:], enc.prefixes)
	n := uint(enc.prefixBytes) & 3
	buf[n] = byte(f)&rexBits | rexBase
	n += uint(kernels.Bit(byte(f) != 0))
	binary.LittleEndian.PutUint64(buf[n&7:], enc.opcode)
	n = (n + uint(enc.opcodeBytes)) & 15
	binary.LittleEndian.PutUint16(buf[n:], uint16(f>>modRMAt))
	binary.LittleEndian.PutUint32(buf[n+uint(f>>dispAt&3):], uint32(rm.disp))
	if m&conditionMask != 0 {
		buf[n-1] += byte(conditionOf(m))
	}
	immAt := n + uint(f>>endAt&7)
	end := immAt
	if enc.immBytes != 0 {
		binary.LittleEndian.PutUint64(buf[immAt:], uint64(imm))
		if end += uint(enc.immBytes); enc.hasShortForm && fitsInt8(int32(imm)) {
			buf[n-1], end = buf[n-1]+2, immAt+1
		}
	}
	out.Code = out.Code[:start+int(end)]
	if m&baseMask > baseReg {
		e.relocateDisp(rm, int(end-immAt), op == opMOV && byte(f) != 0)
	}
}

// putSlowly does what put seldom needs: text, a listing, a prefix or more room.
func (e *emitter) putSlowly(op opcode, m mode, reg machine.Reg, rm *location, imm int64) {
	out, isListed := e.out, e.isSlow
	if e.inText {
		out.Code = e.appendInstruction(out.Code, &e.instructions[op], m, reg, rm, imm)
		return
	}
	if isListed {
		e.list(string(appendMnemonic(nil, &e.instructions[op], m)))
	}
	out.Code = slices.Grow(appendPrefixes(out.Code, m), len(window{}))
	bare := *rm
	e.isSlow, bare.mode = false, rm.mode&^prefixMask
	e.put(op, m&^prefixMask, reg, &bare, imm)
	e.isSlow = isListed
}

// relocateDisp leaves the displacement of the instruction just put to the linker, if it has a symbol.
func (e *emitter) relocateDisp(rm *location, immBytes int, isRexLoad bool) {
	kind, addend := elf.R_X86_64_PC32, rm.disp-4-int32(immBytes)
	switch rm.mode & baseMask {
	case baseNone:
		return
	case baseTPOff:
		kind, addend = elf.R_X86_64_TPOFF32, rm.disp
	case baseGOT:
		if kind = elf.R_X86_64_GOTPCRELX; isRexLoad {
			kind = elf.R_X86_64_REX_GOTPCRELX
		}
	case baseGOTTPOff:
		kind = elf.R_X86_64_GOTTPOFF
	case baseTLSGD:
		kind = elf.R_X86_64_TLSGD
	}
	at := len(e.out.Code) - immBytes - 4
	binary.LittleEndian.PutUint32(e.out.Code[at:], 0)
	e.out.Relocate(at, object.RelocKind(kind), rm.symbol, addend)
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
	f := enc.fields | registerFields[inModRM|regUse(reg&15)] | registerFields[inOpcode|regUse(rm&15)] | isRegister<<modRMAt
	if byte(f) != 0 {
		e.out.Code = append(e.out.Code, byte(f)|rexBase, byte(enc.opcode), byte(f>>modRMAt))
	} else {
		e.out.Code = append(e.out.Code, byte(enc.opcode), byte(f>>modRMAt))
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
