// Package bitcode reads the bitcode of LLVM 10 to 22 into columnar tables.
//
// [Read] decodes the module's tables and only finds the function bodies, which
// the module's Bodies then decodes batch by batch. Old forms are upgraded on the
// way, so the tables always follow the conventions of LLVM 22; docs/input.md
// lists what is upgraded and what is dropped.
//
// Inside the package, bad input panics with a *columnar.Error, which the
// exported functions return.
package bitcode

import (
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
)

const (
	oldestVersion = 10
	newestVersion = 22

	// maxFileSize keeps every offset within the 32 bits that columns give it.
	maxFileSize = 1<<31 - 1
	// maxExpansion bounds what reader.spend allows, as a multiple of the file's size.
	maxExpansion = 64
	// spendAllowance is what even the smallest file may spend.
	spendAllowance = 1 << 20
)

// reader holds what a module's bodies need to be decoded. It does not change once Read returns.
type reader struct {
	module   *columnar.Module
	options  columnar.ReadOptions
	producer string
	version  int // LLVM's major version, or 0 if the producer does not tell
	budget   uint64

	source      source
	info        *blockInfo
	stringTable []byte

	typeTable
	attributeTable
	globalTable
	pointeeAttrs
	metadataIndex
	// nodes turns metadata into the module's constants.
	nodes nodeTable
	// values numbers the module's globals and constants.
	values     valueTable
	bundleTags []columnar.StringID
	syncScopes []columnar.SyncScope

	upgrades  *upgrade.Plan
	bodies    []body
	firstBody []uint32 // of each batch, and one more
}

// spareCursors keeps the buffers of Read from one module to the next.
var spareCursors = sync.Pool{New: func() any { return new([2]cursor) }}

// Read returns the one module in data, frozen. Its Bodies goes on reading data,
// which is never written to. An index file gives [ErrIndexOnly]; a stream of
// several modules needs [Split] first.
func Read(name string, data []byte, options columnar.ReadOptions) (module *columnar.Module, err error) {
	defer columnar.Catch(&err)
	f, rest := scanFile(data)
	if len(f.modules) > 1 || Is(skipPadding(rest)) {
		return nil, unsupported("several modules in one file")
	}
	if len(f.data) > maxFileSize {
		return nil, unsupported("a module of 2 GiB or more")
	}
	blocks := f.modules[0]
	r := &reader{
		module: columnar.NewModule(name), options: options,
		budget: min(spendAllowance+maxExpansion*uint64(len(f.data)), maxFileSize),
		source: f.sourceFor(blocks.module), stringTable: f.stringTable(blocks.strings),
	}
	r.values.constants, r.nodes = &r.module.Constants, nodeTable{reader: r, values: &r.values}
	r.attrLists = []columnar.AttrListID{0}
	r.reserveGlobals(f.symbols)
	cursors := spareCursors.Get().(*[2]cursor)
	defer spareCursors.Put(cursors)
	if blocks.identification.end != 0 {
		r.readIdentification(r.open(&cursors[0], blocks.identification))
	}
	if isIndex := r.readModule(r.open(&cursors[0], blocks.module), &cursors[1]); isIndex {
		return nil, ErrIndexOnly
	}
	r.module.Triple = cmp.Or(options.Triple, r.module.Triple)
	r.finishGlobals()
	r.finishMetadata()
	r.upgrades = upgrade.Module(r.module)
	if err := r.module.Freeze(); err != nil {
		return nil, &columnar.Error{Cause: err.Error()}
	}
	r.divideBodies()
	r.rehearse()
	r.module.Bodies = r
	return r.module, nil
}

func (r *reader) open(c *cursor, b block) *cursor {
	c.open(r.source, b, r.info)
	return c
}

func (r *reader) readIdentification(c *cursor) {
	for code, fields := range c.records {
		switch code {
		case identificationProducer:
			r.producer = string(c.text(fields))
			major, _, _ := strings.Cut(strings.TrimPrefix(r.producer, "LLVM"), ".")
			r.version, _ = strconv.Atoi(major)
		case identificationEpoch:
			if epoch := optional(fields, 0); epoch != 0 {
				panic(r.unknown("format epoch", epoch))
			}
		}
	}
}

// readModule reads the module block, and reports whether it is only a ThinLTO index.
func (r *reader) readModule(c, inner *cursor) (isIndex bool) {
	m := r.module
	var seen [numBlockIDs]bool
	for {
		switch code, fields := c.next(); code {
		case endOfBlock:
			if !seen[blockTypes] && !seen[blockSummary] && !seen[blockModulePaths] {
				panic(damaged("the module has no table of types"))
			}
			if !seen[blockSyncScopes] { // Zig names none, and means the two that every module has
				r.syncScopes = []columnar.SyncScope{m.Strings.Add("singlethread"), 0}
			}
			return !seen[blockTypes]
		case subBlock:
			if id := c.child.id; id == blockFunction {
				r.placeBody(c.child)
			} else if id < numBlockIDs {
				r.readTable(inner, c.child, seen[id])
				seen[id] = true
			}
		case moduleVersion:
			if version := optional(fields, 0); version != 2 {
				panic(r.unknown("module format", version))
			}
		case moduleTriple:
			m.Triple = string(c.text(fields))
		case moduleDataLayout:
			m.DataLayout = string(c.text(fields))
		case moduleAsm:
			m.Asm = string(c.text(fields))
		case moduleSourceFile:
			m.SourceFile = string(c.text(fields))
		case moduleSection:
			r.sections = append(r.sections, m.Strings.AddBytes(c.text(fields)))
		case moduleGCName:
			r.collectors = append(r.collectors, m.Strings.AddBytes(c.text(fields)))
		case moduleComdat:
			r.readComdat(fields)
		case moduleVariable, moduleFunction, moduleAlias, moduleIFunc:
			// The summary that stands in for a module in a thin link has globals but no types.
			if seen[blockTypes] {
				r.readGlobal(code, fields)
			}
		case moduleLibrary, moduleNamesOffset, moduleHash:
		default:
			panic(r.unknown("module record", code))
		}
	}
}

// readTable reads a block of the module other than a function's.
func (r *reader) readTable(c *cursor, b block, isRepeated bool) {
	if isRepeated {
		panic(damaged("the module has two blocks of kind %d", b.id))
	}
	if r.bodiesFound > 0 && (b.id == blockInformation || b.id == blockConstants || b.id == blockMetadata) {
		panic(damaged("module tables follow the function bodies"))
	}
	switch b.id {
	case blockInformation:
		r.info = r.source.blockInfoAt(b)
	case blockTypes:
		r.reserveTypes(b)
		r.readTypes(r.open(c, b))
	case blockAttrGroups:
		r.readAttrGroups(r.open(c, b))
	case blockAttrLists:
		r.reserveAttrLists(b)
		r.readAttrLists(r.open(c, b))
	case blockConstants:
		r.reserveConstants(b)
		r.values.readConstants(r, r.open(c, b))
	case blockMetadata:
		r.readModuleMetadata(b)
	case blockMetadataKinds:
		r.kindsBlock = b
	case blockBundleTags:
		r.bundleTags = r.readNames(r.open(c, b))
	case blockSyncScopes:
		r.syncScopes = r.readNames(r.open(c, b))
	}
}

// readNames reads a block in which each record is a name.
func (r *reader) readNames(c *cursor) (names []columnar.StringID) {
	for _, fields := range c.records {
		names = append(names, r.module.Strings.AddBytes(c.text(fields)))
	}
	return names
}
