package x86

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/object"
)

// asmKind is what an operand of inline assembly has been made.
type asmKind uint8

// The kinds, from the least preferred when a constraint allows several.
const (
	asmUnfit asmKind = iota
	asmSymbol
	asmMemory
	asmX87
	asmRegister
	asmImmediate
	asmStackPointer
	asmFlag
	asmLabel
	asmTied
)

// asmChoice is one way to meet an operand's constraint.
type asmChoice struct {
	kind    asmKind
	allowed machine.RegSet // of a register
	isPair  bool           // rax and rdx hold its two parts
	// number is an immediate, a symbol's offset, a condition, the successor of a
	// label, the output that it is tied to, or a depth in the x87 stack or anyDepth.
	number int64
	symbol object.Symbol
}

const anyDepth = -1

// asmOperand is an operand of inline assembly, numbered as its text does.
type asmOperand struct {
	alternatives                  [][]string // the codes of each
	isOutput, isEarly, isIndirect bool
	isLabel                       bool

	arg []columnar.Value // starts with its argument, if it has one
	t   columnar.TypeID  // of its value; NoType for memory that no register fits

	asmChoice
	place     place // of memory; the address of an indirect output
	registers []*asmRegisterUse
	isShared  bool // an input is tied to this output
}

// asmConstraints is a constraint string parsed.
type asmConstraints struct {
	operands    []asmOperand
	clobbers    machine.RegSet
	x87Clobbers uint8 // by depth
}

// parseConstraints reports whether the text is well formed.
func parseConstraints(text string) (c asmConstraints, ok bool) {
	if text == "" {
		return c, true
	}
	for item := range strings.SplitSeq(text, ",") {
		if name, isClobber := strings.CutPrefix(item, "~"); isClobber {
			// Registers that we never use, and the flags and memory, need no care.
			switch choice := namedRegister(name); choice.kind {
			case asmRegister:
				c.clobbers = c.clobbers.Union(choice.allowed)
			case asmX87:
				c.x87Clobbers |= 1 << choice.number
			}
			continue
		}
		codes := strings.TrimLeft(item, "=!*&%")
		prefix := item[:len(item)-len(codes)]
		operand := asmOperand{isOutput: strings.Contains(prefix, "="), isEarly: strings.Contains(prefix, "&"),
			isIndirect: strings.Contains(prefix, "*"), isLabel: strings.Contains(prefix, "!")}
		for alternative := range strings.SplitSeq(codes, "|") {
			operand.alternatives = append(operand.alternatives, splitCodes(alternative))
		}
		if codes == "" {
			return c, false
		}
		c.operands = append(c.operands, operand)
	}
	return c, true
}

// splitCodes cuts an alternative into letters, numbers, ^-prefixed pairs and names in braces.
func splitCodes(text string) (codes []string) {
	for text != "" {
		n := tokenLength(text)
		if text[0] == '^' {
			n = min(3, len(text))
		}
		codes, text = append(codes, text[:n]), text[n:]
	}
	return codes
}

// tokenLength measures the number, the text in braces or the single character that text starts with.
func tokenLength(text string) int {
	n := len(text) - len(strings.TrimLeft(text, "0123456789"))
	if strings.HasPrefix(text, "{") {
		inside, _, _ := strings.Cut(text, "}")
		n = len(inside) + 1
	}
	return min(max(n, 1), len(text))
}

// conditionAliases holds the names of conditions that conditionNames lacks, but for those with a leading n.
var conditionAliases = map[string]condition{"c": condB, "z": condE, "pe": condP, "po": condNP}

func namedCondition(name string) (condition, bool) {
	name, isInverse := strings.CutPrefix(name, "n")
	c, found := conditionAliases[name]
	if index := slices.Index(conditionNames[:condG+1], name); index >= 0 {
		c, found = condition(index), true
	}
	if isInverse {
		c = c.inverse()
	}
	return c, found
}

func inRegisters(regs ...machine.Reg) asmChoice {
	return asmChoice{kind: asmRegister, allowed: machine.SetOf(regs...)}
}

// namedRegister returns the choice for a code such as {eax}, {st(1)} or {@ccz}.
func namedRegister(code string) asmChoice {
	name := strings.ToLower(strings.Trim(code, "{}"))
	for _, names := range gprNames {
		if r := slices.Index(names[:], name); r == int(rsp) {
			return asmChoice{kind: asmStackPointer}
		} else if r >= 0 {
			return inRegisters(machine.Reg(r))
		}
	}
	switch {
	case len(name) > 3 && name[0] >= 'x' && slices.Contains(xmmNames[:], "x"+name[1:]):
		return inRegisters(xmm0 + machine.Reg(slices.Index(xmmNames[:], "x"+name[1:])))
	case slices.Contains(highByteNames[:], name):
		return asmChoice{kind: asmRegister, allowed: machine.SetOf(machine.Reg(slices.Index(highByteNames[:], name))), number: highByte}
	case name == "st":
		return asmChoice{kind: asmX87}
	case len(name) == len("st(0)") && strings.HasPrefix(name, "st(") && name[3]-'0' < x87Depth:
		return asmChoice{kind: asmX87, number: int64(name[3] - '0')}
	case strings.HasPrefix(name, "@cc"):
		if c, found := namedCondition(name[len("@cc"):]); found {
			return asmChoice{kind: asmFlag, number: int64(c)}
		}
	}
	return asmChoice{}
}

const (
	x87Depth = 8
	// highByte is the number of a choice of ah, ch, dh or bh, which only a clobber may be.
	highByte = 1
)

var highByteNames = [...]string{rax: "ah", rcx: "ch", rdx: "dh", rbx: "bh"}

// codeChoice returns what a code stands for, if that does not depend on the operand's value.
func codeChoice(code string) asmChoice {
	switch code {
	case "r", "q", "l", "p":
		return asmChoice{kind: asmRegister, allowed: intRegs}
	case "R":
		return inRegisters(rax, rcx, rdx, rbx, rbp, rsi, rdi)
	case "Q":
		return inRegisters(rax, rcx, rdx, rbx)
	case "a", "c", "d", "b", "S", "D":
		return inRegisters(machine.Reg(strings.Index("acdb  SD", code)))
	case "A":
		return asmChoice{kind: asmRegister, allowed: machine.SetOf(rax), isPair: true}
	case "x", "v", "^Yi", "^Yt", "^Y2":
		return asmChoice{kind: asmRegister, allowed: xmmRegs}
	case "^Yz":
		return inRegisters(xmm0)
	case "t", "u":
		return asmChoice{kind: asmX87, number: int64(code[0] - 't')}
	case "f":
		return asmChoice{kind: asmX87, number: anyDepth}
	case "m", "o", "V", "<", ">":
		return asmChoice{kind: asmMemory}
	}
	if output, err := strconv.ParseUint(code, 10, 16); err == nil {
		return asmChoice{kind: asmTied, number: int64(output)}
	}
	if choice := namedRegister(code); code[0] == '{' && (choice.kind != asmRegister || choice.number != highByte) {
		return choice
	}
	return asmChoice{}
}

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
