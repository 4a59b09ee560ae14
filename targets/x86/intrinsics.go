package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

func (s *selector) selectIntrinsic(row columnar.Row) {
	intrinsic, args, t := s.b.IntrinsicOf(row), s.b.Args(row), s.b.Type[row]
	switch {
	case intrinsic.Is(columnar.IntrinsicNoCode), intrinsic.Is(columnar.IntrinsicPure) && s.rows[row].uses == 0:
	case intrinsic == columnar.IntrinsicGCResult || intrinsic == columnar.IntrinsicGCRelocate:
		s.selectGCResult(row, intrinsic)
	case intrinsic >= columnar.IntrinsicStatepoint && s.selectIfSite(row):
	case intrinsic == columnar.IntrinsicOther:
		s.selectTargetIntrinsic(row)
	case s.selectLaterMath(intrinsic, t, args):
	case isVector(t) || len(args) > 0 && isVector(s.b.TypeOf(args[0])):
		s.selectVector(row)
	case intrinsic.Is(columnar.IntrinsicLanewise):
		s.selectArithmeticIntrinsic(intrinsic, t, args)
	default:
		s.selectMemoryIntrinsic(intrinsic, args)
	}
}

func (s *selector) selectArithmeticIntrinsic(intrinsic columnar.Intrinsic, t columnar.TypeID, args []columnar.Value) {
	info := infoOf(t)
	switch intrinsic {
	case columnar.IntrinsicSAddOverflow, columnar.IntrinsicUAddOverflow:
		s.selectOverflow(columnar.OpAdd, intrinsic == columnar.IntrinsicSAddOverflow, args)
	case columnar.IntrinsicSSubOverflow, columnar.IntrinsicUSubOverflow:
		s.selectOverflow(columnar.OpSub, intrinsic == columnar.IntrinsicSSubOverflow, args)
	case columnar.IntrinsicSMulOverflow, columnar.IntrinsicUMulOverflow:
		s.selectOverflow(columnar.OpMul, intrinsic == columnar.IntrinsicSMulOverflow, args)
	case columnar.IntrinsicSMax:
		s.selectMinMax(condG, info, args)
	case columnar.IntrinsicSMin:
		s.selectMinMax(condL, info, args)
	case columnar.IntrinsicUMax:
		s.selectMinMax(condAE, info, args)
	case columnar.IntrinsicUMin:
		s.selectMinMax(condB, info, args)
	case columnar.IntrinsicAbs:
		s.selectAbs(info, args[0])
	case columnar.IntrinsicCtlz, columnar.IntrinsicCttz:
		s.selectCountZeros(intrinsic == columnar.IntrinsicCtlz, info, args)
	case columnar.IntrinsicFShl, columnar.IntrinsicFShr:
		s.selectFunnelShift(intrinsic == columnar.IntrinsicFShl, info, args)
	case columnar.IntrinsicBSwap:
		s.setSized(s.modify(opBSWAP, info.size, s.reg(args[0]), 0), info.size)
	case columnar.IntrinsicSqrt:
		s.selectFloatUnary(floatSqrt, t, args[0])
	case columnar.IntrinsicFAbs:
		s.selectFloatUnary(floatAbs, t, args[0])
	default:
		s.refuseRow()
	}
}

var prefetches = [...]opcode{opPREFETCHNTA, opPREFETCHT2, opPREFETCHT1, opPREFETCHT0}

func (s *selector) selectMemoryIntrinsic(intrinsic columnar.Intrinsic, args []columnar.Value) {
	switch intrinsic {
	case columnar.IntrinsicMemcpy, columnar.IntrinsicMemcpyInline:
		s.selectMemcpy(args, intrinsic == columnar.IntrinsicMemcpy)
	case columnar.IntrinsicMemmove:
		s.selectMemmove(args)
	case columnar.IntrinsicMemset, columnar.IntrinsicMemsetInline:
		s.selectMemset(args, intrinsic == columnar.IntrinsicMemset)
	case columnar.IntrinsicPrefetch:
		locality, _ := s.b.Int(args[2])
		if isData, _ := s.b.Int(args[3]); isData != 0 {
			s.inspect(prefetches[locality&3], 0, s.memory(args[0]), 0)
		}
	case columnar.IntrinsicThreadLocalAddress:
		s.setAddress(s.address(args[0]))
	case columnar.IntrinsicThreadPointer:
		s.set(s.load(columnar.Ptr, threadPointer))
	case columnar.IntrinsicVAStart:
		s.selectVAStart(s.memory(args[0]))
	case columnar.IntrinsicVACopy:
		s.copyBytes(s.memory(args[0]), s.memory(args[1]), s.vaListBytes())
	case columnar.IntrinsicVAEnd, columnar.IntrinsicClearCache:
	case columnar.IntrinsicInitTrampoline:
		s.selectInitTrampoline(s.memory(args[0]), args[1], args[2])
	case columnar.IntrinsicAdjustTrampoline:
		s.alias(args[0])
	default:
		s.selectFrameIntrinsic(intrinsic, args)
	}
}

// selectInitTrampoline writes: movabs $function, %r11; movabs $nest, %r10; jmp *%r11.
func (s *selector) selectInitTrampoline(code place, function, nest columnar.Value) {
	s.inspect(opSTOREI, size16, code, 0xbb49-1<<16)
	s.storeValue(columnar.Ptr, function, code.offset(2))
	s.inspect(opSTOREI, size16, code.offset(10), 0xba49-1<<16)
	s.storeValue(columnar.Ptr, nest, code.offset(12))
	s.inspect(opSTOREI, size16, code.offset(20), 0xff49-1<<16)
	s.inspect(opSTOREI, size8, code.offset(22), 0xe3-1<<8)
}

