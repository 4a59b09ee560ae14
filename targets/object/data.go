package object

import (
	"debug/elf"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// dataBuilder lays out everything of a module but its functions.
type dataBuilder struct {
	*layout
	encoder  encoder
	maker    symbolMaker
	source   sourceID
	attached map[columnar.GlobalID]sectionMetadata
	literals sectionID // once there is one
	total    uint64    // the size of the initializers so far
}

// addData places the module's variables and records its aliases and ifuncs.
func (l *layout) addData() {
	d := &dataBuilder{layout: l, source: l.addSource(stream{}, nil)}
	d.maker.resetSymbols()
	d.attached = l.sectionMetadata()
	d.encoder = encoder{plan: l.plan, symbols: &d.maker, scope: columnar.Scope{Module: l.module}}
	constants, globals := &l.module.Constants, &l.module.Globals
	d.encoder.data = make([]byte, 0, 2*len(constants.Data)+8*len(constants.Operands))
	d.encoder.relocs = make([]reloc, 0, len(constants.Operands))
	for id := range columnar.GlobalID(globals.Len()) {
		if !globals.IsEmitted(id) {
			continue
		}
		if d.encoder.owner = id; d.addLiteral(id) {
			continue
		}
		d.checkPlacement(id)
		switch globals.Kind[id] {
		case columnar.GlobalVariable:
			d.addVariable(id)
		case columnar.GlobalAlias, columnar.GlobalIFunc:
			d.addAlias(id)
		}
	}
	d.addDependentLibraries()
	l.sources[d.source] = source{d.encoder.stream, l.adopt(&d.maker.symbolTables)}
}

// addLiteral is a short cut for string literals, which are most of the variables
// of most modules. It reports whether the global is one.
func (d *dataBuilder) addLiteral(id columnar.GlobalID) bool {
	const literalFlags = columnar.GlobalConstant | columnar.GlobalUnnamedAddr
	g, e := &d.module.Globals, &d.encoder
	if g.Linkage[id] != columnar.Private || g.Flags[id]&literalFlags != literalFlags || g.Align[id] != byteAlign ||
		g.Section[id] != 0 || g.Attrs[id] != 0 || g.TLS[id] != columnar.NotThreadLocal || g.Type[id] != columnar.Ptr ||
		d.isSeparable(id) || !e.scope.IsConstKind(g.Init[id], columnar.ConstData) {
		return false
	}
	text, types := e.scope.Const(g.Init[id]), &d.module.Types
	if t := text.Type(); types.Kind[t] != columnar.TypeArray || types.Elem(t) != columnar.I8 || !isString(text.Data(), 1) {
		return false
	}
	if d.literals == undefined {
		d.literals = d.section(shared(&literalSection))
	}
	mark := e.mark()
	e.bytes(text.Data()...)
	d.define(symbolID(id), d.place(d.literals, byteAlign, d.source, e.since(mark)), uint64(len(text.Data())))
	return true
}

func (d *dataBuilder) checkPlacement(id columnar.GlobalID) {
	globals := &d.module.Globals
	if comdat := globals.Comdat[id]; comdat != columnar.None {
		if kind := d.module.Comdats.Kind[comdat]; kind != columnar.ComdatAny && kind != columnar.ComdatNoDeduplicate {
			d.encoder.refuse("comdat selection kind %s", columnar.ComdatKindNames[kind])
		}
	}
	if section := globals.Section[id]; section != 0 && strings.Contains(d.module.Strings.Get(section), "\x00") {
		d.encoder.refuse("section name with a NUL byte")
	}
}

func (d *dataBuilder) addAlias(id columnar.GlobalID) {
	globals, e := &d.module.Globals, &d.encoder
	e.steps = maxFoldSteps
	value := e.fold(globals.Init[id])
	switch {
	case value.minus != NoSymbol || value.plus != NoSymbol && value.plus.kind() != kindPlain:
		e.refuse("alias of something other than a global")
	case value.plus == NoSymbol:
		d.define(symbolID(id), place{absoluteSection, uint64(value.addend)}, 0)
	default:
		d.equate(symbolID(id), symbolID(value.plus), value.addend)
		d.symbols[id].size = d.module.Types.Size[globals.ValueType[id]]
	}
}

func (d *dataBuilder) addVariable(id columnar.GlobalID) {
	globals, types := &d.module.Globals, &d.module.Types
	size := types.Size[globals.ValueType[id]]
	switch {
	case d.module.Strings.Get(globals.Section[id]) == "llvm.metadata":
	case d.machine.UnplacedSpaces>>types.Len[globals.Type[id]]&1 != 0:
	case globals.Linkage[id] == columnar.Appending:
		d.addSpecial(id)
	case !types.IsSized(globals.ValueType[id]):
		d.encoder.refuse("variable of type %s", d.module.TypeString(globals.ValueType[id]))
	case globals.Linkage[id] == columnar.Common && globals.TLS[id] == columnar.NotThreadLocal:
		d.define(symbolID(id), place{commonSection, d.variableAlign(id).Bytes()}, max(size, 1))
	default:
		d.addInitialized(id, size)
	}
}

func (d *dataBuilder) addInitialized(id columnar.GlobalID, size uint64) {
	e, initial := &d.encoder, d.module.Globals.Init[id]
	if !e.scope.IsConstKind(initial, columnar.ConstZero) && !e.scope.IsUndefined(initial) {
		if d.total += size; d.total > maxContentSize {
			e.refuse("more than 2 GiB of initialized data")
		}
	}
	mark := e.mark()
	e.holes, e.origin = e.holes[:0], int64(mark.start)
	e.constant(initial)
	content := e.since(mark)
	zero := content.firstReloc == content.endReloc && isZero(e.data[mark.start:])

	align := d.variableAlign(id)
	spec := d.variableSection(id, content, align, zero)
	if attached, found := d.attached[id]; found {
		d.applyMetadata(id, &spec, attached)
	}
	room := size
	if !spec.named {
		room = max(size, 1) // distinct variables have distinct addresses
	}
	at := d.reserve(d.sectionFor(id, spec), align, room)
	d.define(symbolID(id), at, size)
	if zero {
		e.truncate(mark)
		return
	}
	if spec.format == elf.SHT_NOBITS {
		e.refuse("initializer that is not zero in section %s", spec.name)
	}
	for _, hole := range e.holes {
		before := extent{content.start, hole.at.start, content.firstReloc, hole.at.firstReloc}
		d.fill(at, d.source, before)
		at.offset += before.size() + hole.size
		content.start, content.firstReloc = before.end, before.endReloc
	}
	d.fill(at, d.source, content)
}
