package amdgpu

import (
	"fmt"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets/amdgpu/isa"
	"github.com/batchc/batchc/targets/object"
)

// label is a place in the function. The first are its blocks, and then come its edges.
type label uint32

// assembly is a function's instructions, as bytes or as text, less its branches,
// whose sizes are not known until it is whole.
type assembly struct {
	inText, isListed bool
	inBlock          uint32 // counted from the function's first, or None
	body             []byte
	size             uint32 // of those instructions as bytes
	marks            []mark

	addresses []uint32 // of each label
}

type markKind uint8

const (
	markLabel   markKind = iota
	markBranch           // to the label in ref
	markFar              // a branch that may be out of reach
	markLine             // ref is a columnar.LocationID
	markListed           // an instruction comes next, for a listing
	markAddress          // the instructions for opAddress come next; ref is the symbol
	markGOT              // the same, through the global offset table
)

// mark is something that belongs at a place in the body.
type mark struct {
	at, address uint32
	ref         uint32
	op          isa.Op
	kind        markKind
}

func (a *assembly) mark(kind markKind, op isa.Op, ref uint32) {
	a.marks = append(a.marks, mark{uint32(len(a.body)), a.size, ref, op, kind})
}

func (a *assembly) appendInstruction(out []byte, in *isa.Inst, symbol string) []byte {
	if a.inText {
		printed := *in // which may go to the heap, unlike the caller's
		return append(printed.AppendText(append(out, '\t'), symbol), '\n')
	}
	return in.Append(out)
}

// write adds an instruction whose waits are in place.
func (a *assembly) write(in *isa.Inst, symbol string) {
	if a.isListed {
		a.mark(markListed, in.Op, 0)
	}
	a.body = a.appendInstruction(a.body, in, symbol)
	if a.inText {
		a.size += uint32(in.Size())
	} else {
		a.size = uint32(len(a.body))
	}
}

func (e *emitter) put(in *isa.Inst) {
	shorten(in)
	if e.frame.optimizes {
		e.putPaired(in)
		return
	}
	e.prepare(in)
	e.write(in, "")
}

func (e *emitter) putOp(op isa.Op, dst isa.Operand, sources ...isa.Operand) {
	in := isa.Inst{Op: op, Dst: dst}
	copy(in.Src[:], sources)
	e.put(&in)
}

// putNumber emits an instruction whose first source is a number.
func (e *emitter) putNumber(op isa.Op, dst isa.Operand, n uint32, others ...isa.Operand) {
	in := withNumber(op, dst, n)
	copy(in.Src[1:], others)
	e.put(&in)
}

func withNumber(op isa.Op, dst isa.Operand, n uint32) isa.Inst {
	in := isa.Inst{Op: op, Dst: dst}
	in.Src[0], in.Literal, _ = isa.Constant(uint64(n), isa.U32)
	return in
}

// The relocations of the two halves of a distance to a symbol, and to its entry in the global offset table.
var distanceRelocations = [2][2]struct {
	kind   object.RelocKind
	suffix string
}{
	{{kind: 10, suffix: "rel32@lo"}, {kind: 11, suffix: "rel32@hi"}},
	{{kind: 8, suffix: "gotpcrel32@lo"}, {kind: 9, suffix: "gotpcrel32@hi"}},
}

// literalAt gives, for the two additions after s_getpc, how far their literals are from the address that it read.
var literalAt = [2]int32{4, 12}

func (e *emitter) emitAddress(dst isa.Operand, symbol object.Symbol, mode machine.Mode) {
	kind := markAddress
	if mode&throughGOT != 0 {
		kind = markGOT
	}
	e.putOp(isa.SGetpcB64, dst)
	e.mark(kind, 0, uint32(symbol))
	for half, op := range [...]isa.Op{isa.SAddU32, isa.SAddcU32} {
		var name string
		if e.inText {
			name = fmt.Sprintf("%s@%s+%d", e.out.AppendSymbol(nil, symbol), distanceRelocations[kind-markAddress][half].suffix, literalAt[half])
		}
		reg := dst + isa.Operand(half)
		e.write(&isa.Inst{Op: op, Dst: reg, Src: [3]isa.Operand{reg, isa.Literal}}, name)
	}
}

