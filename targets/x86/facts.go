package x86

import (
	"cmp"
	"strconv"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets/object"
)

// moduleFacts are what selection derives once from a module.
type moduleFacts struct {
	of           *columnar.Module
	isExecutable bool // the code is not for a shared library
	marksTargets bool // indirect branches must land on endbr64
	guard        place
	guardSymbol  string // if the guard is a variable instead
	refusal      string // why no function of it can be compiled
	addressed    map[blockAddress]bool
	buffers      map[columnar.TypeID]int64 // see longestBuffer
	functions    []functionFacts           // by attribute set
	calls        []callTraits              // by attribute list
}

// functionFacts are what a set of function attributes asks of the code.
type functionFacts struct {
	known        bool
	refusal      string
	framePointer framePointerUse
	protector    protectorLevel
	bufferSize   uint64 // the smallest array that protectBuffers guards
	probeSize    uint32 // 0 if the stack is not probed
	realign      uint32 // the alignment to force on entry, or 0
	isNaked      bool
	avoidsSSE    bool // vector registers only for what the IR itself asks
	level        level
	mayAvoidZMM  bool // whether LLVM uses those registers depends on its tuning
	noTailCalls  bool
	noJumpTables bool
	preservesAll bool

	entryHooks, exitHooks []string // functions to call
	callsFentry           bool
	prefixNops, entryNops uint16
}

type framePointerUse uint8

const (
	framePointerIfNeeded framePointerUse = iota
	framePointerUnlessLeaf
	framePointerAlways
)

type protectorLevel uint8

const (
	protectNothing protectorLevel = iota
	protectBuffers
	protectStrongly
	protectAlways
)

func (s *selector) enterModule(m *columnar.Module) {
	facts := &s.module
	if facts.of == m {
		return
	}
	scope := &s.b.Scope
	number := func(flag string) int64 {
		if n, isInt := scope.Int(m.ModuleFlag(flag)); isInt {
			return n
		}
		return 0
	}
	text := func(flag string) string {
		if v := m.ModuleFlag(flag); scope.IsConstKind(v, columnar.ConstMetaString) {
			return scope.Const(v).Text()
		}
		return ""
	}
	const guardOffset = 0x28
	*facts = moduleFacts{
		of:           m,
		isExecutable: s.out.Options().Relocation == object.Static || number("PIE Level") != 0,
		marksTargets: number("cf-protection-branch") != 0,
		guard:        threadPointer.offset(guardOffset),
		buffers:      map[columnar.TypeID]int64{},
		functions:    kernels.Zeroed(facts.functions, len(m.Attributes.SetKinds)),
		calls:        kernels.Zeroed(facts.calls, len(m.Attributes.ListFirst)),
	}
	if text("stack-protector-guard-reg") == "gs" {
		facts.guard.mode = baseNone | segmentGS
	}
	if m.ModuleFlag("stack-protector-guard-offset") != columnar.NoValue {
		facts.guard.disp = int32(number("stack-protector-guard-offset"))
	}
	switch {
	case text("stack-protector-guard") == "global":
		facts.guardSymbol = cmp.Or(text("stack-protector-guard-symbol"), "__stack_chk_guard")
	case text("stack-protector-guard-symbol") != "":
		facts.refusal = "a stack protector guard that is a symbol in a segment"
	}
	switch {
	case number("kcfi") != 0:
		facts.refusal = "the module flag kcfi"
	case number("override-stack-alignment") != 0 && number("override-stack-alignment") != stackAlign:
		facts.refusal = "the module flag override-stack-alignment"
	}
	facts.addressed = s.blockAddresses(&m.Constants)
	s.splitter.Reset(m, &rules)
}

// refusedKinds are the function attributes that change the code in ways that we lack.
var refusedKinds = [...]columnar.AttrKind{columnar.AttrSafeStack, columnar.AttrShadowCallStack,
	columnar.AttrSpeculativeLoadHardening, columnar.AttrFnRetThunkExtern, columnar.AttrPresplitCoroutine}

