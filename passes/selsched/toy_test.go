package selsched

import (
	"fmt"
	"math/rand/v2"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
	"github.com/batchc/batchc/passes/regalloc"
)

// The toy target has one of each thing that makes scheduling hard.
const (
	opEntry = machine.FirstTargetOpcode + iota
	opReturn
	opCall
	opConstant
	opAdd      // writes the flags
	opOffset   // is an add that leaves the flags alone
	opMultiply // is slow
	opTied
	opPair  // reads a tuple and writes one
	opEarly // writes its result before it has read its sources
	opQuirk // writes the flags only if its result is in an odd register
	opCompare
	opSelect // reads the flags
	opCount  // subtracts one, and sets the flag if something is left
	opLoad
	opStore
	opVolatile
	opOverlap // sets the flag if two addresses are one
	opBranch
)

const (
	word machine.Class = iota
	pair

	toyRegisters                  = 14
	flagRegister machine.Reg      = toyRegisters
	flags        machine.Implicit = 1
	memoryWords                   = 8
)

var toy = func() *machine.Description {
	const fixed = machine.Constrained | machine.HasEffects
	d := &machine.Description{
		Ops: append(machine.CommonOps[:], []machine.OpInfo{
			{Name: "entry", Traits: fixed}, {Name: "return", Traits: fixed}, {Name: "call", Traits: fixed, Writes: flags},
			{Name: "constant"}, {Name: "add", Writes: flags}, {Name: "offset"}, {Name: "multiply"}, {Name: "tied"},
			{Name: "pair", Traits: machine.HasTuples}, {Name: "early", Traits: machine.Constrained}, {Name: "quirk"},
			{Name: "compare", Writes: flags}, {Name: "select", Reads: flags}, {Name: "count", Writes: flags},
			{Name: "load"}, {Name: "store"}, {Name: "volatile"}, {Name: "overlap", Writes: flags},
			{Name: "branch", Traits: machine.IsEdge, Reads: flags},
		}...),
		Classes: []machine.ClassInfo{
			word: {Name: "word", Starts: machine.Span(0, toyRegisters), Width: 1, SlotSize: 8},
			pair: {Name: "pair", Starts: machine.SetOf(0, 2, 4, 6, 8, 10, 12), Width: 2, SlotSize: 16},
		},
		Implicit: []machine.Reg{flagRegister}, Allocatable: machine.Span(0, toyRegisters), Preserved: machine.Span(6, 8),
	}
	for r := range toyRegisters {
		d.RegNames = append(d.RegNames, fmt.Sprint("r", r))
	}
	d.RegNames = append(d.RegNames, "flag")
	return d
}()

type toyTarget struct{ model Model }

func (t *toyTarget) Plan(columnar.FuncID, *regalloc.Frame) Plan {
	return Plan{&t.model, toy.Allocatable.Without(toy.Preserved), toy.Preserved}
}

func (*toyTarget) Spell(in *Instruction) (string, []string) {
	return toy.Ops[in.Op].Name, []string{fmt.Sprint(in.Imm)}
}

func (*toyTarget) Describe(in *Instruction, facts *Facts) bool {
	facts.Timing = Timing{Latency: 2, Busy: 1, Any: 3}
	access := Access{Areas: AllAreas, Offset: int32(in.Imm), Size: 1, Address: 1}
	switch {
	case in.Kind == Reload:
		facts.Timing.Latency = 6
	case in.Kind != Row:
	case in.Op == opMultiply, in.Op == opPair:
		facts.Timing = Timing{Latency: 9, Busy: 2, All: 1}
	case in.Op == opOffset:
		facts.InPlace = Timing{Latency: 1, Busy: 1, Any: 3}
	case in.Op == opQuirk && in.Operands[1].Reg%2 == 1:
		facts.Writes = flags
	case in.Op == opLoad:
		facts.Timing.Latency, facts.Traits, facts.Access = 30, Loads|Traps, access
	case in.Op == opStore:
		facts.Traits, facts.Access = Stores|Traps, access
	case in.Op == opVolatile:
		facts.Traits, facts.Access.Areas = Loads|Stores|Traps, AllAreas
	}
	return true
}

