package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

func (s *selector) selectCast(op columnar.Opcode, t columnar.TypeID, operand columnar.Value) {
	from := s.b.TypeOf(operand)
	if s.isManaged(from) != s.isManaged(t) && infoOf(from).bits == 64 {
		// The number does not move with the object, so the two cannot share a register.
		s.set(s.copyRegister(s.reg(operand), classInt))
		return
	}
	switch op {
	case columnar.OpSExt:
		s.set(s.extend(operand, true, max(infoOf(t).size, size32)))
	case columnar.OpZExt, columnar.OpIntToPtr:
		if bits := infoOf(from).bits; bits < 64 {
			s.setClean(s.extend(operand, false, size64), bits)
		} else {
			s.alias(operand)
		}
	case columnar.OpTrunc, columnar.OpPtrToInt, columnar.OpPtrToAddr, columnar.OpAddrSpaceCast:
		s.alias(operand)
	case columnar.OpSIToFP, columnar.OpUIToFP:
		s.set(s.intToFloat(op == columnar.OpSIToFP, t, operand))
	case columnar.OpFPToSI, columnar.OpFPToUI:
		s.set(s.floatToInt(op == columnar.OpFPToSI, infoOf(t), from, operand))
	default:
		s.set(s.convertFloat(t, from, operand))
	}
}

func (s *selector) selectBitCast(t columnar.TypeID, operand columnar.Value) {
	from := s.b.TypeOf(operand)
	switch toClass, fromClass := infoOf(t).class, infoOf(from).class; {
	case toClass == fromClass:
		s.alias(operand)
	case toClass == classInt && fromClass == classFloat:
		bits, _ := s.asInteger(from, operand)
		s.set(bits)
	case toClass == classFloat && fromClass == classInt:
		s.set(s.fromInteger(t, s.reg(operand)))
	default:
		s.refuseRow()
	}
}

// changeClass moves a value of so many bits to another class of register.
func (s *selector) changeClass(v machine.VReg, to machine.Class, width uint64) machine.VReg {
	toXMM, fromXMM := opMOVQTOX, opMOVQFROMX
	if width <= 32 {
		toXMM, fromXMM = opMOVDTOX, opMOVDFROMX
	}
	switch from := s.code.ClassOf(v); {
	case from == to:
		return v
	case from == classInt:
		return s.unary(toXMM, 0, to, inReg(v))
	case to == classInt:
		return s.extract(fromXMM, v)
	}
	return s.copyRegister(v, to)
}

func (s *selector) copyRegister(v machine.VReg, class machine.Class) machine.VReg {
	if class == classInt {
		return s.unary(opMOV, size64, class, inReg(v))
	}
	return s.unary(opMOVAPS, 0, class, inReg(v))
}
