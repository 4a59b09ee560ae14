package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/passes/structurize"
	"github.com/batchc/batchc/targets/object"
)

// selector turns legal, structured IR into machine rows, in one walk over each
// function's blocks in layout order.
//
// An operation runs on the scalar unit if that has it and no operand is in a vector
// register. Uniformity decides the rest: the registers of phis, scalar loads, and
// which branches change the lane mask.
//
// Every operation is written in terms of operations on words, which fold constants,
// track zero bits, and absorb the instructions that made their operands. That leaves
// rows unused, so a function goes to a draft first, and only the needed rows go on.
type selector struct {
	structure  *structurize.Structurizer
	program    *program
	splitter   legalize.Splitter
	knownFacts map[columnar.AttrSetID]facts

	b     *columnar.Batch
	code  *machine.Code
	out   *object.Fragment
	draft machine.Code

	layout    cfg.Layout
	phiInputs cfg.PhiInputs
	rows      []rowState
	blocks    []blockState
	made      []making // of each virtual register
	lists     []value
	places    []place
	frames    []frame // of each function, for the emitter
	clobbers  machine.RegSetID

	// The function, block and row being selected.
	fn                function
	pieces            []piece
	block             columnar.BlockID
	label             machine.Label
	flags             machine.BlockFlags
	blockFirstReg     machine.VReg
	current, blockEnd columnar.Row
	cache             blockCache
	stores            storeRun
	carry             value // the second result of the latest instruction that has one

	// Scratch.
	neededRegs, neededRows []bool
	pending                []columnar.BlockID
	inputs                 []columnar.Value
	words                  []value
	edgeArgs               []machine.VReg
	passed                 []machine.Operand
	cases                  []switchCase
}

// rowState is what the selector knows about the result of an IR row.
type rowState struct {
	home  value
	uses  uint32
	user  columnar.Row // the exclusive or of its users, and so the user if there is one
	place uint32       // one more than its row of places, or 0
}

// blockState is what the selector knows about an IR block.
type blockState struct {
	// mask holds the lanes that meet again here.
	mask value
	// mayBeStale says that global memory may have changed since the kernel started.
	mayBeStale bool
}

// function is the state of the function being selected.
type function struct {
	facts
	global     columnar.GlobalID
	firstBlock columnar.BlockID
	frame      frame
	optimizes  bool
	mayBeStale bool // as blockState's, at the current row
	// sharesStores says that a barrier or a fence of the work-group may bring another wave's stores to global memory.
	sharesStores bool

	inputs            [numInputs]value
	arguments         value // the address of a kernel's
	returnAddress     value
	variadicArguments value // their address
}

func (s *selector) selectBatch(b *columnar.Batch, code *machine.Code, out *object.Fragment) (err error) {
	defer columnar.Catch(&err)
	s.b, s.code, s.out = b, code, out
	s.knownFacts = map[columnar.AttrSetID]facts{}
	s.splitter.Reset(b.Module, &rules)
	s.clobbers = code.AddRegSet(code.Target.Allocatable.Without(code.Target.Preserved))
	s.made, s.neededRegs, s.frames = s.made[:0], s.neededRegs[:0], s.frames[:0]
	s.blocks = kernels.Zeroed(s.blocks, b.NumBlocks())
	s.layout.Build(b)
	s.phiInputs.Build(b)
	s.countUses()
	for id := range columnar.FuncID(b.NumFuncs()) {
		s.selectFunc(id)
	}
	return nil
}

func (s *selector) countUses() {
	b := s.b
	s.rows = kernels.Zeroed(s.rows, b.Len())
	for user := range columnar.Row(b.Len()) {
		for _, v := range b.OperandsOf(user) {
			if v.IsRow() {
				s.rows[v].uses++
				s.rows[v].user ^= user
			}
		}
	}
}

// refuse stops selection at a construct that the target lacks.
func (s *selector) refuse(format string, args ...any) {
	panic(s.b.Module.Unsupported(s.fn.global, format, args...))
}

func (s *selector) refuseRow() {
	b := s.b
	if b.Op[s.current] == columnar.OpIntrinsic {
		if callee := b.Operand(s.current, 0); callee.Kind() == columnar.KindGlobal {
			s.refuse("intrinsic %s", b.Module.GlobalName(callee.Global()))
		}
		s.refuse("intrinsic %s", b.IntrinsicOf(s.current))
	}
	s.refuse("%s on a GPU", b.Op[s.current])
}

