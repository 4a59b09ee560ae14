package llvmtext

// This file spells the arguments of attributes, for the reader and the printer.

// The memory attribute has two bits of access for each location, in this order.
// The location without a name stands for all other memory.
var (
	memoryLocations = []string{"argmem", "inaccessiblemem", "errnomem", "", "target_mem0", "target_mem1"}
	memoryAccesses  = []string{"none", "read", "write", "readwrite"}
)

const (
	otherMemory = 3
	// everyLocation times an access gives that access to each location.
	everyLocation = 0b01_01_01_01_01_01
	// noElementCount is the second argument of an allocsize that has only one.
	noElementCount = 1<<32 - 1
	asyncTables    = 2
)

var unwindTableKinds = []string{1: "sync", asyncTables: "async"}

// maskWord names a set of bits. Each list has larger sets before their subsets.
type maskWord struct {
	word string
	mask uint64
}

var (
	allocKindWords = []maskWord{{"alloc", 1}, {"realloc", 2}, {"free", 4}, {"uninitialized", 8}, {"zeroed", 16},
		{"aligned", 32}}
	// The captures attribute has four bits for what the result captures, under four for the rest.
	captureWords = []maskWord{{"address", 3}, {"address_is_null", 1}, {"provenance", 12}, {"read_provenance", 4},
		{"none", 0}}
	floatClassWords = []maskWord{{"all", 0x3ff}, {"nan", 0x3}, {"snan", 0x1}, {"qnan", 0x2}, {"inf", 0x204},
		{"ninf", 0x4}, {"pinf", 0x200}, {"zero", 0x60}, {"nzero", 0x20}, {"pzero", 0x40}, {"sub", 0x90},
		{"nsub", 0x10}, {"psub", 0x80}, {"norm", 0x108}, {"nnorm", 0x8}, {"pnorm", 0x100}}
)

func maskOf(words []maskWord, word string) (uint64, bool) {
	for _, candidate := range words {
		if candidate.word == word {
			return candidate.mask, true
		}
	}
	return 0, false
}

// appendMask spells a mask with the fewest words.
func appendMask(out []byte, words []maskWord, mask uint64, separator string) []byte {
	start, rest := len(out), mask
	for _, candidate := range words {
		if rest&candidate.mask != candidate.mask || candidate.mask == 0 && mask != 0 {
			continue
		}
		if len(out) > start {
			out = append(out, separator...)
		}
		out, rest = append(out, candidate.word...), rest&^candidate.mask
	}
	return out
}

// attrPlace says where a run of attributes stands.
type attrPlace uint8

const (
	onValue    attrPlace = iota // a parameter or a result
	onFunction                  // a function, a call or a variable, which may name groups
	inGroup
)
