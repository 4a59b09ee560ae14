package legalize

import (
	"math/bits"

	ir "github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// scanner finds the rows that may need work. It errs towards too many.
type scanner struct {
	ops       kernels.ByteSet // that the target lacks on some ordinary type
	unusual   []uint8         // by type: 1 unless it is void, a legal pointer or a common scalar
	firstRare ir.TypeID       // the lowest unusual type
	// suspect says of each value whether its users need a look. It holds a zero,
	// then the module's constants, the batch's constants and the rows.
	suspect []uint8
	chosen  []uint64 // a bit for each row
	rows    []ir.Row
}

const commonScalars = TypeSet(1<<(ir.Double+1) - 1<<ir.I1)

func (l *Legalizer) prepareScan() {
	s := &l.scan
	s.unusual, s.firstRare = kernels.Filled(s.unusual, l.types.Count(), 1), ir.NoType
	s.ops = kernels.SetOf(ir.OpIntrinsic, ir.OpResume, ir.OpVAArg, ir.OpCmpXchg, ir.OpAtomicRMW, ir.OpIndirectBr,
		ir.OpCleanupPad, ir.OpCatchPad, ir.OpCatchSwitch, ir.OpCleanupRet, ir.OpCatchRet)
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
	for op := range ir.NumOpcodes {
		if !l.selectsAllCommon(op) {
			s.ops.Add(uint8(op))
		}
	}
	s.suspect = kernels.Filled(s.suspect, 1+l.b.Module.Constants.Len(), 1)
	s.suspect[0] = 0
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
	firstLocal := 1 + b.Module.Constants.Len()
	firstRow := firstLocal + b.Local.Len()
	s.suspect = append(s.suspect[:firstLocal], make([]uint8, b.Local.Len()+b.Len())...)
	for i, kind := range b.Local.Kind {
		if s.suspect[firstLocal+i] = s.unusual[b.Local.Type[i]]; kind > ir.ConstPoison {
			s.suspect[firstLocal+i] = 1
		}
	}
	s.chosen = kernels.Zeroed(s.chosen, (b.Len()+63)/64)
	s.rows = kernels.SelectAtLeast(s.rows, b.Type, s.firstRare)
	for _, r := range s.rows {
		if s.unusual[b.Type[r]] != 0 {
			s.suspect[firstRow+int(r)] = 1
			s.choose(r)
		}
	}
	s.rows = kernels.SelectIn(s.rows, b.Op, &s.ops)
	for _, r := range s.rows {
		s.choose(r)
	}
	for r, flags := range b.Flags {
		if flags.Ordering() != ir.NotAtomic && b.Op[r].Is(ir.ReadsMemory|ir.WritesMemory) {
			s.choose(ir.Row(r))
		}
	}
	l.chooseUsers([8]uint32{ir.KindConst: 1, ir.KindLocalConst: uint32(firstLocal), ir.KindRow: uint32(firstRow)})
	s.rows = s.rows[:0]
	for i, word := range s.chosen {
		for ; word != 0; word &= word - 1 {
			s.rows = append(s.rows, ir.Row(i*64+bits.TrailingZeros64(word)))
		}
	}
}

func (s *scanner) choose(r ir.Row) { s.chosen[r/64] |= 1 << (r % 64) }

// chooseUsers chooses the users of suspect values. The loop has no branch on the
// kind of an operand: kinds without a table index the zero at the start.
func (l *Legalizer) chooseUsers(starts [8]uint32) {
	s, first, r := &l.scan, l.b.First, ir.Row(0)
	masks := [8]uint32{ir.KindRow: ir.MaxIndex, ir.KindConst: ir.MaxIndex, ir.KindLocalConst: ir.MaxIndex}
	suspect := s.suspect
	for i, v := range l.b.Operands {
		at := starts[v.Kind()] + uint32(v)&masks[v.Kind()]
		if suspect[at] == 0 {
			continue
		}
		if !v.IsRow() && s.unusual[l.b.ConstType(v)] == 0 && l.isPlain(v) {
			suspect[at] = 0
			continue
		}
		for first[r+1] <= uint32(i) {
			r++
		}
		s.choose(r)
	}
}
