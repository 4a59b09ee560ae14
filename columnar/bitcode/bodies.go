package bitcode

import (
	"errors"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
	"github.com/batchc/batchc/kernels"
)

// What a row costs in a function block, on average.
const (
	bitsPerRow      = 64
	bitsPerDebugRow = 224
)

func (r *reader) estimateRows(b body) int {
	bits := b.end - b.start
	rows := bits / bitsPerRow
	if len(r.module.Files.Name) > 0 {
		rows = bits / bitsPerDebugRow
	}
	return int(rows) + len(r.module.Types.MembersOf(r.module.Globals.ValueType[b.global]))
}

// divideBodies groups the bodies into batches of about columnar.BatchRows rows.
func (r *reader) divideBodies() {
	rows := columnar.BatchRows
	for i, b := range r.bodies {
		if rows >= columnar.BatchRows {
			r.firstBody, rows = append(r.firstBody, uint32(i)), 0
		}
		rows += r.estimateRows(b)
	}
	r.firstBody = append(r.firstBody, uint32(len(r.bodies)))
}

// Batches implements columnar.Bodies.
func (r *reader) Batches() int { return len(r.firstBody) - 1 }

// Load implements columnar.Bodies.
func (r *reader) Load(i int, into *columnar.Batch) error {
	d := r.decoderOf(into)
	err := d.decodeBatch(r.bodies[r.firstBody[i]:r.firstBody[i+1]], into)
	if err == nil {
		d.upgrader.Run(r.upgrades, into)
	} else if cause, ok := errors.AsType[*columnar.Error](err); ok {
		placed := *cause
		placed.Global, err = r.module.GlobalString(d.function), &placed
	}
	return err
}

// decoder is the state of Load. It stays with a batch, and its buffers serve one module after another.
type decoder struct {
	*reader
	// valueTable starts with a copy of the module's slots, so that an operand is one lookup.
	valueTable
	batch    *columnar.Batch
	function columnar.GlobalID

	records, inner cursor
	nodes          nodeTable
	upgrader       upgrade.Upgrader

	firstBlock, numBlocks uint64
	rows                  columnar.Row // how many the batch has
	// pendingRows has the row of each forward reference in this function.
	pendingRows []columnar.Row
	// unlocated is what rows was after the latest dropped instruction, or before the first.
	unlocated columnar.Row
	location  columnar.LocationID // of the latest instruction that had one
	start     columnar.LocationID
	// dropped has, for each dropped instruction of this function, how many were before it in the file.
	dropped  []uint32
	firstRow columnar.Row     // after the parameters
	bundled  []columnar.Value // operands that wait for a call
	untold   []uint32         // see untoldType
}

func (r *reader) decoderOf(b *columnar.Batch) *decoder {
	d, exists := b.LoaderState.(*decoder)
	if !exists {
		d = new(decoder)
		b.LoaderState = d
	}
	if d.reader != r {
		const roomForLocals = 256
		d.reader = r
		d.slots = append(kernels.Resize(d.slots, len(r.values.slots)+roomForLocals)[:0], r.values.slots...)
		d.nodes = nodeTable{reader: r, values: &d.valueTable, inherited: append(d.nodes.inherited[:0], r.nodes.inherited...), local: d.nodes.local}
	}
	return d
}

func (d *decoder) decodeBatch(bodies []body, into *columnar.Batch) (err error) {
	defer columnar.Catch(&err)
	into.Reset(d.module)
	d.batch, d.constants = into, &into.Local
	d.depths, d.blockAddresses = d.depths[:0], d.blockAddresses[:0]
	d.nodes.forgetBatch()
	d.rows = 0
	d.reserveRows(bodies)
	for _, b := range bodies {
		d.decodeFunction(b)
	}
	d.trimRows()
	return nil
}

// declaredBlocks reads the record that starts every body.
func declaredBlocks(c *cursor) uint32 {
	code, fields := c.next()
	// Each block takes at least the abbreviation ID of its terminator.
	if code != funcDeclareBlocks || len(fields) != 1 || fields[0]-1 >= min((c.end-c.start)/2, columnar.MaxIndex/2) {
		panic(damaged("a function does not start with a sound count of its blocks"))
	}
	return uint32(fields[0])
}

