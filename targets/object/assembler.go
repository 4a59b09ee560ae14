package object

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// The assembler sees only the module's assembly and the functions in text. Yet
// directives such as .set, .symver and .weak may name any symbol of the module,
// so each symbol that the text mentions gets a proxy, from which the effect of
// such directives is read back:
//
//   - One that the layout defines is defined again, in an empty section of its
//     own. Whatever the assembler puts in that section lies relative to the symbol.
//   - An undefined one is referred to from the probe section. The relocation tells
//     what the assembler makes of a reference to it.
const (
	proxySectionPrefix = ".batchc.proxy."
	probeSectionName   = ".batchc.probe"
)

// assemble passes the module's text through the system assembler and adds the result to the layout.
func (l *layout) assemble(batches []batchOutput) error {
	if l.machine.Assembler == nil {
		return l.module.Unsupported(columnar.None, "inline or module assembly for this target")
	}
	text := l.preamble(batches)
	for i := range batches {
		text = append(text, batches[i].text...)
		for _, f := range batches[i].functions {
			if f.inText {
				l.checkSpelling(f.global)
			}
		}
	}
	text, probed := l.appendProxies(text)
	object, err := l.runAssembler(text)
	if err != nil {
		return err
	}
	return l.importObject(object, probed)
}

// mentionedSymbols returns, in order, the symbols whose names are words or strings of the text.
func (l *layout) mentionedSymbols(text []byte) []symbolID {
	var mentioned []symbolID
	note := func(word []byte) {
		if id, found := l.symbolsByName[string(word)]; found {
			mentioned = append(mentioned, id)
		}
	}
	start, quote := 0, -1
	for i, c := range text {
		if isNameByte(c) {
			continue
		}
		if start < i {
			note(text[start:i])
		}
		start = i + 1
		switch {
		case c == '"' && quote < 0:
			quote = start
		case c == '"':
			note(text[quote:i])
			quote = -1
		case c == '\n':
			quote = -1
		}
	}
	slices.Sort(mentioned)
	return slices.Compact(mentioned)
}

// appendProxies returns the text with its proxies, and the symbols of the probe section.
func (l *layout) appendProxies(text []byte) (_ []byte, probed []symbolID) {
	probes := []byte("\t.section " + probeSectionName + ",\"a\"\n")
	for _, id := range l.mentionedSymbols(text) {
		s, name := &l.symbols[id], l.spell(id)
		switch {
		case s.flags&symbolInText != 0 || s.section == commonSection || !l.isGlobal(id) && l.isDefined(id):
		case l.isDefined(id):
			flags := "a"
			if s.class == classTLS {
				flags = "awT"
			}
			text = fmt.Appendf(text, "\t.section %s%d,%q\n", proxySectionPrefix, id, flags)
			// It has no size, or the assembler would claim the function for its own debug information.
			text = fmt.Appendf(appendAttributes(text, name, s.attributes), "%s:\n", name)
		case s.class != classTLS:
			probes = fmt.Appendf(appendReferenceAttributes(probes, name, s.attributes), "\t.quad %s\n", name)
			probed = append(probed, id)
		}
	}
	return append(text, probes...), probed
}

func (l *layout) runAssembler(text []byte) (object []byte, err error) {
	command := l.machine.Assembler
	program, err := exec.LookPath(command[0])
	if err != nil {
		return nil, l.module.Invalid(columnar.None, "inline or module assembly needs the assembler %q, which is not on PATH", command[0])
	}
	file, err := os.CreateTemp("", "batchc-*.o")
	if err != nil {
		return nil, fmt.Errorf("making a file for the assembler: %w", err)
	}
	defer file.Close() // Only the assembler writes to it.
	// The assembler needs a file that it can seek in. One without a name cannot be left behind.
	if err := os.Remove(file.Name()); err != nil {
		return nil, err
	}
	ctx := context.Background()
	if limit := l.options.AssemblerTimeout; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	run := exec.CommandContext(ctx, program, slices.Concat(command[1:], []string{"-o", "/dev/fd/3"})...)
	run.ExtraFiles, run.SysProcAttr = []*os.File{file}, endsWithParent()
	run.Stdin, run.Env = bytes.NewReader(text), append(os.Environ(), "LC_ALL=C")
	if messages, err := run.CombinedOutput(); errors.As(err, new(*exec.ExitError)) {
		return nil, l.assemblerError(text, cmp.Or(string(messages), err.Error()))
	} else if err != nil {
		return nil, fmt.Errorf("running the assembler: %w", err)
	}
	return io.ReadAll(io.NewSectionReader(file, 0, math.MaxInt64))
}

// assemblerError reports the assembler's first error, with the line and the function that it is about.
func (l *layout) assemblerError(text []byte, messages string) error {
	match := regexp.MustCompile(`(?m)^\{standard input\}:(\d+): (?:Fatal e|E)rror: (.*)$`).FindStringSubmatch(messages)
	if match == nil {
		messages = strings.TrimPrefix(messages, "{standard input}: Assembler messages:\n")
		return l.module.Invalid(columnar.None, "the assembler failed: %s", strings.Join(strings.Fields(messages), " "))
	}
	number, _ := strconv.Atoi(match[1])
	boundary := regexp.MustCompile(`^` + regexp.QuoteMeta(labelPrefix) + `(\d+)_(begin|end):`)
	function, culprit := columnar.GlobalID(columnar.None), []byte(nil)
	for line := range bytes.Lines(text) {
		if label := boundary.FindSubmatch(line); label != nil {
			function = columnar.None
			if id, _ := strconv.Atoi(string(label[1])); string(label[2]) == "begin" && id < l.module.Globals.Len() {
				function = columnar.GlobalID(id)
			}
		}
		if number--; number == 0 {
			culprit = bytes.TrimSpace(line)
			break
		}
	}
	return l.module.Invalid(function, "the assembler rejects %q: %s", culprit, match[2])
}
