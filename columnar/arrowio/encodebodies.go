package arrowio

import (
	"iter"

	"github.com/batchc/batchc/columnar"
)

// encodings fill disjoint sets of tables, of about equal cost. Together they fill all but modules.
var encodings = [...]func(*encoder){
	(*encoder).encodeAllOperands, (*encoder).encodeAllInstructions, (*encoder).encodeAllConstants, (*encoder).encodeTheRest,
}

func (e *encoder) encodeAllOperands() {
	for _, b := range e.eachBatch() {
		e.appendOperands(e.Operands.operands(), e.ids.values[columnar.KindRow], b.First, b.Operands, b.Op)
		e.spill(&e.Operands.Table)
	}
}

func (e *encoder) encodeAllInstructions() {
	for _, b := range e.eachBatch() {
		e.encodeInstructions(b.Batch)
		e.spill(&e.Instructions.Table)
	}
}

func (e *encoder) encodeAllConstants() {
	e.encodeConstants(&e.module.Constants, -1)
	for i, b := range e.eachBatch() {
		e.encodeConstants(&b.Local, i)
	}
}

func (e *encoder) encodeTheRest() {
	e.encodeTypes()
	e.encodeGlobals()
	e.encodeAttributes()
	e.encodeAttachments(&e.module.Attachments, columnar.KindGlobal)
	for i, b := range e.eachBatch() {
		e.encodeFunctions(b, i)
		e.encodeLocations(&b.Locations, i)
		e.encodeDetails(b.Batch)
		e.encodeAttachments(&b.Attachments, columnar.KindRow)
	}
}

// eachBatch yields the batches, with the numbering at each in turn.
func (e *encoder) eachBatch() iter.Seq2[int, *snapshotBatch] {
	return func(yield func(int, *snapshotBatch) bool) {
		for i := range e.batches {
			if e.ids.enter(e.batches[i].Batch); !yield(i, &e.batches[i]) {
				return
			}
		}
	}
}

// appendOperands appends the operands of consecutive users, a column at a time.
// ops tells the parameters among the rows.
func (e *encoder) appendOperands(t operandColumns, firstUser ID, first []uint32, all []columnar.Value, ops []columnar.Opcode) {
	operands := all[first[0]:first[len(first)-1]]
	users, positions := extend(&t.user.wide, len(operands)), extend(&t.position.narrow, len(operands))
	for user, start := range first[:len(first)-1] {
		at := start - first[0]
		for position := range first[user+1] - start {
			users[at+position], positions[at+position] = firstUser+ID(user), int32(position)
		}
	}

	var codes [8]int16
	copy(codes[:], t.kind.words.codes[:columnar.KindLiteral+1])
	codes[columnar.NoValue.Kind()] = t.kind.words.codes[kindNull]
	kinds, values := extend(&t.kind.codes, len(operands)), extend(&t.value.wide, len(operands))
	literals, parameter := extend(&t.literal.narrow, len(operands)), t.kind.words.codes[kindParameter]
	for i, v := range operands {
		kinds[i], values[i], literals[i] = codes[v.Kind()], e.ids.of(v), -1
		if v.Kind() == columnar.KindLiteral {
			literals[i] = int32(v.Index())
		}
		// Any other value looks at the last row, which is a terminator. That spares a branch.
		if len(ops) > 0 && ops[min(uint32(v), uint32(len(ops)-1))] == columnar.OpParam {
			kinds[i] = parameter
		}
	}
}

func (e *encoder) encodeInstructions(b *columnar.Batch) {
	t := &e.Instructions
	for f := range columnar.FuncID(b.NumFuncs()) {
		first, end := b.InstructionRows(f)
		repeat(&t.Function.wide, e.ids.of(b.Funcs.Global[f].Value()), int(end-first))
		for block, after := b.FuncBlocks(f); block < after; block++ {
			repeat(&t.Block.wide, e.ids.of(block.Value()), int(b.Blocks.FirstRow[block+1]-max(b.Blocks.FirstRow[block], first)))
		}
		e.appendRows(b, first, end)
	}
}

// appendRows fills the columns of instructions that depend on the row alone.
func (e *encoder) appendRows(b *columnar.Batch, first, end columnar.Row) {
	t, n, flagSets := &e.Instructions, int(end-first), flagSets()
	ids, types := extend(&t.ID.wide, n), extend(&t.Type.wide, n)
	opcodes, flagCodes, predicates := extend(&t.Op.codes, n), extend(&t.Flags.codes, n), extend(&t.Predicate.codes, n)
	aligns, elements, locations := extend(&t.Align.wide, n), extend(&t.ElementType.wide, n), extend(&t.Location.wide, n)
	names, callees := extend(&t.Name.ends, n), extend(&t.Callee.ends, n)
	for i, op := range b.Op[first:end] {
		r := first + columnar.Row(i)
		flags := b.Flags[r]
		ids[i], types[i] = e.ids.values[columnar.KindRow]+ID(r), e.ids.ofType(b.Type[r])
		opcodes[i], flagCodes[i] = t.Op.words.codes[op], t.Flags.words.codes[flagSets.number(op, flags)]
		predicates[i], aligns[i], elements[i] = noCode, -1, noID
		locations[i] = unlessZero(e.ids.locations, columnar.Optional(b.Location, r))
		if hasAlign(op) {
			aligns[i] = int64(flags.Align().Bytes())
		}
		switch {
		case hasElementType(op):
			elements[i] = e.ids.types + ID(b.Aux[r])
		case hasPredicate(op):
			predicates[i] = t.Predicate.words.codes[flags.Predicate()]
		case op.Is(columnar.IsCall):
			t.Callee.data = append(t.Callee.data, calleeName(b, r)...)
		}
		if name := columnar.Optional(b.Name, r); name != 0 {
			t.Name.data = append(t.Name.data, b.Strings.Get(name)...)
		}
		names[i], callees[i] = int32(len(t.Name.data)), int32(len(t.Callee.data))
	}
}

