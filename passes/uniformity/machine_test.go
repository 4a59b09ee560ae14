package uniformity_test

import (
	"slices"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/lanetest"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/targets/amdgpu"
)

const (
	opPlain = machine.FirstTargetOpcode + iota
	opLaneID
	opBroadcast
	opShuffle // uniform if its second operand is
	opCompare
	opBranch // on the latest comparison
	opJumpTable
)

const (
	vector machine.Class = iota
	scalar

	flags machine.Implicit = 1
	mask  machine.Implicit = 2
)

var description = machine.Description{Ops: append(machine.CommonOps[:],
	machine.OpInfo{Name: "plain", Reads: mask}, machine.OpInfo{Name: "laneid", Writes: mask}, machine.OpInfo{Name: "broadcast"},
	machine.OpInfo{Name: "shuffle"}, machine.OpInfo{Name: "compare", Writes: flags},
	machine.OpInfo{Name: "branch", Traits: machine.IsEdge, Reads: flags}, machine.OpInfo{Name: "jumptable"})}

type testMachine struct{}

func (testMachine) RowRule(code *machine.Code, r machine.Row) uniformity.Rule {
	return map[machine.Opcode]uniformity.Rule{opLaneID: uniformity.AlwaysDivergent,
		opBroadcast: uniformity.AlwaysUniform, opShuffle: uniformity.Custom}[code.Op[r]]
}

func (testMachine) ValueRule(code *machine.Code, v machine.VReg) uniformity.Rule {
	if code.Class[v] == scalar {
		return uniformity.AlwaysUniform
	}
	return uniformity.FollowsOperands
}

func (testMachine) IsUniform(_ *machine.Code, _ machine.Row, divergent func(uint32) bool) bool {
	return !divergent(1)
}

func (testMachine) Conditions() machine.Implicit { return flags }

func addRow(code *machine.Code, op machine.Opcode, ref uint32, use machine.Role, uses []machine.VReg, defs ...machine.VReg) {
	for _, v := range uses {
		code.Operands = append(code.Operands, machine.Operand{VReg: v, Role: use})
	}
	for _, v := range defs {
		code.Operands = append(code.Operands, machine.Operand{VReg: v, Role: map[bool]machine.Role{false: machine.Def, true: machine.Param}[op == machine.OpPhi]})
	}
	code.EndRow(op, 0, 0, ref, 0)
}

// lower turns a function into machine code with the same blocks, and a register for each row.
func lower(b *columnar.Batch, code *machine.Code) {
	code.Reset(&description)
	code.Class = make([]machine.Class, b.Len())
	code.NewLabels(b.NumBlocks())
	constants := map[int64]machine.VReg{}
	registers := func(values ...columnar.Value) (list []machine.VReg) {
		for _, v := range values {
			if n, isInt := b.Int(v); isInt {
				if constants[n] == 0 {
					constants[n] = code.NewConstant(machine.Constant{Imm: n})
				}
				list = append(list, constants[n])
			} else if v.IsRow() {
				list = append(list, machine.VReg(v))
			}
		}
		return list
	}
	for block := range columnar.BlockID(b.NumBlocks()) {
		code.Bind(machine.Label(block))
		row, last := b.Blocks.FirstRow[block], b.Terminator(block)
		var params []machine.VReg
		for ; b.Op[row] == columnar.OpPhi; row++ {
			params = append(params, machine.VReg(row))
		}
		if len(params) > 0 {
			addRow(code, machine.OpPhi, 0, machine.Use, nil, params...)
		}
		for ; row < last; row++ {
			op := map[bool]machine.Opcode{false: opPlain, true: opLaneID}[b.Op[row] == columnar.OpIntrinsic]
			addRow(code, op, 0, machine.Use, registers(b.OperandsOf(row)...), machine.VReg(row))
		}
		successors, edges := b.Successors(last), []machine.Opcode{machine.OpJump}
		if b.Op[last] == columnar.OpSwitch {
			addRow(code, opJumpTable, 0, machine.Use, registers(b.Operand(last, 0)))
			edges = slices.Repeat([]machine.Opcode{machine.OpEdge}, len(successors))
		} else if len(successors) == 2 {
			addRow(code, opCompare, 0, machine.Use, registers(b.Operand(last, 0)))
			edges = []machine.Opcode{opBranch, machine.OpJump}
		}
		for i, to := range successors {
			var inputs []columnar.Value
			for phi := b.Blocks.FirstRow[to.Block()]; b.Op[phi] == columnar.OpPhi; phi++ {
				values, blocks := b.Incoming(phi)
				inputs = append(inputs, values[slices.Index(blocks, block.Value())])
			}
			addRow(code, edges[i], to.Index(), machine.EdgeArg, registers(inputs...))
		}
		code.EndBlock(0)
	}
	code.EndFunc(machine.Func{})
}

