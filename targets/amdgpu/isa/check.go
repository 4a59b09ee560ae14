package isa

import (
	"errors"
	"fmt"
	"slices"
)

// Check reports why the instruction cannot be encoded, or would not do on the hardware what its
// operands say.
func (in *Inst) Check() error {
	info := in.Op.Info()
	if info.Name == "" {
		return errors.New("no such instruction")
	}
	if err := checkResult(in.Dst, Slot{in.DstType(), info.Dst.Place}); err != nil {
		return err
	}
	if err := checkResult(in.Carry, info.Carry); err != nil {
		return err
	}
	for i, slot := range &info.Src {
		if err := checkOperand(in.Src[i], Slot{in.SrcType(i), slot.Place}); err != nil {
			return fmt.Errorf("source %d: %w", i, err)
		}
	}
	if least, greatest := in.Op.ImmRange(); in.Imm < least || in.Imm > greatest {
		return fmt.Errorf("the immediate %d is outside %d to %d", in.Imm, least, greatest)
	}
	if info.Format.IsVALU() {
		return in.checkVector()
	}
	return nil
}

func checkResult(o Operand, slot Slot) error {
	if slot.Type != None && Zero <= o && o < V0 {
		return errors.New("the result is not a register")
	}
	if err := checkOperand(o, slot); err != nil {
		return fmt.Errorf("result: %w", err)
	}
	return nil
}

func checkOperand(o Operand, slot Slot) error {
	count := Operand(slot.Type.Registers())
	switch {
	case slot.Type == None:
	case o.Place()&slot.Place == 0:
		return fmt.Errorf("%s may not stand here", o)
	case o >= V0 && o+count > V0+NumVGPRs, o < NumSGPRs && o+count > NumSGPRs,
		NumSGPRs <= o && o < Zero && o != Null && count > 2:
		return fmt.Errorf("%d registers from %s run past the last", count, o)
	case o < Zero && o != Null && o%min(count, 4) != 0:
		return fmt.Errorf("%s is not aligned for %d registers", o, count)
	}
	return nil
}

func (in *Inst) checkVector() error {
	info := in.Op.Info()
	var scalars scalarSet
	scalars.addSources(in)
	switch {
	case scalars.count > 2, scalars.count > 1 && info.Has(OneScalar):
		return errors.New("it reads more scalar values than the constant bus carries")
	case info.Has(ShortOnly) && !in.fitsShortForm():
		return errors.New("its operands need a VOP3 form, which it does not have")
	case in.Has(DPP16|DPP8) && (in.Src[0] < V0 || in.HasLiteral() || info.Src[0].Type.Bits() > 32):
		return errors.New("DPP needs one VGPR as its first source, and no literal")
	case in.Has(Clamp) && !info.Has(Saturates) && !info.Dst.Type.IsFloat() && !info.Src[0].Type.IsFloat():
		return errors.New("it takes no clamp")
	case in.Abs != 0 && info.Carry.Type != None:
		return errors.New("an instruction with two results takes no abs")
	}
	for i, slot := range &info.Src {
		takesSign := slot.Type.IsFloat() || info.Has(SignModifiers) && slot.Type != Mask || info.Format == VOP3P
		isUnspellable := slot.Type == F64 && in.Src[i] == Literal // assembly text has no way to say it
		if (in.Neg|in.Abs)>>i&1 != 0 && (!takesSign || isUnspellable) {
			return fmt.Errorf("source %d takes no neg or abs", i)
		}
		// The result may start on the high half of a source, which LLVM does when that half is undefined.
		if info.Has(EarlyClobber) && in.Dst <= in.Src[i] && in.Src[i] < in.Dst+Operand(info.Dst.Type.Registers()) {
			return fmt.Errorf("the result overlaps source %d, which the hardware may overwrite before it is read", i)
		}
	}
	return nil
}

// A scalarSet holds the distinct scalar registers and literals that vector instructions read. One
// that is read at two widths, or both as a lane mask and as data, counts twice.
type scalarSet struct {
	members [8]scalarRead
	count   int
}

type scalarRead struct {
	operand        Operand
	isWide, isMask bool
}

func (s *scalarSet) addSources(in *Inst) {
	info := in.Op.Info()
	for i, o := range in.Src {
		if t := info.Src[i].Type; t != None && o != Null && o.Place()&(InSGPR|InLiteral) != 0 {
			s.add(scalarRead{o, t.Bits() == 64, t == Mask && o == VCC})
		}
	}
	if info.Has(ReadsVCC) {
		s.add(scalarRead{operand: VCC, isMask: true})
	}
	if info.Has(IndexesSrc | IndexesDst) {
		s.add(scalarRead{operand: M0})
	}
}

func (s *scalarSet) add(read scalarRead) {
	if !slices.Contains(s.members[:s.count], read) {
		s.members[s.count] = read
		s.count++
	}
}