func (s *selector) selectFunc(id columnar.FuncID) {
	b := s.b
	first, end := b.FuncBlocks(id)
	global := b.Funcs.Global[id]
	s.fn = function{facts: s.factsOf(global), global: global, firstBlock: first,
		optimizes: s.program.options.Optimize && b.MayOptimize(id)}
	s.draft.Reset(s.code.Target)
	s.pieces, s.lists, s.places = s.pieces[:0], s.lists[:0], s.places[:0]
	s.code.NewLabels(int(end - first))
	s.startFrame(id)
	s.findStaleBlocks(id)
	for i, block := range s.layout.Of(id) {
		s.block, s.flags, s.fn.mayBeStale = block, 0, s.blocks[block].mayBeStale
		if s.layout.Cold[block] {
			s.flags = machine.Cold
		}
		s.startBlock(s.labelOf(block))
		row, end := b.BlockRows(block)
		s.current, s.blockEnd = row, end
		if i == 0 {
			row = s.selectEntry(row)
		} else {
			row = s.enterBlock(row)
		}
		for ; row < end; row++ {
			if op := b.Op[row]; s.rows[row].uses != 0 || op.Is(columnar.HasEffects|columnar.ReadsMemory) {
				s.current = row
				s.selectRow(row, op)
			}
		}
		s.endBlock()
	}
	s.commit()
	s.finishFrame()
}

func (s *selector) labelOf(block columnar.BlockID) machine.Label {
	return machine.Label(block - s.fn.firstBlock)
}

// set gives a row its result.
func (s *selector) set(row columnar.Row, v value) {
	if s.rows[row].uses > 1 {
		v |= isShared
	}
	s.rows[row].home = v
}

func (s *selector) isDivergent(v columnar.Value) bool { return s.structure.Uniformity.IsDivergent(v) }

func (s *selector) selectRow(row columnar.Row, op columnar.Opcode) {
	b := s.b
	if op.Is(columnar.HasEffects|columnar.ReadsMemory) && op != columnar.OpStore && !s.ignoresMemory(row) {
		s.flushStores()
	}
	switch t, operands := b.Type[row], b.OperandsOf(row); op {
	case columnar.OpLoad:
		s.selectLoad(row)
	case columnar.OpStore:
		s.selectStore(row)
	case columnar.OpGetElementPtr:
		s.selectGEP(row)
	case columnar.OpAlloca:
		s.selectAlloca(row)
	case columnar.OpCall:
		if callsFunction(b, row) {
			s.selectCall(row)
		} else {
			s.selectInlineAsm(row)
		}
	case columnar.OpIntrinsic:
		s.set(row, s.intrinsic(row))
	case columnar.OpICmp:
		s.set(row, s.compareOperands(b.Flags[row].Predicate(), operands[0], operands[1]))
	case columnar.OpFCmp:
		s.set(row, s.compareFloats(b.Flags[row].Predicate(), b.TypeOf(operands[0]), s.float(operands[0]), s.float(operands[1])))
	case columnar.OpSelect:
		s.set(row, s.selectOf(t, s.operand(0), s.operand(1), s.operand(2)))
	case columnar.OpBr:
		s.selectBranch(operands)
	case columnar.OpSwitch:
		s.selectSwitch(row)
	case columnar.OpRet:
		s.selectReturn(operands)
	case columnar.OpUnreachable:
		s.endProgram()
	case columnar.OpPart:
		s.set(row, s.item(s.operand(0), int(b.Aux[row])))
	case columnar.OpPack: // its user takes the parts
	case columnar.OpFreeze:
		s.set(row, s.eachWord(s.operand(0), func(word value) value { return word &^ isUndefined }))
	case columnar.OpFence:
		s.selectFence(row)
	case columnar.OpCmpXchg, columnar.OpAtomicRMW:
		s.selectAtomic(row)
	default:
		s.set(row, s.arithmetic(op, t, operands))
	}
	if s.fn.isKernel && !s.fn.mayBeStale && op.Is(columnar.HasEffects|columnar.ReadsMemory) {
		s.fn.mayBeStale = s.makesStale(row)
	}
}

func (s *selector) arithmetic(op columnar.Opcode, t columnar.TypeID, operands []columnar.Value) value {
	switch {
	case op.Is(columnar.IsIntBinary):
		return s.integerBinary(op, s.bitsOf(t), s.value(operands[0]), s.value(operands[1]))
	case op.Is(columnar.IsCast):
		return s.cast(op, t, operands[0])
	case op.Is(columnar.IsFloatBinary):
		return s.floatBinary(op, t, operands[0], operands[1])
	case op != columnar.OpFNeg:
		s.refuseRow()
	}
	return s.changeSign(t, s.value(operands[0]), func(word, sign value) value { return s.xor(word, sign) })
}
