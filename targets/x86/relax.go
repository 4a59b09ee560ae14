package x86

import (
	"sort"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/object"
)

// An optimized function is emitted with every jump in its long form and the
// most padding before every loop. Once its labels are known, relax takes out
// what is not needed. Taking bytes out brings no two places further apart, so a
// jump that fits the short form at any point still fits in the end.

const (
	loopAlign = 16
	// A short loop runs much slower if it touches one more line than it must.
	lineBytes      = 64
	shortLoopRows  = 32
	shortJumpBytes = 2
	relaxRounds    = 3
)

// elastic is a jump or a loop's padding.
type elastic struct {
	offset, size uint32
	label        object.Label
	condition    condition
	isPadding    bool
	// target counts the elastics before the label; removedBefore and removed are in bytes.
	target                 int
	removedBefore, removed uint32
}

func (e *emitter) addElastic(piece elastic) {
	piece.offset = uint32(len(e.out.Code)) - piece.size
	e.elastics = append(e.elastics, piece)
}

// alignLoop comes before a block, and aligns it if it heads a loop that is expected to run.
func (e *emitter) alignLoop() {
	code, incoming := e.code, e.code.Edges.In(e.block)
	if len(incoming) < 2 {
		return
	}
	latch := code.Edges.From[incoming[len(incoming)-1]]
	switch {
	case latch < e.block || (code.BlockFlags[latch]|code.BlockFlags[e.block])&machine.Cold != 0:
	case e.inText:
		e.out.Code = append(e.out.Code, "\t.p2align 4\n"...)
	default:
		size := uint32(loopAlign - 1)
		if code.FirstRow[latch+1]-code.FirstRow[e.block] <= shortLoopRows {
			size = lineBytes - 1
		}
		e.putNops(int(size))
		e.addElastic(elastic{size: size, label: e.labelOf(e.block), isPadding: true})
	}
}

// distance returns how far a jump's label is from the end of its short form.
func (e *emitter) distance(jump *elastic) int64 {
	label, _ := e.out.Offset(jump.label)
	return int64(uint32(label)-e.elastics[jump.target].removedBefore) - int64(jump.offset-jump.removedBefore+shortJumpBytes)
}

func (e *emitter) relax() {
	if len(e.elastics) == 0 {
		return
	}
	e.addElastic(elastic{}) // the target of jumps beyond the last
	pieces, code := e.elastics, e.out.Code
	for i := range pieces[:len(pieces)-1] {
		label, _ := e.out.Offset(pieces[i].label)
		pieces[i].target = sort.Search(len(pieces)-1, func(j int) bool { return pieces[j].offset >= uint32(label) })
	}
	for round, changed := 0, true; round < relaxRounds && changed; round++ {
		changed = e.shortenJumps()
	}

	var removed uint32
	for i := range pieces {
		piece := &pieces[i]
		if piece.removedBefore = removed; piece.isPadding {
			needed := e.paddingFor(i, piece.offset-removed-uint32(e.out.Entry()))
			piece.removed = piece.size - needed
			appendNops(code[piece.offset:piece.offset], int(needed))
		}
		removed += piece.removed
	}
	e.cuts = e.cuts[:0]
	for i := range pieces[:len(pieces)-1] {
		piece := &pieces[i]
		if piece.removed > 0 {
			e.cuts = append(e.cuts, object.Cut{Offset: piece.offset + piece.size - piece.removed, Size: piece.removed})
		}
		if !piece.isPadding && piece.removed > 0 {
			appendShortJump(code[piece.offset:piece.offset], piece.condition, int(e.distance(piece)))
		} else if !piece.isPadding {
			e.out.Refer(int(piece.offset+piece.size-4), piece.label)
		}
	}
	e.out.Remove(e.cuts)
	e.elastics = pieces[:0]
}

// paddingFor returns how much of a padding to keep, when it starts at a distance from the function's entry.
func (e *emitter) paddingFor(padding int, at uint32) uint32 {
	piece, needed := &e.elastics[padding], -at%loopAlign
	if piece.size < loopAlign {
		return needed
	}
	// The loop ends with the last jump to it. It has no more jumps than rows.
	var size, removed uint32
	for _, jump := range e.elastics[padding+1 : min(padding+1+shortLoopRows, len(e.elastics)-1)] {
		if removed += jump.removed; jump.isPadding {
			break
		} else if jump.label == piece.label {
			size = jump.offset + jump.size - removed - (piece.offset + piece.size)
		}
	}
	if size == 0 {
		return needed
	}
	if e.out.AlignEntry(lineBytes); (at+needed)%lineBytes+size > uint32(roundUp(int64(size), lineBytes)) {
		return -at % lineBytes
	}
	return needed
}

// shortenJumps marks the jumps that now fit, and reports whether there were any.
func (e *emitter) shortenJumps() (changed bool) {
	for i := range e.elastics[:len(e.elastics)-1] {
		if jump := &e.elastics[i]; !jump.isPadding && jump.removed == 0 {
			if d := e.distance(jump); d == int64(int8(d)) {
				jump.removed, changed = jump.size-shortJumpBytes, true
			}
		}
	}
	var removed uint32
	for i := range e.elastics {
		e.elastics[i].removedBefore = removed
		removed += e.elastics[i].removed
	}
	return changed
}

func appendShortJump(out []byte, c condition, distance int) []byte {
	if c == always {
		return append(out, 0xeb, byte(distance))
	}
	return append(out, 0x70+byte(c), byte(distance))
}
