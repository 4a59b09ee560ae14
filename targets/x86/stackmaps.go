package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/statepoint"
)

const firstDwarfXMM = 17

func dwarfNumber(r machine.Reg) uint16 {
	if r >= xmm0 {
		return firstDwarfXMM + uint16(r-xmm0)
	}
	return uint16(dwarfNumbers[r])
}

// emitSite emits a statepoint, a stack map or a patch point, and records it.
func (e *emitter) emitSite(row machine.Row, m mode, operands []machine.Operand) {
	s, label := &e.sites.sites[e.code.Imm[row]>>32], e.out.NewLabels(1)
	var liveOuts []statepoint.LiveOut
	e.guardedBy(row, m, func() {
		if !s.kind.HasStatepointLayout() {
			e.out.Bind(label)
			liveOuts = e.emitPatchPoint(s, machine.VReg(e.code.Ref[row]), operands)
			return
		}
		if e.putNops(int(s.patchBytes)); s.callsTarget {
			e.transfer(row, m, operands, true)
		}
		e.out.Bind(label)
	})

	e.recorded = e.recorded[:0]
	for _, location := range e.sites.locations[s.first:s.end] {
		e.recorded = append(e.recorded, e.resolve(s, location, operands))
	}
	record := statepoint.Record{Kind: s.kind, ID: s.id, Pairs: s.pairs, FrameSize: uint64(e.layout.depth - 8)}
	if e.frame.isDynamic || e.frame.isRealigned {
		record.FrameSize = statepoint.DynamicFrame
	}
	e.out.StackMap(label, record, e.recorded, liveOuts)
}

func (e *emitter) resolve(s *site, l siteLocation, operands []machine.Operand) statepoint.Location {
	kind, at := statepoint.Indirect, location{}
	switch l.source {
	case fromConstant:
		return statepoint.ConstantAt(l.number)
	case fromFrameAddress:
		kind = statepoint.Direct
		fallthrough
	case fromFrameMemory:
		e.locate(&at, l.area, nil, int32(l.number), 0)
	default:
		first := s.firstState
		if l.source == fromResult {
			first = s.firstResult
		}
		operand := operands[first+int(l.number)]
		if operand.Reg.IsReg() {
			return statepoint.Location{Kind: statepoint.InRegister, Size: l.size, Register: dwarfNumber(operand.Reg)}
		}
		at = e.slotOf(operand.VReg)
	}
	// Collectors that walk frames by their sizes know rsp and no other register.
	if at.base == rbp && s.kind.HasStatepointLayout() && !e.frame.isDynamic {
		at = memoryAt(rsp, at.disp+e.layout.depth-16)
	}
	return statepoint.Location{Kind: kind, Size: l.size, Register: dwarfNumber(at.base), Number: int64(at.disp)}
}

// emitPatchPoint fills the bytes to patch, and returns the registers that a
// patch must preserve: every one that the convention promises, live or not.
func (e *emitter) emitPatchPoint(s *site, target machine.VReg, operands []machine.Operand) (liveOuts []statepoint.LiveOut) {
	rest := int(s.patchBytes)
	if s.callsTarget {
		if c := e.code.ConstantOf(target); c.Op == opMOVIMM {
			e.put(opMOVABS, 0, patchScratch, &noLocation, c.Imm)
		} else { // an absolute address would need a text relocation
			const relativeLoadBytes, absoluteLoadBytes = 7, 10
			if c.Mode&baseMask < baseSymbol {
				panic(e.b.Module.Unsupported(e.b.Funcs.Global[e.id], "a patchpoint whose target is not a function"))
			}
			e.buildConstant(c, patchScratch, false)
			e.putNops(absoluteLoadBytes - relativeLoadBytes)
		}
		e.putRegs(opCALLRM, 0, 0, patchScratch)
		rest -= patchCallBytes
	}
	if e.putNops(rest); s.kind == statepoint.StackMap {
		return nil
	}
	kept := calleeSaved
	if s.conv == columnar.ConvAnyReg {
		kept = allocatable
	}
	for _, operand := range operands {
		if operand.Role == machine.DefFixed {
			kept.Add(operand.Reg)
		}
	}
	kept.Add(rsp)
	kept.Remove(patchScratch)
	for r := range kept.All() {
		liveOuts = append(liveOuts, statepoint.LiveOut{Register: dwarfNumber(r), Size: 8 << (r / xmm0)})
	}
	return liveOuts
}
