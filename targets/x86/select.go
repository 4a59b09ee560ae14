package x86

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/object"
)

// selector turns legal IR into machine rows, in one walk over each function's
// blocks in layout order. It folds three things into their users, without looking ahead:
//
//   - An address or a comparison whose uses can all absorb it gets no row of its
//     own. Each use rebuilds it from operands that dominate it.
//   - A load whose only user is selected right after it is taken back, and
//     becomes that user's memory operand.
//   - A constant is a recipe that the allocator runs where it needs the value.
//
// The bits of a register above an integer's width are unspecified.
type selector struct {
	instructions []instruction
	options      *targets.Options
	module       moduleFacts
	splitter     legalize.Splitter

	b    *columnar.Batch
	code *machine.Code
	out  *object.Fragment

	layout    cfg.Layout
	phiInputs cfg.PhiInputs
	rows      []rowState
	places    []place // of the rows whose home is deferred
	regSets   struct{ callerSaved, all, framePointer machine.RegSetID }
	addressed map[blockAddress]bool // by the batch's own constants
	builder   siteBuilder
	selected

	// The function, block and row being selected.
	fn       function
	block    columnar.BlockID
	flags    machine.BlockFlags
	current  columnar.Row
	blockEnd columnar.Row
	lastLoad struct {
		value columnar.Value
		end   int // of the machine rows
		from  place
	}

	// Scratch.
	folders     []columnar.Row
	values      []columnar.Value
	operands    []machine.Operand
	edgeArgs    []machine.VReg
	stackParams []stackParam
	uppers      []upperPart
	cases       []switchCase
	seen        []uint32 // of each IR block: the last stamp that it met
	stamp       uint32
}

// rowState is what the selector knows about the result of an IR row.
type rowState struct {
	// home is its virtual register, or that of its first part, or deferred plus a row of places.
	home machine.VReg
	// uses counts all its uses; foldable those that can absorb an address or a comparison.
	uses, foldable uint32
	// clean, if not 0, says that its register is zero above so many bits.
	clean uint32
}

const deferred machine.VReg = 1 << 30

// function is the state of the function being selected.
type function struct {
	id            columnar.FuncID
	global        columnar.GlobalID
	firstBlock    columnar.BlockID
	firstVReg     int
	facts         *functionFacts
	frame         frame
	result        machine.VReg // the address that it must return in rax, or NoVReg
	varargs       varargs
	keptUppers    []upperPart // its caller's, to restore
	errorSlot     place       // the variable that its swifterror parameter points to, if it has one
	scratch       place       // 16 bytes of the frame, once something has needed them
	smashed       machine.Label
	asmStatements int // so far

	isVariadic, reentered, usesBuiltinSetjmp, hasCollector bool
	losesBasePointer                                       bool // it has or calls a convention that takes that register
}

// folderOps have an operand that can absorb an address or a comparison, and foldableOperand says which.
var (
	folderOps       = kernels.SetOf(columnar.OpLoad, columnar.OpStore, columnar.OpGetElementPtr, columnar.OpBr, columnar.OpSelect)
	foldableOperand = [256]uint8{columnar.OpStore: 1}
)

func (s *selector) selectBatch(b *columnar.Batch, code *machine.Code, out *object.Fragment) (err error) {
	defer columnar.Catch(&err)
	s.b, s.code, s.out = b, code, out
	s.enterModule(b.Module)
	s.regSets.callerSaved, s.regSets.all = code.AddRegSet(callerSaved), code.AddRegSet(allocatable)
	s.regSets.framePointer = code.AddRegSet(machine.SetOf(rbp))
	s.places, s.frames = s.places[:0], s.frames[:0]
	s.seen, s.stamp = kernels.Zeroed(s.seen, b.NumBlocks()), 0
	s.tables.reset()
	s.sites, s.builder.parts = siteTable{s.sites.sites[:0], s.sites.locations[:0]}, s.builder.parts[:0]
	s.builder.Reset(b)
	clear(s.builder.rootOf) // in case the last batch was refused midway
	s.asm.statements, s.vex, s.uppers = s.asm.statements[:0], s.vex[:0], s.uppers[:0]
	s.layout.UsesWeights = s.options.Optimize
	s.layout.Build(b)
	s.phiInputs.Build(b)
	s.countUses()
	s.keepAddressesOutOfLoops()
	s.addressed = s.blockAddresses(&b.Local)
	for id := range columnar.FuncID(b.NumFuncs()) {
		s.selectFunc(id)
	}
	return nil
}

