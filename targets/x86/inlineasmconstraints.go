package x86

import (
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
