package object

import (
	"encoding/binary"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// Label is a position in the current function.
type Label uint32

const unbound = columnar.None

// Fragment collects the output of one batch. A worker keeps one and reuses it
// for every batch of every module. The zero value is ready for Reset.
//
// Symbols and exception tables may be made at any time after Reset. Everything
// else belongs between BeginFunction and EndFunction, and applies at the end of
// Code, which in text must be the start of a line.
type Fragment struct {
	// Code is where the target appends machine code, or lines of assembly if InText.
	// It also holds the batch's earlier functions.
	Code []byte
	// Listing, if the caller sets it, is filled beside Code.
	Listing *Listing

	symbolMaker
	plan *plan
	err  error // the first refusal

	relocs                []reloc
	tables, frames, lines stream
	text                  []byte
	functions             []function
	tablePlaces           []tablePlace
	blockPlaces           []blockPlace
	bodies, renamed       []columnar.GlobalID
	cies                  []cieRecord
	exceptions            exceptionTables
	stackMaps             stackMaps

	// The current function.
	batch      *columnar.Batch
	id         columnar.FuncID
	current    function
	firstBlock int      // in blockPlaces
	labels     []uint32 // offsets in Code, or unbound
	references []labelReference
	jumpTables []jumpTable
	jumpLabels []Label
	frameSteps []frameStep
	lineSteps  []lineStep
	location   columnar.LocationID
	callSites  []callSite
	patchSite  patchSite

	scratch    stream
	removed    []uint32
	insertions insertions
}

// function is where a function lies in its fragment's code.
type function struct {
	extent
	entry            uint32 // after the prefix data
	global           columnar.GlobalID
	align            columnar.Align // beyond what the global asks
	inText, hasLines bool
}

// tablePlace is where a jump table or an exception table lies in its fragment's tables.
type tablePlace struct {
	extent
	symbol Symbol
	kind   *sectionKind
}

// blockPlace defines the address of a block.
type blockPlace struct {
	symbol Symbol
	offset uint32 // in Code, and from the function's entry once the function has ended
	inText bool
}

type labelReference struct {
	at    uint32
	label Label
}

type jumpTable struct {
	symbol     Symbol
	first, end int // in jumpLabels
}

// Reset empties the fragment for a batch of the writer's module.
func (f *Fragment) Reset(w *Writer) {
	f.plan, f.err = &w.plan, nil
	f.Code, f.relocs, f.text = f.Code[:0], f.relocs[:0], f.text[:0]
	f.tables.reset()
	f.frames.reset()
	f.lines.reset()
	f.functions, f.tablePlaces, f.blockPlaces = f.functions[:0], f.tablePlaces[:0], f.blockPlaces[:0]
	f.bodies, f.renamed, f.cies = f.bodies[:0], f.renamed[:0], f.cies[:0]
	if f.Listing != nil {
		f.Listing.reset()
	}
	f.resetSymbols()
	f.exceptions.reset()
	f.stackMaps.Reset()
	f.stackMaps.positions = f.stackMaps.positions[:0]
}

// Options returns the options of the fragment's writer.
func (f *Fragment) Options() Options { return f.plan.options }

func (f *Fragment) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// BeginFunction starts a function. It is in text if asText is set or the writer makes text.
func (f *Fragment) BeginFunction(batch *columnar.Batch, id columnar.FuncID, asText bool) {
	f.BeginPadded(batch, id, asText, nil)
}

// BeginPadded is BeginFunction with padding before the entry, for a tracer to patch.
func (f *Fragment) BeginPadded(batch *columnar.Batch, id columnar.FuncID, asText bool, padding []byte) {
	f.batch, f.id, f.firstBlock, f.location = batch, id, len(f.blockPlaces), 0
	f.labels, f.references = f.labels[:0], f.references[:0]
	f.jumpTables, f.jumpLabels = f.jumpTables[:0], f.jumpLabels[:0]
	f.frameSteps, f.lineSteps, f.callSites = f.frameSteps[:0], f.lineSteps[:0], f.callSites[:0]
	f.current = function{
		extent: extent{start: uint32(len(f.Code)), firstReloc: uint32(len(f.relocs))},
		global: batch.Funcs.Global[id],
		inText: asText || f.plan.options.Assembly,
	}
	globals := &f.plan.module.Globals
	if prefix := globals.Prefix[f.current.global]; prefix != columnar.NoValue {
		f.fail(f.embed(prefix, true))
	}
	f.patchSite = patchSite{}
	signature := f.plan.signatures[f.current.global]
	if len(padding) > 0 {
		f.embedStream(&stream{data: padding})
		f.patchSite = patchSite{exists: true, offset: -int32(len(padding) + len(signature))}
	}
	if len(signature) > 0 {
		f.embedStream(&stream{data: signature})
	}
	f.current.entry = uint32(len(f.Code))
	f.Line(batch.Funcs.Location[id])
	if prologue := globals.Prologue[f.current.global]; prologue != columnar.NoValue {
		f.fail(f.embed(prologue, false))
	}
}

// InText reports whether the current function is emitted as assembly text.
func (f *Fragment) InText() bool { return f.current.inText }

// NewLabels returns the first of n consecutive new labels. A function's first label is 0.
func (f *Fragment) NewLabels(n int) Label {
	first := len(f.labels)
	for range n {
		f.labels = append(f.labels, unbound)
	}
	return Label(first)
}

// Bind puts a label at the current position.
func (f *Fragment) Bind(label Label) { f.labels[label] = uint32(len(f.Code)) }

// Offset returns the position of a label in Code, if it is bound already.
func (f *Fragment) Offset(label Label) (offset int, bound bool) {
	return int(f.labels[label]), f.labels[label] != unbound
}

// Refer has EndFunction add, to the 32-bit field at Code[offset:], the distance
// from the field's end to a label. It is not for text.
func (f *Fragment) Refer(offset int, label Label) {
	f.references = append(f.references, labelReference{uint32(offset), label})
}

// Relocate leaves the field at Code[offset:] to the linker. It is not for text.
func (f *Fragment) Relocate(offset int, kind RelocKind, symbol Symbol, addend int32) {
	f.relocs = append(f.relocs, newReloc(offset, kind, symbol, addend))
}

// JumpTable returns the symbol of a read-only table that holds, for each label,
// its signed 32-bit distance from the start of the table.
func (f *Fragment) JumpTable(labels []Label) Symbol {
	symbol, first := f.newTable(), len(f.jumpLabels)
	f.jumpLabels = append(f.jumpLabels, labels...)
	f.jumpTables = append(f.jumpTables, jumpTable{symbol, first, len(f.jumpLabels)})
	return symbol
}

// newTable returns the symbol of the current function's next table.
func (f *Fragment) newTable() Symbol {
	return f.addLocal(local{kind: localTable, global: f.current.global, number: uint32(len(f.jumpTables))})
}

// BlockAddress defines, at the current position, the address of the block with
// this Blocks.Origin. An address that nothing defines is that of its function.
func (f *Fragment) BlockAddress(origin uint32) {
	f.blockPlaces = append(f.blockPlaces, blockPlace{f.block(f.current.global, origin), uint32(len(f.Code)), f.current.inText})
}

// EndFunction finishes the function. Every label that it uses must be bound.
func (f *Fragment) EndFunction() {
	current := &f.current
	current.end, current.endReloc = uint32(len(f.Code)), uint32(len(f.relocs))
	current.hasLines = len(f.lineSteps) > 0 && len(f.plan.module.Files.Name) > 0
	if f.Listing != nil {
		f.endListing()
	}
	if !f.plan.module.Globals.IsEmitted(current.global) {
		f.Code, f.relocs, f.blockPlaces = f.Code[:current.start], f.relocs[:current.firstReloc], f.blockPlaces[:f.firstBlock]
		return
	}
	if current.inText {
		f.printFunction()
		f.Code = f.Code[:current.start]
	} else {
		f.encodeFunction()
	}
	f.functions = append(f.functions, *current)
}

func (f *Fragment) encodeFunction() {
	for _, reference := range f.references {
		field := f.Code[reference.at:]
		distance := f.position(reference.label) + f.current.entry - (reference.at + 4)
		binary.LittleEndian.PutUint32(field, binary.LittleEndian.Uint32(field)+distance)
	}
	for i := f.firstBlock; i < len(f.blockPlaces); i++ {
		f.blockPlaces[i].offset -= f.current.entry
	}
	for _, table := range f.jumpTables {
		mark := f.tables.mark()
		for i, label := range f.jumpLabels[table.first:table.end] {
			f.tables.field(&f.plan.machine.Relative, field32, f.body(), int32(f.position(label))+int32(4*i))
		}
		f.tablePlaces = append(f.tablePlaces, tablePlace{f.tables.since(mark), table.symbol, &readOnlySection})
	}
	f.encodePatchSite()
	if f.plan.machine.CIE != nil {
		f.encodeFrame()
	}
	if f.current.hasLines {
		f.encodeLines()
	}
}

// position returns the distance of a bound label from the function's entry.
func (f *Fragment) position(label Label) uint32 {
	if f.labels[label] == unbound {
		panic("object: a label is used but never bound")
	}
	return f.labels[label] - f.current.entry
}

// body returns the symbol of the current function's entry.
func (f *Fragment) body() Symbol { return kindBody | Symbol(f.current.global) }

// batchOutput is what the writer keeps of a fragment.
type batchOutput struct {
	symbolTables
	code, tables, frames, lines stream
	text                        []byte
	functions                   []function
	tablePlaces                 []tablePlace
	blockPlaces                 []blockPlace
	bodies                      []columnar.GlobalID // the globals that text reaches by the label of their definition
	renamed                     []columnar.GlobalID // those that it reaches by a plain name in place of a quoted one
}

func (f *Fragment) output() batchOutput {
	code := stream{f.Code, f.relocs}
	return batchOutput{
		symbolTables: symbolTables{slices.Clone(f.locals), slices.Clone(f.expressions)},
		code:         code.clone(), tables: f.tables.clone(), frames: f.frames.clone(), lines: f.lines.clone(),
		text: slices.Clone(f.text), functions: slices.Clone(f.functions),
		bodies: slices.Clone(f.bodies), renamed: slices.Clone(f.renamed),
		tablePlaces: slices.Clone(f.tablePlaces), blockPlaces: slices.Clone(f.blockPlaces),
	}
}