func (s *selector) selectFrameIntrinsic(intrinsic columnar.Intrinsic, args []columnar.Value) {
	// Some are overloaded for any integer, but a register holds only so much.
	if t := s.b.Type[s.current]; t != columnar.Void && !s.splitter.IsLegal(t) ||
		intrinsic == columnar.IntrinsicWriteRegister && !s.splitter.IsLegal(s.b.TypeOf(args[1])) {
		s.refuseRow()
	}
	switch intrinsic {
	case columnar.IntrinsicStackSave, columnar.IntrinsicStackAddress:
		s.set(s.stackPointer())
	case columnar.IntrinsicStackRestore:
		s.setStackPointer(s.reg(args[0]))
	case columnar.IntrinsicDynamicAreaOffset:
		s.set(s.intOp(opSUB, size64, s.unary(opLEA, size64, classInt, place{mode: baseDynamic}), s.stackPointer()))
	case columnar.IntrinsicFrameAddress:
		s.setAddress(s.frameAddress(args[0]))
	case columnar.IntrinsicReturnAddress:
		slot := returnAddressSlot
		if depth, _ := s.b.Int(args[0]); depth != 0 {
			slot = s.frameAddress(args[0]).offset(8)
		}
		s.set(s.load(columnar.Ptr, slot))
	case columnar.IntrinsicAddressOfReturnAddress:
		s.setAddress(returnAddressSlot)
	case columnar.IntrinsicEHDwarfCFA:
		s.setAddress(s.withIndex(place{mode: baseIncoming}, s.extend(args[0], true, size64), 0))
	case columnar.IntrinsicStackGuard:
		s.set(s.load(columnar.Ptr, s.loadGuard()))
	case columnar.IntrinsicStackProtector:
		s.store(columnar.Ptr, s.load(columnar.Ptr, s.loadGuard()), s.memory(args[1]))
	case columnar.IntrinsicReadRegister, columnar.IntrinsicReadVolatileRegister:
		s.set(s.readRegister(s.registerName(args[0])))
	case columnar.IntrinsicWriteRegister:
		if name := s.registerName(args[0]); name != "rsp" {
			s.refuse("llvm.write_register of %q", name)
		}
		s.setStackPointer(s.reg(args[1]))
	default:
		s.selectControlIntrinsic(intrinsic, args)
	}
}

// registerName returns the string in the metadata argument of read_register or write_register.
func (s *selector) registerName(node columnar.Value) string {
	if s.b.IsConstKind(node, columnar.ConstMetaTuple) {
		if fields := s.b.Const(node).Operands(); len(fields) == 1 && s.b.IsConstKind(fields[0], columnar.ConstMetaString) {
			return s.b.Const(fields[0]).Text()
		}
	}
	return ""
}

func (s *selector) readRegister(name string) machine.VReg {
	switch name {
	case "rbp", "ebp":
		s.fn.frame.hasFramePointer = true
		return s.addressValue(place{mode: baseRBP})
	case "rsp", "esp":
	default:
		s.refuse("llvm.read_register of %q", name)
	}
	return s.stackPointer()
}

func (s *selector) selectControlIntrinsic(intrinsic columnar.Intrinsic, args []columnar.Value) {
	switch intrinsic {
	case columnar.IntrinsicTrap, columnar.IntrinsicUBSanTrap, columnar.IntrinsicDebugTrap:
		s.selectTrap(intrinsic, args)
	case columnar.IntrinsicEHTypeID:
		s.set(s.intConstant(int64(s.out.TypeID(s.b, s.fn.id, args[0])), size32))
	case columnar.IntrinsicEHUnwindInit:
		s.clobber(s.regSets.all)
		s.row(opBARRIER, 0, 0)
	case columnar.IntrinsicBuiltinSetjmp:
		s.fn.reentered, s.fn.usesBuiltinSetjmp, s.fn.frame.hasFramePointer = true, true, true
		s.useFixed(s.reg(args[0]), rdi)
		s.clobber(s.regSets.all)
		s.set(s.defFixed(rax))
		s.row(opSETJMP, 0, 0)
	case columnar.IntrinsicBuiltinLongjmp:
		s.useFixed(s.reg(args[0]), rdi)
		s.row(opLONGJMP, 0, 0)
	case columnar.IntrinsicReadCycleCounter:
		s.set(s.readPair(opRDTSC))
	case columnar.IntrinsicReadSteadyCounter:
		s.set(s.zero(classInt))
	case columnar.IntrinsicGetRounding:
		s.selectGetRounding()
	case columnar.IntrinsicSetRounding:
		s.selectSetRounding(args[0])
	default:
		s.refuseRow()
	}
}

func (s *selector) selectTrap(intrinsic columnar.Intrinsic, args []columnar.Value) {
	m := s.b.Module
	handler, hasHandler := m.StringAttr(m.Attributes.OfFunction(s.b.Calls.Attrs[s.b.Aux[s.current]]), "trap-func-name")
	switch {
	case hasHandler && len(args) > 0:
		s.callRuntime(handler, s.extend(args[0], false, size32))
	case hasHandler:
		s.callRuntime(handler)
	case intrinsic == columnar.IntrinsicDebugTrap:
		s.row(opINT3, 0, 0)
	default:
		s.row(opUD2, 0, 0)
	}
}
