package object

import (
	"debug/elf"

	"github.com/batchc/batchc/columnar"
)

// sectionMetadata is what a variable's attachments say about its section.
type sectionMetadata struct {
	associated columnar.Value // the global that the linker drops it with, or NoValue
	isExcluded bool           // from the linked file
}

func (p *plan) sectionMetadata() map[columnar.GlobalID]sectionMetadata {
	found := map[columnar.GlobalID]sectionMetadata{}
	scope, attachments := columnar.Scope{Module: p.module}, &p.module.Attachments
	for i, owner := range attachments.Owner {
		name := p.module.Strings.Get(attachments.Name[i])
		if name != "associated" && name != "exclude" {
			continue
		}
		metadata, known := found[columnar.GlobalID(owner)]
		if !known {
			metadata.associated = columnar.NoValue
		}
		if operands := scope.Tuple(attachments.Node[i]); name == "exclude" {
			metadata.isExcluded = true
		} else if len(operands) > 0 {
			metadata.associated, _, _ = scope.Address(operands[0])
		}
		found[columnar.GlobalID(owner)] = metadata
	}
	return found
}

func (p *plan) applyMetadata(id columnar.GlobalID, spec *sectionSpec, metadata sectionMetadata) {
	if metadata.isExcluded && spec.named {
		spec.flags = flagExclude
	}
	if other := metadata.associated; other.Kind() == columnar.KindGlobal && p.module.Globals.IsEmitted(other.Global()) {
		if spec.flags, spec.link = spec.flags|elf.SHF_LINK_ORDER, symbolID(other.Global()); !spec.named {
			spec.owner = id
		}
	}
}

// dependentLibrariesSection lists libraries that lld adds to the link.
var dependentLibrariesSection = sectionKind{".deplibs", 0x6fff4c04, elf.SHF_MERGE | elf.SHF_STRINGS, 1}

func (d *dataBuilder) addDependentLibraries() {
	e := &d.encoder
	for _, entry := range d.module.NamedMetadata("llvm.dependent-libraries") {
		if name := e.scope.Tuple(entry); len(name) == 1 && e.scope.IsConstKind(name[0], columnar.ConstMetaString) {
			mark := e.mark()
			e.cString(e.scope.Const(name[0]).Text())
			d.place(d.section(shared(&dependentLibrariesSection)), byteAlign, d.source, e.since(mark))
		}
	}
}
