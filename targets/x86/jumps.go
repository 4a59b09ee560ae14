package x86

import (
	"strings"

	"github.com/batchc/batchc/targets/object"
)

// jumpTo emits a jump to a label, conditional unless c is always.
func (e *emitter) jumpTo(c condition, label object.Label) {
	out := e.out
	switch {
	case c == condNEOrP:
		e.jumpTo(condNE, label)
		e.jumpTo(condP, label)
		return
	case c == condEAndNP:
		past := out.NewLabels(1)
		e.jumpTo(condNE, past)
		e.jumpTo(condNP, label)
		out.Bind(past)
		return
	case e.inText:
		out.Code = append(out.AppendLabel(append(append(append(out.Code, "\tj"...), conditionNames[c]...), ' '), label), '\n')
		return
	}
	if e.isSlow {
		e.list("j" + conditionNames[c])
	}
	if offset, isBound := out.Offset(label); isBound && offset-len(out.Code)-shortJumpBytes >= -128 && !e.frame.isOptimized {
		out.Code = appendShortJump(out.Code, c, offset-len(out.Code)-shortJumpBytes)
		return
	}
	start := len(out.Code)
	if c == always {
		out.Code = append(out.Code, 0xe9, 0, 0, 0, 0)
	} else {
		out.Code = append(out.Code, 0x0f, 0x80+byte(c), 0, 0, 0, 0)
	}
	if e.frame.isOptimized {
		e.addElastic(elastic{size: uint32(len(out.Code) - start), label: label, condition: c})
	} else {
		out.Refer(len(out.Code)-4, label)
	}
}

// transferTo emits a direct call, or a jump, to a symbol.
func (e *emitter) transferTo(symbol object.Symbol, isCall bool) {
	out := e.out
	code, mnemonic := byte(0xe9), "\tjmp "
	if isCall {
		code, mnemonic = 0xe8, "\tcallq "
	}
	if e.inText {
		out.Code = append(e.appendSymbol(append(out.Code, mnemonic...), symbol, "@PLT"), '\n')
		return
	}
	if e.isSlow {
		e.list(strings.TrimSpace(mnemonic))
	}
	out.Code = append(out.Code, code, 0, 0, 0, 0)
	out.Relocate(len(out.Code)-4, relocPLT32, symbol, -4)
}

// addressOfLabel emits lea label(%rip), %rax.
func (e *emitter) addressOfLabel(label object.Label) {
	out := e.out
	if e.inText {
		out.Code = append(out.AppendLabel(append(out.Code, "\tleaq "...), label), "(%rip), %rax\n"...)
		return
	}
	e.list("leaq")
	out.Code = append(out.Code, rexBase|rexW, 0x8d, noBase, 0, 0, 0, 0)
	out.Refer(len(out.Code)-4, label)
}
