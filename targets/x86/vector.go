package x86

import "github.com/batchc/batchc/columnar"

// vectorSpecs continues the instruction table from numScalarOpcodes.
var vectorSpecs = [...]spec{}

// selectVector handles a row that computes with vectors.
func (s *selector) selectVector(columnar.Row) { s.refuseRow() }

// selectTargetIntrinsic handles a call of an intrinsic outside the target-neutral table.
func (s *selector) selectTargetIntrinsic(columnar.Row) { s.refuseRow() }