func TestMachineCodeAgreesWithItsIR(t *testing.T) {
	var ir uniformity.Analysis
	var m uniformity.MachineAnalysis
	var code machine.Code
	for seed := range uint64(500) {
		b := irtest.Load(t, lanetest.Generate(seed))
		lower(b, &code)
		ir.Build(b, amdgpu.Divergence{})
		m.Build(&code, testMachine{})
		for row := range uint32(b.Len()) {
			if b.Type[row] != columnar.Void && m.Values.Contains(row) != ir.Values.Contains(row) {
				t.Fatalf("seed %d: the analyses differ on row %d", seed, row)
			}
		}
		for block := range uint32(b.NumBlocks()) {
			if len(b.Flow().Succ.Of(columnar.BlockID(block))) > 1 && m.Terminators.Contains(block) != ir.Terminators.Contains(block) {
				t.Fatalf("seed %d: the analyses differ on block %d", seed, block)
			}
		}
	}
}

func TestMachineOverrides(t *testing.T) {
	var code machine.Code
	code.Reset(&description)
	const lane, first, sum, carry, gathered, scattered machine.VReg = 0, 1, 2, 3, 4, 5
	code.Class = []machine.Class{carry: scalar, scattered: vector}
	code.NewLabels(3)
	addRow(&code, opLaneID, 0, machine.Use, nil, lane)
	addRow(&code, opBroadcast, 0, machine.Use, []machine.VReg{lane}, first)
	addRow(&code, opPlain, 0, machine.Use, []machine.VReg{lane, first}, sum, carry)
	addRow(&code, opShuffle, 0, machine.Use, []machine.VReg{lane, first}, gathered)
	addRow(&code, opShuffle, 0, machine.Use, []machine.VReg{first, lane}, scattered)
	addRow(&code, opCompare, 0, machine.Use, []machine.VReg{carry})
	for block := range machine.Label(3) {
		code.Bind(block)
		if block < 2 { // the second branch reads flags from another block
			addRow(&code, opBranch, 2, machine.EdgeArg, nil)
			addRow(&code, machine.OpJump, uint32(block)+1, machine.EdgeArg, nil)
		}
		code.EndBlock(0)
	}
	code.EndFunc(machine.Func{})

	var m uniformity.MachineAnalysis
	m.Build(&code, testMachine{})
	if got, want := m.Values.ToArray(), []uint32{uint32(lane), uint32(sum), uint32(scattered)}; !slices.Equal(got, want) {
		t.Errorf("the divergent registers are %v, want %v", got, want)
	}
	if got := m.Terminators.ToArray(); !slices.Equal(got, []uint32{1}) {
		t.Errorf("the divergent blocks are %v, want [1]", got)
	}
	if !m.IsDivergentUse(2, 0) || m.IsDivergentUse(2, 1) {
		t.Error("the sum's first use, and no other, must be divergent")
	}
	m.Build(&code, nil)
	if !m.Values.IsEmpty() || m.IsDivergentUse(2, 0) {
		t.Error("a machine without divergence has some")
	}
}
