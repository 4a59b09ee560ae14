package legalize

import (
	"math/bits"

	ir "github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// scanner finds the rows that may need work. It errs towards too many.
type scanner struct {
	lacking   kernels.ByteSet // the opcodes that the target lacks on some ordinary type
	lackingIn *Rules
	ops       kernels.ByteSet // those, and any that the module's types make doubtful
	unusual   []uint8         // by type: 1 unless it is void, a legal pointer or a common scalar
	firstRare ir.TypeID       // the lowest unusual type
	// suspect says of each value whether its users need a look. It holds a zero,
	// then the module's constants, the batch's constants and the rows.
	suspect  kernels.Marks
	operands []uint32 // the positions of the suspect ones
	chosen   []uint64 // a bit for each row
	rows     []ir.Row
}

const commonScalars = TypeSet(1<<(ir.Double+1) - 1<<ir.I1)

func (l *Legalizer) prepareScan() {
	s := &l.scan
	s.unusual, s.firstRare = kernels.Filled(s.unusual, l.types.Count(), 1), ir.NoType
	if s.lackingIn != l.rules {
		s.lacking, s.lackingIn = l.lackingOps(), l.rules
	}
	s.ops = s.lacking
	for i, kind := range l.types.Kind {
		switch t := ir.TypeID(i); {
		case t == ir.Void || t == ir.Metadata || (commonScalars.Has(t) || kind == ir.TypePointer) && l.split.IsLegal(t):
			s.unusual[t] = 0
		case kind == ir.TypeScalableVector:
			s.ops.Add(uint8(ir.OpAlloca))
			s.ops.Add(uint8(ir.OpGetElementPtr))
		default:
			s.firstRare = min(s.firstRare, t)
		}
	}
	s.suspect.Bytes = kernels.Filled(s.suspect.Bytes, 1+l.b.Module.Constants.Len(), 1)
	s.suspect.Bytes[0] = 0
}

func (l *Legalizer) lackingOps() kernels.ByteSet {
	ops := kernels.SetOf(ir.OpIntrinsic, ir.OpResume, ir.OpVAArg, ir.OpCmpXchg, ir.OpAtomicRMW, ir.OpIndirectBr,
		ir.OpCleanupPad, ir.OpCatchPad, ir.OpCatchSwitch, ir.OpCleanupRet, ir.OpCatchRet)
	for op := range ir.NumOpcodes {
		if !l.selectsAllCommon(op) {
			ops.Add(uint8(op))
		}
	}
	return ops
}

// selectsAllCommon reports whether the tables have op for every common scalar that it can take.
func (l *Legalizer) selectsAllCommon(op ir.Opcode) bool {
	all := commonScalars & l.rules.Registers
	floats := Types(ir.Float, ir.Double)
	integers := all &^ floats &^ Types(ir.Ptr)
	var from, to TypeSet
	switch {
	case op.Is(ir.IsIntBinary):
		return l.rules.Ops[op]&integers == integers
	case op.Is(ir.IsFloatBinary) || op == ir.OpFNeg || op == ir.OpFCmp:
		return l.rules.Ops[op]&floats == floats
	case op == ir.OpICmp:
		return (l.rules.Ops[op]|floats)&all == all
	case op == ir.OpSelect:
		return l.rules.Ops[op]&all == all
	case op == ir.OpFPToSI || op == ir.OpFPToUI:
		from, to = floats, integers
	case op == ir.OpSIToFP || op == ir.OpUIToFP:
		from, to = integers, floats
	case op == ir.OpFPExt:
		from, to = Types(ir.Float), Types(ir.Double)
	case op == ir.OpFPTrunc:
		from, to = Types(ir.Double), Types(ir.Float)
	}
	for _, c := range l.rules.Conversions {
		if c.Op == op && c.To&to == to {
			from &^= c.From
		}
	}
	return from == 0
}

// selectRows leaves in scan.rows the rows with a doubtful opcode, type or operand, and the atomic ones.
func (l *Legalizer) selectRows() {
	b, s := l.b, &l.scan
	s.chosen = kernels.Zeroed(s.chosen, (b.Len()+63)/64)
	suspectRows := l.markConstants()
	s.rows = kernels.SelectAtLeast(s.rows, b.Type, s.firstRare)
	for _, r := range s.rows {
		if s.unusual[b.Type[r]] != 0 {
			suspectRows[r] = 1
			s.choose(r)
		}
	}
	s.rows = kernels.SelectIn(s.rows, b.Op, &s.ops)
	for _, r := range s.rows {
		if !b.IntrinsicOf(r).Is(ir.IntrinsicNoCode) {
			s.choose(r)
		}
	}
	s.rows = kernels.SelectOverlapping(s.rows, b.Flags, (ir.SeqCst | ir.Unordered).Flags())
	for _, r := range s.rows {
		if b.Op[r].Is(ir.ReadsMemory | ir.WritesMemory) {
			s.choose(r)
		}
	}
	l.chooseUsers()
	s.rows = s.rows[:0]
	for i, word := range s.chosen {
		for ; word != 0; word &= word - 1 {
			s.rows = append(s.rows, ir.Row(i*64+bits.TrailingZeros64(word)))
		}
	}
}

func (s *scanner) choose(r ir.Row) { s.chosen[r/64] |= 1 << (r % 64) }

// markConstants lays out the marks of the batch, sets those of its constants, and returns those of its rows.
func (l *Legalizer) markConstants() (rows []uint8) {
	b, marks := l.b, &l.scan.suspect
	firstLocal := 1 + b.Module.Constants.Len()
	firstRow := firstLocal + b.Local.Len()
	marks.Starts = [8]uint32{ir.KindConst: 1, ir.KindLocalConst: uint32(firstLocal), ir.KindRow: uint32(firstRow)}
	marks.Lasts = [8]uint32{ir.KindConst: uint32(firstLocal - 1), ir.KindLocalConst: uint32(b.Local.Len()), ir.KindRow: uint32(b.Len())}
	marks.Bytes = append(marks.Bytes[:firstLocal], make([]uint8, b.Local.Len()+b.Len()+1+kernels.MarksPadding)...)
	local, types, unusual := marks.Bytes[firstLocal:firstRow], b.Local.Type[:b.Local.Len()], l.scan.unusual
	for i, kind := range b.Local.Kind {
		if kind > ir.ConstPoison || unusual[types[i]] != 0 {
			local[i] = 1
		}
	}
	return marks.Bytes[firstRow:]
}

// chooseUsers chooses the users of suspect values, and clears the marks of constants that prove plain.
func (l *Legalizer) chooseUsers() {
	s, first, r := &l.scan, l.b.First, 0
	s.operands = kernels.SelectMarked(s.operands, l.b.Operands, &s.suspect)
	for _, i := range s.operands {
		v := l.b.Operands[i]
		if mark := s.suspect.At(uint32(v)); *mark == 0 || !v.IsRow() && s.unusual[l.b.ConstType(v)] == 0 && l.isPlain(v) {
			*mark = 0
			continue
		}
		for r+16 < len(first) && first[r+16] <= i {
			r += 16
		}
		for first[r+1] <= i {
			r++
		}
		s.choose(ir.Row(r))
	}
}