func (*toyTarget) PutInPlace(in *Instruction) { in.Op = opAdd }

func (*toyTarget) PlanRecheck(_, _ *Instruction) (RecheckPlan, bool) {
	return RecheckPlan{Temporaries: []machine.Class{word}, Writes: flags, Timing: Timing{Latency: 2, Busy: 2, All: 3}}, true
}

func (*toyTarget) AppendRecheck(out *machine.Code, load, store *Instruction, temporaries []machine.Operand, recovery machine.Label) {
	out.Operands = append(out.Operands, load.Operands[0], store.Operands[0], temporaries[0])
	out.EndRow(opOverlap, 0, load.Imm-store.Imm, 0, 0)
	out.EndRow(opBranch, 0, 0, uint32(recovery), 0)
}

func (*toyTarget) AppendRecovery(out *machine.Code, load *Instruction) { load.AppendTo(out) }

// generator makes random functions of branches and counted loops, in SSA form.
type generator struct {
	*rand.Rand
	code      *machine.Code
	variables []machine.VReg // after the first few, the counters of the open loops
	free      int            // how many of them statements may assign
	clobbers  machine.RegSetID
}

// generate returns the allocated code of two functions.
func generate(seed uint64) (*machine.Code, *regalloc.Allocation, error) {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), code: new(machine.Code)}
	g.code.Reset(toy)
	g.clobbers = g.code.AddRegSet(toy.Allocatable.Without(toy.Preserved))
	for range 2 {
		g.code.Bind(g.code.NewLabels(1))
		g.free, g.variables = 2+g.IntN(5), nil
		for r := range machine.Reg(g.free) {
			g.variables = append(g.variables, g.define(machine.DefFixed, 0, r))
		}
		g.end(opEntry, 0)
		g.statements(3)
		g.leave()
		g.code.EndFunc(machine.Func{Reserved: g.code.AddRegSet(machine.Span(8, 2*g.IntN(3)))})
	}
	var live liveness.Liveness
	live.Build(g.code)
	allocation := new(regalloc.Allocation)
	return g.code, allocation, new(regalloc.Allocator).Run(g.code, &live, allocation)
}

func (g *generator) operand(v machine.VReg, role machine.Role, tie uint8, r machine.Reg) {
	g.code.Operands = append(g.code.Operands, machine.Operand{VReg: v, Role: role, Tie: tie, Reg: r})
}

func (g *generator) define(role machine.Role, tie uint8, r machine.Reg) machine.VReg {
	v := g.code.NewVReg(word)
	g.operand(v, role, tie, r)
	return v
}

func (g *generator) pick() machine.VReg {
	if g.IntN(10) == 0 {
		return g.code.NewConstant(machine.Constant{Op: opConstant, Class: word, Imm: g.Int64N(4)})
	}
	return g.variables[g.IntN(len(g.variables))]
}

func (g *generator) use(count int) {
	for range count {
		g.operand(g.pick(), machine.Use, 0, machine.NoReg)
	}
}

func (g *generator) assign(role machine.Role, tie uint8, r machine.Reg) {
	g.variables[g.IntN(g.free)] = g.define(role, tie, r)
}

func (g *generator) end(op machine.Opcode, imm int64) { g.code.EndRow(op, 0, imm, 0, 0) }

func (g *generator) compute(op machine.Opcode, sources int, role machine.Role) {
	g.use(sources)
	g.assign(role, 0, machine.NoReg)
	g.end(op, g.Int64N(2))
}

func (g *generator) compare() {
	g.use(2)
	g.end(opCompare, 0)
	if g.IntN(3) == 0 {
		g.compute(opQuirk, 1, machine.Def)
	}
}

