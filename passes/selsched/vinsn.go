package selsched

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// vinsnID is a row of the table of virtual instructions. A vinsn is an
// instruction less the registers of its results, so that two which compute the
// same thing into different registers are one.
type vinsnID uint32

const (
	noVinsn vinsnID = iota
	// reservedVinsn and noVinsn never stand for an instruction; see vinsnSet.
	reservedVinsn
	firstVinsn
)

// place is a register unit, or slotGrain bytes of the stack slots.
type place uint32

const (
	firstSlot = place(machine.MaxRegs)
	slotGrain = 4
)

// signature has a bit for each place, modulo 64. Two sets whose signatures are apart are apart.
type signature uint64

func (p place) signature() signature { return 1 << (p & 63) }

// maxResults is how many results of an instruction can be left out of its vinsn.
const maxResults = 2

// resultRegs holds the first register of each result that a vinsn leaves out.
type resultRegs [maxResults]machine.Reg

// result is a run of operands in consecutive registers. Its width is 0 if it is absent.
type result struct{ operand, width uint8 }

// maxRenamedOperands is the most operands of an instruction that is not Pinned.
const maxRenamedOperands = 64

type vinsn struct {
	Form
	Facts
	readSignature, writeSignature signature // of reads, and of writes with flags

	firstOperand, endOperand uint32
	// These cut the places column into what it reads, what it writes besides its
	// results, and the flags that it writes.
	firstRead, firstWrite, firstFlag, endFlag uint32

	// source and sample are of the first instruction that had this form.
	source columnar.Row
	sample resultRegs

	// otherForm links the two forms of an instruction, once the second exists.
	otherForm vinsnID

	results   [maxResults]result
	readsSlot bool
	isEdge    bool
	isCall    bool // or else it clobbers as one does
	// closesBlock is set for an edge, and for a change of the mask that must stay right before the edges.
	closesBlock bool
	// onlyComputes says that it can run where it would not have, if its registers are free.
	onlyComputes bool
}

// vinsnTable hash-conses the instructions of one function.
type vinsnTable struct {
	code   *machine.Code
	slots  []uint32
	target Target
	model  *Model
	stats  *Stats

	rows       []vinsn
	footprints []footprint // by vinsn
	operands   []machine.Operand
	places     []place
	index      kernels.HashIndex[vinsnID]

	// Scratch.
	facts Facts
	key   []byte
}

func (t *vinsnTable) reset(rows, operands int) {
	// Clearing a large index for each of many small functions would be quadratic.
	if len(t.rows) > 1<<10 {
		t.index = kernels.HashIndex[vinsnID]{}
	}
	t.index.Reset()
	t.rows = kernels.Zeroed(kernels.Resize(t.rows, rows), int(firstVinsn))
	t.footprints = kernels.Zeroed(kernels.Resize(t.footprints, rows), int(firstVinsn))
	t.operands, t.places = kernels.Resize(t.operands, operands)[:0], kernels.Resize(t.places, operands)[:0]
}

func (t *vinsnTable) operandsOf(v *vinsn) []machine.Operand {
	return t.operands[v.firstOperand:v.endOperand]
}
func (t *vinsnTable) reads(v *vinsn) []place  { return t.places[v.firstRead:v.firstWrite] }
func (t *vinsnTable) writes(v *vinsn) []place { return t.places[v.firstWrite:v.firstFlag] }
func (t *vinsnTable) flags(v *vinsn) []place  { return t.places[v.firstFlag:v.endFlag] }

// allWrites returns all that a vinsn writes besides its results.
func (t *vinsnTable) allWrites(v *vinsn) []place { return t.places[v.firstWrite:v.endFlag] }

// expand makes in the instruction that a vinsn is with these results. It reuses in's operands.
func (t *vinsnTable) expand(in *Instruction, id vinsnID, regs resultRegs) {
	v := &t.rows[id]
	in.Form, in.Source, in.Operands = v.Form, v.source, append(in.Operands[:0], t.operandsOf(v)...)
	for k, r := range v.results {
		for i := range r.width {
			in.Operands[r.operand+i].Reg = regs[k] + machine.Reg(i)
		}
	}
}

