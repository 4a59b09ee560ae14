package x86

import (
	"math"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// This file decides, among the ways that its constraint allows, what each operand of inline assembly becomes.

// unsignedLimits holds the largest immediate of each code that reads its constant as unsigned.
var unsignedLimits = map[string]uint64{"I": 31, "J": 63, "M": 3, "N": 255, "O": 127, "Z": math.MaxUint32}

// constantChoice returns the immediate or the symbol that a code makes of a constant.
func (s *selector) constantChoice(code string, v columnar.Value) asmChoice {
	base, n, ok := s.b.Address(v)
	switch {
	case !ok || s.b.Module.Types.Bits[s.b.TypeOf(v)] > 64:
		return asmChoice{}
	case base == columnar.NoValue:
	case (code == "i" || code == "s" || code == "^Ws") &&
		(base.Kind() != columnar.KindGlobal || s.b.Module.Globals.TLS[base.Global()] == columnar.NotThreadLocal):
		return asmChoice{kind: asmSymbol, number: n, symbol: s.out.Base(&s.b.Scope, base)}
	default:
		return asmChoice{}
	}
	unsigned := uint64(n)
	if signed, isInt := s.b.Int(v); isInt && s.b.TypeOf(v) != columnar.I1 {
		n = signed
	}
	limit, hasLimit := unsignedLimits[code]
	switch {
	case hasLimit && unsigned <= limit,
		code == "L" && (unsigned == math.MaxUint8 || unsigned == math.MaxUint16 || unsigned == math.MaxUint32):
		return asmChoice{kind: asmImmediate, number: int64(unsigned)}
	case code == "i", code == "n", code == "e" && fitsInt32(n), code == "K" && n == int64(int8(n)):
		return asmChoice{kind: asmImmediate, number: n}
	}
	return asmChoice{}
}

// bestChoice returns the preferred way to meet one alternative of an operand's
// constraint. A symbol comes last, since position-independent code cannot have
// one as an immediate.
func (s *selector) bestChoice(operand *asmOperand, codes []string, isCrowded bool) (best asmChoice) {
	prefersMemory := isCrowded || operand.isIndirect && !operand.isShared
	for _, code := range codes {
		expansion := []string{code}
		switch {
		case code == "g":
			expansion = []string{"i", "m", "r"}
		case code == "X" && !operand.isIndirect && !operand.isOutput && s.constantChoice("i", operand.arg[0]).kind != asmUnfit:
			expansion = []string{"i"}
		case code == "X" && operand.t != columnar.NoType && infoOf(operand.t).class != classInt:
			expansion = []string{"m", "x"}
		case code == "X":
			expansion = []string{"m", "r"}
		}
		for _, code := range expansion {
			choice := codeChoice(code)
			if choice.kind == asmUnfit && !operand.isOutput && !operand.isIndirect {
				choice = s.constantChoice(code, operand.arg[0])
			}
			if s.fits(operand, choice) && choice.rank(prefersMemory) > best.rank(prefersMemory) {
				best = choice
			}
		}
	}
	return best
}

func (c *asmChoice) rank(prefersMemory bool) int {
	if prefersMemory && c.kind == asmMemory {
		return 2*int(asmRegister) + 1
	}
	return 2 * int(c.kind)
}

// fits reports whether an operand's direction and type allow a choice.
func (s *selector) fits(operand *asmOperand, choice asmChoice) bool {
	t := operand.t
	switch choice.kind {
	case asmMemory:
		return operand.isIndirect || !operand.isOutput && s.isStorable(t)
	case asmTied:
		return !operand.isOutput && t != columnar.NoType
	case asmX87:
		return t == columnar.Float || t == columnar.Double || t == columnar.X86FP80
	case asmFlag:
		return operand.isOutput && t >= columnar.I1 && t <= columnar.I64
	case asmStackPointer:
		return t == columnar.I64 || t == columnar.Ptr
	case asmRegister:
		return t != columnar.NoType && s.fitsRegisters(t, choice)
	}
	return true
}

func (s *selector) fitsRegisters(t columnar.TypeID, choice asmChoice) bool {
	parts, width := s.splitter.Parts(t), s.b.Module.Types.Bits[t]
	switch isInt := choice.class(t) == classInt; {
	case len(parts) == 1:
		return !isInt || width <= 64
	case choice.isPair:
		return t == columnar.I128
	case !isInt:
		return s.fn.facts.level >= withAVX && s.wholeParts(t) == 2 || s.fn.facts.level == withAVX512 && s.wholeParts(t) == 4
	default:
		return t == columnar.I128 && choice.allowed.Count() > 1
	}
}

// class returns the class of the register that holds a value, or a part of one.
func (c *asmChoice) class(t columnar.TypeID) machine.Class {
	if c.allowed.Intersect(xmmRegs) == (machine.RegSet{}) {
		return classInt
	}
	return max(infoOf(t).class, classFloat)
}

// chooseAlternative gives every operand its choice from the first alternative that suits them all.
func (s *selector) chooseAlternative(c *asmConstraints, text string) {
	alternatives := 1
	for i := range c.operands {
		alternatives = max(alternatives, len(c.operands[i].alternatives))
	}
	clobbered := c.clobbers.Intersect(intRegs)
	isCrowded := len(c.operands)+clobbered.Count() > asmRegisterBudget
	for alternative := range min(alternatives, maxAsmOperands) {
		if s.tryAlternative(c.operands, alternative, isCrowded) {
			return
		}
	}
	s.refuse("inline assembly whose operands do not fit the constraints %q", strings.TrimSuffix(text, ",~{dirflag},~{fpsr},~{flags}"))
}

// tryAlternative takes the inputs first, because an output that one is tied to prefers a register.
func (s *selector) tryAlternative(operands []asmOperand, alternative int, isCrowded bool) bool {
	for i := range operands {
		operands[i].isShared = false
	}
	for i := range slices.Backward(operands) {
		operand := &operands[i]
		if operand.isLabel {
			continue
		}
		codes := operand.alternatives[min(alternative, len(operand.alternatives)-1)]
		if operand.asmChoice = s.bestChoice(operand, codes, isCrowded); operand.kind == asmUnfit {
			return false
		}
		if output := int(operand.number); operand.kind == asmTied {
			if output >= i || !operands[output].isOutput || operands[output].isShared {
				return false
			}
			operands[output].isShared = true
		}
	}
	return true
}
