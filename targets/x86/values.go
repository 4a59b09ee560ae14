package x86

import (
	"encoding/binary"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// reg returns a virtual register or a constant that holds v. It may emit rows,
// even a call, so it must not come between setting the flags and reading them.
func (s *selector) reg(v columnar.Value) machine.VReg {
	if v.IsRow() {
		if home := s.rows[v].home; home>>30 != deferred>>30 {
			return home
		}
	}
	return s.buildValue(v)
}

func (s *selector) buildValue(v columnar.Value) machine.VReg {
	if v.IsRow() {
		return s.addressValue(s.places[s.rows[v].home-deferred])
	}
	if !v.IsConst() {
		return s.addressValue(s.constantAddress(v))
	}
	c := s.b.Const(v)
	info := infoOf(c.Type())
	switch kind := c.Kind(); {
	case kind == columnar.ConstInt:
		return s.intConstant(int64(c.Bits()), info.size)
	case kind == columnar.ConstUndef || kind == columnar.ConstPoison:
		return s.undefined(info.class)
	case kind == columnar.ConstZero || kind == columnar.ConstFloat && c.Bits() == 0:
		return s.zero(info.class)
	case info.class == classInt:
		return s.addressValue(s.constantAddress(v))
	case info.class == classFloat:
		return s.recipe(opMOVSD, classFloat, 0, s.pooled(c))
	}
	return s.recipe(opMOVAPS, classVector, 0, s.pooled(c))
}

// recipe returns a constant that op builds from an address without registers.
func (s *selector) recipe(op opcode, class machine.Class, m mode, p place) machine.VReg {
	return s.code.NewConstant(machine.Constant{Op: op, Class: class, Mode: m | p.mode, Ref: p.symbol, Imm: packImm(p.disp, 0)})
}

// intConstant returns n, in the cheapest form that is right at this size.
func (s *selector) intConstant(n int64, size mode) machine.VReg {
	if size != size64 {
		n = int64(uint32(n))
	}
	return s.code.NewConstant(machine.Constant{Op: opMOVIMM, Class: classInt, Imm: n})
}

func (s *selector) zero(class machine.Class) machine.VReg {
	if class == classInt {
		return s.intConstant(0, size32)
	}
	return s.code.NewConstant(machine.Constant{Op: opZERO, Class: class})
}

// undefined returns whatever a register happens to hold.
func (s *selector) undefined(class machine.Class) machine.VReg {
	return s.code.NewConstant(machine.Constant{Op: opUNDEF, Class: class})
}

// pooled returns the address of a floating-point or vector constant, padded to the size of its slot.
func (s *selector) pooled(c columnar.Const) place {
	var data [16]byte
	switch c.Kind() {
	case columnar.ConstFloat:
		return s.poolBytes(binary.LittleEndian.AppendUint64(data[:0], c.Bits()))
	case columnar.ConstData:
		copy(data[:], c.Data())
	case columnar.ConstZero, columnar.ConstUndef, columnar.ConstPoison:
	default:
		s.refuse("a constant expression of type %s", s.b.Module.TypeString(c.Type()))
	}
	return s.poolBytes(data[:])
}

// poolWords returns the address of a 16-byte constant.
func (s *selector) poolWords(low, high uint64) place {
	var data [16]byte
	binary.LittleEndian.PutUint64(data[:], low)
	binary.LittleEndian.PutUint64(data[8:], high)
	return s.poolBytes(data[:])
}

func (s *selector) poolBytes(data []byte) place {
	return symbolPlace(s.out.Constant(data))
}

// immediate returns v if it is an integer or a null pointer that fits an instruction.
func (s *selector) immediate(v columnar.Value) (int32, bool) {
	if !v.IsConst() {
		return 0, false
	}
	c := s.b.Const(v)
	if c.Kind() == columnar.ConstInt {
		return int32(c.Bits()), fitsInt32(int64(c.Bits()))
	}
	return 0, c.Kind() == columnar.ConstZero
}

// canFoldLoad reports whether v is the load just selected, and has no other use.
func (s *selector) canFoldLoad(v columnar.Value) bool {
	return v == s.lastLoad.value && s.lastLoad.end == s.code.Len()
}

// source returns v as the r/m operand of the next row, which must read exactly
// v's size and be emitted only once. It is memory if that saves a load.
func (s *selector) source(v columnar.Value) place {
	if s.canFoldLoad(v) {
		s.code.DropRow()
		s.lastLoad.value = columnar.NoValue
		return s.lastLoad.from
	}
	if v.IsConst() {
		if c := s.b.Const(v); c.Kind() == columnar.ConstFloat || c.Kind() == columnar.ConstData {
			return s.pooled(c)
		}
	}
	return inReg(s.reg(v))
}

// extend returns an integer extended to at least size, which is size32 or size64.
func (s *selector) extend(v columnar.Value, signed bool, size mode) machine.VReg {
	from := infoOf(s.b.TypeOf(v))
	if n, isConstant := s.b.Int(v); isConstant {
		if !signed {
			n = int64(columnar.ZeroExtend(uint64(n), uint64(from.bits)))
		}
		return s.intConstant(n, max(size, from.size))
	}
	if from.size >= size {
		return s.reg(v)
	}
	if v.IsRow() {
		if clean := s.rows[v].clean; clean != 0 && (clean < uint32(from.bits) || clean == uint32(from.bits) && !signed) {
			return s.reg(v)
		}
	}
	if from.bits > 1 {
		return s.extendPlace(s.source(v), from.size, signed, size)
	}
	bit := s.modify(opANDI, size32, s.reg(v), 1)
	if signed {
		return s.modify(opNEG, size, bit, 0)
	}
	return bit
}

var extensions = [2][3]opcode{{opMOVZXB, opMOVZXW, opMOV}, {opMOVSXB, opMOVSXW, opMOVSXD}}

func (s *selector) extendPlace(p place, from mode, signed bool, size mode) machine.VReg {
	if signed {
		return s.unary(extensions[1][from], size, classInt, p)
	}
	return s.unary(extensions[0][from], size32, classInt, p)
}

// parts returns the registers' worth of an argument or a returned value: the
// operands of a pack, or else the value itself, which stands at values[0].
func (s *selector) parts(values []columnar.Value) []columnar.Value {
	if v := values[0]; v.IsRow() && s.b.Op[v] == columnar.OpPack {
		return s.b.OperandsOf(v.Row())
	}
	return values[:1]
}

func (s *selector) selectFreeze(t columnar.TypeID, operand columnar.Value) {
	if s.alias(operand); s.isUndefined(s.rows[s.current].home) {
		s.set(s.zero(infoOf(t).class))
	}
}

func (s *selector) isUndefined(v machine.VReg) bool {
	return v.IsConstant() && s.code.ConstantOf(v).Op == opUNDEF
}
