package arrowio

import (
	"github.com/batchc/batchc/columnar"
)

// storedBodies implements columnar.Bodies.
type storedBodies []*columnar.Batch

func (s storedBodies) Batches() int { return len(s) }

func (s storedBodies) Load(i int, into *columnar.Batch) error {
	into.CopyFrom(s[i])
	return nil
}

func (d *decoder) decodeBodies() (bodies storedBodies) {
	g := &d.m.Globals
	blockCounts := make([]uint32, g.Len()) // of the functions that have a body
	b := &d.batch
	for !d.functions.isDone() {
		b.Reset(d.m)
		batch := len(bodies)
		d.owners[spaceOf(columnar.KindLocalConst)], d.owners[inLocation] = uint32(batch+1), uint32(batch+1)
		d.owners[spaceOf(columnar.KindRow)], d.owners[spaceOf(columnar.KindBlock)] = 0, 0
		d.decodeConstants(&b.Local, batch)
		d.decodeLocations(&b.Locations, batch)
		first, end := d.functions.take(ID(batch))
		require(first < end, "the batches are out of order")
		for row := first; row < end; row++ {
			global := d.find(d.Functions.ID.wide[row], spaceOf(columnar.KindGlobal))
			require(g.Kind[global] == columnar.GlobalFunction && blockCounts[global] == 0, "a body belongs to no function of its own")
			blockCounts[global] = d.decodeFunction(b, row, columnar.GlobalID(global))
		}
		bodies = append(bodies, new(columnar.Batch))
		bodies[batch].CopyFrom(b)
	}
	for id, kind := range g.Kind {
		require(kind != columnar.GlobalFunction || (g.Flags[id]&columnar.GlobalDefined != 0) == (blockCounts[id] > 0),
			"a function's body is missing, or a declaration has one")
	}
	checkBlockAddresses(&d.m.Constants, blockCounts)
	for _, b := range bodies {
		checkBlockAddresses(&b.Local, blockCounts)
	}
	return bodies
}

func (d *decoder) decodeLocations(locations *columnar.Locations, batch int) {
	t := &d.Locations
	for row, end := d.locations.take(ID(batch)); row < end; row++ {
		file := columnar.FileID(d.find(t.File.wide[row], inFile))
		d.define(t.ID.wide[row], inLocation, int(locations.Add(file, uint32(t.Line.wide[row]), uint32(t.Column.wide[row]))))
	}
}

func (d *decoder) location(id ID) columnar.LocationID {
	return columnar.LocationID(d.findOr(id, inLocation, 0))
}

// name gives a row or a block its name, if it has one and names are wanted.
func (d *decoder) name(b *columnar.Batch, names *[]columnar.StringID, index uint32, c *Text, row int) {
	if text := c.bytesAt(row); d.keepsNames && len(text) > 0 {
		columnar.SetOptional(names, index, b.Strings.AddBytes(text))
	}
}

// decodeFunction appends a function, and returns the number of its blocks.
func (d *decoder) decodeFunction(b *columnar.Batch, row int, global columnar.GlobalID) uint32 {
	id, rows, blocks := d.Functions.ID.wide[row], spaceOf(columnar.KindRow), spaceOf(columnar.KindBlock)
	d.keepsNames = d.options.Names || d.m.Globals.Conv[global].IsKernel()
	d.owners[rows], d.owners[blocks] = uint32(row+1), uint32(row+1)
	first, end := d.parameters.take(id)
	for i := first; i < end; i++ {
		r := b.EndRow(columnar.OpParam, d.typeOf(d.Parameters.Type.wide[i]), 0, uint32(i-first))
		d.define(d.Parameters.ID.wide[i], rows, int(r))
		d.name(b, &b.Name, uint32(r), &d.Parameters.Name, i)
	}

	// Operands may name what comes later.
	first, end = d.blocks.take(id)
	require(first < end, "a function has no blocks")
	d.instructions.reach(d.Blocks.ID.wide[end-1], &d.Instructions.Table, &d.Instructions.Block, d.moreInstructions)
	ahead, next := d.instructions, b.Len()
	for i := first; i < end; i++ {
		d.define(d.Blocks.ID.wide[i], blocks, b.NumBlocks()+i-first)
		for at, after := ahead.take(d.Blocks.ID.wide[i]); at < after; at, next = at+1, next+1 {
			d.define(d.Instructions.ID.wide[at], rows, next)
		}
	}
	require(ahead.row > d.instructions.row, "a function has no instructions")
	d.operands.reach(d.Instructions.ID.wide[ahead.row-1], &d.Operands.Table, &d.Operands.User, d.moreOperands)
	for i := first; i < end; i++ {
		for at, after := d.instructions.take(d.Blocks.ID.wide[i]); at < after; at++ {
			d.decodeInstruction(b, at)
		}
		d.name(b, &b.Blocks.Name, uint32(b.EndBlock()), &d.Blocks.Name, i)
	}
	b.EndFunc(global, d.location(d.Functions.Location.wide[row]))
	return uint32(end - first)
}

