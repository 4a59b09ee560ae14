package llvmtext

import (
	"slices"

	"github.com/batchc/batchc/columnar"
)

// continued starts a further line of an instruction.
const continued = "\n          "

func (s *Speller) function(f columnar.FuncID) {
	b, id := s.b, s.b.Funcs.Global[f]
	first, end := b.FuncRows(f)
	s.put("\ndefine ").headerStart(id)
	r := first
	for ; r < end && b.Op[r] == columnar.OpParam; r++ {
		if s.comma(int(r - first)).typ(b.Type[r]); b.Flags[r]&columnar.FlagHiddenResult != 0 {
			s.put(" " + hiddenResult)
		} else {
			s.paramAttributes(s.m.Globals.Attrs[id], int(b.Aux[r]))
		}
		s.put(" ").value(r.Value())
	}
	s.headerEnd(id, int(r-first))
	start := s.functionStart(f)
	if start != 0 {
		s.put(" !dbg ").subprogramReference(id)
	}
	s.globalAttachments(id, " ")
	s.put(" {")
	attachment, _ := slices.BinarySearch(b.Attachments.Owner, uint32(r))
	for block, endBlock := b.FuncBlocks(f); block < endBlock; block++ {
		s.label(block, block == b.Funcs.FirstBlock[f])
		for ; r < b.Blocks.FirstRow[block+1]; r++ {
			if s.put("  ").instruction(r); start != 0 {
				s.location(r, id, start)
			}
			for ; attachment < len(b.Attachments.Owner) && b.Attachments.Owner[attachment] == uint32(r); attachment++ {
				s.attachment(", ", &b.Attachments, attachment)
			}
			s.put("\n")
		}
	}
	if s.put("}\n"); start != 0 {
		s.subprogram(id, start)
	}
}

func (s *Speller) label(block columnar.BlockID, isEntry bool) {
	local := s.b.Len() + int(block)
	if s.put("\n"); !isEntry || !isDigit(s.locals[s.localSpans[local].start]) {
		s.local(local).put(":\n")
	}
}

// hiddenResult spells FlagHiddenResult, which LLVM lacks.
const hiddenResult = "hidden_result"

// opcode appends an opcode with its arithmetic flags and its predicate.
func (s *Speller) opcode(op columnar.Opcode, flags columnar.Flags) *Speller {
	s.put(op.String())
	single := flags & op.Info().Flags
	switch {
	case single&columnar.FastMath == columnar.FastMath:
		single &^= columnar.FastMath
		s.put(" fast")
	case single&columnar.FlagInBounds != 0:
		single &^= columnar.FlagNUSW
	case single&columnar.FlagNUSW != 0 && op == columnar.OpGetElementPtr:
		single &^= columnar.FlagNUSW
		s.put(" nusw")
	}
	for i := 0; single != 0 && i < len(columnar.FlagNames); i++ {
		if flag := &columnar.FlagNames[i]; single&flag.Flag != 0 {
			single &^= flag.Flag
			s.put(" ").put(flag.Name)
		}
	}
	if hasPredicate(op) {
		s.put(" ").put(columnar.PredicateNames[flags.Predicate()])
	}
	return s
}

func (s *Speller) instruction(r columnar.Row) {
	b := s.b
	op, flags, t, operands := b.Op[r], b.Flags[r], b.Type[r], b.OperandsOf(r)
	if t != columnar.Void {
		s.value(r.Value()).put(" = ")
	}
	if op.Is(columnar.IsCall) {
		s.call(r)
		return
	}
	if s.opcode(op, flags); op != columnar.OpUnreachable {
		s.put(" ")
	}
	switch op {
	case columnar.OpLoad, columnar.OpStore, columnar.OpFence, columnar.OpCmpXchg, columnar.OpAtomicRMW:
		s.access(r)
	case columnar.OpAlloca:
		s.alloca(r)
	case columnar.OpGetElementPtr:
		s.typ(columnar.TypeID(b.Aux[r])).put(", ").typedList(operands)
	case columnar.OpPhi:
		s.phi(r)
	case columnar.OpSwitch:
		s.switchCases(r)
	case columnar.OpIndirectBr:
		s.typed(operands[0]).put(", [").typedList(operands[1:]).put("]")
	case columnar.OpLandingPad, columnar.OpCleanupPad, columnar.OpCatchPad, columnar.OpCatchSwitch,
		columnar.OpCleanupRet, columnar.OpCatchRet:
		s.exceptionRow(r)
	case columnar.OpVAArg:
		s.typed(operands[0]).put(", ").typ(t)
	case columnar.OpPart:
		s.typed(operands[0]).put(", ").number(uint64(b.Aux[r])).put(" to ").typ(t)
	case columnar.OpLaneShift, columnar.OpLaneConvert:
		s.word(true, columnar.Opcode(b.Aux[r]).String()).plainOperands(op, t, operands)
	default:
		s.plainOperands(op, t, operands)
	}
}

