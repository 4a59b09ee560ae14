package isa

import (
	"fmt"
	"strconv"
)

// AppendText appends the instruction as text that LLVM's assembler turns into the same bytes. A symbol
// that is not empty is printed as it stands, in place of the jump's distance or the literal.
func (in *Inst) AppendText(text []byte, symbol string) []byte {
	p := printer{text: append(text, in.Op.Info().Name...), in: in, symbol: symbol}
	info := in.Op.Info()
	switch {
	case in.Has(DPP16|DPP8) && in.Form() == VOP3:
		p.write("_e64_dpp")
	case in.Has(DPP16 | DPP8):
		p.write("_dpp")
	case in.Form() != info.Format:
		p.write("_e64")
	case VOPC <= info.Format && info.Format <= VOP1 && !info.Has(ShortOnly|Ordered):
		p.write("_e32")
	}
	switch {
	case info.Format.IsSALU():
		p.scalarOperands()
	case info.Format.IsVALU():
		p.operands(3)
		p.vectorModifiers()
	default:
		p.operands(3)
		p.memoryModifiers()
	}
	return p.text
}

// AppendPairText appends two instructions that [CheckPair] accepts as one line of assembly text.
func AppendPairText(text []byte, x, y *Inst) []byte {
	for i, in := range [...]*Inst{x, y} {
		p := printer{text: text, in: in}
		p.write([]string{"v_dual", " :: v_dual"}[i] + in.Op.Info().Name[1:])
		if in.Op == VCndmaskB32 { // VCC goes unnamed
			p.operands(2)
		} else {
			p.operands(3)
		}
		text = p.text
	}
	return text
}

func (in *Inst) String() string { return string(in.AppendText(nil, "")) }

func (o Operand) String() string { return string(o.appendText(nil, 1)) }

var operandNames = [...]string{
	VCC: "vcc_lo", VCCHi: "vcc_hi", Null: "null", M0: "m0", Exec: "exec_lo", ExecHi: "exec_hi",
	SharedBase: "src_shared_base", SharedLimit: "src_shared_limit",
	PrivateBase: "src_private_base", PrivateLimit: "src_private_limit", SCC: "src_scc", Literal: "a literal",
}

// appendText appends an inline constant, or the tuple of so many registers that starts at o.
func (o Operand) appendText(text []byte, registers int) []byte {
	switch {
	case o.Place() == 0:
		return fmt.Appendf(text, "operand %d", uint16(o))
	case o >= V0:
		return appendTuple(append(text, 'v'), int64(o-V0), registers)
	case o < NumSGPRs:
		return appendTuple(append(text, 's'), int64(o), registers)
	case o == VCC && registers == 2:
		return append(text, "vcc"...)
	case o == Exec && registers == 2:
		return append(text, "exec"...)
	case o.Place() != InInline:
		return append(text, operandNames[o]...)
	case o >= firstFloat:
		return append(text, inlineFloats[o-firstFloat].text...)
	}
	return strconv.AppendInt(text, int64(o.Value(I64, 0)), 10)
}

func appendTuple(text []byte, first int64, registers int) []byte {
	if registers == 1 {
		return strconv.AppendInt(text, first, 10)
	}
	text = strconv.AppendInt(append(text, '['), first, 10)
	text = strconv.AppendInt(append(text, ':'), first+int64(registers)-1, 10)
	return append(text, ']')
}

type printer struct {
	text       []byte
	in         *Inst
	symbol     string
	hasOperand bool
}

func (p *printer) write(s string) { p.text = append(p.text, s...) }

func (p *printer) decimal(prefix string, n int32) {
	p.text = strconv.AppendInt(append(p.text, prefix...), int64(n), 10)
}

func (p *printer) hex(prefix string, n uint32) {
	p.text = strconv.AppendUint(append(append(p.text, prefix...), "0x"...), uint64(n), 16)
}

func (p *printer) option(option Options, text string) {
	if p.in.Has(option) {
		p.write(text)
	}
}

// separate starts an operand.
func (p *printer) separate() {
	if p.hasOperand {
		p.write(",")
	}
	p.write(" ")
	p.hasOperand = true
}

// operands prints the results and the first few sources.
func (p *printer) operands(sources int) {
	in, info := p.in, p.in.Op.Info()
	if t := in.DstType(); t != None {
		p.separate()
		p.operand(in.Dst, t, in.OpSel&DstHigh != 0)
	}
	if info.Carry.Type != None {
		p.separate()
		p.operand(in.Carry, Mask, false)
	}
	for i, slot := range info.Src[:sources] {
		if slot.Type != None {
			p.separate()
			p.source(i)
		}
	}
}

func (p *printer) source(i int) {
	in, info := p.in, p.in.Op.Info()
	if in.SrcType(i) == None {
		p.write("off")
		return
	}
	var before, after string
	if info.Format != VOP3P || info.Has(Mixed) {
		if in.Abs>>i&1 != 0 {
			before, after = "|", "|"
		}
		if isNegated := in.Neg>>i&1 != 0; isNegated && in.Src[i].Place()&(InSGPR|InVGPR) != 0 {
			before = "-" + before
		} else if isNegated { // a minus would become part of the constant
			before, after = "neg("+before, after+")"
		}
	}
	p.write(before)
	if in.Src[i] == Literal {
		p.literal(info.Src[i])
	} else {
		p.operand(in.Src[i], in.SrcType(i), in.OpSel>>i&1 != 0)
	}
	p.write(after)
}

