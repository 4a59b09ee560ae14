package columnar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/batchc/batchc/kernels"
)

// Verifier checks the batches of modules that have passed [Module.Verify]. It
// accepts whatever LLVM's verifier does, and what it accepts has well-typed rows,
// well-formed blocks, phis and pads, and uses that their definitions dominate.
// As in LLVM, dominance says nothing of unreachable blocks, where a row may even
// use itself.
//
// It works a column or an opcode at a time, so that few of its branches depend on
// the data. The zero value is ready for use, and keeps its storage from batch to batch.
type Verifier struct {
	// AfterPass admits the internal opcodes, and also checks what a reader
	// guarantees: the range and the number of each row's operands.
	AfterPass bool

	batch     *Batch
	flow      *Flow
	constants constantChecker

	funcOf       []FuncID  // by block
	blockOf      []BlockID // by row
	operandTypes []TypeID  // beside Batch.Operands
	rows, phis   []Row

	spans     []availability // by block: the places that it dominates
	available []availability // by row, after one for all other values
	steps     []uint32       // by operand: how its block's preorder number differs from the previous operand's
	firstEdge []uint32       // by block: its first place among the predecessors of the block at hand
	edges     []phiEdge
	cases     []uint64

	// matched is the signature that each intrinsic was last found to allow.
	matched [NumIntrinsics]TypeID
}

// Verify returns a fault in a batch, as an [*Error], if there is one.
func (v *Verifier) Verify(b *Batch) (err error) {
	defer Catch(&err)
	v.batch = b
	clear(v.matched[:])
	if v.AfterPass {
		v.checkOperandLists()
	} else if internal := v.selectRows(&internalOpcodes); len(internal) > 0 {
		v.failRow(internal[0], "not an LLVM instruction")
	}
	if faulty, cause := v.constants.check(&b.Scope, &b.Local); cause != "" {
		v.failConstant(faulty, cause)
	}
	v.checkBlocks()
	v.checkEdges()
	v.findAvailability()
	v.checkOperands()
	v.checkParams()
	v.checkPhis()
	v.checkPads()
	v.checkTerminators()
	for _, r := range v.selectRows(&callOpcodes) {
		if rule := v.callFault(r, v.typesOf(r)); rule != "" {
			v.failTypes(r, rule)
		}
	}
	for i := range operationGroups {
		group := &operationGroups[i]
		rows := v.selectRows(&group.opcodes)
		if group.sift != nil {
			rows = group.sift(b, v.operandTypes, rows)
		}
		if r, rule := b.operationsFault(&b.Instructions, rows, v.operandTypes); rule != "" {
			v.failTypes(r, rule)
		}
	}
	return nil
}

// opcodesWith returns the set of opcodes that have one of the traits, but for some.
func opcodesWith(traits Traits, except ...Opcode) (set kernels.ByteSet) {
	for op := range NumOpcodes {
		if op.Is(traits) && !slices.Contains(except, op) {
			set.Add(uint8(op))
		}
	}
	return set
}

var (
	internalOpcodes   = opcodesWith(IsInternal, OpParam)
	terminatorOpcodes = opcodesWith(IsTerminator, OpBr)
	padOpcodes        = opcodesWith(IsPad)
	callOpcodes       = kernels.SetOf(OpCall, OpIntrinsic)
)

// selectRows returns the rows with these opcodes, valid until the next selection.
func (v *Verifier) selectRows(set *kernels.ByteSet) []Row {
	v.rows = kernels.SelectIn(v.rows, v.batch.Op, set)
	return v.rows
}

func (v *Verifier) selectOpcode(op Opcode) []Row {
	set := kernels.SetOf(op)
	return v.selectRows(&set)
}

func (v *Verifier) typesOf(r Row) []TypeID {
	return v.operandTypes[v.batch.First[r]:v.batch.First[r+1]]
}

func (v *Verifier) globalOf(r Row) GlobalID { return v.batch.Funcs.Global[v.funcOf[v.blockOf[r]]] }

// fail refuses the batch for a fault in a block.
func (v *Verifier) fail(block BlockID, cause string) {
	b := v.batch
	f := b.FindFunc(block)
	err := b.Module.Invalid(b.Funcs.Global[f], "%s", cause)
	err.Place = fmt.Sprintf("block %d", block-b.Funcs.FirstBlock[f])
	if name := Optional(b.Blocks.Name, block); name != 0 {
		err.Place = string(AppendName([]byte("block %"), b.Strings.Get(name)))
	}
	panic(err)
}

// failRow refuses the batch for a row that breaks a rule.
func (v *Verifier) failRow(r Row, rule string) {
	v.fail(v.batch.FindBlock(r), fmt.Sprintf("invalid %s: %s", v.batch.Op[r], rule))
}

// failTypes is failRow for a rule about types, which it lists.
func (v *Verifier) failTypes(r Row, rule string) {
	b := v.batch
	v.failRow(r, rule+b.Module.describeTypes(b.Type[r], v.typesOf(r)))
}

