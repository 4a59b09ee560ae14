package object

import (
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
)

const (
	// privatePrefix starts the names that an assembler leaves out of the symbol table.
	privatePrefix = ".L"
	// labelPrefix starts every name that this package invents. Inline assembly
	// written for LLVM keeps clear of it.
	labelPrefix = ".LBB"
	// verbatimMark, at the start of a global's name, forbids any prefix.
	verbatimMark = "\x01"
	slotPrefix   = "DW.ref."
)

// name is a symbol's name in two parts, so that making one does not allocate.
type name struct{ prefix, rest string }

func (n name) String() string { return n.prefix + n.rest }
func (n name) size() int      { return len(n.prefix) + len(n.rest) }

// globalName returns the name that a global has in the object.
func (p *plan) globalName(id columnar.GlobalID) name {
	text := p.module.GlobalName(id)
	if text == "" {
		text = "__unnamed_" + strconv.Itoa(int(id)+1)
	} else if text[0] == verbatimMark[0] {
		return name{rest: text[1:]}
	}
	if p.module.Globals.Linkage[id] == columnar.Private {
		return name{privatePrefix, text}
	}
	return name{rest: text}
}

// isSpellable reports whether assembly text can hold a name, and hold it apart from our labels.
func isSpellable(text string) bool {
	return text != "" && text != "." && text[0] != '%' && faultsOf(text)&endsLine == 0 && !strings.HasPrefix(text, labelPrefix)
}

// textName returns the name that a global has in assembly text, unquoted.
func (p *plan) textName(id columnar.GlobalID) string {
	if text := p.globalName(id).String(); isSpellable(text) {
		return text
	}
	return string(appendLabelName(nil, id, "name"))
}

// appendLabelName appends the name of something that belongs to a global.
func appendLabelName(out []byte, owner columnar.GlobalID, what string) []byte {
	out = strconv.AppendUint(append(out, labelPrefix...), uint64(owner), 10)
	return append(append(out, '_'), what...)
}

func appendNumberedName(out []byte, owner columnar.GlobalID, what string, number uint32) []byte {
	return strconv.AppendUint(appendLabelName(out, owner, what), uint64(number), 10)
}

// localName is the same for equal symbols of different fragments, which is how they meet.
func (p *plan) localName(l *local) string {
	switch l.kind {
	case localSlot:
		if p.sharesSlot(l.global) {
			return slotPrefix + p.textName(l.global)
		}
		return string(appendLabelName(nil, l.global, "slot"))
	case localConstant:
		return labelPrefix + "_x" + hex.EncodeToString([]byte(l.text))
	case localBlock:
		return string(appendNumberedName(nil, l.global, "block", l.number))
	case localTable:
		return string(appendNumberedName(nil, l.global, "table", l.number))
	}
	return l.text
}

// sharesSlot reports whether all objects use one slot for the global's address.
func (p *plan) sharesSlot(id columnar.GlobalID) bool {
	return !p.module.Globals.Linkage[id].IsLocal() && isPlainName(p.globalName(id).rest)
}

// symbolName returns the unquoted name in text of a symbol that a fragment made.
func (p *plan) symbolName(s Symbol, tables *symbolTables) string {
	id := columnar.GlobalID(s.index())
	switch s.kind() {
	case kindLocal:
		return p.localName(&tables.locals[s.index()])
	case kindBody:
		return string(appendLabelName(nil, id, "begin"))
	}
	return p.textName(id)
}

func isNameByte(c byte) bool { return byteFaults[c] == 0 }

// nameFaults says why assembly text cannot hold a name as it is.
type nameFaults uint8

const (
	needsQuotes   nameFaults = 1 << iota
	breaksOperand            // GNU as misreads it in an instruction, even within quotes
	endsLine
)

var byteFaults = func() (faults [256]nameFaults) {
	for c := range faults {
		switch c := byte(c); {
		case c == '\n' || c == '\r' || c == 0:
			faults[c] = needsQuotes | endsLine
		case c == ',' || c == ';' || c == '@' || c == '"' || c == '\\':
			faults[c] = needsQuotes | breaksOperand
		case c|0x20-'a' >= 26 && c-'0' >= 10 && c != '_' && c != '.' && c != '$':
			faults[c] = needsQuotes
		}
	}
	return faults
}()

func faultsOf(text string) (faults nameFaults) {
	for i := range len(text) {
		faults |= byteFaults[text[i]]
	}
	return faults
}

// isPlainName reports whether assembly text can hold the name without quotes.
func isPlainName(text string) bool {
	rest := strings.TrimPrefix(text, ".")
	return text != "" && faultsOf(text) == 0 && text[0] != '$' && (rest == "" || rest[0]-'0' >= 10)
}

// appendName appends a symbol's name, in quotes if it needs them.
func appendName(out []byte, text string) []byte {
	if isPlainName(text) {
		return append(out, text...)
	}
	out = append(out, '"')
	for i := range len(text) {
		if text[i] == '"' || text[i] == '\\' {
			out = append(out, '\\')
		}
		out = append(out, text[i])
	}
	return append(out, '"')
}

// appendString appends any bytes as a string literal.
func appendString[T string | []byte](out []byte, text T) []byte {
	out = append(out, '"')
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			out = append(out, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
		} else {
			out = append(out, c)
		}
	}
	return append(out, '"')
}