func (s *selector) countUses() {
	b := s.b
	// An operand that is not a row adds zero to some row or other, which saves a
	// branch that no predictor gets right.
	mask := columnar.Value(1)<<bits.Len(uint(b.Len())) - 1
	one := func(v columnar.Value) uint32 { return (uint32(v.Kind()) - 1) >> 31 }
	rows := kernels.Resize(s.rows, int(mask)+1)
	clear(rows[:b.Len()])
	for _, v := range b.Operands {
		rows[v&mask].uses += one(v)
	}
	s.folders = kernels.SelectIn(s.folders, b.Op, &folderOps)
	for _, r := range s.folders {
		v := b.Operand(r, uint32(foldableOperand[b.Op[r]]))
		rows[v&mask].foldable += one(v)
	}
	s.rows = rows
}

// isFolded reports whether all the uses of a row absorb it.
func (s *selector) isFolded(r columnar.Row) bool { return s.rows[r].uses == s.rows[r].foldable }

// refuse stops selection at a construct that the target lacks.
func (s *selector) refuse(format string, args ...any) {
	panic(s.b.Module.Unsupported(s.fn.global, format, args...))
}

func (s *selector) refuseRow() {
	b := s.b
	if b.Op[s.current].Is(columnar.IsCall) && b.Operand(s.current, 0).Kind() == columnar.KindGlobal {
		s.refuse("intrinsic %s", b.Module.GlobalName(b.Operand(s.current, 0).Global()))
	}
	s.refuse("%s of type %s", b.Op[s.current], b.Module.TypeString(b.Type[s.current]))
}

func (s *selector) selectFunc(id columnar.FuncID) {
	b, code := s.b, s.code
	first, end := b.FuncBlocks(id)
	s.fn = function{id: id, global: b.Funcs.Global[id], firstBlock: first, firstVReg: len(code.Class), result: machine.NoVReg}
	code.NewLabels(int(end - first))
	s.startFrame()
	for i, block := range s.layout.Of(id) {
		s.block, s.flags = block, 0
		if s.layout.Cold[block] {
			s.flags = machine.Cold
		}
		s.startBlock(s.labelOf(block))
		row, end := b.BlockRows(block)
		s.blockEnd = end
		if s.current = row; i == 0 {
			row = s.selectEntry(row)
		} else if b.Op[row] == columnar.OpPhi {
			row = s.selectPhis(row)
		}
		s.markBlockStart(row)
		// A row may take the next rows with it, by moving current on or blockEnd back.
		for s.current = row; s.current < s.blockEnd; s.current++ {
			s.selectRow(s.current)
		}
		s.endBlock()
	}
	s.finishFrame()
}

func (s *selector) labelOf(block columnar.BlockID) machine.Label {
	return machine.Label(block - s.fn.firstBlock)
}

func (s *selector) startBlock(label machine.Label) {
	s.code.Bind(label)
	s.lastLoad.value = columnar.NoValue
}

func (s *selector) endBlock() {
	s.code.EndBlock(s.flags)
	s.flags &^= machine.LandingPad
}

// continueAt ends the open block, whose edges are in place, and opens another for the same IR block.
func (s *selector) continueAt(label machine.Label) {
	s.endBlock()
	s.startBlock(label)
}

// selectPhis makes the used phis of a block its parameters, and returns the row after them.
func (s *selector) selectPhis(row columnar.Row) columnar.Row {
	before := len(s.code.Operands)
	for ; s.b.Op[row] == columnar.OpPhi; row++ {
		if s.rows[row].uses != 0 {
			s.rows[row].home = s.result(infoOf(s.b.Type[row]).class, machine.Param, machine.NoReg)
		}
	}
	if len(s.code.Operands) > before {
		s.row(machine.OpPhi, 0, 0)
	}
	return row
}

