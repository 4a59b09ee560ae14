package scev

import (
	"fmt"
	"strings"

	"github.com/batchc/batchc/columnar"
)

var kindWords = [...]string{PtrToInt: "ptrtoint", Trunc: "trunc", ZExt: "zext", SExt: "sext", Add: "+", Mul: "*", UDiv: "/u",
	UMin: "umin", SMin: "smin", UMax: "umax", SMax: "smax", UMinSeq: "umin_seq"}

// String spells an expression. spell gives the text of a value or a block as an operand.
func (a *Analysis) String(e Expr, spell func(columnar.Value) string) string {
	m, operands := a.Batch.Module, a.Operands(e)
	switch kind := a.kind[e]; kind {
	case Constant:
		return fmt.Sprint(int64(a.payload[e]))
	case Unknown:
		return spell(a.Value(e))
	case PtrToInt, Trunc, ZExt, SExt:
		return fmt.Sprintf("(%s %s %s to %s)", kindWords[kind], m.TypeString(a.typ[operands[0]]), a.String(operands[0], spell), m.TypeString(a.typ[e]))
	case Recurrence:
		var parts []string
		last := e
		for ; a.IsRecurrenceOf(last, a.Loop(e)); last = a.Step(last) {
			parts = append(parts, a.String(a.Start(last), spell))
		}
		flags := [...]string{"", "<nuw>", "<nsw>", "<nuw><nsw>"}[a.NoWrap(e)]
		return fmt.Sprintf("{%s,+,%s}%s<%s>", strings.Join(parts, ",+,"), a.String(last, spell), flags, spell(a.scope[e].Value()))
	default:
		parts := make([]string, len(operands))
		for i, operand := range operands {
			parts[i] = a.String(operand, spell)
		}
		return "(" + strings.Join(parts, " "+kindWords[kind]+" ") + ")"
	}
}
