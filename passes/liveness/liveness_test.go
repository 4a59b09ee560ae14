package liveness

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/batchc/batchc/columnar/machine"
)

const opPlain = machine.FirstTargetOpcode

var target = machine.Description{Ops: append(machine.CommonOps[:], machine.OpInfo{})}

// addBlock appends a block that uses and then defines values, and has edges to the given blocks.
func addBlock(code *machine.Code, uses []machine.VReg, defs int, successors ...int) {
	code.Bind(machine.Label(code.NumBlocks()))
	for _, v := range uses {
		code.Operands = append(code.Operands, machine.Operand{VReg: v, Role: machine.Use})
	}
	for range defs {
		code.Operands = append(code.Operands, machine.Operand{VReg: code.NewVReg(0), Role: machine.Def})
	}
	code.EndRow(opPlain, 0, 0, 0, 0)
	for _, to := range successors {
		code.EndRow(machine.OpJump, 0, 0, uint32(to), 0)
	}
	code.EndBlock(0)
}

// isLiveOut searches for a use of v that a block reaches without passing its definition.
func isLiveOut(code *machine.Code, block machine.BlockID, v machine.VReg) bool {
	seen := make([]bool, code.NumBlocks())
	for pending := []machine.BlockID{block}; len(pending) > 0; pending = pending[1:] {
		for edge, end := code.Edges.Out(pending[0]); edge < end; edge++ {
			to := code.Edges.To[edge]
			operands := code.OperandsOf(code.FirstRow[to])
			if i := slices.IndexFunc(operands, func(op machine.Operand) bool { return op.VReg == v }); i >= 0 {
				if operands[i].Role == machine.Use {
					return true
				}
			} else if !seen[to] {
				seen[to], pending = true, append(pending, to)
			}
		}
	}
	return false
}

func TestLiveOutSetsMatchTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var code machine.Code
	var live Liveness
	for round := range 60 {
		// Edges lead one block on or any number back, so each block dominates those after it.
		blocks := 2 + random.IntN(90)
		code.Reset(&target)
		code.NewLabels(blocks)
		for block := range blocks {
			var uses []machine.VReg
			for range min(len(code.Class), random.IntN(5)) {
				uses = append(uses, machine.VReg(random.IntN(len(code.Class))))
			}
			var successors []int
			if block > 0 && random.IntN(6) == 0 {
				successors = append(successors, 1+random.IntN(block))
			}
			if block+1 < blocks {
				successors = append(successors, block+1)
			}
			addBlock(&code, uses, random.IntN(6), successors...)
		}
		code.EndFunc(machine.Func{})
		live.Build(&code)

		var cursor Cursor
		cursor.Start(&live)
		for block := range machine.BlockID(blocks) {
			var want []machine.VReg
			for v := range machine.VReg(len(code.Class)) {
				if isLiveOut(&code, block, v) {
					want = append(want, v)
				}
			}
			if got := slices.Sorted(slices.Values(cursor.Next())); !slices.Equal(got, want) {
				t.Fatalf("round %d, block %d: got %v, want %v", round, block, got, want)
			}
		}
	}
}

func TestManyValuesAcrossManyBlocksStayWithinTheBudget(t *testing.T) {
	const n = 20000
	var code machine.Code
	code.Reset(&target)
	code.NewLabels(n + 1)
	addBlock(&code, nil, n, 1)
	uses := make([]machine.VReg, n)
	for block := 1; block < n; block++ {
		addBlock(&code, nil, 0, block+1)
		uses[block] = machine.VReg(block)
	}
	addBlock(&code, uses, 0)
	code.EndFunc(machine.Func{})

	var live Liveness
	live.Build(&code)
	inMemory := 0
	for _, flags := range live.Flags {
		if flags&InMemory != 0 {
			inMemory++
		}
	}
	if pairs := live.out.GetCardinality(); pairs > 200*n || int(live.Count[n/2])+inMemory != n {
		t.Errorf("%d pairs; %d values are live out and %d in memory, of %d", pairs, live.Count[n/2], inMemory, n)
	}
}