// set gives the current row its result.
func (s *selector) set(v machine.VReg) { s.rows[s.current].home = v }

// setClean gives the current row a result that is zero above so many bits.
func (s *selector) setClean(v machine.VReg, bits uint8) {
	s.rows[s.current].home, s.rows[s.current].clean = v, uint32(bits)
}

// setSized gives the current row the result of an instruction of this size.
func (s *selector) setSized(v machine.VReg, size mode) {
	if s.set(v); size == size32 {
		s.rows[s.current].clean = 32
	}
}

// alias gives the current row the register of another value.
func (s *selector) alias(v columnar.Value) {
	if s.set(s.reg(v)); v.IsRow() {
		s.rows[s.current].clean = s.rows[v].clean
	}
}

func (s *selector) selectRow(row columnar.Row) {
	b := s.b
	op := b.Op[row]
	if uint32(op.Info().Traits&(columnar.HasEffects|columnar.ReadsMemory))|s.rows[row].uses == 0 { // one branch, seldom taken
		return
	}
	switch op {
	case columnar.OpLoad:
		s.selectLoad(b.Type[row], b.Operand(row, 0), b.Flags[row])
	case columnar.OpStore:
		s.selectStore(b.Operand(row, 0), b.Operand(row, 1), b.Flags[row])
	case columnar.OpGetElementPtr:
		s.selectGEP(columnar.TypeID(b.Aux[row]), b.OperandsOf(row))
	case columnar.OpAlloca:
		s.selectAlloca(row)
	case columnar.OpCall:
		s.selectCall(row)
	case columnar.OpIntrinsic:
		s.selectIntrinsic(row)
	case columnar.OpICmp, columnar.OpFCmp:
		if !s.isFolded(row) {
			s.set(s.setIf(s.compare(row, true)))
		}
	case columnar.OpSelect:
		s.selectSelect(b.Type[row], b.OperandsOf(row))
	case columnar.OpBr:
		s.selectBranch(b.OperandsOf(row))
	case columnar.OpSwitch:
		s.selectSwitch(row)
	case columnar.OpIndirectBr:
		s.selectIndirectBranch(b.OperandsOf(row))
	case columnar.OpInvoke:
		s.selectInvoke(row)
	case columnar.OpCallBr:
		s.selectAsm(row)
	case columnar.OpRet:
		s.selectReturn(b.OperandsOf(row))
	case columnar.OpUnreachable:
		s.row(opUD2, 0, 0)
	case columnar.OpLandingPad:
		s.selectLandingPad(b.Type[row])
	case columnar.OpPart:
		s.set(s.partOf(b.Operand(row, 0).Row(), b.Aux[row]))
	case columnar.OpPack: // its user takes the parts
	case columnar.OpFreeze:
		s.selectFreeze(b.Type[row], b.Operand(row, 0))
	case columnar.OpBitCast:
		s.selectBitCast(b.Type[row], b.Operand(row, 0))
	case columnar.OpFence:
		s.selectFence(row)
	case columnar.OpCmpXchg:
		s.selectCmpXchg(b.OperandsOf(row))
	case columnar.OpAtomicRMW:
		s.selectAtomicRMW(b.Type[row], b.OperandsOf(row), b.Flags[row].RMW())
	default:
		s.selectArithmetic(op, b.Type[row], b.OperandsOf(row))
	}
}

func (s *selector) selectArithmetic(op columnar.Opcode, t columnar.TypeID, operands []columnar.Value) {
	switch {
	case isVector(t) || op == columnar.OpExtractElement || op == columnar.OpLaneSigns:
		s.selectVector(s.current)
	case op.Is(columnar.IsIntBinary):
		s.selectIntBinary(op, infoOf(t), operands[0], operands[1])
	case op.Is(columnar.IsCast):
		s.selectCast(op, t, operands[0])
	case op.Is(columnar.IsFloatBinary):
		s.selectFloatBinary(op, t, operands[0], operands[1])
	case op == columnar.OpFNeg:
		s.selectFloatUnary(floatNegate, t, operands[0])
	default:
		s.refuseRow()
	}
}
