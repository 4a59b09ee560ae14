package cfg

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// CycleID is a row of [Cycles].
type CycleID uint32

// NoCycle marks a block outside every cycle, or a cycle inside no other.
const NoCycle CycleID = kernels.None

// Cycles is the forest of a batch's cycles, which unlike [Loops] covers those
// with several entries. An outermost cycle is a strongly connected component.
// Its header is the entry that a depth-first search meets first, and its
// children are the cycles that remain without the header. The cycles inside a
// cycle have the IDs that follow its own.
type Cycles struct {
	Of          []CycleID // the innermost cycle of each block
	Header      []columnar.BlockID
	Parent      []CycleID
	End         []CycleID // past the last cycle inside
	Irreducible []bool    // it has other entries than its header
	kernels.Ancestors[CycleID]

	firstBlock []uint32
	blocks     []columnar.BlockID
	keys       []CycleID
	search     cycleSearch
}

// Len returns the number of cycles.
func (c *Cycles) Len() int { return len(c.Header) }

// Contains reports whether a block is in a cycle, at any depth.
func (c *Cycles) Contains(cycle CycleID, block columnar.BlockID) bool {
	return c.Of[block]-cycle < c.End[cycle]-cycle
}

// Blocks returns the blocks of a cycle, with those of the cycles inside it.
func (c *Cycles) Blocks(cycle CycleID) []columnar.BlockID {
	return c.blocks[c.firstBlock[cycle]:c.firstBlock[c.End[cycle]]]
}

// OwnBlocks returns the blocks whose innermost cycle this is.
func (c *Cycles) OwnBlocks(cycle CycleID) []columnar.BlockID {
	return c.blocks[c.firstBlock[cycle]:c.firstBlock[cycle+1]]
}

// IsHeader reports whether a block is the header of a cycle.
func (c *Cycles) IsHeader(block columnar.BlockID) bool {
	return c.Of[block] != NoCycle && c.Header[c.Of[block]] == block
}

// Left returns the outermost cycle that contains from and not to, or NoCycle.
func (c *Cycles) Left(from, to columnar.BlockID) CycleID {
	lacks := func(cycle CycleID) bool { return !c.Contains(cycle, to) }
	if own := c.Of[from]; own != NoCycle && lacks(own) {
		return c.Highest(own, lacks)
	}
	return NoCycle
}

// Endless appends the cycles that control never leaves.
func (c *Cycles) Endless(dst []CycleID, flow *columnar.Flow) []CycleID {
	for cycle := CycleID(0); int(cycle) < c.Len(); cycle = c.End[cycle] {
		if !c.hasExit(flow, cycle) {
			dst = append(dst, cycle)
		}
	}
	return dst
}

func (c *Cycles) hasExit(flow *columnar.Flow, cycle CycleID) bool {
	for _, block := range c.Blocks(cycle) {
		for _, to := range flow.Succ.Of(block) {
			if !c.Contains(cycle, to) {
				return true
			}
		}
	}
	return false
}

// Build finds the cycles among the reachable blocks, in near-linear time.
func (c *Cycles) Build(flow *columnar.Flow) {
	c.search.run(flow)
	n, nodes := len(c.search.headers), c.search.nodes
	c.Of = kernels.Filled(c.Of, flow.Succ.Len(), NoCycle)
	c.Header, c.Parent, c.End = kernels.Resize(c.Header, n), kernels.Resize(c.Parent, n), kernels.Resize(c.End, n)
	c.Irreducible = kernels.Resize(c.Irreducible, n)
	c.Ancestors.Reset(n)
	if n == 0 {
		return
	}
	// The search lists inner cycles first. End is the next free ID inside a cycle until all are placed.
	var nextOutermost CycleID
	for i := n - 1; i >= 0; i-- {
		header := c.search.headers[i]
		node, parent, next := &nodes[header], NoCycle, &nextOutermost
		if node.owner != kernels.None {
			parent = c.Of[node.owner]
			next = &c.End[parent]
		}
		cycle := *next
		*next += CycleID(node.cycles)
		c.Of[header], c.Header[cycle], c.End[cycle], c.Irreducible[cycle] = cycle, header, cycle+1, node.irreducible
		c.Parent[cycle] = parent
		c.Attach(cycle, parent)
	}
	c.keys = kernels.Resize(c.keys, len(c.Of))
	for block := range c.Of {
		if owner := nodes[block].owner; c.Of[block] == NoCycle && owner != kernels.None {
			c.Of[block] = c.Of[owner]
		}
		c.keys[block] = min(c.Of[block], CycleID(n))
	}
	c.firstBlock, c.blocks = kernels.GroupBy(c.firstBlock, c.blocks, c.keys, n+1)
}