func (d *decoder) decodeInstruction(b *columnar.Batch, row int) {
	t, start := &d.Instructions, len(b.Operands)
	id, op := t.ID.wide[row], columnar.Opcode(t.Op.at(row))
	for i, end := d.operands.take(id); i < end; i++ {
		b.Operands = append(b.Operands, d.operand(d.Operands.Value.wide[i], d.Operands.Literal.narrow[i]))
	}
	operands := b.Operands[start:]
	require(op != columnar.OpInvalid && op.TakesOperands(len(operands)), "an instruction has the wrong number of operands")

	flags, aux, values := flagsOf(op, &t.Flags, &t.Predicate, row), uint32(0), countValues(op, len(operands))
	if hasAlign(op) {
		require(t.Align.wide[row] > 0, "a memory access has no alignment")
		flags |= alignOf(t.Align.wide[row]).Flags()
	}
	switch {
	case hasElementType(op):
		aux = uint32(d.typeOf(t.ElementType.wide[row]))
	case accessesMemory(op):
		aux = d.decodeAtomic(id, op, &flags)
	case op.Is(columnar.IsCall):
		aux, values = d.decodeCall(b, id, &op, &flags, operands)
	}
	for i, v := range operands {
		switch {
		case i < values:
			require(v.Kind() < columnar.KindBlock, "an operand is not a value")
		case op == columnar.OpExtractValue || op == columnar.OpInsertValue:
			require(isLiteral(v), "an index is not a literal")
		default:
			require(v.Kind() == columnar.KindBlock, "an operand is not a block")
		}
	}

	r := b.EndRow(op, d.typeOf(t.Type.wide[row]), flags, aux)
	d.name(b, &b.Name, uint32(r), &t.Name, row)
	if location := d.location(t.Location.wide[row]); location != 0 {
		columnar.SetOptional(&b.Location, r, location)
	}
	for i, end := d.attachments.take(id); i < end && d.options.Attachments; i++ {
		d.attach(&b.Attachments, &b.Scope, uint32(r), i)
	}
}

// countValues returns how many of a row's operands come before its blocks or its literals.
func countValues(op columnar.Opcode, operands int) int {
	switch op {
	case columnar.OpBr:
		return operands / 3
	case columnar.OpSwitch, columnar.OpPhi:
		return operands / 2
	case columnar.OpIndirectBr, columnar.OpCleanupRet, columnar.OpCatchRet, columnar.OpCatchSwitch, columnar.OpExtractValue:
		return 1
	case columnar.OpInsertValue:
		return 2
	}
	return operands
}

// decodeAtomic adds what the atomics table says of a memory access, and returns its scope.
func (d *decoder) decodeAtomic(id ID, op columnar.Opcode, flags *columnar.Flags) uint32 {
	t := &d.Atomics
	row, end := d.atomics.take(id)
	if row == end {
		require(op == columnar.OpLoad || op == columnar.OpStore, "an atomic instruction has no ordering")
		return 0
	}
	*flags |= columnar.Ordering(t.Ordering.at(row)).Flags()
	switch op {
	case columnar.OpCmpXchg:
		*flags |= columnar.Ordering(t.Failure.at(row)).FailureFlags()
	case columnar.OpAtomicRMW:
		*flags |= columnar.RMW(t.Operation.at(row)).Flags()
	}
	return uint32(d.shared(&t.Scope, row))
}

// decodeCall adds a row to the batch's calls. It returns that, and how many operands are not successors.
func (d *decoder) decodeCall(b *columnar.Batch, id ID, op *columnar.Opcode, flags *columnar.Flags, operands []columnar.Value) (uint32, int) {
	t := &d.Calls
	row, end := d.calls.take(id)
	require(end == row+1 && t.Args.narrow[row] >= 0, "a call has no row in the table of calls")
	call := columnar.Call{Signature: columnar.TypeID(d.findOr(t.Signature.wide[row], inType, columnar.None)), Conv: conventionOf(t.Conv.bytesAt(row)),
		Attrs: columnar.AttrListID(d.findOr(t.Attrs.wide[row], inList, 0)), NumArgs: uint32(t.Args.narrow[row])}
	values := 1 + int(call.NumArgs)
	for i, end := d.bundles.take(id); i < end; i++ {
		size := uint32(d.Bundles.Size.narrow[i])
		b.Calls.AddBundle(d.shared(&d.Bundles.Tag, i), size)
		values += int(size)
	}
	successors := len(operands) - values
	require(*op == columnar.OpCall && successors == 0 || *op == columnar.OpInvoke && successors == 2 ||
		*op == columnar.OpCallBr && successors > 0, "a call's operands are not its arguments and bundles")
	if operands[0].Kind() == columnar.KindGlobal {
		call.Intrinsic = d.m.Globals.Intrinsic[operands[0].Global()]
	}
	if *op == columnar.OpCall {
		if *flags |= columnar.TailKind(t.Tail.at(row)).Flags(); call.Intrinsic != columnar.NotIntrinsic {
			*op = columnar.OpIntrinsic
		}
	}
	return uint32(b.Calls.Add(&call)), values
}
