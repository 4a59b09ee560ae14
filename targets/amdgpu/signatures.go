package amdgpu

import (
	"strings"

	"github.com/batchc/batchc/columnar"
)

// signatureOf returns the result and then the parameters of a builtin that is
// computed: - for void, 1, s, i and l for integers of 1, 16, 32 and 64 bits, I for
// either of the last two, p for a pointer of 64 bits, and T for any one type.
func signatureOf(name string) string {
	switch name {
	case "dispatch.ptr", "queue.ptr", "implicitarg.ptr", "kernarg.segment.ptr":
		return "p"
	case "dispatch.id":
		return "l"
	case "is.shared", "is.private":
		return "1p"
	case "s.barrier", "s.dcache.inv", "endpgm", "wave.barrier", "unreachable":
		return "-"
	case "s.sleep", "s.waitcnt", "sched.barrier":
		return "-i"
	case "s.nop", "s.setprio":
		return "-s"
	case "readfirstlane":
		return "TT"
	case "readlane":
		return "TTi"
	case "writelane":
		return "TTiT"
	case "ballot":
		return "I1"
	case "inverse.ballot":
		return "1I"
	case "icmp", "fcmp":
		return "ITTi"
	case "ds.swizzle":
		return "iii"
	case "permlane16", "permlanex16":
		return "TTTii11"
	}
	return "i"
}

// hasSignature checks a call of a builtin, whose types the verifier does not know.
func (s *selector) hasSignature(row columnar.Row, signature string) bool {
	types, overloaded := &s.b.Module.Types, columnar.NoType
	matches := func(letter byte, t columnar.TypeID) bool {
		switch letter {
		case 'p':
			return types.Kind[t] == columnar.TypePointer && types.Bits[t] == 64
		case 'I':
			return t == columnar.I32 || t == columnar.I64
		case 'T':
			if overloaded == columnar.NoType {
				overloaded = t
			}
			return t == overloaded && types.IsSized(t)
		}
		fixed := [...]columnar.TypeID{columnar.Void, columnar.I1, columnar.I16, columnar.I32, columnar.I64}
		return t == fixed[strings.IndexByte("-1sil", letter)]
	}
	args := s.b.Args(row)
	holds := len(args) == len(signature)-1 && matches(signature[0], s.b.Type[row])
	for i := 0; holds && i < len(args); i++ {
		holds = matches(signature[1+i], s.b.TypeOf(args[i]))
	}
	return holds
}
