// Package machine holds a batch's machine code in columns, for any target.
//
// The code is in SSA form over virtual registers, with block parameters in the
// place of phis. Blocks stand in the order in which they will be emitted. Every
// block but a function's first has a predecessor before it, and so a definition
// comes before its uses. A target gives meaning to its opcodes and to the Mode,
// Imm and Ref columns; the operands and a [Description] tell target-neutral
// passes all that they need.
package machine

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// IDs of rows in the tables.
type (
	Row      uint32
	BlockID  uint32
	EdgeID   uint32
	Label    uint32 // names a block of the function being built, before its place is known
	RegSetID uint32
)

// Mode holds a row's modifiers, such as operand size and addressing.
type Mode uint32

// BlockFlags qualify a block.
type BlockFlags uint8

// The block flags.
const (
	Cold       BlockFlags = 1 << iota // expected not to run
	LandingPad                        // entered by the unwinder, with Description.Arriving set
	// Rejoins marks a block where lanes that have parted meet again. Each lane
	// follows its own path through the graph, and while it waits here its PerLane
	// registers keep what its edge left in them. So the PerLane edits of an edge run
	// for just the lanes that take it, and the others run if the whole wave does.
	Rejoins
)

// Func is a row of the table of functions, which parallels the IR batch's.
type Func struct {
	FirstBlock, EndBlock BlockID
	// Reserved registers are kept from the allocator: a frame pointer, or all beyond a budget.
	Reserved RegSetID
	// Reentered is set if control may come back to a call that has already
	// returned, as with setjmp, so that stack slots cannot be shared.
	Reentered bool
	// Alone is set if it neither calls nor is called, so that Description.Preserved means nothing to it.
	Alone bool
}

// Code is the machine code of one batch.
type Code struct {
	Target *Description
	Module *columnar.Module // for Description.Spell

	Op       []Opcode
	Mode     []Mode
	Imm      []int64
	Ref      []uint32
	Source   []columnar.Row // the IR row that was being selected
	First    []uint32
	Operands []Operand

	FirstRow   []Row // of each block, and one more
	BlockFlags []BlockFlags
	Funcs      []Func

	Class     []Class // of each virtual register
	Managed   []VReg  // those that hold pointers to objects that a collector may move
	Constants []Constant
	RegSets   []RegSet // row 0 is the empty set

	Edges Edges

	labels []BlockID
}

// Reset empties the tables and keeps their storage.
func (c *Code) Reset(target *Description) {
	c.Target = target
	c.Op, c.Mode, c.Imm, c.Ref, c.Source = c.Op[:0], c.Mode[:0], c.Imm[:0], c.Ref[:0], c.Source[:0]
	c.First, c.Operands = append(c.First[:0], 0), c.Operands[:0]
	c.FirstRow, c.BlockFlags, c.Funcs = append(c.FirstRow[:0], 0), c.BlockFlags[:0], c.Funcs[:0]
	c.Class, c.Constants, c.RegSets = c.Class[:0], c.Constants[:0], append(c.RegSets[:0], RegSet{})
	c.Edges.reset()
	c.labels, c.Managed = c.labels[:0], c.Managed[:0]
}

// Len returns the number of rows.
func (c *Code) Len() int { return len(c.Op) }

// NumBlocks returns the number of blocks.
func (c *Code) NumBlocks() int { return len(c.BlockFlags) }

// OperandsOf returns the operands of a row.
func (c *Code) OperandsOf(r Row) []Operand { return c.Operands[c.First[r]:c.First[r+1]] }

// BlockRows returns the half-open range of a block's rows.
func (c *Code) BlockRows(b BlockID) (first, end Row) { return c.FirstRow[b], c.FirstRow[b+1] }

// BlockStart returns the position in Operands at which a block's operands start.
func (c *Code) BlockStart(b BlockID) uint32 { return c.First[c.FirstRow[b]] }

// Params returns the parameters of a block.
func (c *Code) Params(b BlockID) []Operand {
	if first, end := c.BlockRows(b); first < end && c.Op[first] == OpPhi {
		return c.OperandsOf(first)
	}
	return nil
}

// Traits returns the traits of a row's opcode.
func (c *Code) Traits(r Row) Traits { return c.Target.Ops[c.Op[r]].Traits }

// ConstantOf returns the recipe of a VReg for which IsConstant holds.
func (c *Code) ConstantOf(v VReg) *Constant { return &c.Constants[v&^constantBit] }

// ClassOf returns the class of a virtual register or a constant.
func (c *Code) ClassOf(v VReg) Class {
	if v.IsConstant() {
		return c.ConstantOf(v).Class
	}
	return c.Class[v]
}

