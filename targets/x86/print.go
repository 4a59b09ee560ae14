package x86

import (
	"strconv"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/object"
)

func appendNumber(out []byte, n int64) []byte { return strconv.AppendInt(out, n, 10) }

func appendMnemonic(out []byte, in *instruction, m mode) []byte {
	if m&locked != 0 {
		out = append(out, "lock "...)
	}
	if m&untracked != 0 {
		out = append(out, "notrack "...)
	}
	for i := range len(in.name) {
		switch c := in.name[i]; c {
		case '?':
			out = append(out, "bwlq"[m&sizeMask])
		case '*':
			out = append(out, conditionNames[conditionOf(m)]...)
		default:
			out = append(out, c)
		}
	}
	return out
}

// appendInstruction appends a line of AT&T assembly for what put would encode.
func (e *emitter) appendInstruction(out []byte, in *instruction, m mode, reg machine.Reg, rm *location, imm int64) []byte {
	out = appendMnemonic(append(out, '\t'), in, m)
	separator := " "
	separate := func() { out, separator = append(out, separator...), ", " }
	if in.immediate != immNone {
		separate()
		out = appendNumber(append(out, '$'), imm)
	}
	if in.byCL {
		separate()
		out = append(out, "%cl"...)
	}
	if in.reg != kindNone && in.toRM {
		separate()
		out = appendRegister(out, in.reg, m, reg)
	}
	if in.rm != kindNone {
		if separate(); in.indirect {
			out = append(out, '*')
		}
		out = e.appendLocation(out, in.rm, m, rm)
	}
	if in.reg != kindNone && !in.toRM {
		separate()
		out = appendRegister(out, in.reg, m, reg)
	}
	return append(out, '\n')
}

func appendRegister(out []byte, kind operandKind, m mode, r machine.Reg) []byte {
	out = append(out, '%')
	switch kind {
	case kindXMM, kindPacked:
		return append(out, xmmNames[r&15]...)
	case kindSized:
		return append(out, gprNames[m&sizeMask][r]...)
	}
	return append(out, gprNames[kind-kind8][r]...)
}

// symbolSuffixes gives the relocation specifier of each kind of address that has a symbol.
var symbolSuffixes = map[mode]string{
	baseTPOff: "@TPOFF", baseSymbol: "", baseGOT: "@GOTPCREL", baseGOTTPOff: "@GOTTPOFF", baseTLSGD: "@TLSGD",
}

func segmentName(m mode) string {
	switch {
	case m&segmentFS != 0:
		return "%fs:"
	case m&segmentGS != 0:
		return "%gs:"
	}
	return ""
}

// appendLocation appends an r/m operand, as a register of this kind if it is not memory.
func (e *emitter) appendLocation(out []byte, kind operandKind, m mode, rm *location) []byte {
	base := rm.mode & baseMask
	if base == direct {
		return appendRegister(out, kind, m, rm.base)
	}
	out = append(out, segmentName(rm.mode)...)
	if base != baseReg && base != baseNone {
		if out = e.appendSymbol(out, rm.symbol, symbolSuffixes[base]); rm.disp > 0 {
			out = append(out, '+')
		}
	}
	if rm.disp != 0 || base == baseNone {
		out = appendNumber(out, int64(rm.disp))
	}
	switch {
	case base >= baseSymbol:
		return append(out, "(%rip)"...)
	case base != baseNone:
		out = appendRegister(append(out, '('), kind64, 0, rm.base)
	case rm.mode&hasIndex != 0:
		out = append(out, '(')
	default:
		return out
	}
	if rm.mode&hasIndex != 0 {
		out = append(appendRegister(append(out, ','), kind64, 0, rm.index), ',', "1248"[rm.mode>>scaleShift&3])
	}
	return append(out, ')')
}

func (e *emitter) appendSymbol(out []byte, symbol object.Symbol, suffix string) []byte {
	return append(e.out.AppendSymbol(out, symbol), suffix...)
}
