package object

import (
	"iter"

	"github.com/batchc/batchc/columnar"
)

// The opcodes and parameters of a DWARF line program.
const (
	lineExtended    = 0
	lineAdvancePC   = 2
	lineAdvanceLine = 3
	lineSetFile     = 4
	lineSetColumn   = 5
	linePrologueEnd = 10

	lineEndSequence = 1 // extended
	lineSetAddress  = 2 // extended

	lineOpcodeBase = 13
	lineBase       = -5
	lineRange      = 14
)

type lineStep struct {
	at       uint32
	location columnar.LocationID
}

// Line says that the code from here on comes from a location of the batch. Zero
// continues the previous location. The first call marks the end of the prologue.
func (f *Fragment) Line(location columnar.LocationID) {
	if location != f.location && location != 0 {
		f.location = location
		f.lineSteps = append(f.lineSteps, lineStep{uint32(len(f.Code)), location})
	}
}

// lineRow is a row of the line table. Files are numbered from 1.
type lineRow struct {
	at, file, line, column uint32
	endsPrologue           bool
}

// lineRows yields the current function's rows, less those that cover no code or repeat a position.
func (f *Fragment) lineRows() iter.Seq[lineRow] {
	return func(yield func(lineRow) bool) {
		locations, files := &f.batch.Locations, len(f.plan.module.Files.Name)
		var previous lineRow
		inPrologue := true
		for i, step := range f.lineSteps {
			empty := step.at == f.current.end || i > 0 && i+1 < len(f.lineSteps) && f.lineSteps[i+1].at == step.at
			if empty || int(locations.File[step.location]) >= files {
				continue
			}
			row := lineRow{step.at, uint32(locations.File[step.location]) + 1, locations.Line[step.location],
				locations.Column[step.location], inPrologue && i > 0 && locations.Line[step.location] != 0}
			if row.file == previous.file && row.line == previous.line && row.column == previous.column {
				continue
			}
			if !yield(row) {
				return
			}
			previous, inPrologue = row, inPrologue && !row.endsPrologue
		}
	}
}

// encodeLines appends the current function's sequence to the line program.
func (f *Fragment) encodeLines() {
	out := &f.lines
	out.bytes(lineExtended, 9, lineSetAddress)
	out.field(&f.plan.machine.Absolute, field64, f.body(), 0)
	state := lineRow{at: f.current.entry, file: 1, line: 1}
	for row := range f.lineRows() {
		if row.file != state.file {
			out.bytes(lineSetFile)
			out.uleb(uint64(row.file))
		}
		if row.column != state.column {
			out.bytes(lineSetColumn)
			out.uleb(uint64(row.column))
		}
		if row.endsPrologue {
			out.bytes(linePrologueEnd)
		}
		encodeLineAdvance(out, uint64(row.at-state.at), int64(row.line)-int64(state.line))
		state = row
	}
	out.bytes(lineAdvancePC)
	out.uleb(uint64(f.current.end - state.at))
	out.bytes(lineExtended, 1, lineEndSequence)
}

// encodeLineAdvance moves the address and the line, and adds a row.
func encodeLineAdvance(out *stream, distance uint64, lines int64) {
	if lines < lineBase || lines >= lineBase+lineRange {
		out.bytes(lineAdvanceLine)
		out.sleb(lines)
		lines = 0
	}
	special := uint64(lines-lineBase) + lineOpcodeBase
	if special+distance*lineRange > 255 {
		out.bytes(lineAdvancePC)
		out.uleb(distance)
		distance = 0
	}
	out.bytes(byte(special + distance*lineRange))
}

func (r lineRow) appendDirective(out []byte) []byte {
	out = appendNumbers(append(out, "\t.loc"...), " ", int64(r.file), int64(r.line), int64(r.column))
	if r.endsPrologue {
		out = append(out, " prologue_end"...)
	}
	return append(out, '\n')
}
