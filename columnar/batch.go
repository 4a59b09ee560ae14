package columnar

import (
	"sort"

	"github.com/batchc/batchc/kernels"
)

// BatchRows is about how many rows readers put in a batch: few enough that a
// batch and its machine code stay in the processor's second-level cache.
const BatchRows = 2048

// Batch is a run of whole functions. Functions own consecutive blocks, blocks
// own consecutive rows, and a function's first block is its entry.
type Batch struct {
	Scope
	Instructions

	Funcs       Funcs
	Blocks      Blocks
	Calls       Calls
	Locations   Locations
	Attachments Attachments
	// Strings holds the names of rows and blocks.
	Strings Strings

	// LoaderState is where [Bodies.Load] may keep its buffers from one call to the next.
	LoaderState any

	flow      Flow
	flowKnown bool
}

// Instructions is the table of rows. The [Opcode] constants say what the
// operands, Flags and Aux of each mean.
type Instructions struct {
	Op       []Opcode
	Type     []TypeID // of the result, or Void
	Flags    []Flags
	Aux      []uint32
	First    []uint32
	Operands []Value

	// These columns are optional: rows past their end have the zero value.
	Location []LocationID
	Name     []StringID
}

// Funcs is a batch's table of functions.
type Funcs struct {
	Global     []GlobalID
	Location   []LocationID // where the function starts in the source
	FirstBlock []BlockID    // one more than there are functions
}

// Blocks is a batch's table of basic blocks.
type Blocks struct {
	FirstRow []Row // one more than there are blocks
	// Origin is the block's position in its function as read, by which a block
	// address names it. It is None for a block that a pass made.
	Origin []uint32
	Name   []StringID // optional, like Instructions.Name
}

func (t *Instructions) reset() {
	t.Op, t.Type, t.Flags, t.Aux = t.Op[:0], t.Type[:0], t.Flags[:0], t.Aux[:0]
	t.First, t.Operands = append(t.First[:0], 0), t.Operands[:0]
	t.Location, t.Name = t.Location[:0], t.Name[:0]
}

// Reserve makes room for about so many more rows.
func (t *Instructions) Reserve(rows int) {
	const operandsPerRow = 3
	kernels.Reserve(&t.Op, rows)
	kernels.Reserve(&t.Type, rows)
	kernels.Reserve(&t.Flags, rows)
	kernels.Reserve(&t.Aux, rows)
	kernels.Reserve(&t.First, rows)
	kernels.Reserve(&t.Operands, operandsPerRow*rows)
}

// Len returns the number of rows.
func (t *Instructions) Len() int { return len(t.Op) }

// EndRow appends a row whose operands are those appended to Operands since the previous row.
func (t *Instructions) EndRow(op Opcode, result TypeID, flags Flags, aux uint32) Row {
	t.Op, t.Type = append(t.Op, op), append(t.Type, result)
	t.Flags, t.Aux = append(t.Flags, flags), append(t.Aux, aux)
	t.First = append(t.First, uint32(len(t.Operands)))
	return Row(len(t.Op) - 1)
}

// OperandsOf returns the operands of a row.
func (t *Instructions) OperandsOf(r Row) []Value { return t.Operands[t.First[r]:t.First[r+1]] }

// Operand returns operand i of a row.
func (t *Instructions) Operand(r Row, i uint32) Value { return t.Operands[t.First[r]+i] }

// Successors returns the blocks that a terminator may go to.
func (t *Instructions) Successors(r Row) []Value {
	operands := t.OperandsOf(r)
	first := len(operands)
	for first > 0 && operands[first-1].Kind() == KindBlock {
		first--
	}
	return operands[first:]
}

// Incoming returns the values of a phi and the blocks that they come from.
func (t *Instructions) Incoming(r Row) (values, blocks []Value) {
	operands := t.OperandsOf(r)
	return operands[:len(operands)/2], operands[len(operands)/2:]
}

// Cases returns the case values of a switch, their blocks, and the default block.
func (t *Instructions) Cases(r Row) (values, blocks []Value, otherwise Value) {
	operands := t.OperandsOf(r)
	half := len(operands) / 2
	return operands[1:half], operands[half+1:], operands[half]
}

// Optional returns row i of an optional column.
func Optional[T ~uint32, I ~uint32](column []T, i I) T {
	if int(i) < len(column) {
		return column[i]
	}
	return 0
}

// SetOptional sets row i of an optional column, which grows to hold it.
func SetOptional[T ~uint32, I ~uint32](column *[]T, i I, value T) {
	for len(*column) <= int(i) {
		*column = append(*column, 0)
	}
	(*column)[i] = value
}