// NewVReg returns a fresh virtual register. Consecutive calls give consecutive numbers.
func (c *Code) NewVReg(class Class) VReg {
	c.Class = append(c.Class, class)
	return VReg(len(c.Class) - 1)
}

// NewConstant adds a constant, which any number of operands may use.
func (c *Code) NewConstant(constant Constant) VReg {
	// Copying the whole would stall on the caller's stores of its fields.
	c.Constants = append(c.Constants, Constant{})
	k := &c.Constants[len(c.Constants)-1]
	k.Op, k.Class, k.Mode, k.Ref, k.Imm = constant.Op, constant.Class, constant.Mode, constant.Ref, constant.Imm
	return VReg(len(c.Constants)-1) | constantBit
}

// AddRegSet adds a set for Clobber operands and Func.Reserved to name.
func (c *Code) AddRegSet(set RegSet) RegSetID {
	c.RegSets = append(c.RegSets, set)
	return RegSetID(len(c.RegSets) - 1)
}

// EndRow appends a row whose operands are those appended to Operands since the
// previous row. An edge's ref is a Label.
func (c *Code) EndRow(op Opcode, mode Mode, imm int64, ref uint32, source columnar.Row) {
	c.Op, c.Mode, c.Imm = append(c.Op, op), append(c.Mode, mode), append(c.Imm, imm)
	c.Ref, c.Source = append(c.Ref, ref), append(c.Source, source)
	c.First = append(c.First, uint32(len(c.Operands)))
}

// Reserve makes room for the code of so many IR rows.
func (c *Code) Reserve(irRows int) {
	rows := irRows * 3 / 2
	kernels.Reserve(&c.Op, rows)
	kernels.Reserve(&c.Mode, rows)
	kernels.Reserve(&c.Imm, rows)
	kernels.Reserve(&c.Ref, rows)
	kernels.Reserve(&c.Source, rows)
	kernels.Reserve(&c.First, rows)
	kernels.Reserve(&c.Operands, 2*rows)
	kernels.Reserve(&c.Constants, irRows)
}

// DropRow removes the last row, which must belong to the open block.
func (c *Code) DropRow() {
	n := c.Len() - 1
	c.Op, c.Mode, c.Imm, c.Ref, c.Source = c.Op[:n], c.Mode[:n], c.Imm[:n], c.Ref[:n], c.Source[:n]
	c.First, c.Operands = c.First[:n+1], c.Operands[:c.First[n]]
}

// NewLabels returns the first of n consecutive labels. A function's first label is 0.
func (c *Code) NewLabels(n int) Label {
	first := len(c.labels)
	c.labels = append(c.labels, make([]BlockID, n)...)
	return Label(first)
}

// Bind makes a label name the open block.
func (c *Code) Bind(label Label) { c.labels[label] = BlockID(c.NumBlocks()) }

// EndBlock closes a block of the rows appended since the previous one.
func (c *Code) EndBlock(flags BlockFlags) {
	block, first, end := BlockID(c.NumBlocks()), c.FirstRow[c.NumBlocks()], Row(c.Len())
	edge := end
	for edge > first && c.Traits(edge-1)&IsEdge != 0 {
		edge--
	}
	for ; edge < end; edge++ {
		c.Edges.Row, c.Edges.From = append(c.Edges.Row, edge), append(c.Edges.From, block)
	}
	c.Edges.FirstOut = append(c.Edges.FirstOut, EdgeID(len(c.Edges.Row)))
	c.FirstRow, c.BlockFlags = append(c.FirstRow, end), append(c.BlockFlags, flags)
}

// EndFunc closes a function of the blocks closed since the previous one, and
// turns the labels of its edges into blocks. It fills in the block range of f.
func (c *Code) EndFunc(f Func) {
	f.EndBlock = BlockID(c.NumBlocks())
	if n := len(c.Funcs); n > 0 {
		f.FirstBlock = c.Funcs[n-1].EndBlock
	}
	for _, row := range c.Edges.Row[len(c.Edges.To):] {
		to := c.labels[c.Ref[row]]
		c.Ref[row], c.Edges.To = uint32(to), append(c.Edges.To, to)
	}
	c.Funcs, c.labels = append(c.Funcs, f), c.labels[:0]
}

// SwapRows exchanges the rows, blocks, edges and functions of two tables. Each
// keeps its virtual registers, constants and register sets.
func (c *Code) SwapRows(other *Code) {
	*c, *other = *other, *c
	c.Module, other.Module = other.Module, c.Module
	c.Class, other.Class = other.Class, c.Class
	c.Managed, other.Managed = other.Managed, c.Managed
	c.Constants, other.Constants = other.Constants, c.Constants
	c.RegSets, other.RegSets = other.RegSets, c.RegSets
}
