package bitcode

import (
	"unsafe"

	"github.com/batchc/batchc/internal/memo"
)

// blockInfo holds the abbreviations that blocks inherit, by block ID.
type blockInfo [numBlockIDs][]abbrev

func (info *blockInfo) of(id uint32) []abbrev {
	if info == nil || id >= numBlockIDs {
		return nil
	}
	return info[id]
}

// knownInfos serves the modules of one producer, whose blocks of information differ in few ways.
var knownInfos memo.Table[*blockInfo]

// blockInfoAt returns what a block of information says. The result may be shared.
func (s source) blockInfoAt(b block) *blockInfo {
	content := unsafe.String((*byte)(unsafe.Add(s.base, b.start/8)), b.bytes())
	return knownInfos.Get(string(rune(b.width))+content, func() *blockInfo { return s.readBlockInfo(b) })
}

func (s source) readBlockInfo(b block) *blockInfo {
	const codeSetBlockID = 1
	info := new(blockInfo)
	var c cursor // the plans keep its storage
	c.open(s, b, nil)
	target := uint32(numBlockIDs)
	for {
		if c.pos < c.end && c.peek(c.pos)&c.idMask == idDefineAbbrev {
			c.pos += uint64(c.width)
			if plan := c.readAbbrev(target); target < numBlockIDs {
				info[target] = withAbbrev(info[target], plan)
			}
			continue
		}
		switch code, fields := c.next(); code {
		case endOfBlock:
			return info
		case codeSetBlockID:
			target = uint32(min(optional(fields, 0), numBlockIDs))
		}
	}
}