func (p *printer) operand(o Operand, t Type, isHigh bool) {
	p.text = o.appendText(p.text, t.Registers())
	if format := p.in.Op.Info().Format; o < V0 || t.Bits() != 16 || !format.IsVALU() || format == VOP3P {
		return
	}
	if isHigh {
		p.write(".h")
	} else {
		p.write(".l")
	}
}

func (p *printer) literal(slot Slot) {
	inline, _, _ := Constant(Literal.Value(slot.Type, p.in.Literal), slot.Type)
	switch {
	case p.symbol != "":
		p.write(p.symbol)
	case inline != Literal && slot.Place != InLiteral: // keep the assembler from shortening it
		p.hex("lit(", p.in.Literal)
		p.write(")")
	default:
		p.hex("", p.in.Literal)
	}
}

func (p *printer) scalarOperands() {
	in, info := p.in, p.in.Op.Info()
	immComesFirst := in.Op == SSetregB32 || in.Op == SSetregImm32B32
	if in.Op.namesNull() {
		p.write(" null,")
	} else if !immComesFirst {
		p.operands(2)
	}
	if !info.Has(Immediate) {
		return
	}
	p.separate()
	switch {
	case info.Has(Jumps) && p.symbol != "":
		p.write(p.symbol)
	case info.Has(Jumps):
		p.decimal("", in.Imm)
	case in.Op == SWaitcnt && in.Imm&0xf == 7 && uint16(in.Imm) != uint16(Wait(NoWait, NoWait).Imm):
		p.text = p.text[:len(p.text)-1]
		for c, name := range [...]string{VMCount: " vmcnt(", LGKMCount: " lgkmcnt("} {
			if count := in.Awaited(Counter(c)); count != NoWait {
				p.decimal(name, int32(count))
				p.write(")")
			}
		}
	default:
		p.hex("", uint32(uint16(in.Imm)))
	}
	if immComesFirst {
		p.operands(1)
	}
}

func (p *printer) memoryModifiers() {
	switch imm := p.in.Imm; {
	case p.in.Op.Info().Has(TwoAddresses):
		p.decimal(" offset0:", imm&0xff)
		p.decimal(" offset1:", imm>>8)
	case imm != 0:
		p.decimal(" offset:", imm)
	}
	p.option(GLC, " glc")
	p.option(SLC, " slc")
	p.option(DLC, " dlc")
}

func (p *printer) vectorModifiers() {
	in, info := p.in, p.in.Op.Info()
	sources := 0
	var unshown uint8 // bits of OpSel that no ".h" shows
	for i, slot := range &info.Src {
		if slot.Type != None {
			sources++
		}
		if info.Format == VOP3P || slot.Type.Bits() != 16 || in.Src[i] < V0 {
			unshown |= in.OpSel & (1 << i)
		}
	}
	switch {
	case info.Format == VOP3P:
		p.packedModifiers(sources)
	case unshown != 0 && info.Has(CrossesLanes):
		p.list(" op_sel:", uint32(in.OpSel), 2, 1)
	case unshown != 0:
		p.list(" op_sel:", uint32(in.OpSel&^DstHigh|in.OpSel/DstHigh<<sources), sources+1, 1)
	}
	p.option(Clamp, " clamp")
	p.write([...]string{"", " mul:2", " mul:4", " div:2"}[in.Omod&3])
	if in.Has(DPP8) {
		p.list(" dpp8:", in.DPP, 8, 3)
	} else if in.Has(DPP16) {
		p.rowControls()
	}
	p.option(FetchInactive, " fi:1")
}

func (p *printer) packedModifiers(sources int) {
	in, isMixed := p.in, p.in.Op.Info().Has(Mixed)
	unless := func(usual uint8, name string, bits uint8) {
		if (bits^usual)&(1<<sources-1) != 0 {
			p.list(name, uint32(bits), sources, 1)
		}
	}
	unless(0, " op_sel:", in.OpSel)
	if isMixed {
		unless(0, " op_sel_hi:", in.OpSelHi)
		return
	}
	unless(7, " op_sel_hi:", in.OpSelHi)
	unless(0, " neg_lo:", in.Neg)
	unless(0, " neg_hi:", in.Abs)
}

// list prints the first count fields of bits, each so many bits wide.
func (p *printer) list(name string, bits uint32, count, width int) {
	p.write(name)
	for i := range count {
		p.decimal([]string{"[", ","}[min(i, 1)], int32(bits>>(i*width)&(1<<width-1)))
	}
	p.write("]")
}

func (p *printer) rowControls() {
	dpp := p.in.RowControls()
	switch dpp.Pattern {
	case QuadPermute:
		p.list(" quad_perm:", uint32(dpp.Amount), 4, 2)
	case RowMirror:
		p.write([]string{" row_mirror", " row_half_mirror"}[dpp.Amount&1])
	default:
		names := [8]string{" row_shl:", " row_shr:", " row_ror:", 5: " row_share:", " row_xmask:"}
		p.decimal(names[dpp.Pattern>>4&7], int32(dpp.Amount))
	}
	p.hex(" row_mask:", uint32(dpp.RowMask))
	p.hex(" bank_mask:", uint32(dpp.BankMask))
	if dpp.ZeroFill {
		p.write(" bound_ctrl:1")
	}
}
