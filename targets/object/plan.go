package object

import (
	"debug/elf"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// plan decides the names, symbols and sections of a module's globals. It never
// changes, so all workers share it.
type plan struct {
	module  *columnar.Module
	machine *Machine
	options Options

	// retained holds the globals that llvm.used lists, which the linker must keep.
	retained   map[columnar.GlobalID]bool
	signatures map[columnar.GlobalID][]byte // that go before functions
	// forLibrary is set if the code may go into a shared library.
	forLibrary bool
	// largeAbove is the size beyond which a variable goes in a large section, or noLargeData.
	largeAbove uint64
}

func newPlan(module *columnar.Module, machine *Machine, options Options) plan {
	p := plan{module: module, machine: machine, options: options, signatures: findSignatures(module)}
	scope := columnar.Scope{Module: module}
	level, _ := scope.Int(module.ModuleFlag("PIE Level"))
	p.forLibrary = options.Relocation == PIC && level == 0
	p.largeAbove = largeDataThreshold(module)
	for id, linkage := range module.Globals.Linkage {
		if linkage != columnar.Appending || module.GlobalName(columnar.GlobalID(id)) != "llvm.used" {
			continue
		}
		p.retained = map[columnar.GlobalID]bool{}
		for _, entry := range elements(&scope, module.Globals.Init[id]) {
			if base, _, _ := scope.Address(entry); base.Kind() == columnar.KindGlobal {
				p.retained[base.Global()] = true
			}
		}
	}
	return p
}

// elements returns those of an aggregate, and none for a zero or undefined one.
func elements(scope *columnar.Scope, v columnar.Value) []columnar.Value {
	if !scope.IsConstKind(v, columnar.ConstAggregate) {
		return nil
	}
	return scope.Const(v).Operands()
}

// prefersBody reports whether code must reach a global by its definition here.
// The IR promises that nothing replaces it, but in a shared library the linker
// would not accept a direct reference to its exported name.
func (p *plan) prefersBody(id columnar.GlobalID) bool {
	g := &p.module.Globals
	const wanted = columnar.GlobalDefined | columnar.GlobalDSOLocal
	return p.forLibrary && g.Flags[id]&wanted == wanted && g.Linkage[id] == columnar.External &&
		g.Visibility[id] == columnar.DefaultVisibility && g.Kind[id] != columnar.GlobalIFunc &&
		g.TLS[id] == columnar.NotThreadLocal && p.comdatOf(id) == columnar.None
}

// isReplaceable reports whether the linker may prefer another definition to this object's.
func (p *plan) isReplaceable(id columnar.GlobalID) bool {
	g := &p.module.Globals
	return g.IsEmitted(id) && !g.Linkage[id].IsLocal() &&
		(g.Linkage[id] != columnar.External || g.Flags[id]&columnar.GlobalDSOLocal == 0 || p.comdatOf(id) != columnar.None)
}

// comdatOf returns the group of a global, which for an alias is that of its aliasee.
func (p *plan) comdatOf(id columnar.GlobalID) columnar.ComdatID {
	if p.module.Globals.Kind[id] == columnar.GlobalAlias {
		scope := columnar.Scope{Module: p.module}
		if base, _, _ := scope.Address(p.module.Globals.Init[id]); base.Kind() == columnar.KindGlobal {
			id = base.Global()
		}
	}
	return p.module.Globals.Comdat[id]
}

// attributes are what the symbol table says about a symbol besides its place.
type attributes struct {
	binding    uint8 // an elf.SymBind
	class      uint8 // an elf.SymType
	visibility uint8 // an elf.SymVis
}

const (
	bindLocal  = uint8(elf.STB_LOCAL)
	bindGlobal = uint8(elf.STB_GLOBAL)
	bindWeak   = uint8(elf.STB_WEAK)
	bindUnique = uint8(elf.STB_LOOS)

	classNone     = uint8(elf.STT_NOTYPE)
	classObject   = uint8(elf.STT_OBJECT)
	classFunction = uint8(elf.STT_FUNC)
	classSection  = uint8(elf.STT_SECTION)
	classFile     = uint8(elf.STT_FILE)
	classTLS      = uint8(elf.STT_TLS)
	classIndirect = uint8(elf.STT_GNU_IFUNC)

	visibleHidden    = uint8(elf.STV_HIDDEN)
	visibleProtected = uint8(elf.STV_PROTECTED)
)

var (
	bindings = [len(columnar.LinkageNames)]uint8{
		columnar.External: bindGlobal, columnar.AvailableExternally: bindGlobal, columnar.Common: bindGlobal,
		columnar.Appending: bindGlobal, columnar.LinkOnce: bindWeak, columnar.LinkOnceODR: bindWeak,
		columnar.Weak: bindWeak, columnar.WeakODR: bindWeak, columnar.ExternWeak: bindWeak,
	}
	visibilities = [...]uint8{columnar.Hidden: visibleHidden, columnar.Protected: visibleProtected}
)

// describe returns the attributes of a global's symbol.
// A GPU kernel is at least protected, since its descriptor holds its distance.
func (p *plan) describe(id columnar.GlobalID) attributes {
	a := p.stated(id)
	if a.visibility == uint8(elf.STV_DEFAULT) && a.binding != bindLocal && p.module.Globals.Conv[id].IsKernel() {
		a.visibility = visibleProtected
	}
	return a
}

// stated returns the attributes that the module gives a global.
func (p *plan) stated(id columnar.GlobalID) attributes {
	g := &p.module.Globals
	a := attributes{binding: bindings[g.Linkage[id]], visibility: visibilities[g.Visibility[id]]}
	switch {
	case g.TLS[id] != columnar.NotThreadLocal:
		a.class = classTLS
	case !g.IsEmitted(id):
	case g.Kind[id] == columnar.GlobalIFunc:
		a.class = classIndirect
	case p.module.Types.Kind[g.ValueType[id]] == columnar.TypeFunction:
		a.class = classFunction
	default:
		a.class = classObject
	}
	return a
}

func (p *plan) functionAlign(id columnar.GlobalID) columnar.Align {
	if p.module.Globals.Conv[id].IsKernel() {
		return max(p.module.Globals.Align[id], p.machine.CodeAlign, p.machine.KernelAlign)
	}
	return max(p.module.Globals.Align[id], p.machine.CodeAlign)
}

// variableAlign keeps the stated alignment in a named section, whose variables
// may form an array. Elsewhere it gives at least what the type needs.
func (p *plan) variableAlign(id columnar.GlobalID) columnar.Align {
	g, types := &p.module.Globals, &p.module.Types
	stated, t := g.Align[id], g.ValueType[id]
	switch {
	case stated != 0 && g.Section[id] != 0:
		return stated
	case stated == 0 && types.Size[t] > 16:
		return max(types.Align[t], columnar.AlignOf(16))
	}
	return max(stated, types.Align[t])
}

// sectionKind is a section's name and form.
type sectionKind struct {
	name      string
	format    elf.SectionType
	flags     elf.SectionFlag
	entrySize uint32
}

// sectionSpec identifies a section.
type sectionSpec struct {
	sectionKind
	owner columnar.GlobalID // whose name follows the kind's after a dot, or None
	group groupID           // or None
	link  symbolID          // in the section that this one follows, if it has SHF_LINK_ORDER
	named bool              // the module chose the name, so other sections may have it too
}

const (
	flagRetain   elf.SectionFlag = 0x200000   // SHF_GNU_RETAIN
	flagLarge    elf.SectionFlag = 0x10000000 // SHF_X86_64_LARGE
	flagExclude  elf.SectionFlag = 0x80000000
	flagsData                    = elf.SHF_ALLOC | elf.SHF_WRITE
	flagsCode                    = elf.SHF_ALLOC | elf.SHF_EXECINSTR
	flagsMerging                 = elf.SHF_ALLOC | elf.SHF_MERGE

	byteAlign  columnar.Align = 1
	tableAlign columnar.Align = 3 // 4 bytes
	wordAlign  columnar.Align = 4 // 8 bytes
)

var (
	textSection       = sectionKind{".text", elf.SHT_PROGBITS, flagsCode, 0}
	dataSection       = sectionKind{".data", elf.SHT_PROGBITS, flagsData, 0}
	zeroSection       = sectionKind{".bss", elf.SHT_NOBITS, flagsData, 0}
	readOnlySection   = sectionKind{".rodata", elf.SHT_PROGBITS, elf.SHF_ALLOC, 0}
	literalSection    = sectionKind{".rodata.str1.1", elf.SHT_PROGBITS, flagsMerging | elf.SHF_STRINGS, 1}
	relocatedSection  = sectionKind{".data.rel.ro", elf.SHT_PROGBITS, flagsData, 0}
	threadDataSection = sectionKind{".tdata", elf.SHT_PROGBITS, flagsData | elf.SHF_TLS, 0}
	threadZeroSection = sectionKind{".tbss", elf.SHT_NOBITS, flagsData | elf.SHF_TLS, 0}
	exceptionSection  = sectionKind{".gcc_except_table", elf.SHT_PROGBITS, elf.SHF_ALLOC, 0}
	stackNoteSection  = sectionKind{".note.GNU-stack", elf.SHT_PROGBITS, 0, 0}
	initSection       = sectionKind{".init_array", elf.SHT_INIT_ARRAY, flagsData, 0}
	finiSection       = sectionKind{".fini_array", elf.SHT_FINI_ARRAY, flagsData, 0}
	preinitSection    = sectionKind{".preinit_array", elf.SHT_PREINIT_ARRAY, flagsData, 0}

	// sectionsKnownByName impose their form on a named section that starts like them.
	sectionsKnownByName = []*sectionKind{&zeroSection, &threadDataSection, &threadZeroSection,
		&initSection, &finiSection, &preinitSection}
)

// shared returns the section of a kind that belongs to no global or group.
func shared(kind *sectionKind) sectionSpec {
	return sectionSpec{sectionKind: *kind, owner: columnar.None, group: columnar.None}
}

// isSeparable reports whether the linker must be able to keep or drop a global by itself.
func (p *plan) isSeparable(id columnar.GlobalID) bool {
	return p.module.Globals.Comdat[id] != columnar.None || len(p.retained) > 0 && p.retained[id]
}

// sectionOf returns the section of a global whose content is of a kind. If name
// is not empty, the module chose it.
func (p *plan) sectionOf(id columnar.GlobalID, kind *sectionKind, name string, separate bool) sectionSpec {
	spec := sectionSpec{sectionKind: *kind, owner: columnar.None, group: groupID(p.module.Globals.Comdat[id])}
	if name != "" {
		spec.sectionKind, spec.named = namedSection(name, kind.flags), true
	} else if separate || p.isSeparable(id) {
		spec.owner = id
	}
	if len(p.retained) > 0 && p.retained[id] {
		spec.flags |= flagRetain
	}
	return spec
}

// namedSection returns the form of a section from its name and what it holds.
func namedSection(name string, flags elf.SectionFlag) sectionKind {
	kind := sectionKind{name: name, format: elf.SHT_PROGBITS, flags: flags}
	if strings.HasPrefix(name, ".note") {
		kind.format = elf.SHT_NOTE
	} else if slices.Contains([]string{".llvmbc", ".llvmcmd", "__llvm_covmap", "__llvm_covfun"}, name) {
		kind.flags = 0
	}
	for _, known := range sectionsKnownByName {
		if rest, found := strings.CutPrefix(name, known.name); found && (rest == "" || rest[0] == '.') {
			kind.format, kind.flags = known.format, known.flags
		}
	}
	return kind
}

func (p *plan) functionSection(id columnar.GlobalID) sectionSpec {
	return p.sectionOf(id, &textSection, p.module.Strings.Get(p.module.Globals.Section[id]), p.options.FunctionSections)
}

// tableSection returns the section for a function's tables, which the linker drops with the function.
func (p *plan) tableSection(id columnar.GlobalID, kind *sectionKind) sectionSpec {
	if kind.flags&elf.SHF_LINK_ORDER != 0 {
		return sectionSpec{sectionKind: *kind, owner: columnar.None, group: groupID(p.module.Globals.Comdat[id]), link: symbolID(id)}
	}
	return p.sectionOf(id, kind, "", p.options.FunctionSections || p.module.Globals.Section[id] != 0)
}