// describe leaves the facts of an instruction in t.facts, and reports whether the target takes it.
func (t *vinsnTable) describe(in *Instruction) bool {
	t.facts = Facts{}
	if in.Kind == Row {
		info := &t.code.Target.Ops[in.Op]
		t.facts.Reads, t.facts.Writes = info.Reads, info.Writes
		if info.Traits&(machine.HasEffects|machine.MovesObjects) != 0 || in.Op == machine.OpEdge {
			t.facts.Traits = Barrier
		}
		if info.Traits&machine.SetsMask != 0 {
			t.facts.Traits |= Pinned
		}
		if in.Op < machine.FirstTargetOpcode {
			return true
		}
	} else if t.classOf(in.Operands[0]).PerLane {
		t.facts.Reads = t.model.Mask
	}
	return t.target.Describe(in, &t.facts)
}

// intern returns the vinsn of an instruction that is already part of the program.
func (t *vinsnTable) intern(in *Instruction, isBarrier bool) (vinsnID, resultRegs) {
	if !t.describe(in) || isBarrier {
		t.facts.Traits |= Barrier
	}
	return t.internDescribed(in)
}

// internVariant returns the vinsn of an instruction that differs from one of the
// original in its registers, or noVinsn if that changes anything else about it,
// such as the implicit registers that it writes.
func (t *vinsnTable) internVariant(in *Instruction, original vinsnID) (vinsnID, resultRegs) {
	if !t.describe(in) || t.facts != t.rows[original].Facts {
		return noVinsn, resultRegs{}
	}
	return t.internDescribed(in)
}

// internDescribed takes the facts from t.facts.
func (t *vinsnTable) internDescribed(in *Instruction) (vinsnID, resultRegs) {
	// The row is built in place, and taken back if it has a twin.
	t.rows = append(t.rows, vinsn{})
	id := vinsnID(len(t.rows) - 1)
	v := &t.rows[id]
	v.Form, v.Facts, v.source, v.firstOperand = in.Form, t.facts, in.Source, uint32(len(t.operands))
	t.operands = append(t.operands, in.Operands...)
	v.endOperand = uint32(len(t.operands))
	operands := t.operandsOf(v)
	if len(operands) > maxRenamedOperands {
		v.Traits |= Pinned
	}
	regs := t.takeResults(v, operands)

	hash := t.hash(v, operands)
	if twin, found := t.index.Find(hash, func(twin vinsnID) bool {
		other := &t.rows[twin]
		return other.Form == v.Form && other.Facts == v.Facts && slices.EqualFunc(t.operandsOf(other), operands, t.isSame)
	}); found {
		t.stats[VinsnHits]++
		t.operands, t.rows = t.operands[:v.firstOperand], t.rows[:id]
		return twin, regs
	}
	t.stats[VinsnMisses]++
	v.sample = regs
	t.listPlaces(v, operands)
	t.index.Add(hash, id)
	return id, regs
}

func (t *vinsnTable) classOf(op machine.Operand) *machine.ClassInfo {
	return &t.code.Target.Classes[t.code.ClassOf(op.VReg)]
}

func hasValue(op machine.Operand) bool { return op.Role < machine.Clobber }

func (v *vinsn) isPinned() bool { return v.Traits&(Barrier|Pinned) != 0 }

// takeResults blanks the registers of the results that could be in others.
func (t *vinsnTable) takeResults(v *vinsn, operands []machine.Operand) (regs resultRegs) {
	for i, k := 0, 0; i < len(operands) && k < maxResults && !v.isPinned(); i++ {
		if op := operands[i]; op.Role == machine.Def || op.Role == machine.DefEarly {
			width := t.tupleAround(operands, i).width
			v.results[k], regs[k] = result{uint8(i), uint8(width)}, op.Reg
			for j := range width {
				operands[i+j].Reg = machine.NoReg
			}
			i, k = i+width-1, k+1
		}
	}
	return regs
}

// tuple is a run of operands that must be in consecutive registers, of which the class allows the first.
type tuple struct {
	first, width int
	class        machine.Class
}

// tupleAround returns the tuple that an operand is in, which may be the operand alone.
func (t *vinsnTable) tupleAround(operands []machine.Operand, i int) tuple {
	if class, index := operands[i].Tuple(); class != 0 {
		return tuple{i - index, int(t.code.Target.Classes[class].Width), class}
	}
	return tuple{i, 1, t.code.ClassOf(operands[i].VReg)}
}

