package llvmtext

import (
	"sync"

	"github.com/batchc/batchc/columnar"
)

// keyword holds every meaning that the tables of package columnar give a word.
type keyword struct {
	word   string
	head   uint64            // see headOf
	op     columnar.Opcode   // or OpInvalid
	attr   columnar.AttrKind // or AttrString
	flags  columnar.Flags
	isType bool
	typ    columnar.TypeID
	isConv bool
	conv   columnar.CallConv
}

var notKeyword keyword

// keywordTable is an open-addressed hash table, several times faster than a map.
type keywordTable [2048]*keyword

// headOf returns up to eight bytes of the word of some length that starts a text. That is all of most words.
func headOf(text string, length int) uint64 {
	return eightBytes(text) & (^uint64(0) >> ((64 - 8*uint(min(length, 8))) & 63))
}

// padding makes a text long enough for headOf.
const padding = "        "

func (t *keywordTable) slot(word string, head uint64) **keyword {
	for hash := mix(head, uint64(len(word))); ; hash++ {
		slot := &t[hash%uint64(len(t))]
		if k := *slot; k == nil || k.head == head && len(k.word) == len(word) && (len(word) <= 8 || k.word == word) {
			return slot
		}
	}
}

// find returns the meanings of the word of some length that starts a text.
func (t *keywordTable) find(text string, length int) *keyword {
	if len(text) < len(padding) {
		text += padding
	}
	if found := *t.slot(text[:length], headOf(text, length)); found != nil {
		return found
	}
	return &notKeyword
}

// entry returns a word's meanings for filling in. Those of an empty word are discarded.
func (t *keywordTable) entry(word string) *keyword {
	if word == "" {
		return new(keyword)
	}
	head := headOf(word+padding, len(word))
	slot := t.slot(word, head)
	if *slot == nil {
		*slot = &keyword{word: word, head: head}
	}
	return *slot
}

// rareConvNames are read, but printed by number.
var rareConvNames = [...]string{
	12: "webkit_jscc", 81: "hhvmcc", 82: "hhvm_ccc", 102: "aarch64_sme_preservemost_from_x0",
	103: "aarch64_sme_preservemost_from_x2", 111: "aarch64_sme_preservemost_from_x1", 124: "amdgpu_gfx_whole_wave",
	125: "cheriot_compartmentcallcc", 126: "cheriot_compartmentcalleecc", 127: "cheriot_librarycallcc",
}

var sharedKeywords = sync.OnceValue(func() *keywordTable {
	table := new(keywordTable)
	for op := range columnar.NumOpcodes {
		if !op.Is(columnar.IsInternal) && op != columnar.OpIntrinsic {
			table.entry(op.String()).op = op
		}
	}
	for kind := range columnar.NumAttrKinds {
		table.entry(columnar.AttrTable[kind].Name).attr = kind
	}
	for _, flag := range columnar.FlagNames {
		table.entry(flag.Name).flags = flag.Flag
	}
	table.entry("inbounds").flags |= columnar.FlagNUSW
	table.entry("nusw").flags = columnar.FlagNUSW
	table.entry("fast").flags = columnar.FastMath
	for id, word := range columnar.TypeKeywords {
		entry := table.entry(word)
		entry.isType, entry.typ = true, columnar.TypeID(id)
	}
	for _, names := range [][]string{columnar.CallConvNames[:], rareConvNames[:]} {
		for conv, word := range names {
			entry := table.entry(word)
			entry.isConv, entry.conv = true, columnar.CallConv(conv)
		}
	}
	return table
})
