package object

import (
	"bytes"
	"cmp"
	"debug/elf"
	"fmt"
	"slices"
	"strconv"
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
	d.encoder.data = make([]byte, 0, len(constants.Data)+8*len(constants.Operands))
	d.encoder.relocs = make([]reloc, 0, len(constants.Operands)/2)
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

// variableSection chooses a variable's section from its encoded initializer.
func (d *dataBuilder) variableSection(id columnar.GlobalID, content extent, align columnar.Align, zero bool) sectionSpec {
	globals := &d.module.Globals
	relocs := d.encoder.relocs[content.firstReloc:]
	name := d.module.Strings.Get(globals.Section[id])
	// "#pragma clang section" names a section for each kind in an attribute.
	kind, attribute := &dataSection, "data-section"
	switch constant := globals.Flags[id]&columnar.GlobalConstant != 0; {
	case globals.TLS[id] != columnar.NotThreadLocal && zero:
		kind, attribute = &threadZeroSection, ""
	case globals.TLS[id] != columnar.NotThreadLocal:
		kind, attribute = &threadDataSection, ""
	case constant && d.options.Relocation == PIC && slices.ContainsFunc(relocs, d.isSetAtLoadTime):
		kind, attribute = &relocatedSection, "relro-section"
	case constant:
		kind, attribute = &readOnlySection, "rodata-section"
	case zero:
		kind, attribute = &zeroSection, "bss-section"
	}
	if name == "" && globals.Attrs[id] != 0 && attribute != "" {
		name, _ = d.module.StringAttr(d.module.FunctionAttrs(id), attribute)
	}
	if name == "" && d.isLarge(id) {
		kind = largeSections[kind]
	}
	if kind == &readOnlySection && name == "" && len(relocs) == 0 && len(d.encoder.holes) == 0 &&
		globals.Flags[id]&columnar.GlobalUnnamedAddr != 0 && !d.isSeparable(id) {
		if merged, ok := d.mergeableSection(globals.ValueType[id], d.encoder.data[content.start:], align); ok {
			return shared(&merged)
		}
	}
	return d.sectionOf(id, kind, name, d.options.DataSections)
}

// isSetAtLoadTime reports whether a field in data depends on where the code is loaded.
func (d *dataBuilder) isSetAtLoadTime(r reloc) bool {
	if r.symbol.kind() == kindExpression {
		return d.maker.expressions[r.symbol.index()].minus == NoSymbol
	}
	_, relative := d.machine.field(r.kind)
	return !relative || r.kind != d.machine.Call && d.isPreemptible(r.symbol)
}

func (d *dataBuilder) isPreemptible(s Symbol) bool {
	id, isGlobal := s.Global()
	return isGlobal && d.module.Globals.Flags[id]&columnar.GlobalDSOLocal == 0
}

// mergeableSection returns a section in which the linker keeps one copy of equal constants.
func (d *dataBuilder) mergeableSection(t columnar.TypeID, data []byte, align columnar.Align) (sectionKind, bool) {
	types := &d.module.Types
	if types.Kind[t] == columnar.TypeArray {
		element := types.Elem(t)
		if unit := int(types.Size[element]); element >= columnar.I8 && element <= columnar.I32 && isString(data, unit) {
			kind := literalSection
			kind.name, kind.entrySize = fmt.Sprintf(".rodata.str%d.%d", unit, align.Bytes()), uint32(unit)
			return kind, true
		}
	}
	return constantSection(len(data), align)
}

// isString reports whether data ends at its first zero unit.
func isString(data []byte, unit int) bool {
	if unit == 1 {
		return len(data) > 0 && bytes.IndexByte(data, 0) == len(data)-1
	}
	for at := 0; at < len(data); at += unit {
		if isZero(data[at : at+unit]) {
			return at+unit == len(data)
		}
	}
	return false
}

// constantSection returns the mergeable section for constants of a size, if there is one.
func constantSection(size int, align columnar.Align) (sectionKind, bool) {
	if size != 4 && size != 8 && size != 16 && size != 32 || align.Bytes() > uint64(size) {
		return readOnlySection, false
	}
	return sectionKind{".rodata.cst" + strconv.Itoa(size), elf.SHT_PROGBITS, flagsMerging, uint32(size)}, true
}

// addSpecial handles a variable with appending linkage, which only LLVM's own may have.
func (d *dataBuilder) addSpecial(id columnar.GlobalID) {
	switch d.module.GlobalName(id) {
	case "llvm.used", "llvm.compiler.used":
	case "llvm.global_ctors":
		d.addStructors(id, initSection)
	case "llvm.global_dtors":
		d.addStructors(id, finiSection)
	default:
		d.encoder.refuse("appending linkage")
	}
}

// addStructors lists constructors or destructors, in a section for each priority and group.
func (d *dataBuilder) addStructors(list columnar.GlobalID, kind sectionKind) {
	const defaultPriority = 65535
	type structor struct {
		priority uint64
		function columnar.Value
		group    groupID
	}
	var structors []structor
	e, globals := &d.encoder, &d.module.Globals
	for _, entry := range elements(&e.scope, globals.Init[list]) {
		fields := elements(&e.scope, entry)
		if len(fields) < 2 || e.scope.IsConstKind(fields[1], columnar.ConstZero) {
			break
		}
		priority, _ := e.scope.Int(fields[0])
		s := structor{min(uint64(priority), defaultPriority), fields[1], columnar.None}
		if len(fields) > 2 {
			if key, _, _ := e.scope.Address(fields[2]); key.Kind() == columnar.KindGlobal {
				if !globals.IsEmitted(key.Global()) {
					continue // the object that defines it initializes it
				}
				s.group = groupID(d.comdatOf(key.Global()))
			}
		}
		structors = append(structors, s)
	}
	slices.SortStableFunc(structors, func(a, b structor) int { return cmp.Compare(a.priority, b.priority) })
	for _, s := range structors {
		if e.scope.ConstType(s.function) != columnar.Ptr {
			e.refuse("constructor or destructor that is not a pointer")
		}
		spec := sectionSpec{sectionKind: kind, owner: columnar.None, group: s.group}
		if s.priority != defaultPriority {
			spec.name += fmt.Sprintf(".%05d", s.priority)
		}
		mark := e.mark()
		e.constant(s.function)
		d.place(d.section(spec), wordAlign, d.source, e.since(mark))
	}
}
