package isa

import (
	"encoding/binary"
	"errors"
)

// The VOPD encoding, in which two vector instructions issue together. Both read their sources
// before either writes.
const (
	pairMask    = 0xfc000000
	pairPattern = 0xc8000000
)

// The low bit of the second Dst is left out: it is the opposite of the first's.
var pairLayouts = [2]layout{
	{op: field{22, 4}, dst: field{56, 8}, src: [3]field{{0, 9}, {9, 8}}},
	{op: field{17, 5}, dst: field{49, 7}, src: [3]field{{32, 9}, {41, 8}}},
}

var (
	errUnpairable  = errors.New("the instructions have no dual-issue form")
	errPairBanks   = errors.New("the two halves of a dual-issue pair use the same register bank")
	errPairScalars = errors.New("a dual-issue pair reads more than two scalar values or two different literals")
)

// CheckPair reports why two instructions, each valid alone, cannot issue together in this order.
func CheckPair(x, y *Inst) error {
	for i, in := range [...]*Inst{x, y} {
		info := in.Op.Info()
		if !info.Has(Pairs) || !in.fitsShortForm() || in.Options != 0 || info.dualCode>>pairLayouts[i].op.width != 0 {
			return errUnpairable
		}
	}
	xBanks, yBanks := x.banks(), y.banks()
	for i, bank := range xBanks {
		if bank != 0 && bank == yBanks[i] {
			return errPairBanks
		}
	}
	var scalars scalarSet
	scalars.addSources(x)
	scalars.addSources(y)
	if scalars.count > 2 || x.HasLiteral() && y.HasLiteral() && x.Literal != y.Literal {
		return errPairScalars
	}
	return nil
}

// banks returns, for each source and then the result, its register bank plus one, or 0 if it is no VGPR.
func (in *Inst) banks() (banks [4]Operand) {
	for i, count := range [...]Operand{4, 4, 2} {
		if in.SrcType(i) != None && in.Src[i] >= V0 {
			banks[i] = in.Src[i]%count + 1
		}
	}
	banks[3] = in.Dst%2 + 1
	if in.Op.Info().Has(ReadsDst) {
		banks[2] = banks[3]
	}
	return banks
}

// AppendPair appends the encoding of two instructions that [CheckPair] accepts.
func AppendPair(code []byte, x, y *Inst) []byte {
	bits := uint64(pairPattern)
	for i, in := range [...]*Inst{x, y} {
		l := &pairLayouts[i]
		dst, src := in.operandFields(VOP2)
		bits |= l.op.put(uint32(in.Op.Info().dualCode)) | l.dst.put(dst>>i) | l.src[0].put(src[0]) | l.src[1].put(src[1])
	}
	code = binary.LittleEndian.AppendUint64(code, bits)
	switch {
	case x.HasLiteral():
		return binary.LittleEndian.AppendUint32(code, x.Literal)
	case y.HasLiteral():
		return binary.LittleEndian.AppendUint32(code, y.Literal)
	}
	return code
}

// decodePair returns a size of 0 if either opcode is unknown.
func decodePair(bits uint64, literal uint32) (x, y Inst, size int) {
	var pair [2]Inst
	size = 8
	for i := range pair {
		l, short := &pairLayouts[i], &formats[VOP2]
		op := pairedOp(uint8(l.op.get(bits)))
		if op == 0 {
			return Inst{}, Inst{}, 0
		}
		dst := l.dst.get(bits) << i
		if i == 1 {
			dst |= ^uint32(pair[0].Dst) & 1
		}
		alone := short.dst.put(dst) | short.src[0].put(l.src[0].get(bits)) | short.src[1].put(l.src[1].get(bits))
		pair[i] = decodeSingle(op, VOP2, alone, literal)
		if pair[i].HasLiteral() {
			size = 12
		}
	}
	return pair[0], pair[1], size
}

func pairedOp(dualCode uint8) Op {
	for op := firstVOP2; op <= VMovB32; op++ {
		if table[op].Has(Pairs) && table[op].dualCode == dualCode {
			return op
		}
	}
	return 0
}
