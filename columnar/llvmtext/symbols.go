package llvmtext

import (
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// name is what follows a sigil: a text, or if that is empty a number.
type name struct {
	text   string
	number uint32
}

func (n name) isNumbered() bool { return n.text == "" }

func (n name) spelled(sigil byte) string {
	if n.isNumbered() {
		return string(sigil) + strconv.FormatUint(uint64(n.number), 10)
	}
	return string(columnar.AppendName([]byte{sigil}, n.text))
}

// symbols numbers the distinct names of one namespace from zero, in the order
// that they are added.
type symbols struct {
	names []name
	// byNumber holds the position plus one of numbered names, as long as they are
	// dense. The rest go to index, so that a huge number allocates nothing.
	byNumber []uint32
	index    kernels.HashIndex[uint32]
	isSparse bool // index holds a number
}

func (s *symbols) reset() {
	// Emptying a large index for each small function that follows would be quadratic.
	if len(s.names) > 1024 {
		s.index = kernels.HashIndex[uint32]{}
	}
	s.index.Reset()
	s.names, s.byNumber, s.isSparse = s.names[:0], s.byNumber[:0], false
}

func (n name) hash() uint64 {
	if n.isNumbered() {
		return mix(0, uint64(n.number))
	}
	return xxhash.Sum64String(n.text)
}

// mix folds a word into a hash.
func mix(hash, word uint64) uint64 {
	hash = (hash ^ word) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

func (s *symbols) find(n name) (uint32, bool) {
	if n.isNumbered() {
		if position := columnar.Optional(s.byNumber, n.number); position != 0 || !s.isSparse {
			return position - 1, position != 0
		}
	}
	return s.index.Find(n.hash(), func(i uint32) bool {
		return s.names[i].text == n.text && (!n.isNumbered() || s.names[i].number == n.number)
	})
}

// intern returns the position of a name, and whether this call added it.
func (s *symbols) intern(n name) (position uint32, added bool) {
	if position, found := s.find(n); found {
		return position, false
	}
	position = uint32(len(s.names))
	kernels.Reserve(&s.names, 1)
	s.names = append(s.names, n)
	if n.isNumbered() && int(n.number) < 4*len(s.names)+256 {
		columnar.SetOptional(&s.byNumber, n.number, position+1)
	} else {
		s.index.Add(n.hash(), position)
		s.isSparse = s.isSparse || n.isNumbered()
	}
	return position, true
}
