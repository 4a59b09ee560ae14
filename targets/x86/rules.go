package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/legalize"
)

// rules tell the legalizer what the selector handles.
var rules = legalize.Rules{
	Registers: legalize.Types(columnar.I1, columnar.I8, columnar.I16, columnar.I32, columnar.I64, columnar.Ptr,
		columnar.Half, columnar.BFloat, columnar.Float, columnar.Double, columnar.X86FP80, columnar.FP128,
		columnar.V16I8, columnar.V8I16, columnar.V4I32, columnar.V2I64, columnar.V4F32, columnar.V2F64, columnar.Token),
	PartBits: 64,
}
