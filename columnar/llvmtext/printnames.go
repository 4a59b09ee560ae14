package llvmtext

import (
	"strconv"

	"github.com/batchc/batchc/columnar"
)

// span is a range of Speller.locals.
type span struct{ start, end uint32 }

// blockOrigin names a block as a block address does.
type blockOrigin struct {
	function columnar.Value
	origin   uint32
}

// originPrefix and its origin name a block whose address is taken. A variable's
// initializer needs that name before the block's function has been loaded.
const originPrefix = "taken."

// addressTakenBlocks finds the blocks that any constant names. One batch may
// name a block of another, so it loads them all if they can have constants.
func addressTakenBlocks(m *columnar.Module) map[blockOrigin]bool {
	blocks := map[blockOrigin]bool{}
	gather := func(table *columnar.Constants) {
		for i, kind := range table.Kind {
			if kind == columnar.ConstBlockAddress {
				operands := table.Operands[table.First[i]:]
				blocks[blockOrigin{operands[0], operands[1].Index()}] = true
			}
		}
	}
	gather(&m.Constants)
	if _, fromText := m.Bodies.(*storedBodies); !fromText {
		var b columnar.Batch
		for i := range m.Bodies.Batches() {
			if m.Bodies.Load(i, &b) == nil { // whoever prints the batch reports its fault
				gather(&b.Local)
			}
		}
	}
	return blocks
}

func (s *Speller) local(i int) *Speller {
	at := s.localSpans[i]
	s.out = append(s.out, s.locals[at.start:at.end]...)
	return s
}

// localNamer gives each row and block of a function its own name or number.
type localNamer struct {
	*Speller
	taken      symbols
	nextNumber uint64
	// duplicates wait until every name that the function has is taken.
	duplicates []duplicate
}

type duplicate struct {
	local int
	name  string
}

// nameLocals spells every row and block. Those in addressTaken are named by their origin.
func (s *Speller) nameLocals(addressTaken map[blockOrigin]bool) {
	b, namer := s.b, localNamer{Speller: s}
	s.localSpans = make([]span, b.Len()+b.NumBlocks())
	s.locals = make([]byte, 0, 4*len(s.localSpans))
	for f := range columnar.FuncID(b.NumFuncs()) {
		namer.taken.reset()
		namer.nextNumber, namer.duplicates = 0, namer.duplicates[:0]
		if len(addressTaken) > 0 {
			namer.nameAddressTaken(f, addressTaken)
		}
		namer.nameFunction(f)
	}
}

func (n *localNamer) nameAddressTaken(f columnar.FuncID, addressTaken map[blockOrigin]bool) {
	for block, end := n.b.FuncBlocks(f); block < end; block++ {
		key := blockOrigin{n.b.Funcs.Global[f].Value(), n.b.Blocks.Origin[block]}
		if addressTaken[key] {
			n.claim(n.b.Len()+int(block), originPrefix+strconv.Itoa(int(key.origin)))
		}
	}
}

func (n *localNamer) nameFunction(f columnar.FuncID) {
	b := n.b
	for block, end := b.FuncBlocks(f); block < end; block++ {
		r, endRow := b.BlockRows(block)
		for ; r < endRow && b.Op[r] == columnar.OpParam; r++ {
			n.assign(int(r), columnar.Optional(b.Name, r))
		}
		n.assign(b.Len()+int(block), columnar.Optional(b.Blocks.Name, block))
		for ; r < endRow; r++ {
			if b.Type[r] != columnar.Void {
				n.assign(int(r), columnar.Optional(b.Name, r))
			}
		}
	}
	suffix := 1
	for _, d := range n.duplicates {
		for ; !n.claim(d.local, d.name+"."+strconv.Itoa(suffix)); suffix++ {
		}
		suffix++
	}
}

func (n *localNamer) assign(local int, id columnar.StringID) {
	switch named := n.localSpans[local].end != 0; {
	case id == 0:
		if !named {
			n.setSpelling(local, strconv.AppendUint(n.locals, n.nextNumber, 10))
		}
		n.nextNumber++
	case !named && !n.claim(local, n.b.Strings.Get(id)):
		n.duplicates = append(n.duplicates, duplicate{local, n.b.Strings.Get(id)})
	}
}

// claim gives a name to a row or a block unless it is taken.
func (n *localNamer) claim(local int, text string) bool {
	_, free := n.taken.intern(name{text: text})
	if free {
		n.setSpelling(local, columnar.AppendName(n.locals, text))
	}
	return free
}

func (n *localNamer) setSpelling(local int, extended []byte) {
	n.localSpans[local], n.locals = span{uint32(len(n.locals)), uint32(len(extended))}, extended
}
