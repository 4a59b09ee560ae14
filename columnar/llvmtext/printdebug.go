package llvmtext

import "github.com/batchc/batchc/columnar"

// This file prints locations as line-tables-only debug information. Locations
// are written in place, so that they need no numbers.

// functionStart returns where a function starts, or else its first location, or zero if it has none.
func (s *Speller) functionStart(f columnar.FuncID) columnar.LocationID {
	start := s.b.Funcs.Location[f]
	for r, end := s.b.FuncRows(f); start == 0 && r < end && int(r) < len(s.b.Location); r++ {
		start = s.b.Location[r]
	}
	return start
}

func (s *Speller) subprogramReference(id columnar.GlobalID) *Speller {
	return s.nodeNumber(s.p.metadata.firstSubprogram + uint32(id))
}

func (s *Speller) fileReference(file columnar.FileID) *Speller {
	return s.nodeNumber(s.p.metadata.firstFile + uint32(file))
}

// location appends the !dbg of a row. LLVM requires one on calls, which get line 0 if they have none.
func (s *Speller) location(r columnar.Row, function columnar.GlobalID, start columnar.LocationID) {
	table, id := &s.b.Locations, columnar.Optional(s.b.Location, r)
	if op := s.b.Op[r]; id == 0 && (op != columnar.OpCall && op != columnar.OpInvoke || !s.callsDefinition(r)) {
		return
	}
	s.put(", !dbg !DILocation(line: ").number(uint64(table.Line[id]))
	if table.Column[id] != 0 {
		const maxColumn = 1<<16 - 1
		s.put(", column: ").number(uint64(min(table.Column[id], maxColumn)))
	}
	if s.put(", scope: "); id == 0 || table.File[id] == table.File[start] {
		s.subprogramReference(function).put(")")
		return
	}
	s.put("!DILexicalBlockFile(scope: ").subprogramReference(function)
	s.put(", file: ").fileReference(table.File[id]).put(", discriminator: 0))")
}

func (s *Speller) callsDefinition(r columnar.Row) bool {
	callee := s.b.Operand(r, 0)
	return callee.Kind() == columnar.KindGlobal && s.p.partOf(callee.Global()) == inBatch
}

func (s *Speller) subprogram(id columnar.GlobalID, start columnar.LocationID) {
	file, line := s.b.Locations.File[start], uint64(s.b.Locations.Line[start])
	s.subprogramReference(id).put(" = distinct !DISubprogram(name: ").quoted(s.m.GlobalName(id))
	s.put(", scope: ").fileReference(file).put(", file: ").fileReference(file).put(", line: ").number(line)
	s.put(", type: !DISubroutineType(types: !{}), scopeLine: ").number(line)
	s.put(", spFlags: DISPFlagDefinition, unit: ").nodeNumber(s.p.metadata.unit).put(")\n")
}

func (s *Speller) compileUnit() {
	const versionFlag = "Debug Info Version"
	numbers, files := &s.p.metadata, &s.m.Files
	s.put("\n!" + compileUnitsName + " = !{").nodeNumber(numbers.unit).put("}\n")
	s.nodeNumber(numbers.unit).put(" = distinct !DICompileUnit(language: DW_LANG_C, file: ").fileReference(0)
	s.put(`, producer: "batchc", emissionKind: LineTablesOnly)` + "\n")
	if s.m.ModuleFlag(versionFlag) == columnar.NoValue {
		s.put("!llvm.module.flags = !{").nodeNumber(numbers.version).put("}\n")
		s.nodeNumber(numbers.version).put(" = !{i32 2, !").quoted(versionFlag).put(", i32 3}\n")
	}
	for file, name := range files.Name {
		s.fileReference(columnar.FileID(file)).put(" = !DIFile(filename: ").quotedID(name)
		s.put(", directory: ").quotedID(files.Directory[file]).put(")\n")
	}
}