// failConstant blames the first row that uses a faulty constant, or one that
// was added after it and so may contain it.
func (v *Verifier) failConstant(faulty Value, cause string) {
	b := v.batch
	for r := range Row(b.Len()) {
		for _, operand := range b.OperandsOf(r) {
			if operand.Kind() == KindLocalConst && operand >= faulty {
				v.fail(b.FindBlock(r), cause)
			}
		}
	}
	panic(b.Module.Invalid(None, "%s", cause))
}

// describeTypes lists the types of an operation, briefly however large they are.
func (m *Module) describeTypes(result TypeID, operands []TypeID) string {
	const most = 6
	var names []string
	for _, t := range operands[:min(len(operands), most)] {
		names = append(names, m.briefType(t))
	}
	if len(operands) > most {
		names = append(names, "...")
	}
	return fmt.Sprintf(" (operands: %s; result: %s)", strings.Join(names, ", "), m.briefType(result))
}

func (m *Module) briefType(t TypeID) string {
	switch kind := m.Types.Kind[t]; {
	case kind == TypeArray:
		return "an array"
	case kind == TypeFunction:
		return "a function"
	case kind == TypeStruct && m.Types.Name[t] == 0:
		return "a struct"
	}
	return m.TypeString(t)
}

// checkParams requires each function to start with its parameters, and no others to exist.
func (v *Verifier) checkParams() {
	b := v.batch
	params := v.selectOpcode(OpParam)
	for f := range FuncID(b.NumFuncs()) {
		r, end := b.FuncRows(f)
		if v.AfterPass && b.hasHiddenResult(f) {
			r, params = r+1, params[1:]
		}
		for i, want := range b.Module.Types.Params(b.Module.Globals.ValueType[b.Funcs.Global[f]]) {
			if b.Op[r] != OpParam || b.Aux[r] != uint32(i) || b.Type[r] != want {
				v.fail(b.Funcs.FirstBlock[f], "the parameters differ from the function's type")
			}
			r, params = r+1, params[1:]
		}
		if len(params) > 0 && params[0] < end {
			v.failRow(params[0], "the function's type has no such parameter")
		}
	}
}

func (b *Batch) hasHiddenResult(f FuncID) bool {
	first, _ := b.FuncRows(f)
	return b.Op[first] == OpParam && b.Flags[first]&FlagHiddenResult != 0
}

// checkOperandLists makes sure that the other checks can index by what a pass wrote.
func (v *Verifier) checkOperandLists() {
	b := v.batch
	for r := range Row(b.Len()) {
		op, operands := b.Op[r], b.OperandsOf(r)
		switch {
		case op == OpInvalid || op >= NumOpcodes || int(b.Type[r]) >= b.Module.Types.Count():
			v.failRow(r, "its opcode or its type does not exist")
		case !op.TakesOperands(len(operands)):
			v.failRow(r, "wrong number of operands")
		case op.Is(IsCall) && (int(b.Aux[r]) >= len(b.Calls.NumArgs) || int(b.Calls.NumArgs[b.Aux[r]]) >= len(operands)):
			v.failRow(r, "its row of the calls table does not fit it")
		}
		limits := [8]int{b.Len(), b.Module.Constants.Len(), b.Local.Len(), b.Module.Globals.Len(), b.NumBlocks(), MaxIndex + 1}
		for i, operand := range operands {
			noCallee := i == 0 && operand == NoValue && op.Is(IsCall)
			if int(operand.Index()) >= limits[operand.Kind()] && !noCallee {
				v.failRow(r, "an operand does not exist")
			}
		}
	}
}

// TakesOperands reports whether a row with this opcode may have n operands.
func (op Opcode) TakesOperands(n int) bool {
	switch op {
	case OpParam, OpUnreachable, OpFence:
		return n == 0
	case OpResume, OpFNeg, OpAlloca, OpLoad, OpVAArg, OpFreeze, OpLaneConvert, OpLaneSigns:
		return n == 1
	case OpPart:
		return n == 1 || n == 2
	case OpCatchRet, OpStore, OpAtomicRMW, OpICmp, OpFCmp, OpExtractElement, OpLaneCompare, OpLaneShift:
		return n == 2
	case OpCmpXchg, OpSelect, OpInsertElement, OpShuffleVector:
		return n == 3
	case OpRet:
		return n <= 1
	case OpBr:
		return n == 1 || n == 3
	case OpSwitch:
		return n >= 2 && n%2 == 0
	case OpPhi:
		return n%2 == 0
	case OpExtractValue, OpCallBr:
		return n >= 2
	case OpInsertValue, OpInvoke:
		return n >= 3
	case OpLandingPad, OpPack:
		return true
	}
	switch {
	case op.Is(IsIntBinary | IsFloatBinary):
		return n == 2
	case op.Is(IsCast):
		return n == 1
	}
	return n >= 1
}
