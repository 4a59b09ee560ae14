package object

import (
	"encoding/binary"
)

// Register is a register's DWARF number.
type Register uint16

// frameOp is a DWARF call frame instruction.
type frameOp uint8

const (
	frameAdvance1         frameOp = 0x02
	frameAdvance2         frameOp = 0x03
	frameAdvance4         frameOp = 0x04
	frameRestoreExtended  frameOp = 0x06
	frameRememberState    frameOp = 0x0a
	frameRestoreState     frameOp = 0x0b
	frameDefCFA           frameOp = 0x0c
	frameDefCFARegister   frameOp = 0x0d
	frameDefCFAOffset     frameOp = 0x0e
	frameOffsetExtendedSF frameOp = 0x11

	// These hold an operand below inlineLimit in their low bits.
	frameAdvance frameOp = 0x40
	frameOffset  frameOp = 0x80
	inlineLimit          = 0x40
)

// Encodings of the pointers in unwind and exception tables.
const (
	encodeOmitted  = 0xff
	encodeULEB     = 0x01
	encodeRelative = 0x1b // a signed 32-bit distance from the field
	encodeViaSlot  = 0x9b // the same, to a word that holds the address
)

// frameStep is a change in how the caller's frame is found.
type frameStep struct {
	at       uint32
	offset   int32
	register Register
	op       frameOp
}

func (f *Fragment) frameStep(op frameOp, register Register, offset int32) {
	f.frameSteps = append(f.frameSteps, frameStep{uint32(len(f.Code)), offset, register, op})
}

// DefCFA says that the canonical frame address is now a register plus an offset.
func (f *Fragment) DefCFA(register Register, offset int32) {
	f.frameStep(frameDefCFA, register, offset)
}

// DefCFARegister changes the register of the canonical frame address.
func (f *Fragment) DefCFARegister(register Register) { f.frameStep(frameDefCFARegister, register, 0) }

// DefCFAOffset changes the offset of the canonical frame address.
func (f *Fragment) DefCFAOffset(offset int32) { f.frameStep(frameDefCFAOffset, 0, offset) }

// SaveRegister says that the caller's value of a register now lies at an offset
// from the canonical frame address.
func (f *Fragment) SaveRegister(register Register, offset int32) {
	f.frameStep(frameOffset, register, offset)
}

// RestoreRegister says that a register holds the caller's value again.
func (f *Fragment) RestoreRegister(register Register) { f.frameStep(frameRestoreExtended, register, 0) }

// RememberState pushes the description of the frame, as before an epilogue.
func (f *Fragment) RememberState() { f.frameStep(frameRememberState, 0, 0) }

// RestoreState pops the description of the frame.
func (f *Fragment) RestoreState() { f.frameStep(frameRestoreState, 0, 0) }

// cieRecord is where the CIE for a personality, or for NoSymbol, lies in the
// fragment's frames. Each fragment has its own, and the linker merges them.
type cieRecord struct {
	personality Symbol
	offset      int
}

// maxRememberedCIEs bounds the search for a CIE; one that is forgotten is repeated.
const maxRememberedCIEs = 8

func (f *Fragment) cie(personality Symbol) (offset int) {
	for _, known := range f.cies[max(0, len(f.cies)-maxRememberedCIEs):] {
		if known.personality == personality {
			return known.offset
		}
	}
	out, machine := &f.frames, f.plan.machine
	offset = out.beginLength()
	out.uint32(0)
	out.bytes(1) // version
	if personality == NoSymbol {
		out.cString("zR")
	} else {
		out.cString("zPLR")
	}
	out.uleb(1) // code alignment
	out.sleb(int64(machine.CIE.DataAlign))
	out.bytes(byte(machine.CIE.ReturnAddress))
	if personality == NoSymbol {
		out.bytes(1, encodeRelative)
	} else {
		out.bytes(7, encodeViaSlot)
		out.field(&machine.Relative, field32, personality, 0)
		out.bytes(encodeRelative, encodeRelative)
	}
	out.bytes(machine.CIE.Initial...)
	endFrameRecord(out, offset)
	f.cies = append(f.cies, cieRecord{personality, offset})
	return offset
}

func endFrameRecord(out *stream, start int) {
	out.number(0, -len(out.data)&3)
	out.endLength(start)
}

// encodeFrame appends the current function's FDE, and its exception table if it needs one.
func (f *Fragment) encodeFrame() {
	out, machine := &f.frames, f.plan.machine
	personality := f.personality()
	cie := f.cie(personality)
	start := out.beginLength()
	out.uint32(uint32(len(out.data) - cie))
	out.field(&machine.Relative, field32, f.body(), 0)
	out.uint32(f.current.end - f.current.entry)
	if personality == NoSymbol {
		out.bytes(0)
	} else {
		out.bytes(4)
		out.field(&machine.Relative, field32, f.encodeExceptionTable(), 0)
	}
	data, at := out.data, f.current.entry
	for _, step := range f.frameSteps {
		if distance := step.at - at; distance >= inlineLimit {
			data = appendLongAdvance(data, distance)
		} else if distance > 0 {
			data = append(data, byte(frameAdvance)|byte(distance))
		}
		if at = step.at; step.op == frameDefCFAOffset && uint32(step.offset) < 0x80 {
			data = append(data, byte(frameDefCFAOffset), byte(step.offset))
		} else {
			data = step.append(data, machine.CIE.DataAlign)
		}
	}
	out.data = data
	endFrameRecord(out, start)
}

func appendLongAdvance(out []byte, distance uint32) []byte {
	switch {
	case distance < 1<<8:
		return append(out, byte(frameAdvance1), byte(distance))
	case distance < 1<<16:
		return le.AppendUint16(append(out, byte(frameAdvance2)), uint16(distance))
	}
	return le.AppendUint32(append(out, byte(frameAdvance4)), distance)
}

func (s frameStep) append(out []byte, dataAlign int32) []byte {
	if s.op == frameOffset {
		factored := s.offset / dataAlign
		if factored >= 0 && s.register < inlineLimit {
			return binary.AppendUvarint(append(out, byte(frameOffset)|byte(s.register)), uint64(factored))
		}
		return appendSLEB(binary.AppendUvarint(append(out, byte(frameOffsetExtendedSF)), uint64(s.register)), int64(factored))
	}
	out = append(out, byte(s.op))
	if s.op == frameDefCFA || s.op == frameDefCFARegister || s.op == frameRestoreExtended {
		out = binary.AppendUvarint(out, uint64(s.register))
	}
	if s.op == frameDefCFA || s.op == frameDefCFAOffset {
		out = binary.AppendUvarint(out, uint64(s.offset))
	}
	return out
}

func (s frameStep) appendDirective(out []byte) []byte {
	register, offset := int64(s.register), int64(s.offset)
	switch s.op {
	case frameDefCFA:
		return appendDirective(out, ".cfi_def_cfa", register, offset)
	case frameDefCFARegister:
		return appendDirective(out, ".cfi_def_cfa_register", register)
	case frameDefCFAOffset:
		return appendDirective(out, ".cfi_def_cfa_offset", offset)
	case frameOffset:
		return appendDirective(out, ".cfi_offset", register, offset)
	case frameRestoreExtended:
		return appendDirective(out, ".cfi_restore", register)
	case frameRememberState:
		return appendDirective(out, ".cfi_remember_state")
	}
	return appendDirective(out, ".cfi_restore_state")
}
