package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// destination is where an edge leads, with what it passes: a run of selector.edgeArgs.
type destination struct {
	label      machine.Label
	first, end int32
}

// toward prepares an edge from the current IR block. It may emit rows.
func (s *selector) toward(block columnar.Value) destination {
	b, to := s.b, block.Block()
	d := destination{label: s.labelOf(to)}
	phi := b.Blocks.FirstRow[to]
	if b.Op[phi] != columnar.OpPhi {
		return d
	}
	d.first = int32(len(s.edgeArgs))
	s.values = s.phiInputs.Along(s.values[:0], b, s.block, to)
	for i, v := range s.values {
		if s.rows[phi+columnar.Row(i)].uses != 0 {
			s.edgeArgs = append(s.edgeArgs, s.reg(v))
		}
	}
	d.end = int32(len(s.edgeArgs))
	return d
}

// local returns a destination for a new block without parameters.
func (s *selector) local() destination { return destination{label: s.code.NewLabels(1)} }

func (s *selector) edge(op opcode, m mode, imm int64, d destination) {
	for i := d.first; i < d.end; i++ {
		s.operand(s.edgeArgs[i], machine.EdgeArg, machine.NoReg)
	}
	s.code.EndRow(op, m, imm, uint32(d.label), s.current)
}

func (s *selector) jump(d destination) { s.edge(machine.OpJump, 0, 0, d) }

func (s *selector) branch(c condition, ifTrue, ifFalse destination) {
	s.edge(opBRANCH, c.mode(), 0, ifTrue)
	s.jump(ifFalse)
}

// leaveIf branches away on a condition, and otherwise goes on in a new block.
func (s *selector) leaveIf(c condition, d destination) {
	next := s.local()
	s.branch(c, d, next)
	s.continueAt(next.label)
}

func (s *selector) selectBranch(operands []columnar.Value) {
	s.edgeArgs = s.edgeArgs[:0]
	if len(operands) == 1 || operands[1] == operands[2] {
		s.jump(s.toward(operands[len(operands)-1]))
		return
	}
	ifTrue, ifFalse := s.toward(operands[1]), s.toward(operands[2])
	s.branch(s.test(operands[0]), ifTrue, ifFalse)
}

// isNew reports whether this is the first time that a block is met since stamp was raised.
func (s *selector) isNew(block columnar.Value) bool {
	isNew := s.seen[block.Block()] != s.stamp
	s.seen[block.Block()] = s.stamp
	return isNew
}

// selectIndirectBranch relies on there being one indirectbr in the function, so
// that the address of a block can be that of the code on its edge.
func (s *selector) selectIndirectBranch(operands []columnar.Value) {
	s.edgeArgs = s.edgeArgs[:0]
	s.stamp++
	var blocks []columnar.BlockID
	var destinations []destination
	for _, block := range operands[1:] {
		if s.isNew(block) {
			blocks, destinations = append(blocks, block.Block()), append(destinations, s.toward(block))
		}
	}
	s.use(s.reg(operands[0]))
	s.row(opINDIRECTBR, 0, 0)
	for i, d := range destinations {
		s.edge(machine.OpEdge, namesBlock, int64(s.b.Blocks.Origin[blocks[i]]), d)
	}
}

// blockAddress is a function and the origin of one of its blocks.
type blockAddress struct {
	function columnar.GlobalID
	origin   uint32
}

var blockAddressKind = kernels.SetOf(columnar.ConstBlockAddress)

// blockAddresses returns the blocks that a table of constants names, or nil.
func (s *selector) blockAddresses(table *columnar.Constants) map[blockAddress]bool {
	found := kernels.SelectIn([]uint32(nil), table.Kind, &blockAddressKind)
	if len(found) == 0 {
		return nil
	}
	addresses := make(map[blockAddress]bool, len(found))
	for _, i := range found {
		operands := s.b.Const(table.Value(int(i))).Operands()
		addresses[blockAddress{operands[0].Global(), operands[1].Index()}] = true
	}
	return addresses
}

// markBlockStart emits what must open the current block, whose rows after the phis start at row.
func (s *selector) markBlockStart(row columnar.Row) {
	if s.b.Op[row] == columnar.OpLandingPad {
		s.flags |= machine.LandingPad
	}
	if s.module.addressed == nil && s.addressed == nil {
		return
	}
	if address := (blockAddress{s.fn.global, s.b.Blocks.Origin[s.block]}); !s.module.addressed[address] && !s.addressed[address] {
		return
	}
	for _, from := range s.b.Flow().Pred.Of(s.block) {
		if s.b.Op[s.b.Terminator(from)] == columnar.OpIndirectBr && s.b.Flow().Reachable(from) {
			return
		}
	}
	s.code.EndRow(opBLOCKADDRESS, 0, int64(s.b.Blocks.Origin[s.block]), 0, s.current)
}