func (g *generator) statements(depth int) {
	for range 1 + g.IntN(9) {
		switch n := g.IntN(44); {
		case n < 7:
			g.compute(opAdd+machine.Opcode(g.IntN(2)), 2, machine.Def)
		case n < 13:
			g.compute(opMultiply, 1+g.IntN(2), machine.Def)
		case n < 17:
			g.compute(opTied, 2, machine.Tied)
		case n < 24:
			g.compute(opLoad, 1, machine.Def)
		case n < 29:
			g.use(2)
			g.end(opStore, g.Int64N(2))
		case n < 31:
			g.compare()
			g.compute(opSelect, 2, machine.Def)
		case n < 33:
			g.pair()
		case n < 34:
			g.compute(opEarly, 2, machine.DefEarly)
		case n < 35:
			g.rare()
		case depth == 0:
		case n < 40:
			g.branch(depth - 1)
		default:
			g.loop(depth - 1)
		}
	}
}

func (g *generator) pair() {
	for i := range 2 {
		g.operand(g.pick(), machine.Use, machine.InTuple(pair, i), machine.NoReg)
	}
	for i := range 2 {
		g.assign(machine.Def, machine.InTuple(pair, i), machine.NoReg)
	}
	g.end(opPair, 0)
}

func (g *generator) rare() {
	if g.IntN(2) == 0 {
		g.compute(opVolatile, 1, machine.Def)
		return
	}
	g.operand(g.pick(), machine.UseFixed, 0, 1)
	g.operand(machine.VReg(g.clobbers), machine.Clobber, 0, machine.NoReg)
	g.assign(machine.DefFixed, 0, 0)
	g.end(opCall, 0)
}

func (g *generator) leave() {
	for r, v := range g.variables[:g.free] {
		g.operand(v, machine.UseFixed, 0, machine.Reg(r))
	}
	g.end(opReturn, 0)
	g.code.EndBlock(0)
}

// edge leads to a label, and passes the variables if that is a join.
func (g *generator) edge(op machine.Opcode, to machine.Label, isJoin bool) {
	for _, v := range g.variables {
		if isJoin {
			g.operand(v, machine.EdgeArg, 0, machine.NoReg)
		}
	}
	g.code.EndRow(op, 0, 0, uint32(to), 0)
	if op == machine.OpJump {
		g.code.EndBlock(0)
	}
}

func (g *generator) join(label machine.Label) {
	g.code.Bind(label)
	for i := range g.variables {
		g.variables[i] = g.define(machine.Param, 0, machine.NoReg)
	}
	g.end(machine.OpPhi, 0)
}

func (g *generator) branch(depth int) {
	first := g.code.NewLabels(3)
	second, join := first+1, first+2
	hasSecond, seed := g.IntN(2) == 0, g.Uint64()
	g.compare()
	if hasSecond {
		g.edge(opBranch, second, false)
	} else {
		g.edge(opBranch, join, true)
	}
	g.edge(machine.OpJump, first, false)
	before := append([]machine.VReg(nil), g.variables...)
	arm := func(label machine.Label) {
		g.code.Bind(label)
		copy(g.variables, before)
		// Both arms start alike, so that there is something to unify.
		own := g.Rand
		g.Rand = rand.New(rand.NewPCG(seed, 0))
		g.compute(opMultiply+machine.Opcode(g.IntN(2))*(opLoad-opMultiply), 1, machine.Def)
		g.Rand = own
		g.statements(depth)
	}
	arm(first)
	if hasSecond && g.IntN(6) == 0 {
		g.leave()
	} else {
		g.edge(machine.OpJump, join, true)
	}
	if hasSecond {
		arm(second)
		g.edge(machine.OpJump, join, true)
	}
	g.join(join)
}

func (g *generator) loop(depth int) {
	header := g.code.NewLabels(2)
	counter := len(g.variables)
	g.variables = append(g.variables, g.code.NewConstant(machine.Constant{Op: opConstant, Class: word, Imm: 1 + g.Int64N(4)}))
	g.edge(machine.OpJump, header, true)
	g.join(header)
	g.statements(depth)
	g.operand(g.variables[counter], machine.Use, 0, machine.NoReg)
	g.variables[counter] = g.define(machine.Def, 0, machine.NoReg)
	g.end(opCount, 0)
	g.edge(opBranch, header, true)
	g.edge(machine.OpJump, header+1, false)
	g.code.Bind(header + 1)
	g.variables = g.variables[:counter]
}
