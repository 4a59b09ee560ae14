package columnar

// Files is the table of source files that debug locations name. If the module
// has a compile unit, row 0 is the file of the first.
type Files struct {
	Name, Directory []StringID
}

// Add appends a file.
func (f *Files) Add(name, directory StringID) FileID {
	f.Name, f.Directory = append(f.Name, name), append(f.Directory, directory)
	return FileID(len(f.Name) - 1)
}

// Locations is a batch's table of source positions. Inlined code has the
// position where it was written. Row 0 stands for no location.
type Locations struct {
	File         []FileID
	Line, Column []uint32
}

// Add appends a location.
func (l *Locations) Add(file FileID, line, column uint32) LocationID {
	l.File, l.Line, l.Column = append(l.File, file), append(l.Line, line), append(l.Column, column)
	return LocationID(len(l.File) - 1)
}

func (l *Locations) reset() {
	l.File, l.Line, l.Column = append(l.File[:0], 0), append(l.Line[:0], 0), append(l.Column[:0], 0)
}
