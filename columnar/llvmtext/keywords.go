package llvmtext

import (
	"sync"

	"github.com/batchc/batchc/columnar"
)

// keyword holds every meaning that the tables of package columnar give a word.
type keyword struct {
	word   string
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

func (t *keywordTable) slot(word string) **keyword {
	hash := uint(len(word))*613 + uint(word[0])*131 + uint(word[len(word)/2])*17 + uint(word[len(word)-1])*3
	for ; ; hash++ {
		if slot := &t[hash%uint(len(t))]; *slot == nil || (*slot).word == word {
			return slot
		}
	}
}

func (t *keywordTable) find(word string) *keyword {
	if found := *t.slot(word); found != nil {
		return found
	}
	return &notKeyword
}

// entry returns a word's meanings for filling in. Those of an empty word are discarded.
func (t *keywordTable) entry(word string) *keyword {
	if word == "" {
		return new(keyword)
	}
	slot := t.slot(word)
	if *slot == nil {
		*slot = &keyword{word: word}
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