// Reset empties the batch for functions of m, and keeps its storage.
func (b *Batch) Reset(m *Module) {
	b.Module = m
	b.Local.reset(KindLocalConst)
	b.Instructions.reset()
	b.Funcs = Funcs{b.Funcs.Global[:0], b.Funcs.Location[:0], append(b.Funcs.FirstBlock[:0], 0)}
	b.Blocks = Blocks{append(b.Blocks.FirstRow[:0], 0), b.Blocks.Origin[:0], b.Blocks.Name[:0]}
	b.Calls.reset()
	b.Locations.reset()
	b.Attachments.reset()
	b.Strings.Reset()
	b.flowKnown = false
}

// EndBlock closes a block of the rows appended since the previous one.
func (b *Batch) EndBlock() BlockID {
	id := BlockID(b.NumBlocks())
	b.Blocks.Origin = append(b.Blocks.Origin, uint32(id-b.Funcs.FirstBlock[b.NumFuncs()]))
	b.Blocks.FirstRow = append(b.Blocks.FirstRow, Row(b.Len()))
	return id
}

// EndFunc closes a function of the blocks closed since the previous one.
func (b *Batch) EndFunc(global GlobalID, start LocationID) {
	b.Funcs.Global, b.Funcs.Location = append(b.Funcs.Global, global), append(b.Funcs.Location, start)
	b.Funcs.FirstBlock = append(b.Funcs.FirstBlock, BlockID(b.NumBlocks()))
}

// NumFuncs returns the number of functions.
func (b *Batch) NumFuncs() int { return len(b.Funcs.Global) }

// InstructionRows is FuncRows without the parameters, for a batch as it was read.
func (b *Batch) InstructionRows(f FuncID) (first, end Row) {
	first, end = b.FuncRows(f)
	return first + Row(len(b.Module.Types.Params(b.Module.Globals.ValueType[b.Funcs.Global[f]]))), end
}

// NumInstructions counts the InstructionRows of all functions.
func (b *Batch) NumInstructions() (count int) {
	for f := range FuncID(b.NumFuncs()) {
		first, end := b.InstructionRows(f)
		count += int(end - first)
	}
	return count
}

// NumBlocks returns the number of blocks.
func (b *Batch) NumBlocks() int { return len(b.Blocks.Origin) }

// FuncBlocks returns the half-open range of a function's blocks.
func (b *Batch) FuncBlocks(f FuncID) (first, end BlockID) {
	return b.Funcs.FirstBlock[f], b.Funcs.FirstBlock[f+1]
}

// FuncRows returns the half-open range of a function's rows.
func (b *Batch) FuncRows(f FuncID) (first, end Row) {
	return b.Blocks.FirstRow[b.Funcs.FirstBlock[f]], b.Blocks.FirstRow[b.Funcs.FirstBlock[f+1]]
}

// BlockRows returns the half-open range of a block's rows.
func (b *Batch) BlockRows(block BlockID) (first, end Row) {
	return b.Blocks.FirstRow[block], b.Blocks.FirstRow[block+1]
}

// Terminator returns the last row of a block.
func (b *Batch) Terminator(block BlockID) Row { return b.Blocks.FirstRow[block+1] - 1 }

// FindBlock returns the block of a row, by binary search.
func (b *Batch) FindBlock(r Row) BlockID {
	return BlockID(sort.Search(b.NumBlocks(), func(i int) bool { return b.Blocks.FirstRow[i+1] > r }))
}

// FindFunc returns the function of a block, by binary search.
func (b *Batch) FindFunc(block BlockID) FuncID {
	return FuncID(sort.Search(b.NumFuncs(), func(i int) bool { return b.Funcs.FirstBlock[i+1] > block }))
}

// MayOptimize reports whether optimizing passes may change a function. They leave
// those marked optnone, those whose pointers a collector tracks, and strictfp
// ones, whose legalized arithmetic no longer shows that it depends on the environment.
func (b *Batch) MayOptimize(f FuncID) bool {
	m, global := b.Module, b.Funcs.Global[f]
	kinds := &m.Attributes.SetKinds[m.FunctionAttrs(global)]
	return !kinds.Has(AttrOptimizeNone) && !kinds.Has(AttrStrictFP) && m.Globals.GC[global] == 0
}

// TypeOf returns the type of any value.
func (b *Batch) TypeOf(v Value) TypeID {
	if v.IsRow() {
		return b.Type[v]
	}
	return b.ConstType(v)
}
