// Package llvmtext reads and prints LLVM's assembly language.
//
// [Parse] reads the text of LLVM 22, and that of older versions with typed
// pointers. It first outlines the file, to learn where each name is defined, and
// then reads the definitions in an order that leaves no forward references
// outside metadata and function bodies.
//
// A [Printer] writes LLVM 22 text, batch by batch, and a [Speller] writes single
// operands and rows for messages and analyses.
package llvmtext

import (
	"bytes"
	"math"
	"unsafe"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
)

// MaxSize is the length in bytes of the longest text that Parse reads.
const MaxSize = math.MaxInt32

// parser holds the state of one call of Parse.
type parser struct {
	lexer
	m       *columnar.Module
	options columnar.ReadOptions
	nesting int
	// budget is what remains of the bytes that short text may expand to.
	budget int

	strings   symbols // position i is stringIDs[i]
	stringIDs []columnar.StringID

	types      typeState
	attributes attributeState
	constants  constantState
	globals    globalState
	metadata   metadataState
	body       bodyState
}

// Parse reads a module. The result is frozen and does not refer to text. An
// error is an *[Error]. Parse checks that each use of a value states the type of
// its definition, and leaves LLVM's other rules to the verifier.
//
// A body may add types, attributes and declarations to the module, so all bodies
// are read before Parse returns, and loading a batch copies it.
func Parse(name string, text []byte, options columnar.ReadOptions) (m *columnar.Module, err error) {
	defer columnar.Catch(&err)
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	p := &parser{m: columnar.NewModule(name), options: options, budget: 64<<20 + 16*len(text)}
	p.lexer = lexer{file: name, text: unsafe.String(unsafe.SliceData(text), len(text)), keywords: sharedKeywords()}
	if len(text) > MaxSize {
		p.fail("the text is longer than the limit of 2 GiB")
	}
	p.readOutline()
	p.readTypeDefinitions()
	p.readAttributeGroups()
	p.readMetadataDefinitions()
	p.readGlobals()
	batches := p.readBodies()
	p.resolveBlockAddresses()
	for i := range p.globals.entries {
		p.m.Globals.Add(&p.globals.entries[i].Global)
	}
	p.m.Bodies = &storedBodies{batches, upgrade.Module(p.m)}
	if err := p.m.Freeze(); err != nil {
		p.failAt(0, "%v", err)
	}
	return p.m, nil
}

// enter and leave bracket each step of recursion.
func (p *parser) enter() {
	if p.nesting++; p.nesting > columnar.MaxNesting {
		p.fail("nesting is deeper than the limit of %d", columnar.MaxNesting)
	}
}

func (p *parser) leave() { p.nesting-- }

// spend accounts for bytes that the text asks for without spelling them out.
func (p *parser) spend(size int) {
	if p.budget -= size; p.budget < 0 {
		p.fail("the text expands to more than the limit of 64 MiB plus 16 times its length")
	}
}

// intern returns text as one of the module's strings.
func (p *parser) intern(text string) columnar.StringID {
	if text == "" {
		return 0
	}
	position, added := p.strings.intern(name{text: text})
	if added {
		p.stringIDs = append(p.stringIDs, p.m.Strings.Add(text))
	}
	return p.stringIDs[position]
}
