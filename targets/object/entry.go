package object

import (
	"debug/elf"
	"encoding/binary"
	"fmt"

	"github.com/batchc/batchc/columnar"
)

// Before a function's entry lie its prefix data, any padding, and the signature
// that -fsanitize=function checks. Its prologue data comes just after.

// maxEmbeddedSize bounds prefix and prologue data.
const maxEmbeddedSize = 1 << 20

// embed appends a constant to the code, just before the function's entry or at it.
func (f *Fragment) embed(v columnar.Value, beforeEntry bool) (err error) {
	defer columnar.Catch(&err)
	e := encoder{plan: f.plan, symbols: &f.symbolMaker, owner: f.current.global, dense: true}
	e.scope.Module = f.plan.module
	size := f.plan.module.Types.Size[e.scope.ConstType(v)]
	if size > maxEmbeddedSize {
		e.refuse("prefix or prologue data of more than 1 MiB")
	}
	if beforeEntry {
		e.origin = int64(size)
	}
	e.constant(v)
	f.embedStream(&e.stream)
	return nil
}

func (f *Fragment) embedStream(s *stream) {
	if f.current.inText {
		f.Code = f.appendStream(f.Code, s)
		return
	}
	for _, r := range s.relocs {
		f.Relocate(len(f.Code)+int(r.offset), r.kind, r.symbol, r.addend)
	}
	f.Code = append(f.Code, s.data...)
}

// findSignatures returns the words of each function's !func_sanitize, or nil if none has it.
func findSignatures(module *columnar.Module) (signatures map[columnar.GlobalID][]byte) {
	scope, attachments := columnar.Scope{Module: module}, &module.Attachments
	for i, owner := range attachments.Owner {
		if module.Strings.Get(attachments.Name[i]) != "func_sanitize" {
			continue
		}
		var words []byte
		for _, v := range scope.Tuple(attachments.Node[i]) {
			word, _ := scope.Int(v)
			words = binary.LittleEndian.AppendUint32(words, uint32(word))
		}
		if signatures == nil {
			signatures = map[columnar.GlobalID][]byte{}
		}
		signatures[columnar.GlobalID(owner)] = words
	}
	return signatures
}

// patchSiteSection lists where a tracer may patch each function.
var patchSiteSection = sectionKind{"__patchable_function_entries", elf.SHT_PROGBITS, flagsData | elf.SHF_LINK_ORDER, 0}

// patchSite is a label of the current function, or else an offset from its entry.
type patchSite struct {
	exists, isLabel bool
	label           Label
	offset          int32
}

// PatchSite says that a tracer may patch the function from here, unless it may from its padding.
func (f *Fragment) PatchSite() {
	if !f.patchSite.exists {
		f.patchSite = patchSite{exists: true, isLabel: true, label: f.NewLabels(1)}
		f.Bind(f.patchSite.label)
	}
}

func (f *Fragment) encodePatchSite() {
	site, mark := &f.patchSite, f.tables.mark()
	if !site.exists {
		return
	}
	if site.isLabel {
		site.offset = int32(f.position(site.label))
	}
	f.tables.field(&f.plan.machine.Absolute, field64, f.body(), site.offset)
	f.tablePlaces = append(f.tablePlaces, tablePlace{f.tables.since(mark), f.newTable(), &patchSiteSection})
}

func (f *Fragment) appendPatchSite(out []byte) []byte {
	site, base := &f.patchSite, appendLabelName(nil, f.current.global, "begin")
	if !site.exists {
		return out
	}
	if site.isLabel {
		base = f.AppendLabel(nil, site.label)
	}
	out = f.plan.appendSectionDirective(out, f.plan.tableSection(f.current.global, &patchSiteSection))
	return fmt.Appendf(appendAlign(out, wordAlign), "\t.quad %s%+d\n", base, site.offset)
}

// AlignEntry raises the alignment of the current function's machine code.
func (f *Fragment) AlignEntry(bytes uint64) {
	f.current.align = max(f.current.align, columnar.AlignOf(bytes))
}

// Entry returns the position in Code of the current function's entry.
func (f *Fragment) Entry() int { return int(f.current.entry) }
