package columnar

import (
	"fmt"
	"strings"

	"github.com/batchc/batchc/kernels"
)

// Verifier checks the batches of modules that have passed [Module.Verify]. It
// accepts whatever LLVM's verifier does, and what it accepts has well-typed rows,
// well-formed blocks, phis and pads, and uses that their definitions dominate.
// As in LLVM, dominance says nothing of unreachable blocks, where a row may even
// use itself.
//
// The zero value is ready for use, and keeps its storage from batch to batch.
type Verifier struct {
	// AfterPass admits the internal opcodes, and also checks what a reader
	// guarantees: the range and the number of each row's operands.
	AfterPass bool

	batch        *Batch
	flow         *Flow
	operandTypes []TypeID // beside Batch.Operands
	constants    constantChecker

	available []availability // by row
	firstEdge []uint32       // by block: its first place among the predecessors of the block at hand
	edges     []phiEdge
	cases     []uint64

	// matched is the signature that each intrinsic was last found to allow.
	matched [NumIntrinsics]TypeID
}

// Verify returns the first fault in a batch, as an [*Error].
func (v *Verifier) Verify(b *Batch) (err error) {
	defer Catch(&err)
	defer func() { v.batch, v.flow, v.constants.scope = nil, nil, nil }()
	v.batch = b
	clear(v.matched[:])
	if v.AfterPass {
		v.checkOperandLists()
	}
	if faulty, cause := v.constants.check(&b.Scope, &b.Local); cause != "" {
		v.failConstant(faulty, cause)
	}
	v.checkBlocks()
	v.flow = b.Flow()
	v.gatherOperandTypes()
	v.findAvailability()
	for f := range FuncID(b.NumFuncs()) {
		v.checkFunction(f)
	}
	return nil
}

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
	v.failRow(r, rule+b.Module.describeTypes(b.Type[r], v.operandTypes[b.First[r]:b.First[r+1]]))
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

// gatherOperandTypes is TypeOf over the whole operand column, without branches.
func (v *Verifier) gatherOperandTypes() {
	b := v.batch
	label, void := []TypeID{Label}, []TypeID{Void}
	tables := [8][]TypeID{b.Type, b.Module.Constants.Type, b.Local.Type, b.Module.Globals.Type, label, void, void, void}
	masks := [8]Value{MaxIndex, MaxIndex, MaxIndex, MaxIndex}
	types := kernels.Resize(v.operandTypes, len(b.Operands))
	for i, operand := range b.Operands {
		kind := operand >> indexBits
		types[i] = tables[kind][operand&masks[kind]]
	}
	v.operandTypes = types
}

func (v *Verifier) checkFunction(f FuncID) {
	b := v.batch
	global := b.Funcs.Global[f]
	entry, end := b.FuncBlocks(f)
	for block := entry; block < end; block++ {
		var body Row
		if block == entry {
			body = v.checkParams(entry, global)
		} else {
			body = v.checkPhis(block)
		}
		v.checkDominance(block, body)
		if b.Op[body].Is(IsPad) && block != entry {
			v.checkPad(body, block, global)
			body++
		}
		v.checkRows(body, b.Blocks.FirstRow[block+1], global)
	}
}

// checkParams returns the first row after the parameters.
func (v *Verifier) checkParams(entry BlockID, function GlobalID) Row {
	b := v.batch
	r := b.Blocks.FirstRow[entry]
	if v.AfterPass && b.Op[r] == OpParam && b.Flags[r]&FlagHiddenResult != 0 {
		r++
	}
	for i, want := range b.Module.Types.Params(b.Module.Globals.ValueType[function]) {
		if b.Op[r] != OpParam || b.Aux[r] != uint32(i) || b.Type[r] != want {
			v.fail(entry, "the parameters differ from the function's type")
		}
		r++
	}
	return r
}

// checkRows checks the rows that follow a block's parameters, phis and pad.
func (v *Verifier) checkRows(first, end Row, function GlobalID) {
	b := v.batch
	for r := first; r < end; r++ {
		op, from, to := b.Op[r], b.First[r], b.First[r+1]
		types := v.operandTypes[from:to]
		var rule string
		switch {
		case op.Is(IsTerminator):
			if r != end-1 {
				v.failRow(r, notLast)
			}
			rule = v.terminatorFault(r, types, function)
		case op.Is(IsCall):
			rule = v.callFault(r, types)
		case op.Is(IsInternal) && !v.AfterPass:
			v.failRow(r, "not an LLVM instruction")
		default:
			rule = b.operationFault(&b.Instructions, r, types)
		}
		if rule != "" {
			v.failTypes(r, rule)
		}
	}
}

// checkOperandLists makes sure that the other checks can index by what a pass wrote.
func (v *Verifier) checkOperandLists() {
	b := v.batch
	for r := range Row(b.Len()) {
		op, operands := b.Op[r], b.OperandsOf(r)
		switch {
		case op == OpInvalid || op >= NumOpcodes || int(b.Type[r]) >= b.Module.Types.Count():
			v.failRow(r, "its opcode or its type does not exist")
		case !op.takesOperands(len(operands)):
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

// takesOperands reports whether a row with this opcode may have n operands.
func (op Opcode) takesOperands(n int) bool {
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
