package x86

import "github.com/batchc/batchc/columnar"

// inlineAsm holds a batch's inline assembly between selection and emission.
type inlineAsm struct{}

// selectAsm handles a call, an invoke or a callbr of inline assembly.
func (s *selector) selectAsm(columnar.Row) { s.refuse("inline assembly") }