func (d *decoder) decodeFunction(f body) {
	b := d.batch
	d.function, d.slots = f.global, d.slots[:len(d.values.slots)]
	d.pendingRows, d.location, d.start = d.pendingRows[:0], 0, 0
	d.dropped, d.bundled, d.untold = d.dropped[:0], d.bundled[:0], d.untold[:0]
	d.nodes.enterFunction()
	d.firstBlock, d.numBlocks = uint64(b.NumBlocks()), uint64(declaredBlocks(d.open(&d.records, f.block)))
	for i, param := range d.module.Types.Params(d.module.Globals.ValueType[f.global]) {
		if int(d.rows) == len(b.Op) {
			d.stretchRows()
		}
		setRow(&b.Instructions, d.rows, row{op: columnar.OpParam, typ: param, aux: uint32(i)})
		d.define(d.rows.Value(), param)
		d.rows++
	}
	d.firstRow, d.unlocated = d.rows, d.rows

	d.decodeInstructions()

	if last := len(b.Blocks.FirstRow) - 1; uint64(last) != d.firstBlock+d.numBlocks || b.Blocks.FirstRow[last] != d.rows {
		panic(damaged("the function's instructions do not make up its %d blocks", d.numBlocks))
	}
	for origin := range uint32(d.numBlocks) {
		b.Blocks.Origin = append(b.Blocks.Origin, origin)
	}
	if d.hasBundles() {
		panic(damaged("an operand bundle has no call"))
	}
	if d.rows > columnar.MaxIndex/2 || b.Local.Len() > columnar.MaxIndex/2 {
		panic(unsupported("a function of over %d instructions or constants", columnar.MaxIndex/2))
	}
	d.resolveOperands()
	d.learnUntoldTypes()
	b.EndFunc(f.global, d.start)
}

// resolveOperands fills in the function's forward references.
func (d *decoder) resolveOperands() {
	b := d.batch
	if d.hasDebugIntrinsics { // any operand might name one
		d.resolvePending(b.Operands[b.First[d.firstRow]:])
		return
	}
	for _, r := range slices.Compact(d.pendingRows) {
		d.resolvePending(b.OperandsOf(r))
	}
}

func (d *decoder) decodeInnerBlock(inner block) {
	switch inner.id {
	case blockConstants:
		d.readConstants(d.reader, d.open(&d.inner, inner))
		d.checkBlockAddresses(d.reader)
	case blockMetadata:
		d.nodes.setFunctionBlock(inner)
	case blockAttachments:
		if d.options.Attachments || len(d.module.Files.Name) > 0 {
			d.readAttachments(d.open(&d.inner, inner))
		}
	case blockValueNames:
		if d.options.Names || d.module.Globals.Conv[d.function].IsKernel() {
			d.readNames(d.open(&d.inner, inner))
		}
	}
}

func (d *decoder) readNames(c *cursor) {
	b := d.batch
	for code, fields := range c.records {
		need(fields, 1)
		switch code {
		case nameOfValue:
			if v := d.at(fields[0]).value; v.IsRow() {
				columnar.SetOptional(&b.Name, v.Row(), b.Strings.AddBytes(c.text(fields[1:])))
			}
		case nameOfBlock:
			columnar.SetOptional(&b.Blocks.Name, d.blockAt(fields[0]).Block(), b.Strings.AddBytes(c.text(fields[1:])))
		}
	}
}

// readAttachments reads the metadata of the function and of its instructions.
func (d *decoder) readAttachments(c *cursor) {
	attachments := &d.batch.Attachments
	for _, fields := range c.records {
		if len(fields)%2 == 0 {
			d.findStart(fields)
			continue
		}
		if !d.options.Attachments {
			return // the function's own come first
		}
		before, isDropped := slices.BinarySearch(d.dropped, uint32(fields[0]))
		if isDropped {
			continue
		}
		row := uint64(d.firstRow) + uint64(uint32(fields[0])) - uint64(before)
		if last := len(attachments.Owner) - 1; row >= uint64(d.rows) || last >= 0 && row < uint64(attachments.Owner[last]) {
			panic(damaged("metadata is attached to an instruction that does not exist, or out of order"))
		}
		d.nodes.attach(attachments, uint32(row), fields[1:])
	}
}
