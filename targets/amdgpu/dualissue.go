package amdgpu

import (
	"slices"

	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// pairing joins two vector instructions that follow each other into one that issues both at once.
type pairing struct {
	first      isa.Inst
	start, end int // of first in the body; end is 0 if it can take no partner
	size       uint32
	// recent holds the latest results, which are not ready yet. A partner that read one would hold up the first.
	recent [4]isa.Operand
}

// shorten turns a fused multiply-add into the form that adds to its result, which is shorter and pairs.
func shorten(in *isa.Inst) {
	if in.Op == isa.VFmaF32 && in.Dst == in.Src[2] && in.Neg|in.Abs == 0 {
		in.Op = isa.VFmacF32
		if in.Src[1] < isa.V0 {
			in.Src[0], in.Src[1] = in.Src[1], in.Src[0]
		}
	}
}

// putPaired is put for optimized code.
func (e *emitter) putPaired(in *isa.Inst) {
	p := &e.pairing
	// A pair counts as one instruction, so it would bring a transcendental's result closer.
	mayPair := in.Op.Info().Has(isa.Pairs) && !e.waits.followsTranscendental()
	e.prepare(in)
	if !mayPair || p.end == 0 || p.end != len(e.body) || !e.joinPair(in) {
		p.first, p.start, p.size = *in, len(e.body), e.size
		e.write(in, "")
		if mayPair {
			p.end = len(e.body)
		}
	}
	p.recent = [...]isa.Operand{in.Dst, p.recent[0], p.recent[1], p.recent[2]}
}

// joinPair rewrites the latest instruction as a pair with another, if they can be one.
func (e *emitter) joinPair(second *isa.Inst) bool {
	p := &e.pairing
	for i, source := range second.Src {
		if second.SrcType(i) != isa.None && slices.Contains(p.recent[:], source) {
			return false
		}
	}
	x, y := p.first, *second
	if y.Op.Info().Has(isa.ReadsDst) && slices.Contains(p.recent[:], y.Dst) {
		return false
	}
	if isa.CheckPair(&x, &y) != nil {
		x, y = y, x
		if isa.CheckPair(&x, &y) != nil {
			return false
		}
	}
	e.body, e.size, p.end = e.body[:p.start], p.size+8+wordBytes*kernels.Bit(x.HasLiteral() || y.HasLiteral()), 0
	if e.inText {
		first, second := x, y // which may go to the heap
		e.body = append(isa.AppendPairText(append(e.body, '\t'), &first, &second), '\n')
	} else {
		e.body = isa.AppendPair(e.body, &x, &y)
	}
	// Source lines must not change the code, so one that starts at the partner starts after the pair.
	for i := len(e.marks) - 1; i >= 0 && int(e.marks[i].at) > p.start; i-- {
		e.marks[i].at, e.marks[i].address = uint32(len(e.body)), e.size
	}
	return true
}
