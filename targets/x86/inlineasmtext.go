package x86

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/object"
)

// asmPrinter fills in the text of one statement.
type asmPrinter struct {
	*emitter
	*asmStatement
	assigned []machine.Operand // the row's operands
	labels   object.Label      // of a callbr: the end of the row, then a stub for each other successor
	isIntel  bool
	text     []byte
}

func (e *emitter) emitAsm(row machine.Row, operands []machine.Operand) {
	a := e.asm.statements[e.code.Ref[row]]
	p := asmPrinter{emitter: e, asmStatement: a, assigned: operands, labels: e.out.NewLabels(a.successors),
		isIntel: a.Flags&columnar.AsmIntelDialect != 0}
	p.checkReserved()
	if e.inText {
		e.out.Code = append(e.out.Code, p.expandText()...)
	} else {
		e.list("asm")
		e.out.Code = append(e.out.Code, a.code...)
	}
	for successor := range a.successors {
		if successor > 0 {
			e.jumpTo(always, p.labels)
			e.out.Bind(p.labels + object.Label(successor))
		}
		e.moveImmediate(operands[a.taken.position].Reg, int64(successor), false)
	}
	if a.successors > 0 {
		e.out.Bind(p.labels)
	}
}

// checkReserved refuses to lose a register by which the function finds its frame.
func (p *asmPrinter) checkReserved() {
	named := p.clobbers
	for _, register := range p.registers {
		named.Add(p.assigned[register.position].Reg)
	}
	named = named.Intersect(p.emitter.code.RegSets[p.fn.Reserved])
	for r := range named.All() {
		if !p.frame.isNaked {
			panic(p.b.Module.Unsupported(p.function, "inline assembly that takes %s, which points to the frame", gprNames[size64][r]))
		}
	}
}

func (p *asmPrinter) invalid(piece string) {
	panic(p.b.Module.Invalid(p.function, "inline assembly with the invalid operand %q", "$"+piece))
}

// expandText returns the lines of the statement for its dialect, with its operands in place.
func (p *asmPrinter) expandText() string {
	const outside = -1
	dialect, variant := 0, outside
	if p.text = append(p.text, '\t'); p.isIntel {
		dialect, p.text = 1, append(p.text, ".intel_syntax noprefix\n\t"...)
	}
	for rest := p.Text; ; {
		literal, after, found := strings.Cut(rest, "$")
		isShown := variant == outside || variant == dialect
		if isShown {
			p.text = append(p.text, literal...)
		}
		if !found {
			break
		}
		piece := after[:tokenLength(after)]
		switch rest = after[len(piece):]; {
		case piece == "(":
			variant = 0
		case piece == "|" && variant != outside:
			variant++
		case piece == ")" && variant != outside:
			variant = outside
		case isShown:
			p.appendEscape(piece)
		}
	}
	if p.isIntel {
		p.text = append(p.text, "\n\t.att_syntax"...)
	}
	return adaptAssembly(string(p.text) + "\n")
}

func (p *asmPrinter) appendEscape(piece string) {
	switch piece {
	case "$":
		if !p.isIntel {
			p.text = append(p.text, '$')
		}
	case "|":
		p.text = append(p.text, '|')
	case ")":
		p.text = append(p.text, '}')
	case "{:uid}":
		p.text = appendNumber(p.text, int64(p.serial)*int64(p.b.Module.Globals.Len())+int64(p.function))
	case "{:comment}":
		p.text = append(p.text, '#')
	case "{:private}":
		p.text = append(p.text, ".L"...)
	default:
		digits, modifier, _ := strings.Cut(strings.Trim(piece, "{}"), ":")
		number, err := strconv.Atoi(digits)
		if err != nil || number < 0 || number >= len(p.operands) || len(modifier) > 1 || !p.appendOperand(&p.operands[number], modifier) {
			p.invalid(piece)
		}
	}
}

// sizeModifiers choose a register's name, and leave any other operand as it is.
const sizeModifiers = "bwkqhxtgV"

// appendOperand reports whether the modifier suits the operand.
func (p *asmPrinter) appendOperand(operand *asmOperand, modifier string) bool {
	switch operand.kind {
	case asmTied:
		return p.appendOperand(&p.operands[operand.number], modifier)
	case asmRegister:
		register := operand.registers[0]
		r := p.assigned[register.position].Reg
		if r >= xmm0 {
			width, known := map[string]vexKind{"": widthOf(register.parts), "x": vexXMM, "t": vexYMM, "g": vexZMM}[modifier]
			p.appendRegisterName(vectorName(r, max(width, vexXMM)))
			return known
		}
		return p.appendRegisterOperand(r, infoOf(p.registerType(operand)).size, modifier)
	case asmStackPointer:
		return p.appendRegisterOperand(rsp, size64, modifier)
	case asmX87:
		p.appendRegisterName(fmt.Sprintf("st(%d)", operand.number))
		return modifier == ""
	case asmMemory:
		return p.appendMemory(operand, modifier)
	case asmImmediate, asmSymbol, asmLabel:
		return p.appendConstant(operand, modifier)
	}
	return false
}

