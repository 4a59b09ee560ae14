package columnar

import "strconv"

// GlobalKind classifies a global.
type GlobalKind uint8

// The kinds of global.
const (
	GlobalVariable GlobalKind = iota
	GlobalFunction
	GlobalAlias
	GlobalIFunc
)

// Linkage says how the linker treats a global.
type Linkage uint8

// The linkages.
const (
	External Linkage = iota
	Private
	Internal
	AvailableExternally
	LinkOnce
	LinkOnceODR
	Weak
	WeakODR
	Common
	Appending
	ExternWeak
)

// LinkageNames spells each Linkage.
var LinkageNames = [...]string{"external", "private", "internal", "available_externally", "linkonce",
	"linkonce_odr", "weak", "weak_odr", "common", "appending", "extern_weak"}

// IsLocal reports whether other modules cannot name the global.
func (l Linkage) IsLocal() bool { return l == Private || l == Internal }

// Visibility is a symbol's ELF visibility, numbered as in bitcode.
type Visibility uint8

// The visibilities.
const (
	DefaultVisibility Visibility = iota
	Hidden
	Protected
)

// VisibilityNames spells each Visibility.
var VisibilityNames = [...]string{"default", "hidden", "protected"}

// TLSModel says how a thread-local variable may be reached, numbered as in bitcode.
type TLSModel uint8

// The TLS models, from the most general.
const (
	NotThreadLocal TLSModel = iota
	GeneralDynamic
	LocalDynamic
	InitialExec
	LocalExec
)

// TLSModelNames spells each TLSModel that text names.
var TLSModelNames = [...]string{LocalDynamic: "localdynamic", InitialExec: "initialexec", LocalExec: "localexec"}

// GlobalFlags qualify a global.
type GlobalFlags uint16

// The global flags.
const (
	GlobalDefined GlobalFlags = 1 << iota // it has a body, an initializer, an aliasee or a resolver
	GlobalConstant
	GlobalDSOLocal // readers also set it where linkage or visibility implies it
	GlobalUnnamedAddr
	GlobalLocalUnnamedAddr
	GlobalExternallyInitialized
	GlobalDLLImport
	GlobalDLLExport
	GlobalLargeCodeModel
)

// CallConv is a calling convention, numbered as in bitcode.
type CallConv uint16

// The calling conventions that passes and targets name.
const (
	ConvC            CallConv = 0
	ConvFast         CallConv = 8
	ConvCold         CallConv = 9
	ConvAnyReg       CallConv = 13
	ConvPreserveMost CallConv = 14
	ConvPreserveAll  CallConv = 15
	ConvSwift        CallConv = 16
	ConvTail         CallConv = 18
	ConvSwiftTail    CallConv = 20
	ConvPreserveNone CallConv = 21
	ConvSPIRKernel   CallConv = 76
	ConvSysV         CallConv = 78
	ConvWin64        CallConv = 79
	ConvAMDGPUKernel CallConv = 91
)

// CallConvNames spells the conventions that have a keyword.
var CallConvNames = [...]string{
	ConvC: "ccc", ConvFast: "fastcc", ConvCold: "coldcc", 10: "ghccc", ConvAnyReg: "anyregcc",
	ConvPreserveMost: "preserve_mostcc", ConvPreserveAll: "preserve_allcc", ConvSwift: "swiftcc", 17: "cxx_fast_tlscc",
	ConvTail: "tailcc", 19: "cfguard_checkcc", ConvSwiftTail: "swifttailcc", ConvPreserveNone: "preserve_nonecc",
	64: "x86_stdcallcc", 65: "x86_fastcallcc", 66: "arm_apcscc", 67: "arm_aapcscc", 68: "arm_aapcs_vfpcc",
	69: "msp430_intrcc", 70: "x86_thiscallcc", 71: "ptx_kernel", 72: "ptx_device", 75: "spir_func",
	ConvSPIRKernel: "spir_kernel", 77: "intel_ocl_bicc", ConvSysV: "x86_64_sysvcc", ConvWin64: "win64cc",
	80: "x86_vectorcallcc", 83: "x86_intrcc", 84: "avr_intrcc", 85: "avr_signalcc",
	87: "amdgpu_vs", 88: "amdgpu_gs", 89: "amdgpu_ps", 90: "amdgpu_cs", ConvAMDGPUKernel: "amdgpu_kernel",
	92: "x86_regcallcc", 93: "amdgpu_hs", 95: "amdgpu_ls", 96: "amdgpu_es", 97: "aarch64_vector_pcs",
	98: "aarch64_sve_vector_pcs", 100: "amdgpu_gfx", 104: "amdgpu_cs_chain", 105: "amdgpu_cs_chain_preserve",
	106: "m68k_rtdcc", 107: "graalcc", 110: "riscv_vector_cc",
}

