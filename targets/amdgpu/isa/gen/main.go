// Command gen turns instructions.txt into table.go, so that the table costs nothing at start-up.
// It runs in the folder of package isa.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func main() {
	text, err := os.ReadFile("instructions.txt")
	if err != nil {
		log.Fatal(err)
	}
	source, err := generate(string(text))
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("table.go", source, 0o644); err != nil {
		log.Fatal(err)
	}
}

// A heading is a line at the margin: what the instructions below it share.
type heading struct {
	formats          []string
	latency          string
	flags            []string
	results, sources []string
}

var (
	entryPattern = regexp.MustCompile(`(\d+)(?:/(\d+))? ([^\s{]*)(?:\{(\S*)\})?(\S*)`)
	typePattern  = regexp.MustCompile(`^[biuf](8|16|24|32|64|96|128|256|512)$`)
)

func generate(text string) ([]byte, error) {
	var constants, rows strings.Builder
	var h heading
	for line := range strings.Lines(text) {
		switch {
		case strings.TrimSpace(line) == "" || line[0] == '#':
		case line[0] != '\t':
			h = parseHeading(line)
		default:
			for _, formatName := range h.formats {
				h.writeEntries(&constants, &rows, formatName, line)
			}
		}
	}
	return format.Source(fmt.Appendf(nil, `// Code generated from instructions.txt by go generate. DO NOT EDIT.

package isa

// The instructions, named as in assembly text.
const (
%s)

var table = [NumOps]Info{
%s}
`, &constants, &rows))
}

func parseHeading(line string) heading {
	traits, operands, _ := strings.Cut(line, " : ")
	results, sources, _ := strings.Cut(operands, "=")
	words := strings.Fields(traits)
	return heading{strings.Split(words[0], ","), words[1], words[2:], strings.Fields(results), strings.Fields(sources)}
}

func (h heading) writeEntries(constants, rows *strings.Builder, formatName, line string) {
	for _, entry := range entryPattern.FindAllStringSubmatch(line, -1) {
		first, _ := strconv.Atoi(entry[1]) // the pattern admits only digits
		for i, variant := range strings.Split(entry[4], ",") {
			name := strings.Replace(entry[3], "*", strings.ToLower(formatName), 1) + variant + entry[5]
			fmt.Fprintf(constants, "%s = first%s + %d\n", identifier(name), formatName, first+i)
			fmt.Fprintf(rows, "%s: {%s},\n", identifier(name), h.fields(formatName, name, entry[2]))
		}
	}
}

func identifier(name string) string {
	var id string
	for word := range strings.SplitSeq(name, "_") {
		if word == "ds" {
			word = "DS"
		}
		id += strings.ToUpper(word[:1]) + word[1:]
	}
	return id
}

func (h heading) fields(formatName, name, dual string) string {
	fields := []string{"Name: " + strconv.Quote(name), "Format: " + formatName, "Latency: Latency" + h.latency}
	flags := slices.Clone(h.flags)
	isScalar := strings.HasPrefix(name, "s_")
	if !isScalar && formatName != "MUBUF" && !slices.Contains(flags, "IgnoresExec") {
		flags = append(flags, "ReadsExec")
	}
	if dual != "" {
		flags = append(flags, "Pairs")
		fields = append(fields, "dualCode: "+dual)
	}
	if len(flags) > 0 {
		fields = append(fields, "Flags: "+strings.Join(flags, "|"))
	}
	resultPlace, sourcePlace := "v", "v"
	if isScalar {
		resultPlace, sourcePlace = "r", "s"
	} else if strings.HasPrefix(name, "v_") {
		sourcePlace = "any"
	}
	for i, result := range h.results {
		fields = append(fields, []string{"Dst", "Carry"}[i]+": Slot"+slot(result, resultPlace, formatName, name))
	}
	var sources []string
	for _, source := range h.sources {
		sources = append(sources, slot(source, sourcePlace, formatName, name))
	}
	if len(sources) > 0 {
		fields = append(fields, "Src: [3]Slot{"+strings.Join(sources, ", ")+"}")
	}
	return strings.Join(fields, ", ")
}

// fixedSlots holds the operands that do not depend on the instruction's name. A key with a
// format's name applies to that format alone.
var fixedSlots = map[string]string{
	"-": "{}", "mask": "{Mask, InSGPR}",
	"Flat address": "{U64, InVGPR}", "Flat base": "{}",
	"Global address": "{U64, InVGPR}", "Global base": "{U64, InSGPR}",
	"Scratch address": "{U32, InVGPR}", "Scratch base": "{U32, InSGPR}",
}

var places = map[string]string{
	"v": "InVGPR", "r": "InSGPR", "s": "InScalar", "k": "InLiteral", "n": "InSGPR | InInline", "any": "Anywhere",
}

func slot(operand, place, formatName, name string) string {
	if fixed := fixedSlots[operand] + fixedSlots[formatName+" "+operand]; fixed != "" {
		return fixed
	}
	if prefix, rest, found := strings.Cut(operand, ":"); found {
		place, operand = prefix, rest
	}
	return "{" + typeName(operand, name) + ", " + places[place] + "}"
}

func typeName(operand, name string) string {
	named := slices.DeleteFunc(strings.Split(name, "_"), func(word string) bool { return !typePattern.MatchString(word) })
	switch operand {
	case "D":
		operand = named[0]
	case "T":
		operand = named[len(named)-1]
	case "TT":
		operand = map[string]string{"b32": "b64", "b64": "b128"}[named[len(named)-1]]
	case "P":
		return "Packed" + typeName("T", name)
	}
	if slices.Contains([]string{"b8", "b16", "b32", "b64"}, operand) {
		return "U" + operand[1:]
	}
	return strings.ToUpper(operand)
}
