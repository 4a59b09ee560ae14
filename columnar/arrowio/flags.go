package arrowio

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
)

// flagTable numbers the sets of single-bit flags that each opcode accepts.
type flagTable struct {
	accepted [256]columnar.Flags
	first    [256]int // the opcode's empty set; the others follow in the order of their bits
	names    []string
	flags    []columnar.Flags
}

var flagSets = sync.OnceValue(func() *flagTable {
	t := &flagTable{}
	firstBySpelling := map[string]int{} // many opcodes take the same flags
	for op := range columnar.NumOpcodes {
		accepted := op.Info().Flags &^ columnar.FlagHiddenResult
		all := strconv.Itoa(int(accepted)) + spellFlags(op, accepted)
		first, isShared := firstBySpelling[all]
		if !isShared {
			first, firstBySpelling[all] = len(t.names), len(t.names)
			for set := columnar.Flags(0); ; {
				t.names, t.flags = append(t.names, spellFlags(op, set)), append(t.flags, set)
				if set = (set - accepted) & accepted; set == 0 {
					break
				}
			}
		}
		t.accepted[op], t.first[op] = accepted, first
	}
	return t
})

// number returns the Go constant of the "flags" vocabulary for a row's flags.
func (t *flagTable) number(op columnar.Opcode, flags columnar.Flags) int {
	number, accepted := t.first[op], t.accepted[op]
	for set := flags & accepted; set != 0; set &= set - 1 {
		number += 1 << bits.OnesCount32(uint32(accepted&(set&-set-1)))
	}
	return number
}

var flagNames = slices.Concat(columnar.FlagNames[:], []columnar.FlagName{
	{Flag: columnar.FlagWeak, Name: "weak"}, {Flag: columnar.FlagVolatile, Name: "volatile"},
	{Flag: columnar.FlagCleanup, Name: "cleanup"}, {Flag: columnar.FlagInAlloca, Name: "inalloca"},
	{Flag: columnar.FlagSwiftError, Name: "swifterror"},
})

func spellFlags(op columnar.Opcode, set columnar.Flags) string {
	words := make([]string, 0, 8)
	for _, flag := range flagNames {
		switch {
		case set&flag.Flag == 0:
		case op == columnar.OpGetElementPtr && flag.Flag == columnar.FlagNUSW:
			words = append(words, "nusw")
		case op == columnar.OpCatchSwitch:
			words = append(words, "unwind_to_caller")
		default:
			words = append(words, flag.Name)
		}
	}
	return strings.Join(words, " ")
}

// flagsOf returns the flags that a row's words spell.
func flagsOf(op columnar.Opcode, words, predicate *word, row int) columnar.Flags {
	sets := flagSets()
	flags := sets.flags[words.at(row)]
	require(words.words.codes[sets.number(op, flags)] == words.codes[row], "an operation has flags that its opcode does not take")
	if hasPredicate(op) {
		first := columnar.FloatFalse
		if op == columnar.OpICmp {
			first = columnar.IntEQ // the two kinds share some words
		}
		i := slices.Index(predicate.words.codes[first:], predicate.codes[row])
		require(predicate.codes[row] != noCode && i >= 0, "a comparison has no predicate of its kind")
		flags |= (first + columnar.Predicate(i)).Flags()
	}
	return flags
}
