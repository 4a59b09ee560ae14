package object

import (
	"debug/elf"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// settleEquates gives each equated symbol its place.
func (l *layout) settleEquates() {
	var chain []symbolID
	for first := range l.symbols {
		chain = chain[:0]
		for id := symbolID(first); l.symbols[id].flags&symbolEquated != 0; id = l.target(l.symbols[id].base) {
			if l.symbols[id].flags&symbolVisiting != 0 {
				panic(l.module.Invalid(l.blame(id), "aliases form a cycle"))
			}
			l.symbols[id].flags |= symbolVisiting
			chain = append(chain, id)
		}
		for _, id := range slices.Backward(chain) {
			l.settle(id)
		}
	}
}

// blame returns the global to name in an error about a symbol.
func (l *layout) blame(id symbolID) columnar.GlobalID {
	if l.isGlobal(id) {
		return columnar.GlobalID(id)
	}
	return columnar.None
}

func (l *layout) settle(id symbolID) {
	s := &l.symbols[id]
	base := &l.symbols[l.target(s.base)]
	s.flags &^= symbolEquated | symbolVisiting
	switch {
	case base.section == undefined && s.flags&symbolPrivate != 0 && s.value == 0:
		l.forward(id, s.base)
		return
	case base.section == undefined || base.section == commonSection:
		panic(l.module.Unsupported(l.blame(id), "alias or ifunc of a symbol that has no place in this object"))
	case base.class == classIndirect:
		s.class, s.flags = classIndirect, s.flags&^(symbolPrivate|symbolPrefersBody)
	case base.class == classFunction && s.class == classObject:
		s.class, s.size = classFunction, 0
	}
	if s.size == 0 && s.value == 0 {
		s.size = base.size
	}
	s.section, s.value = base.section, base.value+s.value
}

// resolveRelocations applies the relocations that do not need the linker, and
// decides which symbol each of the others names.
func (l *layout) resolveRelocations() {
	for id := 1; id < len(l.sections); id++ {
		for at := l.sections[id].first; at != 0; at = l.pieces[at].next {
			l.resolvePiece(sectionID(id), &l.pieces[at])
		}
	}
}

// lookUp returns the layout's symbol for any Symbol but an expression.
func (l *layout) lookUp(s Symbol, symbols *sourceSymbols) symbolID {
	id := symbolID(s.index())
	if s.kind() == kindLocal {
		id = symbols.ids[id]
	}
	return l.target(id)
}

func (l *layout) resolvePiece(here sectionID, p *piece) {
	from, symbols := &l.sources[p.source], l.symbols
	relocs := from.relocs[p.firstReloc:p.endReloc]
	kept, call := len(relocs), l.machine.Call
	for i := range relocs {
		r := &relocs[i]
		// Most relocations name a symbol that an earlier one has listed, and stay as they are.
		if int(r.symbol) < len(symbols) {
			if s := &symbols[r.symbol]; s.flags&symbolSettled != 0 && (s.section != here || s.binding != bindLocal) {
				continue
			} else if s.section == here && r.kind == call && s.attributes == localFunction {
				l.apply(r, from, s.value-p.offset-uint64(r.offset-p.start))
				kept--
				continue
			}
		}
		if l.resolve(r, from, place{here, p.offset + uint64(r.offset-p.start)}); r.flags&relocApplied != 0 {
			kept--
		}
	}
	l.sections[here].relocs += uint32(kept)
}

var localFunction = attributes{binding: bindLocal, class: classFunction}

// apply fills a relative 32-bit field whose symbol is at a known distance.
func (l *layout) apply(r *reloc, from *source, distance uint64) {
	le.PutUint32(from.data[r.offset:], uint32(distance)+uint32(l.addend(r)))
	r.flags |= relocApplied
}

func (l *layout) resolve(r *reloc, from *source, position place) {
	isBody := r.symbol.kind() == kindBody
	if r.symbol.kind() == kindExpression && l.resolveExpression(r, from, position) {
		return
	}
	id := l.lookUp(r.symbol, from.symbols)
	r.symbol = Symbol(id)
	s := &l.symbols[id]
	if r.kind == l.machine.Relative[field32] || r.kind == l.machine.Call {
		isBody = isBody || s.flags&symbolPrefersBody != 0
		if s.section == position.section && (isBody || s.binding == bindLocal) && s.class != classIndirect {
			l.apply(r, from, s.value-position.offset)
			return
		}
	}
	if (isBody || s.flags&symbolPrivate != 0) && l.canUseSection(s, r.kind) {
		r.flags |= relocBySection
		l.sections[s.section].hasSymbol = true
	} else if s.flags |= symbolListed; s.flags&symbolPrefersBody == 0 {
		s.flags |= symbolSettled
	}
}

// canUseSection reports whether a relocation may name a symbol's section and offset in its place.
func (l *layout) canUseSection(s *symbol, kind RelocKind) bool {
	if s.section == undefined || s.section >= commonSection {
		return false
	}
	// In a mergeable section, an offset would choose which constant is meant.
	if l.sections[s.section].flags&(elf.SHF_MERGE|elf.SHF_TLS) != 0 || s.flags&symbolAnonymous != 0 {
		return s.flags&symbolAnonymous != 0
	}
	class, _ := l.machine.field(kind)
	return class >= 0
}

// resolveExpression either applies a relocation of an expression, which it
// reports, or rewrites it as one of a symbol.
func (l *layout) resolveExpression(r *reloc, from *source, position place) (applied bool) {
	e := from.symbols.expressions[r.symbol.index()]
	r.symbol = e.plus
	if e.minus == NoSymbol {
		l.setAddend(r, e.addend)
		return false
	}
	plusID := l.lookUp(e.plus, from.symbols)
	plus, minus := l.symbols[plusID], l.symbols[l.lookUp(e.minus, from.symbols)]
	class, _ := l.machine.field(r.kind)
	switch together := plus.section == minus.section && plus.section != undefined && plus.section != commonSection; {
	case minus.section == position.section && l.machine.Relative[class] != 0 && (!together || plus.binding != bindLocal):
		if r.kind = l.machine.Relative[class]; e.viaPLT {
			r.kind = l.machine.Call
		}
		l.setAddend(r, e.addend+int64(position.offset-minus.value))
		return false
	case together && (plus.section == absoluteSection || l.sections[plus.section].flags&elf.SHF_MERGE == 0):
		putNumber(from.data[r.offset:][:1<<class], plus.value-minus.value+uint64(e.addend))
		r.flags |= relocApplied
		return true
	}
	panic(l.module.Unsupported(l.ownerOf(position), "difference of addresses in different sections"))
}

// ownerOf returns the global that covers a position, or None.
func (l *layout) ownerOf(position place) columnar.GlobalID {
	for id, s := range l.symbols[:l.module.Globals.Len()] {
		if s.section == position.section && position.offset-s.value < s.size {
			return columnar.GlobalID(id)
		}
	}
	return columnar.None
}

func (l *layout) setAddend(r *reloc, addend int64) {
	if r.addend = int32(addend); !fitsAddend(addend) {
		r.addend = int32(len(l.addends))
		r.flags |= relocWideAddend
		l.addends = append(l.addends, addend)
	}
}

func (l *layout) addend(r *reloc) int64 {
	if r.flags&relocWideAddend != 0 {
		return l.addends[r.addend]
	}
	return int64(r.addend)
}

// putNumber fills a field with the low bytes of n.
func putNumber(field []byte, n uint64) {
	for i := range field {
		field[i] = byte(n >> (8 * i))
	}
}
