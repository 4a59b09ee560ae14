package regalloc

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

const (
	opPlain = machine.FirstTargetOpcode + iota
	opCommuting
	opConstrained
	opAssembly
	opBranch
	opTuples
	opMask
)

// The test target has scalar registers, and a file beyond the first word of a
// RegSet whose values come in two slot sizes.
const (
	scalar machine.Class = iota
	narrow
	full
	numClasses

	scalarPair = numClasses // these two only describe tuples
	triple     = numClasses + 1

	firstVector = 128
)

func testTarget(scalars, vectors int) *machine.Description {
	d := &machine.Description{
		Ops: append(machine.CommonOps[:], machine.OpInfo{Name: "plain"},
			machine.OpInfo{Name: "commuting", Traits: machine.Commutes},
			machine.OpInfo{Name: "constrained", Traits: machine.Constrained},
			machine.OpInfo{Name: "assembly", Traits: machine.Constrained | machine.ClobbersEarly},
			machine.OpInfo{Name: "branch", Traits: machine.IsEdge},
			machine.OpInfo{Name: "tuples", Traits: machine.HasTuples}, machine.OpInfo{Name: "mask", Traits: machine.SetsMask}),
		Allocatable: machine.Span(0, scalars).Union(machine.Span(firstVector, vectors)),
		Preserved:   machine.Span(4, 2).Union(machine.Span(firstVector+6, 2)),
		Arriving:    machine.SetOf(0),
	}
	d.Classes = []machine.ClassInfo{
		scalar: {Name: "scalar", Starts: machine.Span(0, scalars), Width: 1, SlotSize: 8},
		narrow: {Name: "narrow", Starts: machine.Span(firstVector, vectors), Width: 1, SlotSize: 4, PerLane: true},
		full:   {Name: "full", Starts: machine.Span(firstVector, vectors), Width: 1, SlotSize: 16, PerLane: true},

		scalarPair: {Name: "scalars", Starts: machine.SetOf(0, 2, 4), Width: 2},
		triple:     {Name: "triple", Starts: machine.Span(firstVector, vectors-2), Width: 3},
	}
	for r := range machine.MaxRegs {
		d.RegNames = append(d.RegNames, fmt.Sprint("r", r))
	}
	return d
}

// generator makes random functions in SSA form, with any control flow.
type generator struct {
	*rand.Rand
	code      *machine.Code
	clobbers  machine.RegSetID
	available []machine.VReg
}

func (g *generator) operand(role machine.Role, v machine.VReg, reg machine.Reg) {
	g.code.Operands = append(g.code.Operands, machine.Operand{VReg: v, Role: role, Reg: reg})
}

func (g *generator) anyClass() machine.Class {
	return machine.Class(max(0, g.IntN(int(numClasses)+2)-2))
}

// pick returns a defined value of the class, or a constant.
func (g *generator) pick(class machine.Class) machine.VReg {
	for try := 0; try < 8 && len(g.available) > 0; try++ {
		if v := g.available[g.IntN(len(g.available))]; g.code.Class[v] == class {
			return v
		}
	}
	return g.code.NewConstant(machine.Constant{Op: opPlain, Class: class})
}

func (g *generator) def(role machine.Role, class machine.Class, reg machine.Reg) {
	g.operand(role, g.code.NewVReg(class), reg)
}

func (g *generator) endRow(op machine.Opcode, ref uint32) {
	g.code.EndRow(op, 0, 0, ref, 0)
	for _, op := range g.code.OperandsOf(machine.Row(g.code.Len() - 1)) {
		if op.Role.IsDef() {
			g.available = append(g.available, op.VReg)
		}
	}
}

func (g *generator) call() {
	for _, r := range g.Perm(4)[:g.IntN(5)] {
		g.operand(machine.UseFixed, g.pick(scalar), machine.Reg(r))
	}
	if g.IntN(2) == 0 {
		g.operand(machine.UseFixed, g.pick(full), firstVector)
		g.operand(machine.UseFixed, g.pick(narrow), firstVector+2)
	}
	g.operand(machine.Role(g.IntN(2)), g.pick(scalar), machine.NoReg)
	relocated := 0
	for range g.IntN(3) {
		if v := g.pick(scalar); !v.IsConstant() {
			g.operand(machine.UseSlot, v, machine.NoReg)
			relocated++
		}
	}
	g.operand(machine.Clobber, machine.VReg(g.clobbers), machine.NoReg)
	g.def(machine.DefFixed, scalar, 0)
	g.def(machine.DefFixed, full, firstVector+1)
	for range g.IntN(relocated + 1) {
		g.def(machine.TiedSlot, scalar, machine.NoReg)
	}
	g.endRow(opConstrained, 0)
}