// registerType returns the integer type that gives an operand's general register its name.
func (p *asmPrinter) registerType(operand *asmOperand) columnar.TypeID {
	width := uint64(8)
	for width < min(p.b.Module.Types.Bits[operand.t], 64) {
		width *= 2
	}
	return columnar.IntType(width)
}

func (p *asmPrinter) appendRegisterName(name string) {
	if !p.isIntel {
		p.text = append(p.text, '%')
	}
	p.text = append(p.text, name...)
}

func (p *asmPrinter) appendRegisterOperand(r machine.Reg, size mode, modifier string) bool {
	switch modifier {
	case "", "P":
		p.appendRegisterName(gprNames[size][r])
	case "b", "w", "k", "q":
		p.appendRegisterName(gprNames[strings.Index("bwkq", modifier)][r])
	case "h":
		p.appendRegisterName(highByteNames[r&3])
		return r <= rbx
	case "V":
		p.text = append(p.text, gprNames[size64][r]...)
	case "a":
		p.appendAddress(memoryAt(r, 0))
	case "A":
		if !p.isIntel {
			p.text = append(p.text, '*')
		}
		p.appendRegisterName(gprNames[size64][r])
	default:
		return false
	}
	return true
}

func (p *asmPrinter) appendMemory(operand *asmOperand, modifier string) bool {
	var registers []machine.Operand
	for _, register := range operand.registers {
		registers = append(registers, p.assigned[register.position])
	}
	var address location
	p.locate(&address, operand.place.mode, registers, operand.place.disp, operand.place.symbol)
	switch {
	case modifier == "H":
		address.disp += 8
	case modifier == "P" && address.mode == baseSymbol:
		p.appendSymbolPlus(address.symbol, int64(address.disp))
		return true
	case !strings.Contains(sizeModifiers+"Pa", modifier):
		return false
	}
	p.appendAddress(address)
	return true
}

func (p *asmPrinter) appendAddress(address location) {
	if !p.isIntel {
		p.text = p.appendLocation(p.text, kindMemory, 0, &address)
		return
	}
	p.text = append(p.text, map[mode]string{segmentFS: "fs:", segmentGS: "gs:"}[address.mode&(segmentFS|segmentGS)]+"["...)
	base := address.mode & baseMask
	if base >= baseSymbol {
		p.text = append(p.text, "rip + "...)
	} else if base != baseNone {
		p.text = append(p.text, gprNames[size64][address.base]+" + "...)
	}
	if address.mode&hasIndex != 0 {
		p.text = fmt.Appendf(p.text, "%s*%d + ", gprNames[size64][address.index], 1<<(address.mode>>scaleShift&3))
	}
	if base != baseReg && base != baseNone {
		p.text = append(p.appendSymbol(p.text, address.symbol, symbolSuffixes[base]), " + "...)
	}
	p.text = append(appendNumber(p.text, int64(address.disp)), ']')
}

func (p *asmPrinter) appendSymbolPlus(symbol object.Symbol, offset int64) {
	if p.text = p.out.AppendSymbol(p.text, symbol); offset != 0 {
		p.text = fmt.Appendf(p.text, "%+d", offset)
	}
}

func (p *asmPrinter) appendConstant(operand *asmOperand, modifier string) bool {
	number := operand.number
	switch {
	case modifier == "a" && operand.kind == asmSymbol && fitsInt32(number):
		p.appendAddress(location{mode: baseSymbol, symbol: operand.symbol, disp: int32(number)})
		return true
	case modifier == "n" && operand.kind == asmImmediate:
		number = -number
	case modifier == "n":
		p.text = append(p.text, '-')
	case modifier != "" && strings.Contains("cPpal", modifier), modifier == "" && operand.kind == asmLabel:
	case !strings.Contains(sizeModifiers, modifier):
		return false
	case !p.isIntel:
		p.text = append(p.text, '$')
	case operand.kind != asmImmediate:
		p.text = append(p.text, "offset "...)
	}
	switch operand.kind {
	case asmImmediate:
		p.text = appendNumber(p.text, number)
	case asmSymbol:
		p.appendSymbolPlus(operand.symbol, number)
	default:
		p.text = p.out.AppendLabel(p.text, p.labels+object.Label(number))
	}
	return true
}