// meaning returns what counts of an operand's VReg.
func (t *vinsnTable) meaning(op machine.Operand) uint32 {
	switch {
	case op.Role == machine.Clobber:
		return uint32(op.VReg)
	case !hasValue(op):
		return 0
	case op.Reg == machine.InSlot:
		return t.slots[op.VReg]/slotGrain<<8 | uint32(t.code.ClassOf(op.VReg))
	}
	return uint32(t.code.ClassOf(op.VReg))
}

func (t *vinsnTable) isSame(a, b machine.Operand) bool {
	return a.Role == b.Role && a.Tie == b.Tie && a.Reg == b.Reg && t.meaning(a) == t.meaning(b)
}

func (t *vinsnTable) hash(v *vinsn, operands []machine.Operand) uint64 {
	le := binary.LittleEndian
	key := le.AppendUint64(t.key[:0], uint64(v.Imm))
	key = le.AppendUint64(key, uint64(v.Mode)<<32|uint64(v.Ref))
	key = le.AppendUint64(key, uint64(v.Access.Object)<<32|uint64(v.Op)<<8|uint64(v.Kind))
	for _, op := range operands {
		key = le.AppendUint64(key, uint64(t.meaning(op))<<32|uint64(op.Reg)<<8|uint64(op.Role))
	}
	t.key = key
	return xxhash.Sum64(key)
}

func (t *vinsnTable) listPlaces(v *vinsn, operands []machine.Operand) {
	v.firstRead = uint32(len(t.places))
	for _, op := range operands {
		if op.Role.IsUse() || op.Role == machine.ReadPhysical {
			t.places = t.appendPlaces(t.places, op)
		}
	}
	t.places = t.appendImplicit(t.places, v.Reads)
	v.firstWrite = uint32(len(t.places))
	for _, op := range operands {
		if !op.Role.IsUse() && op.Role != machine.ReadPhysical {
			t.places = t.appendPlaces(t.places, op)
		}
	}
	t.places = t.appendImplicit(t.places, v.Writes&^t.model.Flags)
	v.firstFlag = uint32(len(t.places))
	t.places = t.appendImplicit(t.places, v.Writes&t.model.Flags)
	v.endFlag = uint32(len(t.places))

	t.footprints = append(t.footprints, footprint{})
	registers := &t.footprints[len(t.footprints)-1]
	addRegs(&registers.reads, t.reads(v))
	addRegs(&registers.writes, t.allWrites(v))
	for _, p := range t.reads(v) {
		v.readSignature, v.readsSlot = v.readSignature|p.signature(), v.readsSlot || p >= firstSlot
	}
	for _, p := range t.allWrites(v) {
		v.writeSignature |= p.signature()
	}
	v.isEdge = v.Kind == Row && t.code.Target.Ops[v.Op].Traits&machine.IsEdge != 0
	v.isCall = v.Traits&Barrier != 0 && slices.ContainsFunc(operands, func(op machine.Operand) bool { return op.Role == machine.Clobber })
	v.closesBlock = v.isEdge || v.Writes&t.model.Mask != 0 && v.Traits&Barrier == 0
	v.onlyComputes = v.Traits&(Barrier|Traps|Stores) == 0 && !slices.ContainsFunc(t.writes(v), func(p place) bool {
		return p >= firstSlot || !t.code.Target.Allocatable.Has(machine.Reg(p))
	})
}

// appendPlaces appends the places of an operand, which has none if its register is blank.
func (t *vinsnTable) appendPlaces(places []place, op machine.Operand) []place {
	first, count := place(op.Reg), place(1)
	switch {
	case op.Role == machine.Clobber:
		for r := range t.code.RegSets[op.VReg].All() {
			places = append(places, place(r))
		}
		return places
	case op.Reg == machine.NoReg:
		return places
	case op.Reg == machine.InSlot:
		first, count = firstSlot+place(t.slots[op.VReg]/slotGrain), place(t.classOf(op).SlotSize/slotGrain)
	}
	for i := range count {
		places = append(places, first+i)
	}
	return places
}

func (t *vinsnTable) appendImplicit(places []place, set machine.Implicit) []place {
	for ; set != 0; set &= set - 1 {
		places = append(places, place(t.code.Target.Implicit[bits.TrailingZeros8(uint8(set))]))
	}
	return places
}