// tuple adds a pair of scalars or a triple of vectors.
func (g *generator) tuple(role machine.Role, isScalar bool) {
	class, member := triple, narrow
	if isScalar {
		class, member = scalarPair, scalar
	}
	for i := range int(g.code.Target.Classes[class].Width) {
		if role == machine.Use {
			g.operand(role, g.pick(member), machine.NoReg)
		} else {
			g.def(role, member, machine.NoReg)
		}
		g.code.Operands[len(g.code.Operands)-1].Tie = machine.InTuple(class, i)
	}
}

func (g *generator) mask() {
	g.operand(machine.Use, g.pick(scalar), machine.NoReg)
	g.endRow(opMask, 0)
}

func (g *generator) row() {
	class := g.anyClass()
	switch g.IntN(10) {
	case 5, 6:
		readsScalars := g.IntN(2) == 0
		g.operand(machine.Use, g.pick(scalar), machine.NoReg)
		if g.tuple(machine.Use, readsScalars); g.IntN(2) == 0 {
			g.tuple(machine.Use, !readsScalars)
		}
		g.tuple([]machine.Role{machine.Def, machine.DefEarly}[g.IntN(2)], g.IntN(2) == 0)
		g.def(machine.Def, scalar, machine.NoReg)
		g.endRow(opTuples, 0)
	case 0:
		g.call()
	case 1: // like a division or inline assembly
		g.operand(machine.Use, g.pick(scalar), machine.NoReg)
		g.operand(machine.UseAny, g.pick(class), machine.NoReg)
		g.operand(machine.UseFixed, g.pick(scalar), 1)
		g.def(machine.Tied, scalar, machine.NoReg)
		g.def(machine.DefFixed+machine.Role(g.IntN(2)), scalar, 2)
		g.def([]machine.Role{machine.DefEarly, machine.DefSlot, machine.Def}[g.IntN(3)], narrow, machine.NoReg)
		g.endRow(opConstrained+machine.Opcode(g.IntN(2)), 0)
	case 2, 3, 4:
		g.operand(machine.Use, g.pick(class), machine.NoReg)
		g.operand(machine.UseAny, g.pick(class), machine.NoReg)
		g.def(machine.Tied, class, machine.NoReg)
		g.endRow(opPlain+machine.Opcode(g.IntN(2)), 0)
	default:
		for range g.IntN(3) {
			g.operand(machine.Role(g.IntN(2)), g.pick(g.anyClass()), machine.NoReg)
		}
		for range g.IntN(3) {
			g.def(machine.Def, g.anyClass(), machine.NoReg)
		}
		g.endRow(opPlain, 0)
	}
}

// dominators returns, for each block, a bit for each block that dominates it.
func dominators(successors [][]int) []uint64 {
	sets := slices.Repeat([]uint64{^uint64(0)}, len(successors))
	sets[0] = 1
	for changed := true; changed; {
		changed = false
		for from, targets := range successors {
			for _, to := range targets {
				if next := sets[to] & (sets[from] | 1<<to); next != sets[to] {
					sets[to], changed = next, true
				}
			}
		}
	}
	return sets
}

func isHeader(successors [][]int, block int) bool {
	return slices.ContainsFunc(successors[block:], func(targets []int) bool { return slices.Contains(targets, block) })
}