// inverse returns the branch that is taken when op is not.
func inverse(op isa.Op) isa.Op { return isa.SCbranchScc0 + ((op - isa.SCbranchScc0) ^ 1) }

const (
	branchBytes = 4
	farBytes    = 20 // s_getpc, two additions of which one has a literal, and s_setpc
	branchReach = 1 << 17
)

func (m *mark) bytes() uint32 {
	switch {
	case m.kind == markBranch:
		return branchBytes
	case m.kind != markFar:
		return 0
	case m.op == isa.SBranch:
		return farBytes
	}
	return branchBytes + farBytes
}

// locate finds the address of each label, and returns the size of the function.
func (a *assembly) locate() uint32 {
	var grown uint32
	for i := range a.marks {
		m := &a.marks[i]
		grown += m.bytes()
		if m.kind == markLabel {
			a.addresses[m.ref] = m.address + grown
		}
	}
	return a.size + grown
}

// relax picks the form of each branch. One that would reach its label even if all were far is near.
func (a *assembly) relax(labels int) (size uint32) {
	a.addresses = kernels.Resize(a.addresses, labels)
	a.locate()
	var grown uint32
	for i := range a.marks {
		m := &a.marks[i]
		grown += m.bytes()
		if m.kind == markFar {
			if distance := int32(a.addresses[m.ref] - m.address - grown); -branchReach+farBytes < distance && distance < branchReach-farBytes {
				m.kind = markBranch
			}
		}
	}
	return a.locate()
}

// finishAssembly moves the function to the fragment, and returns its size in bytes.
func (e *emitter) finishAssembly(labels int) uint32 {
	out, size := e.out, e.relax(labels)
	if e.inText {
		out.NewLabels(labels)
	}
	var copied, grown uint32
	e.inBlock = 0
	for i := range e.marks {
		m := &e.marks[i]
		out.Code, copied, grown = append(out.Code, e.body[copied:m.at]...), m.at, grown+m.bytes()
		switch m.kind {
		case markLabel:
			e.inBlock = m.ref
			if label(m.ref) >= e.labelOf(e.fn.EndBlock) {
				e.inBlock = columnar.None
			}
			if e.inText {
				out.Bind(object.Label(m.ref))
			}
		case markListed:
			out.List(m.op.String(), e.inBlock)
		case markLine:
			out.Line(columnar.LocationID(m.ref))
		case markBranch, markFar:
			e.appendBranch(m, int32(e.addresses[m.ref]-m.address-grown))
		default:
			for half := 0; half < len(literalAt) && !e.inText; half++ {
				kind := distanceRelocations[m.kind-markAddress][half].kind
				out.Relocate(len(out.Code)+int(literalAt[half]), kind, object.Symbol(m.ref), literalAt[half])
			}
		}
	}
	out.Code = append(out.Code, e.body[copied:]...)
	return size
}

// appendBranch appends a branch to a label that is so many bytes from the branch's end.
func (e *emitter) appendBranch(m *mark, distance int32) {
	add := func(in isa.Inst, symbol string) {
		e.out.List(in.Op.String(), e.inBlock)
		e.out.Code = e.appendInstruction(e.out.Code, &in, symbol)
	}
	if m.kind == markBranch {
		var name string
		if e.inText {
			name = string(e.out.AppendLabel(nil, object.Label(m.ref)))
		}
		add(isa.Inst{Op: m.op, Imm: distance / wordBytes}, name)
		return
	}
	if m.op != isa.SBranch {
		add(isa.Inst{Op: inverse(m.op), Imm: farBytes / wordBytes}, "")
	}
	distance += farBytes - wordBytes
	high := withNumber(isa.SAddcU32, isa.VCCHi, uint32(distance>>31))
	high.Src[1], e.usesVCC = isa.VCCHi, true
	add(isa.Inst{Op: isa.SGetpcB64, Dst: isa.VCC}, "")
	add(isa.Inst{Op: isa.SAddU32, Dst: isa.VCC, Src: [3]isa.Operand{isa.VCC, isa.Literal}, Literal: uint32(distance)}, "")
	add(high, "")
	add(isa.Inst{Op: isa.SSetpcB64, Src: [3]isa.Operand{isa.VCC}}, "")
}
