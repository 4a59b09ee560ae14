package object_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/object"
	"github.com/batchc/batchc/targets/x86"
)

// Only old bitcode has most of these expressions, so the test builds them in the tables.
func TestFoldsIntegerExpressions(t *testing.T) {
	module := columnar.NewModule("test")
	constants := &module.Constants
	number := func(t columnar.TypeID, n int64) columnar.Value { return constants.AddInt(&module.Types, t, n) }
	apply := func(op columnar.Opcode, t columnar.TypeID, operands ...columnar.Value) columnar.Value {
		return constants.AddExpr(op, t, 0, 0, operands...)
	}
	binary := func(op columnar.Opcode, left, right int64) columnar.Value {
		return apply(op, columnar.I8, number(columnar.I8, left), number(columnar.I8, right))
	}
	compare := func(p columnar.Predicate) columnar.Value {
		return constants.AddExpr(columnar.OpICmp, columnar.I1, p.Flags(), 0, number(columnar.I8, -1), number(columnar.I8, 1))
	}
	cases := []struct {
		value columnar.Value
		want  string
	}{
		{binary(columnar.OpMul, -7, 3), "eb"},
		{binary(columnar.OpUDiv, -7, 2), "7c"},
		{binary(columnar.OpSDiv, -7, 2), "fd"},
		{binary(columnar.OpURem, -7, 4), "01"},
		{binary(columnar.OpSRem, -7, 4), "fd"},
		{binary(columnar.OpShl, 0x41, 2), "04"},
		{binary(columnar.OpLShr, -8, 2), "3e"},
		{binary(columnar.OpAShr, -8, 2), "fe"},
		{binary(columnar.OpAnd, 12, 10), "08"},
		{binary(columnar.OpOr, 12, 10), "0e"},
		{binary(columnar.OpXor, 12, 10), "06"},
		{compare(columnar.IntUGT), "01"},
		{compare(columnar.IntSLE), "01"},
		{apply(columnar.OpSelect, columnar.I8, compare(columnar.IntSGE), number(columnar.I8, 4), number(columnar.I8, 5)), "05"},
		{apply(columnar.OpZExt, columnar.I16, binary(columnar.OpAdd, -1, -1)), "fe00"},
		{apply(columnar.OpSExt, columnar.I32, binary(columnar.OpSub, 1, 3)), "feffffff"},
		{apply(columnar.OpShl, columnar.I128, number(columnar.I128, -2), number(columnar.I128, 68)), "0000000000000000e0ffffffffffffff"},
	}
	for i, c := range cases {
		global := columnar.NewGlobal(columnar.GlobalVariable)
		global.Name, global.Flags = module.Strings.Add(fmt.Sprint("v", i)), columnar.GlobalDefined
		global.ValueType, global.Init = constants.Type[c.value.Index()], c.value
		module.Globals.Add(&global)
	}
	if err := module.Freeze(); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := object.NewWriter(module, &x86.ELF, object.Options{}, 0).Write(&out); err != nil {
		t.Fatal(err)
	}
	file := readObject(t, out.Bytes())
	for i, c := range cases {
		if got := file.contentOf(fmt.Sprint("v", i)); got != c.want {
			t.Errorf("case %d is %s, want %s", i, got, c.want)
		}
	}
}
