package object

import "github.com/batchc/batchc/columnar"

// Listing describes a fragment's machine code, for a caller who sets
// [Fragment.Listing]. It leaves out functions that are in text or are not emitted.
type Listing struct {
	Functions    []ListedFunction
	Instructions []ListedInstruction
	Mnemonics    columnar.Strings
}

// ListedFunction is where a function lies in the fragment's Code, and among the listing's instructions.
type ListedFunction struct {
	Func        columnar.FuncID
	Entry, End  uint32
	First, Last int // half-open
}

// ListedInstruction is code that runs to the next instruction, or to its
// function's end. It is empty where padding turned out not to be needed.
type ListedInstruction struct {
	Offset   uint32 // in Code
	Block    uint32 // of the machine code, or None
	Location columnar.LocationID
	Mnemonic columnar.StringID
}

func (l *Listing) reset() {
	l.Functions, l.Instructions = l.Functions[:0], l.Instructions[:0]
	l.Mnemonics.Reset()
}

// current returns the instructions of the function that has not ended.
func (l *Listing) current() []ListedInstruction {
	if l == nil {
		return nil
	}
	if last := len(l.Functions) - 1; last >= 0 {
		return l.Instructions[l.Functions[last].Last:]
	}
	return l.Instructions
}

// List notes that an instruction starts at the end of Code, if there is a listing.
func (f *Fragment) List(mnemonic string, block uint32) {
	if l := f.Listing; l != nil {
		l.Instructions = append(l.Instructions, ListedInstruction{uint32(len(f.Code)), block, f.location, l.Mnemonics.Add(mnemonic)})
	}
}

func (f *Fragment) endListing() {
	l, current := f.Listing, &f.current
	first := len(l.Instructions) - len(l.current())
	if current.inText || !f.plan.module.Globals.IsEmitted(current.global) {
		l.Instructions = l.Instructions[:first]
	} else {
		l.Functions = append(l.Functions, ListedFunction{f.id, current.entry, current.end, first, len(l.Instructions)})
	}
}
