package machine

import "fmt"

var roleNames = [...]string{UseAny: "any ", UseFixed: "fixed ", UseSlot: "slot ", Tied: "tied ", DefEarly: "early ",
	DefFixed: "fixed ", DefFixedEarly: "early fixed ", DefSlot: "slot ", TiedSlot: "tied slot ", WritePhysical: ""}

// AppendRow appends a row for people to read, with the registers assigned so far.
func (c *Code) AppendRow(out []byte, r Row) []byte {
	operands := c.OperandsOf(r)
	separator := ""
	for _, op := range operands {
		if op.Role.IsDef() {
			out, separator = c.appendOperand(append(out, separator...), op), ", "
		}
	}
	if separator != "" {
		out = append(out, " = "...)
	}
	out, separator = c.appendOpcode(out, Constant{Op: c.Op[r], Mode: c.Mode[r], Imm: c.Imm[r], Ref: c.Ref[r]}), " "
	for _, op := range operands {
		if !op.Role.IsDef() {
			out, separator = c.appendOperand(append(out, separator...), op), ", "
		}
	}
	return out
}

func (c *Code) appendOpcode(out []byte, row Constant) []byte {
	info := &c.Target.Ops[row.Op]
	if c.Target.Spell != nil && row.Op >= FirstTargetOpcode {
		out = c.Target.Spell(out, c.Module, row)
	} else {
		if out = append(out, info.Name...); row.Mode != 0 {
			out = fmt.Appendf(out, ".%x", uint32(row.Mode))
		}
		if row.Imm != 0 {
			out = fmt.Appendf(out, " #%#x", row.Imm)
		}
		if row.Ref != 0 && info.Traits&IsEdge == 0 {
			out = fmt.Appendf(out, " @%#x", row.Ref)
		}
	}
	if info.Traits&IsEdge != 0 {
		out = fmt.Appendf(out, " b%d", row.Ref)
	}
	return out
}

func (c *Code) appendOperand(out []byte, op Operand) []byte {
	switch op.Role {
	case Clobber:
		return fmt.Appendf(out, "clobbers(%d)", c.RegSets[op.VReg].Count())
	case ReadPhysical, WritePhysical:
		return append(out, c.Target.RegNames[op.Reg]...)
	}
	out = c.AppendValue(append(out, roleNames[op.Role]...), op.VReg)
	if op.Reg == NoReg {
		return out
	}
	return append(append(out, ':'), c.Target.PlaceName(op.Reg)...)
}

// AppendValue appends the name of a virtual register, or a constant's recipe.
func (c *Code) AppendValue(out []byte, v VReg) []byte {
	if !v.IsConstant() {
		return fmt.Appendf(out, "v%d", v)
	}
	return append(c.appendOpcode(append(out, '('), *c.ConstantOf(v)), ')')
}

// PlaceName spells a register or InSlot.
func (d *Description) PlaceName(r Reg) string {
	if r == InSlot {
		return "slot"
	}
	return d.RegNames[r]
}

// AppendFunc appends the blocks of a function. If annotate is not nil, it may
// append lines before each row.
func (c *Code) AppendFunc(out []byte, f *Func, annotate func(out []byte, r Row) []byte) []byte {
	for block := f.FirstBlock; block < f.EndBlock; block++ {
		out = fmt.Appendf(out, "b%d:\n", block)
		for row, end := c.BlockRows(block); row < end; row++ {
			if annotate != nil {
				out = annotate(out, row)
			}
			out = append(c.AppendRow(append(out, "  "...), row), '\n')
		}
	}
	return out
}
