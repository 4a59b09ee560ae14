package uniformity

import (
	"math/bits"

	"github.com/RoaringBitmap/roaring"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// MachineTarget says where divergence comes from in machine code. A nil MachineTarget has none.
type MachineTarget interface {
	// RowRule returns the rule of a row. The edges of a block make its branch.
	RowRule(code *machine.Code, r machine.Row) Rule
	// ValueRule overrides the rule for one result or parameter, such as one in a
	// scalar register, unless it returns FollowsOperands. It may not return Custom.
	ValueRule(code *machine.Code, v machine.VReg) Rule
	// IsUniform is as for [Target].
	IsUniform(code *machine.Code, r machine.Row, divergent func(operand uint32) bool) bool
	// Conditions returns the implicit registers that carry data from the row that
	// writes one to the rows that read it. One written in another block counts as divergent.
	Conditions() machine.Implicit
}

// MachineAnalysis is the result for one batch of machine code. Its zero value is ready for Build.
type MachineAnalysis struct {
	// Values holds the divergent virtual registers.
	Values roaring.Bitmap
	// Terminators holds the blocks that lanes may leave by different edges.
	Terminators roaring.Bitmap

	solver  Analysis
	outline outline
}

// outline is machine code as the solver's tables: each machine row is a row
// with its operands in their positions, and each of its results is another.
type outline struct {
	columnar.Batch
	code   *machine.Code
	target MachineTarget

	rules  []Rule
	source []machine.Row  // of each row that may be Custom
	rowOf  []columnar.Row // of each machine row
	defOf  []columnar.Row // of each virtual register
	// unresolved are the positions in Operands that hold a virtual register, not yet its row.
	unresolved []uint32
}

// Build analyses code, whose virtual registers must be in SSA form.
func (m *MachineAnalysis) Build(code *machine.Code, target MachineTarget) {
	m.Values.Clear()
	m.Terminators.Clear()
	m.outline.target = target
	if target == nil {
		return
	}
	m.outline.build(code)
	m.solver.Build(&m.outline.Batch, &m.outline)
	for v, def := range m.outline.defOf {
		if m.solver.IsDivergent(def.Value()) {
			m.Values.Add(uint32(v))
		}
	}
	m.Terminators.Or(&m.solver.Terminators)
}

// IsDivergentUse is as for [Analysis], for any use but an EdgeArg.
func (m *MachineAnalysis) IsDivergentUse(r machine.Row, i uint32) bool {
	return m.outline.target != nil && m.solver.IsDivergentUse(m.outline.rowOf[r], i)
}

func (o *outline) Classify(_ *columnar.Batch, rules []Rule) { copy(rules, o.rules) }

func (o *outline) IsUniform(_ *columnar.Batch, r columnar.Row, divergent func(uint32) bool) bool {
	return o.target.IsUniform(o.code, o.source[r], divergent)
}

func (o *outline) build(code *machine.Code) {
	code.Edges.IndexIncoming()
	o.Reset(nil)
	o.code, o.rules, o.source, o.unresolved = code, o.rules[:0], o.source[:0], o.unresolved[:0]
	o.rowOf, o.defOf = kernels.Resize(o.rowOf, code.Len()), kernels.Filled(o.defOf, len(code.Class), columnar.None)
	for _, f := range code.Funcs {
		for block := f.FirstBlock; block < f.EndBlock; block++ {
			o.addParams(block)
			o.addRows(block)
			o.addBranch(block)
			o.EndBlock()
		}
		o.EndFunc(columnar.None, 0)
	}
	for _, position := range o.unresolved {
		o.Operands[position] = o.defOf[o.Operands[position]].Value()
	}
}

func (o *outline) endRow(op columnar.Opcode, rule Rule, source machine.Row) columnar.Row {
	o.rules, o.source = append(o.rules, rule), append(o.source, source)
	return o.EndRow(op, columnar.Void, 0, 0)
}

func (o *outline) use(v machine.VReg) {
	if v.IsConstant() {
		o.Operands = append(o.Operands, columnar.Literal(uint32(v)&columnar.MaxIndex))
		return
	}
	o.unresolved, o.Operands = append(o.unresolved, uint32(len(o.Operands))), append(o.Operands, columnar.Value(v))
}

func (o *outline) addParams(block machine.BlockID) {
	code, params := o.code, o.code.Params(block)
	for i, param := range params {
		for _, edge := range code.Edges.In(block) {
			operands := code.OperandsOf(code.Edges.Row[edge])
			first := 0
			for operands[first].Role != machine.EdgeArg {
				first++
			}
			o.use(operands[first+i].VReg)
		}
		for _, edge := range code.Edges.In(block) {
			o.Operands = append(o.Operands, columnar.BlockID(code.Edges.From[edge]).Value())
		}
		o.defOf[param.VReg] = o.endRow(columnar.OpPhi, o.target.ValueRule(code, param.VReg), columnar.None)
	}
}

func (o *outline) addRows(block machine.BlockID) {
	code, conditions := o.code, o.target.Conditions()
	var writers [8]columnar.Row
	var written machine.Implicit
	for r, end := code.BlockRows(block); r < end; r++ {
		if code.Op[r] == machine.OpPhi {
			continue
		}
		for _, operand := range code.OperandsOf(r) {
			if operand.Role.IsUse() && operand.Role != machine.EdgeArg {
				o.use(operand.VReg)
			} else {
				o.Operands = append(o.Operands, columnar.Literal(0))
			}
		}
		info, rule := &code.Target.Ops[code.Op[r]], o.target.RowRule(code, r)
		for set := info.Reads & conditions & written; set != 0; set &= set - 1 {
			o.Operands = append(o.Operands, writers[bits.TrailingZeros8(uint8(set))].Value())
		}
		if info.Reads&conditions&^written != 0 && rule != AlwaysUniform {
			rule = AlwaysDivergent
		}
		row := o.endRow(columnar.OpFreeze, rule, r)
		o.rowOf[r], written = row, written|info.Writes
		for set := info.Writes; set != 0; set &= set - 1 {
			writers[bits.TrailingZeros8(uint8(set))] = row
		}
		o.addResults(r, row, rule)
	}
}

func (o *outline) addResults(r machine.Row, row columnar.Row, rowRule Rule) {
	for _, operand := range o.code.OperandsOf(r) {
		if !operand.Role.IsDef() {
			continue
		}
		rule := o.target.ValueRule(o.code, operand.VReg)
		if rule == FollowsOperands && rowRule == AlwaysUniform {
			rule = AlwaysUniform
		}
		o.Operands = append(o.Operands, row.Value())
		o.defOf[operand.VReg] = o.endRow(columnar.OpFreeze, rule, r)
	}
}

// addBranch ends the block with one terminator that depends on all its edges.
func (o *outline) addBranch(block machine.BlockID) {
	edges := &o.code.Edges
	first, end := edges.Out(block)
	for _, r := range edges.Row[first:end] {
		if end-first > 1 {
			o.Operands = append(o.Operands, o.rowOf[r].Value())
		}
	}
	// A jump table's edges have no operands: the row before them chooses.
	for _, r := range edges.Row[first:end] {
		if o.code.Op[r] == machine.OpEdge && r > o.code.FirstRow[block] && o.code.Op[r-1] >= machine.FirstTargetOpcode {
			o.Operands = append(o.Operands, o.rowOf[r-1].Value())
		}
	}
	for _, to := range edges.To[first:end] {
		o.Operands = append(o.Operands, columnar.BlockID(to).Value())
	}
	o.endRow(columnar.OpIndirectBr, FollowsOperands, columnar.None)
}
