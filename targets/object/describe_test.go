package object_test

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// objectFile reads an object for comparison with another that is laid out differently.
type objectFile struct {
	*elf.File
	t       testing.TB
	symbols []elf.Symbol
	groups  map[elf.SectionIndex]string
	relocs  map[elf.SectionIndex][]elf.Rela64
}

func readObject(t testing.TB, data []byte) *objectFile {
	t.Helper()
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	o := &objectFile{File: file, t: t, groups: map[elf.SectionIndex]string{}, relocs: map[elf.SectionIndex][]elf.Rela64{}}
	if o.symbols, err = file.Symbols(); err != nil {
		t.Fatal(err)
	}
	for _, s := range file.Sections {
		switch s.Type {
		case elf.SHT_GROUP:
			words := decode[uint32](o, s)
			for _, member := range words[1:] {
				o.groups[elf.SectionIndex(member)] = fmt.Sprintf(" group=%s/%d", o.symbols[s.Info-1].Name, words[0])
			}
		case elf.SHT_RELA:
			o.relocs[elf.SectionIndex(s.Info)] = decode[elf.Rela64](o, s)
		}
	}
	return o
}

func decode[T any](o *objectFile, s *elf.Section) []T {
	records := make([]T, int(s.Size)/binary.Size(*new(T)))
	if err := binary.Read(s.Open(), binary.LittleEndian, records); err != nil {
		o.t.Fatal(err)
	}
	return records
}

func isVisible(s elf.Symbol) bool {
	class := elf.ST_TYPE(s.Info)
	isLabel := class == elf.STT_NOTYPE && elf.ST_BIND(s.Info) == elf.STB_LOCAL
	return !isLabel && class != elf.STT_FILE && class != elf.STT_SECTION && !strings.HasPrefix(s.Name, ".L")
}

// describe returns a sorted line for each symbol, with its section and, for data, its content.
func (o *objectFile) describe() []string {
	var lines []string
	for _, s := range o.symbols {
		if !isVisible(s) {
			continue
		}
		line := fmt.Sprintf("%q %v %v %v", s.Name, elf.ST_BIND(s.Info), elf.ST_TYPE(s.Info), elf.ST_VISIBILITY(s.Other))
		if s.Section == elf.SHN_UNDEF || s.Section >= elf.SHN_LORESERVE {
			lines = append(lines, fmt.Sprintf("%s %v %d %d", line, s.Section, s.Value, s.Size))
			continue
		}
		section := o.Sections[s.Section]
		line += fmt.Sprintf(" in %q %v %v%s", section.Name, section.Type, section.Flags, o.groups[s.Section])
		if section.Flags&elf.SHF_LINK_ORDER != 0 {
			line += " follows=" + o.Sections[section.Link].Name
		}
		if section.Flags&elf.SHF_MERGE != 0 {
			line += fmt.Sprintf(" entries=%d", section.Entsize)
		}
		if section.Flags&elf.SHF_EXECINSTR == 0 {
			line += fmt.Sprintf(" size=%d %s", s.Size, o.content(s.Section, s.Value, s.Size))
		}
		lines = append(lines, line)
	}
	if s := o.Section(".deplibs"); s != nil {
		lines = append(lines, fmt.Sprintf("%s %v %q", s.Name, s.Type, decode[byte](o, s)))
	}
	slices.Sort(lines)
	return lines
}

func (o *objectFile) bytesAt(index elf.SectionIndex, start, size uint64) []byte {
	if o.Sections[index].Type == elf.SHT_NOBITS {
		return nil
	}
	data := make([]byte, size)
	n, _ := o.Sections[index].ReadAt(data, int64(start)) // an address may lie outside its section
	return data[:n]
}

func (o *objectFile) content(index elf.SectionIndex, start, size uint64) string {
	text := fmt.Sprintf("%x", o.bytesAt(index, start, size))
	for _, r := range o.relocs[index] {
		if r.Off-start < size {
			text += fmt.Sprintf(" %d:%v(%s)", r.Off-start, elf.R_X86_64(elf.R_TYPE64(r.Info)), o.target(r))
		}
	}
	return text
}

func (o *objectFile) contentOf(name string) string {
	s := o.symbols[slices.IndexFunc(o.symbols, func(s elf.Symbol) bool { return s.Name == name })]
	return o.content(s.Section, s.Value, s.Size)
}

// target spells a global symbol by its name, and a local one by the byte that it points at.
func (o *objectFile) target(r elf.Rela64) string {
	s := o.symbols[elf.R_SYM64(r.Info)-1]
	if elf.ST_BIND(s.Info) != elf.STB_LOCAL {
		return fmt.Sprintf("%s%+d", s.Name, r.Addend)
	}
	section := o.Sections[s.Section]
	if section.Flags&elf.SHF_EXECINSTR != 0 || elf.R_X86_64(elf.R_TYPE64(r.Info)) != elf.R_X86_64_64 {
		return section.Name
	}
	return fmt.Sprintf("%s:%x", section.Name, o.bytesAt(s.Section, s.Value+uint64(r.Addend), 1))
}

// requireSame reports the lines that only one description has.
func requireSame(t testing.TB, got, want []string) {
	t.Helper()
	for _, line := range got {
		if _, found := slices.BinarySearch(want, line); !found {
			t.Errorf("unexpected %.400s", line)
		}
	}
	for _, line := range want {
		if _, found := slices.BinarySearch(got, line); !found {
			t.Errorf("missing    %.400s", line)
		}
	}
}