func (s *selector) factsOf(function columnar.GlobalID) *functionFacts {
	m := s.b.Module
	set, attributes := m.FunctionAttrs(function), &m.Attributes
	facts := &s.module.functions[set]
	if facts.known {
		return facts
	}
	kinds := &attributes.SetKinds[set]
	*facts = functionFacts{known: true, refusal: s.module.refusal, bufferSize: 8,
		isNaked: kinds.Has(columnar.AttrNaked), avoidsSSE: kinds.Has(columnar.AttrNoImplicitFloat)}
	for level, kind := range [...]columnar.AttrKind{
		columnar.AttrStackProtect, columnar.AttrStackProtectStrong, columnar.AttrStackProtectReq} {
		if kinds.Has(kind) && !facts.isNaked {
			facts.protector = protectBuffers + protectorLevel(level)
		}
	}
	for _, kind := range refusedKinds {
		if kinds.Has(kind) {
			facts.refusal = "the attribute " + columnar.AttrTable[kind].Name
		}
	}
	if bytes, has := attributes.IntOf(set, columnar.AttrStackAlignment); has {
		facts.realign = uint32(max(bytes, stackAlign))
	}
	features := featuresOf(m, set)
	if facts.level = features.level; features.refused != "" {
		facts.refusal = "the target feature " + features.refused
	}
	for i := attributes.SetFirst[set]; i < attributes.SetFirst[set+1]; i++ {
		if attributes.Kind[i] == columnar.AttrString {
			facts.readString(m.Strings.Get(attributes.Key[i]), m.Strings.Get(attributes.Text[i]))
		}
	}
	if _, probes := m.StringAttr(set, "probe-stack"); !probes {
		facts.probeSize = 0
	} else if facts.probeSize == 0 {
		facts.probeSize = pageSize
	}
	if facts.isNaked {
		facts.entryHooks, facts.exitHooks = nil, nil
	}
	facts.avoidsSSE = facts.avoidsSSE || facts.level == withoutSSE
	return facts
}

const pageSize = 4096

func (f *functionFacts) readString(key, value string) {
	refuseUnless := func(harmless bool) {
		if !harmless {
			f.refusal = "the attribute " + strconv.Quote(key)
		}
	}
	number := func(bits int) uint64 {
		n, err := strconv.ParseUint(value, 10, bits)
		refuseUnless(err == nil)
		return n
	}
	switch key {
	case "frame-pointer":
		if value == "all" {
			f.framePointer = framePointerAlways
		} else if value != "none" {
			f.framePointer = framePointerUnlessLeaf
		}
	case "stackrealign":
		f.realign = max(f.realign, stackAlign)
	case "stack-protector-buffer-size":
		f.bufferSize = number(24)
	case "stack-probe-size":
		f.probeSize = uint32(max(number(24)&^(stackAlign-1), stackAlign))
	case "disable-tail-calls":
		f.noTailCalls = value == "true"
	case "no-jump-tables":
		f.noJumpTables = value == "true"
	case "no_caller_saved_registers":
		f.preservesAll = true
	case "min-legal-vector-width":
		f.mayAvoidZMM = number(32) <= 256
	case "patchable-function-entry":
		f.entryNops = uint16(number(16))
	case "patchable-function-prefix":
		f.prefixNops = uint16(number(16))
	case "fentry-call":
		f.callsFentry = value == "true"
	case "instrument-function-entry", "instrument-function-entry-inlined":
		f.entryHooks = append(f.entryHooks, value)
		refuseUnless(value != "")
	case "instrument-function-exit", "instrument-function-exit-inlined":
		f.exitHooks = append(f.exitHooks, value)
		refuseUnless(value != "")
	case "function-instrument":
		refuseUnless(value == "xray-never")
	case "zero-call-used-regs":
		refuseUnless(value == "skip")
	case "split-stack", "patchable-function", "xray-instruction-threshold", "no_callee_saved_registers":
		refuseUnless(false)
	}
}
