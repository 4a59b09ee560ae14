package bitcode

import (
	"cmp"

	"github.com/batchc/batchc/columnar"
)

// Debug information is read only as far as it leads from a scope to its file.
// Its nodes name each other by number plus one.

// findFiles fills the module's table of files, starting with that of a compile unit.
// A file that one function alone mentions is among that function's nodes.
func (r *reader) findFiles(unit uint64) {
	t, byPath := &r.nodes, map[[2]string]columnar.FileID{}
	r.files = map[uint64]columnar.FileID{}
	addFile := func(number uint64) {
		fields := t.fieldsOf(number, metaFile)
		if len(fields) < 3 {
			return
		}
		name, directory := fields[1], fields[2]
		path := [2]string{t.optionalText(name), t.optionalText(directory)}
		r.spend(uint64(len(path[0]) + len(path[1])))
		file, found := byPath[path]
		if !found {
			file = r.module.Files.Add(r.module.Strings.Add(path[0]), r.module.Strings.Add(path[1]))
			byPath[path] = file
		}
		r.files[t.node(number).place] = file
	}
	if file := optional(t.fieldsOf(unit, metaCompileUnit), 2); file != 0 {
		addFile(file - 1)
	}
	for number := range t.inherited {
		addFile(uint64(number))
	}
	var c cursor
	for _, f := range r.bodies {
		declaredBlocks(r.open(&c, f.block))
		code, _ := c.next()
		for code == subBlock && c.child.id != blockMetadata {
			code, _ = c.next()
		}
		if t.enterFunction(); code == subBlock {
			t.setFunctionBlock(c.child)
			t.findLocalNodes()
			for i := range t.local {
				addFile(uint64(len(t.inherited) + i))
			}
		}
	}
	t.enterFunction()
}

func (t *nodeTable) optionalText(field uint64) string {
	if field == 0 {
		return ""
	}
	return string(t.text(field - 1))
}

// noFile is the file of a scope that names none. Locations in it are dropped.
const noFile columnar.FileID = columnar.None - 1

// fileOf returns the file of a scope.
func (t *nodeTable) fileOf(scope uint64) columnar.FileID {
	n := t.node(scope)
	if n.file != columnar.None {
		return n.file
	}
	var field uint64
	switch code := t.codeOf(scope); code {
	case metaSubprogram:
		field = optional(t.fieldsOf(scope, code), 4)
	case metaLexicalBlock, metaLexicalBlockFile:
		field = optional(t.fieldsOf(scope, code), 2)
	}
	if n.file = noFile; field != 0 {
		if file, found := t.files[t.node(field-1).place]; found {
			n.file = file
		}
	}
	return n.file
}

func (d *decoder) addLocation(scopeField, line, column uint64) columnar.LocationID {
	if scopeField == 0 || d.files == nil {
		return 0
	}
	file := d.nodes.fileOf(scopeField - 1)
	if file == noFile {
		return 0
	}
	return d.batch.Locations.Add(file, uint32(line), uint32(column))
}

// findStart takes the function's location from its attachments.
func (d *decoder) findStart(pairs []uint64) {
	const line, scopeLine = 5, 7
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		if pairs[0] != d.debugKind {
			continue
		}
		if fields := d.nodes.fieldsOf(pairs[1], metaSubprogram); len(fields) > scopeLine {
			d.start = d.addLocation(pairs[1]+1, cmp.Or(fields[scopeLine], fields[line]), 0)
		}
	}
}
