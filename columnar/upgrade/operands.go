package upgrade

import "strings"

// This file holds the rules that a reader applies to a call while it still knows what typed pointers point to.

var elementTypeIntrinsics = [...]struct {
	prefix string
	param  uint64
}{
	{"llvm.experimental.gc.statepoint.", 2},
	{"llvm.preserve.array.access.index.", 0}, {"llvm.preserve.struct.access.index.", 0},
	{"llvm.aarch64.ldxr.", 0}, {"llvm.aarch64.ldaxr.", 0}, {"llvm.aarch64.stxr.", 1}, {"llvm.aarch64.stlxr.", 1},
	{"llvm.arm.ldrex.", 0}, {"llvm.arm.ldaex.", 0}, {"llvm.arm.strex.", 1}, {"llvm.arm.stlex.", 1},
}

// ElementParams returns a bit for each argument of the named function that now needs elementtype.
func ElementParams(name string) uint64 {
	for _, intrinsic := range elementTypeIntrinsics {
		if strings.HasPrefix(name, intrinsic.prefix) {
			return 1 << intrinsic.param
		}
	}
	return 0
}

// AsmElementParams is ElementParams for inline assembly with these constraints.
func AsmElementParams(constraints string) (elements uint64) {
	next := uint64(1)
	for constraint := range strings.SplitSeq(constraints, ",") {
		if strings.HasPrefix(strings.TrimPrefix(constraint, "="), "*") {
			elements |= next
		}
		if takesArgument(constraint) {
			next <<= 1
		}
	}
	return elements
}

// LabelConstraints rewrites those of a callbr from before LLVM 15, which passed its
// labels as block addresses after so many other arguments.
func LabelConstraints(old string, kept int) string {
	constraints, arg := strings.Split(old, ","), 0
	for i, constraint := range constraints {
		if takesArgument(constraint) {
			if arg++; arg > kept {
				constraints[i] = "!i"
			}
		}
	}
	return strings.Join(constraints, ",")
}

// takesArgument reports whether a constraint of inline assembly is neither a result nor a clobber.
func takesArgument(constraint string) bool {
	return strings.HasPrefix(constraint, "=*") || !strings.HasPrefix(constraint, "=") && !strings.HasPrefix(constraint, "~")
}
