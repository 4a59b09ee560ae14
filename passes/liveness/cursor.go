package liveness

import (
	"github.com/RoaringBitmap/roaring"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// Cursor reads the live-out sets of a batch, block by block from the first.
type Cursor struct {
	live   *Liveness
	pairs  roaring.ManyIntIterator
	block  machine.BlockID
	keys   []uint32
	values []machine.VReg
	unread []machine.VReg
}

// cursorChunk is the least number of pairs that a Cursor takes from the bitmap at once.
const cursorChunk = 1024

// Start puts the cursor before the first block.
func (c *Cursor) Start(live *Liveness) {
	c.live, c.block, c.unread = live, 0, nil
	c.pairs.Initialize(&live.out)
}

// Next returns the values live out of the next block. The slice is valid until the next call.
func (c *Cursor) Next() []machine.VReg {
	count := int(c.live.Count[c.block])
	c.block++
	if count > len(c.unread) {
		c.refill(count)
	}
	values := c.unread[:count]
	c.unread = c.unread[count:]
	return values
}

func (c *Cursor) refill(count int) {
	c.keys = kernels.Resize(c.keys, max(count, cursorChunk))
	keys := c.keys[:c.pairs.NextMany(c.keys)]
	c.values = kernels.Resize(c.values, len(c.unread)+len(keys))
	fresh := c.values[copy(c.values, c.unread):]
	crossing, wordGroup := c.live.crossing, c.live.wordGroup
	for i, key := range keys {
		fresh[i] = crossing[wordGroup[key/groupSize]+key%groupSize]
	}
	c.unread = c.values
}
