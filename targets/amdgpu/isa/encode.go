package isa

import "encoding/binary"

// Append appends the instruction's encoding. The instruction must be one that [Inst.Check] accepts.
func (in *Inst) Append(code []byte) []byte {
	info, form := in.Op.Info(), in.Form()
	l := &formats[form]
	bits := uint64(l.pattern) | l.op.put(uint32(in.Op-l.first))
	if in.Imm != 0 || in.Options != 0 {
		bits |= l.imm.put(uint32(in.Imm)) | l.glc.put(in.bit(GLC)) | l.slc.put(in.bit(SLC)) | l.dlc.put(in.bit(DLC))
	}
	dst, src := in.operandFields(form)
	var dpp uint32
	if in.Has(DPP16 | DPP8) {
		src[0], dpp = in.encodeDPP(form, src[0])
	}
	bits |= l.dst.put(dst) | l.src[0].put(src[0]) | l.src[1].put(src[1]) | l.src[2].put(src[2])
	switch form {
	case VOP3:
		bits |= clampField.put(in.bit(Clamp)) | omodField.put(uint32(in.Omod)) | negField.put(uint32(in.Neg))
		if info.Carry.Type != None {
			bits |= carryField.put(uint32(in.Carry))
		} else {
			bits |= absField.put(uint32(in.Abs)) | opSelField.put(uint32(in.OpSel))
		}
	case VOP3P:
		opSelHi := uint32(in.OpSelHi)
		if info.Src[2].Type == None {
			opSelHi |= 4
		}
		bits |= clampField.put(in.bit(Clamp)) | negField.put(uint32(in.Neg)) | absField.put(uint32(in.Abs)) |
			opSelField.put(uint32(in.OpSel)|opSelHi&4<<1) | opSelHiField.put(opSelHi)
	case Scratch:
		if in.Src[0] != Null {
			bits |= hasAddressField.put(1)
		}
	}
	code = binary.LittleEndian.AppendUint32(code, uint32(bits))
	if l.words == 2 {
		code = binary.LittleEndian.AppendUint32(code, uint32(bits>>32))
	}
	switch {
	case in.Has(DPP16 | DPP8):
		code = binary.LittleEndian.AppendUint32(code, dpp)
	case in.HasLiteral():
		code = binary.LittleEndian.AppendUint32(code, in.Literal)
	}
	return code
}

func (in *Inst) bit(option Options) uint32 {
	if in.Has(option) {
		return 1
	}
	return 0
}

// operandFields returns what goes in the layout's operand fields, which drop the bits they cannot
// hold. Unused fields get the values that LLVM's assembler gives them.
func (in *Inst) operandFields(form Format) (dst uint32, src [3]uint32) {
	info := in.Op.Info()
	if in.DstType() != None {
		dst = uint32(in.Dst)
	}
	for i := range src {
		switch {
		case in.SrcType(i) != None:
			src[i] = uint32(in.Src[i])
		case form.IsFlat() && i == 2:
			src[i] = uint32(Null)
		}
	}
	switch form {
	case SMEM:
		src[0] /= 2
	case SOPK:
		if in.Src[0] == Literal {
			src[0] = 0
		} else if in.Op.namesNull() {
			dst = uint32(Null)
		}
	case VOP3:
		if info.Has(WritesExec) {
			dst = uint32(Exec)
		}
	case VOPC, VOP2, VOP1:
		for i := range src {
			src[i] |= uint32(in.OpSel>>i&1) * shortHigh
		}
		dst |= uint32(in.OpSel/DstHigh) * shortHigh
		src[1] = src[info.shortSecond()]
	}
	return dst, src
}

// encodeDPP moves the first source's register into a DPP word and returns the marker that replaces it.
func (in *Inst) encodeDPP(form Format, register uint32) (marker, word uint32) {
	word = in.DPP<<8 | register&0xff
	if in.Has(DPP8) {
		return markDPP8 + in.bit(FetchInactive), word
	}
	if form != VOP3 && form != VOP3P {
		word |= uint32(in.Neg&1|in.Abs&1<<1|in.Neg&2<<1|in.Abs&2<<2) << dppSignShift
	}
	return markDPP16, word | in.bit(FetchInactive)*dppFetchInactive
}
