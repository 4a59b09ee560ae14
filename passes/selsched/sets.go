package selsched

import (
	"github.com/RoaringBitmap/roaring"

	"github.com/batchc/batchc/kernels"
)

// vinsnSet is a roaring bitmap of vinsns that is emptied and filled all the time.
// A bitmap frees a container that becomes empty, so each set keeps an anchor: a
// member that is no instruction. An availability set and a cache have different
// anchors, so that one can be subtracted from the other.
type vinsnSet struct {
	roaring.Bitmap
}

const (
	availableAnchor = noVinsn
	cacheAnchor     = reservedVinsn
)

func (s *vinsnSet) reset(anchor vinsnID) {
	if s.IsEmpty() {
		s.Add(uint32(anchor))
	} else {
		s.RemoveRange(uint64(firstVinsn), uint64(s.Maximum())+1)
	}
}

func (s *vinsnSet) count() uint64 { return s.GetCardinality() - 1 }

// setReader lists the members of sets.
type setReader struct {
	iterator roaring.ManyIntIterator
	members  []uint32
}

// of returns the members in ascending order. They are valid until the next call.
func (r *setReader) of(s *vinsnSet) []uint32 {
	r.members = kernels.Resize(r.members, int(s.GetCardinality()))
	r.iterator.Initialize(&s.Bitmap)
	r.iterator.NextMany(r.members)
	return r.members[1:]
}

// dependenceCache remembers which vinsns can move up across one insn.
type dependenceCache struct {
	unchanged, blocked vinsnSet
	// transformed is the cache of transformations, for the vinsns in neither set.
	transformed []transformation
}

type transformation struct {
	below vinsnID
	passage
}

// cachePool lends caches to the insns that are in some window. An insn names its cache by one more than its row.
type cachePool struct {
	caches []*dependenceCache
	free   []uint32
	used   uint32
}

func (p *cachePool) reset() { p.free, p.used = p.free[:0], 0 }

// of returns the cache of an insn, and whether it is new.
func (p *cachePool) of(in *insn) (*dependenceCache, bool) {
	if in.cache != 0 {
		return p.caches[in.cache-1], false
	}
	if n := len(p.free); n > 0 {
		in.cache, p.free = p.free[n-1], p.free[:n-1]
	} else {
		p.used++
		in.cache = p.used
		if int(p.used) > len(p.caches) {
			p.caches = append(p.caches, new(dependenceCache))
		}
	}
	c := p.caches[in.cache-1]
	c.unchanged.reset(cacheAnchor)
	c.blocked.reset(cacheAnchor)
	c.transformed = c.transformed[:0]
	return c, true
}

// release forgets what is known about an insn that has changed or left the window.
func (p *cachePool) release(in *insn) {
	if in.cache != 0 {
		p.free, in.cache = append(p.free, in.cache), 0
	}
}