// IsKernel reports whether a GPU's runtime launches functions of the convention.
func (c CallConv) IsKernel() bool { return c == ConvAMDGPUKernel || c == ConvSPIRKernel }

func (c CallConv) String() string {
	if int(c) < len(CallConvNames) && CallConvNames[c] != "" {
		return CallConvNames[c]
	}
	return "cc " + strconv.Itoa(int(c))
}

// Globals is the table of variables, functions, aliases and ifuncs. The columns
// are those of [Global].
type Globals struct {
	Kind        []GlobalKind
	Name        []StringID
	Type        []TypeID
	ValueType   []TypeID
	Linkage     []Linkage
	Visibility  []Visibility
	TLS         []TLSModel
	Flags       []GlobalFlags
	Align       []Align
	Section     []StringID
	Comdat      []ComdatID
	Init        []Value
	Attrs       []AttrListID
	Conv        []CallConv
	Intrinsic   []Intrinsic
	GC          []StringID
	Personality []Value
	Prefix      []Value
	Prologue    []Value
}

// Global describes a global to add. Start from NewGlobal.
type Global struct {
	Kind       GlobalKind
	Name       StringID // empty for a numbered global
	Type       TypeID   // of its address
	ValueType  TypeID   // of what it holds; a function's signature
	Linkage    Linkage
	Visibility Visibility
	TLS        TLSModel
	Flags      GlobalFlags
	Align      Align
	Section    StringID
	Comdat     ComdatID   // or None
	Init       Value      // initializer, aliasee or resolver
	Attrs      AttrListID // a variable's attributes stand in the function's position

	// Functions only.
	Conv                          CallConv
	GC                            StringID
	Personality, Prefix, Prologue Value
}

// NewGlobal returns an external declaration with no optional parts.
func NewGlobal(kind GlobalKind) Global {
	return Global{Kind: kind, Type: Ptr, Comdat: None, Init: NoValue,
		Personality: NoValue, Prefix: NoValue, Prologue: NoValue}
}

// Len returns the number of globals.
func (g *Globals) Len() int { return len(g.Kind) }

// Add appends a global. Module.Freeze fills in Intrinsic.
func (g *Globals) Add(d *Global) GlobalID {
	g.Kind, g.Name = append(g.Kind, d.Kind), append(g.Name, d.Name)
	g.Type, g.ValueType = append(g.Type, d.Type), append(g.ValueType, d.ValueType)
	g.Linkage, g.Visibility = append(g.Linkage, d.Linkage), append(g.Visibility, d.Visibility)
	g.TLS, g.Flags, g.Align = append(g.TLS, d.TLS), append(g.Flags, d.Flags), append(g.Align, d.Align)
	g.Section, g.Comdat = append(g.Section, d.Section), append(g.Comdat, d.Comdat)
	g.Init, g.Attrs, g.Conv = append(g.Init, d.Init), append(g.Attrs, d.Attrs), append(g.Conv, d.Conv)
	g.GC, g.Personality = append(g.GC, d.GC), append(g.Personality, d.Personality)
	g.Prefix, g.Prologue = append(g.Prefix, d.Prefix), append(g.Prologue, d.Prologue)
	return GlobalID(len(g.Kind) - 1)
}

// IsEmitted reports whether this module's object holds the global's definition.
func (g *Globals) IsEmitted(id GlobalID) bool {
	return g.Flags[id]&GlobalDefined != 0 && g.Linkage[id] != AvailableExternally
}

// ComdatKind says how the linker chooses among equally named groups.
type ComdatKind uint8

// ComdatKindNames spells each ComdatKind.
var ComdatKindNames = [...]string{"any", "exactmatch", "largest", "nodeduplicate", "samesize"}

// The selection kinds that ELF can express.
const (
	ComdatAny           ComdatKind = 0
	ComdatNoDeduplicate ComdatKind = 3
)

// Comdats is the table of COMDAT groups.
type Comdats struct {
	Name []StringID
	Kind []ComdatKind
}

// Add appends a group.
func (c *Comdats) Add(name StringID, kind ComdatKind) ComdatID {
	c.Name, c.Kind = append(c.Name, name), append(c.Kind, kind)
	return ComdatID(len(c.Name) - 1)
}
