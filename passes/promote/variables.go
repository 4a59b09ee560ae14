package promote

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// variableID is a row of Promoter.variables.
type variableID uint32

const noVariable variableID = kernels.None

// variable is a part of an alloca that every access reads or writes whole, as one type.
type variable struct {
	t columnar.TypeID
	// current is its value at the point that renaming has reached.
	current definition
}

// pointer says that a row is a constant distance into an alloca.
type pointer struct {
	alloca columnar.Row // None for any other row
	offset int64
}

// access is a load or a store through a pointer.
type access struct {
	pointer
	row columnar.Row
	t   columnar.TypeID
}

// findVariables fills variables and variableOf for a function, and reports whether it has any.
func (p *Promoter) findVariables(f columnar.FuncID) bool {
	b := p.b
	first, end := b.FuncRows(f)
	p.accesses, p.variables = p.accesses[:0], p.variables[:0]
	for row := first; row < end; row++ {
		p.pointers[row], p.variableOf[row], p.escapes[row] = pointer{alloca: columnar.None}, noVariable, false
	}
	// In dominance order, a getelementptr meets its base's distance already known.
	for i, block := range p.flow.FuncOrder(f) {
		for row, end := b.BlockRows(block); row < end; row++ {
			p.trackPointer(row, i == 0)
		}
	}
	for row := first; row < end; row++ {
		p.classifyUses(row)
	}

	slices.SortFunc(p.accesses, func(x, y access) int {
		return cmp.Or(cmp.Compare(x.alloca, y.alloca), cmp.Compare(x.offset, y.offset))
	})
	for i := 1; i < len(p.accesses); i++ {
		previous, next := &p.accesses[i-1], &p.accesses[i]
		isSame := previous.offset == next.offset && previous.t == next.t
		if previous.alloca == next.alloca && !isSame && next.offset-previous.offset < int64(b.Module.Types.StoreSize(previous.t)) {
			p.escapes[next.alloca] = true
		}
	}
	for i, a := range p.accesses {
		if p.escapes[a.alloca] {
			continue
		}
		if i == 0 || p.accesses[i-1].pointer != a.pointer {
			p.variables = append(p.variables, variable{t: a.t})
		}
		p.variableOf[a.row] = variableID(len(p.variables) - 1)
	}
	return len(p.variables) > 0
}

// maxOffset keeps distances far from overflow.
const maxOffset = 1 << 40

func (p *Promoter) trackPointer(row columnar.Row, inEntry bool) {
	b := p.b
	switch b.Op[row] {
	case columnar.OpAlloca:
		if inEntry && b.Flags[row]&(columnar.FlagInAlloca|columnar.FlagSwiftError) == 0 {
			p.pointers[row] = pointer{alloca: row}
		}
	case columnar.OpGetElementPtr:
		operands := b.OperandsOf(row)
		if base := p.pointerOf(operands[0]); base.alloca != columnar.None && b.Type[row] == b.Type[base.alloca] {
			offset, isConstant := b.ConstantOffset(columnar.TypeID(b.Aux[row]), operands[1:])
			if offset += base.offset; isConstant && offset >= 0 && offset < maxOffset {
				p.pointers[row] = pointer{base.alloca, offset}
			}
		}
	}
}

func (p *Promoter) pointerOf(v columnar.Value) pointer {
	if !v.IsRow() {
		return pointer{alloca: columnar.None}
	}
	return p.pointers[v]
}

// classifyUses notes the accesses that a row makes, and the allocas that it uses in any other way.
func (p *Promoter) classifyUses(row columnar.Row) {
	b := p.b
	for i, v := range b.OperandsOf(row) {
		target, t := p.pointerOf(v), columnar.Void
		switch op := b.Op[row]; {
		case target.alloca == columnar.None, p.pointers[row].alloca != columnar.None, isLifetimeMarker(b, row):
			continue
		case op == columnar.OpLoad:
			t = b.Type[row]
		case op == columnar.OpStore && i == 1:
			t = b.TypeOf(b.Operand(row, 0))
		}
		if b.Flags[row].IsSimple() && b.Module.Types.Bits[t] > 0 && !b.Module.Types.IsAggregate(t) {
			p.accesses = append(p.accesses, access{target, row, t})
		} else {
			p.escapes[target.alloca] = true
		}
	}
}

func isLifetimeMarker(b *columnar.Batch, row columnar.Row) bool {
	intrinsic := b.IntrinsicOf(row)
	return intrinsic == columnar.IntrinsicLifetimeStart || intrinsic == columnar.IntrinsicLifetimeEnd
}