func (g *generator) function() {
	blocks := 1 + g.IntN(14)
	successors, params := make([][]int, blocks), make([][]machine.Class, blocks)
	for block := 1; block < blocks; block++ {
		from := max(0, block-1-g.IntN(3))
		successors[from] = append(successors[from], block)
		for range g.IntN(3) {
			from := g.IntN(blocks)
			successors[from] = append(successors[from], block)
		}
		for range g.IntN(3) * g.IntN(7) {
			params[block] = append(params[block], g.anyClass())
		}
	}
	dominatedBy, defined := dominators(successors), make([][]machine.VReg, blocks)
	g.code.NewLabels(blocks)
	for block := range blocks {
		g.code.Bind(machine.Label(block))
		g.available = nil
		for earlier := range block {
			if dominatedBy[block]>>earlier&1 != 0 {
				g.available = append(g.available, defined[earlier]...)
			}
		}
		inherited := len(g.available)
		for _, class := range params[block] {
			g.def(machine.Param, class, machine.NoReg)
		}
		if len(params[block]) > 0 {
			g.endRow(machine.OpPhi, 0)
		}
		flags := machine.BlockFlags(g.IntN(8) / 7)
		if g.IntN(3) == 0 && block > 0 && !isHeader(successors, block) {
			flags |= machine.Rejoins
			g.mask()
		}
		for range g.IntN(12) {
			g.row()
		}
		if g.endRow(opPlain, 0); g.IntN(3) == 0 {
			g.mask()
		}
		for _, to := range successors[block] {
			for _, class := range params[to] {
				g.operand(machine.EdgeArg, g.pick(class), machine.NoReg)
			}
			g.endRow(opBranch, uint32(to))
		}
		defined[block] = g.available[inherited:]
		g.code.EndBlock(flags)
	}
	g.code.EndFunc(machine.Func{Reserved: g.code.AddRegSet(machine.SetOf(6))})
}

func randomCode(seed uint64, code *machine.Code) {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), code: code}
	target := testTarget(6+g.IntN(8), 8+2*g.IntN(4))
	code.Reset(target)
	g.clobbers = code.AddRegSet(target.Allocatable.Without(target.Preserved))
	for range 1 + g.IntN(3) {
		g.function()
	}
}

func describe(code *machine.Code, allocation *Allocation) []byte {
	var out []byte
	for i := range code.Funcs {
		out = code.AppendFunc(out, &code.Funcs[i], func(out []byte, r machine.Row) []byte {
			return allocation.AppendEdits(out, code, r)
		})
	}
	return out
}

func TestRandomFunctionsPassTheChecker(t *testing.T) {
	var (
		code       machine.Code
		live       liveness.Liveness
		allocator  Allocator
		allocation Allocation
	)
	for seed := range uint64(2000) {
		randomCode(seed, &code)
		live.Build(&code)
		if err := allocator.Run(&code, &live, &allocation); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if err := Check(&code, &allocation); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, describe(&code, &allocation))
		}
	}
}

// allocateRandomCode returns a fresh random function and its allocation, for a test to damage.
func allocateRandomCode(t *testing.T, seed uint64) (*machine.Code, *Allocation) {
	t.Helper()
	var (
		code       machine.Code
		live       liveness.Liveness
		allocation Allocation
	)
	randomCode(seed, &code)
	live.Build(&code)
	if err := new(Allocator).Run(&code, &live, &allocation); err != nil {
		t.Fatal(err)
	}
	return &code, &allocation
}

func TestCheckerNoticesAMissingEdit(t *testing.T) {
	noticed, tried := 0, 0
	for seed := range uint64(100) {
		code, allocation := allocateRandomCode(t, seed)
		reload := slices.IndexFunc(allocation.Edits, func(e Edit) bool { return e.From == machine.InSlot })
		if reload < 0 {
			continue
		}
		tried++
		allocation.Edits = slices.Delete(allocation.Edits, reload, reload+1)
		if err := Check(code, allocation); err != nil && strings.Contains(err.Error(), "wrong allocation") {
			noticed++
		}
	}
	// A reload is now and then redundant: its register happens to hold the value still.
	if tried < 50 || noticed < tried*9/10 {
		t.Errorf("the checker noticed %d of %d deleted reloads", noticed, tried)
	}
}

func TestCheckerNoticesAStoreUnderANarrowMask(t *testing.T) {
	tried := 0
	for seed := range uint64(100) {
		code, allocation := allocateRandomCode(t, seed)
		late := slices.IndexFunc(allocation.Edits, func(e Edit) bool {
			return e.To == machine.InSlot && code.ClassOf(e.Value) != scalar && e.Before > 1 &&
				code.Op[e.Before-1] == opMask && code.Op[e.Before-2] == machine.OpPhi
		})
		if late < 0 {
			continue
		}
		tried++
		allocation.Edits[late].Before--
		slices.SortStableFunc(allocation.Edits, func(a, b Edit) int { return int(a.Before) - int(b.Before) })
		if err := Check(code, allocation); err == nil || !strings.Contains(err.Error(), "another mask") {
			t.Errorf("seed %d: a store before the mask widens gives %v", seed, err)
		}
	}
	if tried < 10 {
		t.Errorf("only %d functions store a parameter where lanes rejoin", tried)
	}
}