func (e *encoder) encodeFunctions(b *snapshotBatch, batch int) {
	t, params, blocks := &e.Functions, &e.Parameters, &e.Blocks
	for f := range columnar.FuncID(b.NumFuncs()) {
		global := b.Funcs.Global[f]
		id := e.ids.of(global.Value())
		first, _ := b.FuncRows(f)
		body, end := b.InstructionRows(f)
		entry, after := b.FuncBlocks(f)
		t.ID.Add(id)
		t.Name.Add(e.module.GlobalName(global))
		t.Type.Add(e.ids.ofType(e.module.Globals.ValueType[global]))
		t.Hash.Add(int64(b.hashes[f]))
		t.Blocks.Add(int(after - entry))
		t.Instructions.Add(int(end - body))
		t.Location.Add(unlessZero(e.ids.locations, b.Funcs.Location[f]))
		t.Batch.Add(batch)
		for r := first; r < body; r++ {
			params.ID.Add(e.ids.of(r.Value()))
			params.Function.Add(id)
			params.Position.Add(int(r - first))
			params.Type.Add(e.ids.ofType(b.Type[r]))
			params.Name.Add(b.Strings.Get(columnar.Optional(b.Name, r)))
		}
		for block := entry; block < after; block++ {
			blocks.ID.Add(e.ids.of(block.Value()))
			blocks.Function.Add(id)
			blocks.Position.Add(int(block - entry))
			blocks.Name.Add(b.Strings.Get(columnar.Optional(b.Blocks.Name, block)))
			blocks.Instructions.Add(int(b.Blocks.FirstRow[block+1] - max(b.Blocks.FirstRow[block], body)))
		}
	}
	e.spill(&t.Table, &params.Table, &blocks.Table)
}

func (e *encoder) encodeLocations(locations *columnar.Locations, batch int) {
	t := &e.Locations
	for i := 1; i < len(locations.File); i++ {
		t.ID.Add(e.ids.locations + ID(i))
		t.File.Add(e.ids.files + ID(locations.File[i]))
		t.Line.Add(int64(locations.Line[i]))
		t.Column.Add(int64(locations.Column[i]))
		t.Batch.Add(batch)
	}
	e.spill(&t.Table)
}

// encodeDetails fills the tables that only some instructions have a row in.
func (e *encoder) encodeDetails(b *columnar.Batch) {
	atomics := &e.Atomics
	for i, op := range b.Op {
		r, flags := columnar.Row(i), b.Flags[i]
		if op.Is(columnar.IsCall) {
			e.encodeCall(b, r)
		} else if isAtomic(op, flags) {
			atomics.Instruction.Add(e.ids.of(r.Value()))
			atomics.Ordering.add(int(flags.Ordering()))
			atomics.Failure.addIf(op == columnar.OpCmpXchg, int(flags.FailureOrdering()))
			atomics.Operation.addIf(op == columnar.OpAtomicRMW, int(flags.RMW()))
			atomics.Scope.Add(e.text(columnar.SyncScope(b.Aux[r])))
		}
	}
	e.spill(&e.Calls.Table, &e.Bundles.Table, &atomics.Table)
}

func (e *encoder) encodeCall(b *columnar.Batch, r columnar.Row) {
	t, bundles, id, call := &e.Calls, &e.Bundles, e.ids.of(r.Value()), b.Calls.At(columnar.CallID(b.Aux[r]))
	t.Instruction.Add(id)
	t.Signature.Add(nullUnless(call.Signature != columnar.NoType, e.ids.ofType(call.Signature)))
	t.Args.Add(int(call.NumArgs))
	t.Attrs.Add(unlessZero(e.ids.lists, call.Attrs))
	t.Conv.Add(call.Conv.String())
	t.Tail.add(int(b.Flags[r].TailKind()))
	position := 1 + int(call.NumArgs)
	for i := b.Calls.FirstBundle[b.Aux[r]]; i < b.Calls.FirstBundle[b.Aux[r]+1]; i++ {
		bundles.Instruction.Add(id)
		bundles.Tag.Add(e.text(b.Calls.BundleTag[i]))
		bundles.First.Add(position)
		bundles.Size.Add(int(b.Calls.BundleSize[i]))
		position += int(b.Calls.BundleSize[i])
	}
}

// encodeExtras appends the rows of other tables, and turns their values into IDs.
func (e *encoder) encodeExtras(tables map[string]*Table) {
	add := func(extras []*Table) {
		for _, rows := range extras {
			t := tables[rows.name]
			repeat(&rows.module.wide, e.ids.module, rows.rows())
			for _, c := range rows.columns {
				for i := 0; c.isValue && i < len(c.wide); i++ {
					c.wide[i] = e.ids.of(columnar.Value(c.wide[i]))
				}
			}
			t.appendRows(rows, 0, rows.rows())
			e.spill(t)
		}
	}
	for i := range e.eachBatch() {
		add(e.extras[i])
	}
	add(e.extras[len(e.batches)])
}
