package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// storeRun is stores to adjacent bytes that wait to become one instruction. Its
// pieces are all words, all halves or all bytes.
type storeRun struct {
	pieces     []value
	pieceBytes int
	to         place
	align      uint64
	root       columnar.Value
	end        int64        // the distance from root
	source     columnar.Row // the first store
}

func (s *selector) selectStore(row columnar.Row) {
	b, run := s.b, &s.stores
	operand, pointer, flags := b.Operand(row, 0), b.Operand(row, 1), b.Flags[row]
	t, v := b.TypeOf(operand), s.value(operand)
	if t == columnar.I1 {
		v = s.extend(v, 1, false)
	}
	bytes := s.bytesOf(t)
	if !flags.IsSimple() {
		s.flushStores()
		p := s.placeOf(pointer)
		s.orderedAccess(row, p, func(mode machine.Mode) { s.access(stores[bytes].in(p.space), form{mode: mode}, p, v, 0) })
		return
	}
	root, at := s.rootOf(pointer)
	pieceBytes := min(bytes, wordBytes)
	if root != run.root || at != run.end || pieceBytes != run.pieceBytes || len(run.pieces)*pieceBytes+bytes > maxVectorAccess {
		s.flushStores()
	}
	if len(run.pieces) == 0 {
		*run = storeRun{run.pieces, pieceBytes, s.placeOf(pointer), max(flags.Align().Bytes(), uint64(bytes)), root, at, row}
	}
	run.pieces, run.end = s.appendWords(run.pieces, v), at+int64(bytes)
}

// flushStores emits the stores that wait.
func (s *selector) flushStores() {
	run, current := &s.stores, s.current
	s.current = run.source
	for done := 0; done < len(run.pieces); {
		offset, count := done*run.pieceBytes, len(run.pieces)-done
		align := run.align
		if offset != 0 {
			align = min(align, uint64(offset&-offset))
		}
		for count > 1 && !canJoin(run.to.space, count*run.pieceBytes, align) {
			count--
		}
		s.store(run.to.plus(offset), count*run.pieceBytes, s.pack(run.pieces[done:][:count], run.pieceBytes))
		done += count
	}
	run.pieces, s.current = run.pieces[:0], current
}

// store writes the first bytes of some words.
func (s *selector) store(p place, bytes int, words []value) {
	data := words[0]
	if len(words) > 1 {
		data = s.list(words...)
	}
	s.access(stores[bytes].in(p.space), form{}, p, data, 0)
}

// pack joins pieces of so many bytes into words, in place.
func (s *selector) pack(pieces []value, bytes int) []value {
	for ; bytes < wordBytes && len(pieces) > 1; bytes *= 2 {
		for i := range len(pieces) / 2 {
			low, high := pieces[2*i], pieces[2*i+1]
			if low.isVector() || high.isVector() {
				pieces[i] = s.compute(isa.VPermB32, high, low, constant([...]uint32{1: 0x0400, 2: 0x05040100}[bytes]))
			} else {
				pieces[i] = s.or(s.extend(low, 8*bytes, false), s.shiftBy(columnar.OpShl, high, 8*bytes))
			}
		}
		pieces = pieces[:len(pieces)/2]
	}
	return pieces
}

// copyMemory copies bytes of private memory.
func (s *selector) copyMemory(to, from place, size int) {
	const chunksAtOnce = 4
	type chunk struct {
		offset, bytes int
		data          value
	}
	var room [chunksAtOnce]chunk
	for offset := 0; offset < size; {
		chunks := room[:0]
		for ; offset < size && len(chunks) < chunksAtOnce; offset += chunks[len(chunks)-1].bytes {
			bytes := min(size-offset, maxVectorAccess)
			for !canJoin(private, bytes, 0) {
				bytes--
			}
			chunks = append(chunks, chunk{offset, bytes, s.access(loads[bytes].in(from.space), form{}, from.plus(offset), 0, 0)})
		}
		for _, c := range chunks {
			s.access(stores[c.bytes].in(private), form{}, to.plus(c.offset), c.data, 0)
		}
	}
}
