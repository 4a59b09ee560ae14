package isa

import (
	"encoding/binary"
	"errors"
	"fmt"
)

var errCutShort = errors.New("the code ends inside an instruction")

// Decode reads the instruction at the start of code and returns its length in bytes. The second
// instruction has an Op only if the two are a dual-issue pair. Operands are not checked.
func Decode(code []byte) (first, second Inst, size int, err error) {
	var window [12]byte
	copy(window[:], code)
	bits := binary.LittleEndian.Uint64(window[:])
	if uint32(bits)&pairMask == pairPattern {
		first, second, size = decodePair(bits, binary.LittleEndian.Uint32(window[8:]))
	} else if form, op := identify(bits); op != 0 {
		first = decodeSingle(op, form, bits, binary.LittleEndian.Uint32(window[4*formats[form].words:]))
		size = first.Size()
	}
	switch {
	case max(size, 4) > len(code):
		err = errCutShort
	case size == 0:
		err = fmt.Errorf("unknown instruction %#08x", uint32(bits))
	}
	return first, second, size, err
}

// identify returns the form and the instruction that the bits encode, or no Op.
func identify(bits uint64) (Format, Op) {
	for _, form := range decodingOrder {
		l := &formats[form]
		if uint32(bits)&l.mask != l.pattern {
			continue
		}
		op := l.first + Op(l.op.get(bits))
		if op >= l.end || table[op].Name == "" || form == VOP3 && table[op].Has(ShortOnly) {
			break
		}
		return form, op
	}
	return 0, 0
}

// decodeSingle decodes an instruction whose optional last word, a literal or a DPP word, is extra.
func decodeSingle(op Op, form Format, bits uint64, extra uint32) Inst {
	info, l := op.Info(), &formats[form]
	in := Inst{Op: op, Options: Options(l.glc.get(bits))*GLC | Options(l.slc.get(bits))*SLC | Options(l.dlc.get(bits))*DLC}
	if _, greatest := op.ImmRange(); greatest != 0 {
		in.Imm = int32(l.imm.get(bits))
		if spare := 32 - l.imm.width; info.hasSignedImm() {
			in.Imm = in.Imm << spare >> spare
		}
	}
	in.Dst = decodeOperand(info.Dst, l.dst, bits)
	fields := l.src
	if form == VOP2 && info.shortSecond() == 2 {
		fields[2] = fields[1]
	}
	for i, slot := range &info.Src {
		in.Src[i] = decodeOperand(slot, fields[i], bits)
	}
	if form.IsVALU() {
		in.decodeDPP(form, extra)
	}
	switch form {
	case SMEM:
		in.Src[0] *= 2
	case Scratch:
		if hasAddressField.get(bits) == 0 {
			in.Src[0] = Null
		}
	case VOPC, VOP2, VOP1:
		in.decodeShortForm()
	case VOP3, VOP3P:
		in.decodeModifiers(bits)
	}
	if in.DstType() == None {
		in.Dst = 0
	}
	if in.HasLiteral() {
		in.Literal = extra
	}
	return in
}

func decodeOperand(slot Slot, f field, bits uint64) Operand {
	switch {
	case slot.Type == None:
		return 0
	case slot.Place == InLiteral:
		return Literal
	case f.width == 0: // the short forms leave their lane masks implicit
		return VCC
	case f.width == 8 && slot.Place&InVGPR != 0:
		return V0 + Operand(f.get(bits))
	}
	return Operand(f.get(bits))
}

func (in *Inst) decodeShortForm() {
	info := in.Op.Info()
	if info.Carry.Type != None {
		in.Carry = VCC
	}
	splitHalf := func(o *Operand, t Type, bit uint8) {
		if t.Bits() == 16 && *o >= V0+shortHigh {
			*o -= shortHigh
			in.OpSel |= bit
		}
	}
	splitHalf(&in.Dst, info.Dst.Type, DstHigh)
	for i, slot := range &info.Src {
		splitHalf(&in.Src[i], slot.Type, 1<<i)
	}
}

func (in *Inst) decodeModifiers(bits uint64) {
	info := in.Op.Info()
	in.Options |= Options(clampField.get(bits)) * Clamp
	in.Neg = uint8(negField.get(bits))
	if info.Carry.Type != None {
		in.Carry = Operand(carryField.get(bits))
	} else {
		in.Abs, in.OpSel = uint8(absField.get(bits)), uint8(opSelField.get(bits))
	}
	if info.Format == VOP3P {
		in.OpSelHi = uint8(opSelHiField.get(bits)) | in.OpSel&DstHigh>>1
		in.OpSel &^= DstHigh
		return
	}
	in.Omod = uint8(omodField.get(bits))
	if in.Form() != VOP3 {
		in.Options |= Long
	}
}

func (in *Inst) decodeDPP(form Format, word uint32) {
	switch in.Src[0] {
	case markDPP8FetchInactive:
		in.Options |= DPP8 | FetchInactive
	case markDPP8:
		in.Options |= DPP8
	case markDPP16:
		in.Options |= DPP16
		if word&dppFetchInactive != 0 {
			in.Options |= FetchInactive
		}
		if signs := uint8(word >> dppSignShift); form != VOP3 && form != VOP3P {
			in.Neg, in.Abs = signs&1|signs>>1&2, signs>>1&1|signs>>2&2
		}
		word &^= dppFetchInactive | 0xf<<dppSignShift
	default:
		return
	}
	in.Src[0], in.DPP = V0+Operand(word&0xff), word>>8
}