func (s *Speller) plainOperands(op columnar.Opcode, t columnar.TypeID, operands []columnar.Value) {
	switch {
	case sharesOperandType(op):
		s.typed(operands[0]).put(", ").value(operands[1])
	case op == columnar.OpRet && len(operands) == 0:
		s.put("void")
	default:
		s.typedList(operands)
	}
	if op.Is(columnar.IsCast) || op == columnar.OpPack || op == columnar.OpLaneConvert || op == columnar.OpLaneBuild {
		s.put(" to ").typ(t)
	}
}

func (s *Speller) phi(r columnar.Row) {
	values, blocks := s.b.Incoming(r)
	s.typ(s.b.Type[r]).put(" ")
	for i, v := range values {
		s.comma(i).put("[ ").value(v).put(", ").value(blocks[i]).put(" ]")
	}
}

func (s *Speller) switchCases(r columnar.Row) {
	values, blocks, otherwise := s.b.Cases(r)
	s.typed(s.b.Operand(r, 0)).put(", ").typed(otherwise).put(" [")
	for i, v := range values {
		s.put("\n    ").typed(v).put(", ").typed(blocks[i])
	}
	s.put("\n  ]")
}

func (s *Speller) alloca(r columnar.Row) {
	b, flags, count := s.b, s.b.Flags[r], s.b.Operand(r, 0)
	s.word(flags&columnar.FlagInAlloca != 0, "inalloca")
	s.word(flags&columnar.FlagSwiftError != 0, "swifterror").typ(columnar.TypeID(b.Aux[r]))
	if n, isInt := b.Int(count); !isInt || n != 1 || b.TypeOf(count) != columnar.I32 {
		s.put(", ").typed(count)
	}
	s.alignment(flags).addressSpace(", ", b.Type[r], 0, "")
}

func (s *Speller) alignment(flags columnar.Flags) *Speller {
	if flags.Align() != 0 {
		s.put(", align ").number(flags.Align().Bytes())
	}
	return s
}

func (s *Speller) access(r columnar.Row) {
	op, flags := s.b.Op[r], s.b.Flags[r]
	atomic := flags.Ordering() != columnar.NotAtomic
	s.word(atomic && (op == columnar.OpLoad || op == columnar.OpStore), "atomic")
	s.word(flags&columnar.FlagWeak != 0, "weak").word(flags&columnar.FlagVolatile != 0, "volatile")
	switch op {
	case columnar.OpAtomicRMW:
		s.word(true, columnar.RMWNames[flags.RMW()])
	case columnar.OpLoad:
		s.typ(s.b.Type[r]).put(", ")
	}
	if s.typedList(s.b.OperandsOf(r)); atomic {
		s.word(op != columnar.OpFence, "")
		if scope := columnar.SyncScope(s.b.Aux[r]); scope != 0 {
			s.put("syncscope(").quotedID(scope).put(") ")
		}
		if s.put(columnar.OrderingNames[flags.Ordering()]); op == columnar.OpCmpXchg {
			s.put(" ").put(columnar.OrderingNames[flags.FailureOrdering()])
		}
	}
	s.alignment(flags)
}

func (s *Speller) exceptionRow(r columnar.Row) {
	operands, flags := s.b.OperandsOf(r), s.b.Flags[r]
	switch s.b.Op[r] {
	case columnar.OpLandingPad:
		if s.typ(s.b.Type[r]); flags&columnar.FlagCleanup != 0 {
			s.put(continued + "cleanup")
		}
		for _, clause := range operands {
			isFilter := s.m.Types.Kind[s.b.TypeOf(clause)] == columnar.TypeArray
			s.put(continued).word(isFilter, "filter").word(!isFilter, "catch").typed(clause)
		}
	case columnar.OpCleanupPad, columnar.OpCatchPad:
		s.put("within ").value(operands[0]).put(" [").typedList(operands[1:]).put("]")
	case columnar.OpCatchSwitch:
		end := len(operands)
		if flags&columnar.FlagUnwindsToCaller == 0 {
			end--
		}
		s.put("within ").value(operands[0]).put(" [").typedList(operands[1:end]).put("]").unwindTarget(operands[end:])
	case columnar.OpCleanupRet:
		s.put("from ").value(operands[0]).unwindTarget(operands[1:])
	case columnar.OpCatchRet:
		s.put("from ").value(operands[0]).put(" to ").typed(operands[1])
	}
}

func (s *Speller) unwindTarget(blocks []columnar.Value) {
	if s.put(" unwind ").typedList(blocks); len(blocks) == 0 {
		s.put("to caller")
	}
}
