package amdgpu

import (
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/uniformity"
)

// Divergence implements uniformity.Target. The lanes of a wave differ in their
// work-item IDs, their private memory, and what they read from each other.
type Divergence struct{}

// Classify implements uniformity.Target.
func (Divergence) Classify(b *columnar.Batch, rules []uniformity.Rule) {
	for f := range columnar.FuncID(b.NumFuncs()) {
		classifyParams(b, f, rules)
	}
	for i, op := range b.Op {
		if !op.Is(columnar.ReadsMemory | columnar.IsPad) {
			continue
		}
		switch r := columnar.Row(i); op {
		case columnar.OpLoad:
			// A flat address may be private, where equal addresses are different cells.
			if number := b.Module.Types.Len[b.TypeOf(b.Operand(r, 0))]; number == uint64(flat) || number == uint64(private) {
				rules[r] = uniformity.AlwaysDivergent
			}
		case columnar.OpIntrinsic:
			if !b.Calls.Intrinsic[b.Aux[r]].Is(columnar.IntrinsicPure) {
				rules[r] = intrinsicRule(b, r)
			}
		case columnar.OpFence:
		default: // atomics, calls and exceptions
			rules[r] = uniformity.AlwaysDivergent
		}
	}
}

// classifyParams leaves uniform the arguments of a kernel, and those passed in scalar registers.
func classifyParams(b *columnar.Batch, f columnar.FuncID, rules []uniformity.Rule) {
	m, global := b.Module, b.Funcs.Global[f]
	if isKernel(m, global) {
		return
	}
	for r, _ := b.FuncRows(f); b.Op[r] == columnar.OpParam; r++ {
		set := m.Attributes.OfParam(m.Globals.Attrs[global], int(b.Aux[r]))
		if b.Flags[r]&columnar.FlagHiddenResult != 0 || !m.Attributes.Has(set, columnar.AttrInReg) {
			rules[r] = uniformity.AlwaysDivergent
		}
	}
}

func intrinsicRule(b *columnar.Batch, r columnar.Row) uniformity.Rule {
	switch id := b.IntrinsicOf(r); {
	case b.Type[r] == columnar.Void:
		return uniformity.FollowsOperands
	case id == columnar.IntrinsicReadCycleCounter || id == columnar.IntrinsicReadSteadyCounter || id == columnar.IntrinsicStackSave ||
		id == columnar.IntrinsicGetRounding || id == columnar.IntrinsicConstrained:
		return uniformity.FollowsOperands
	case id == columnar.IntrinsicReadRegister && strings.HasPrefix(registerName(b, r), "exec"):
		return uniformity.AlwaysUniform
	case id != columnar.IntrinsicOther:
		return uniformity.AlwaysDivergent
	}
	name, _ := strings.CutPrefix(b.Module.GlobalName(b.Operand(r, 0).Global()), builtinPrefix)
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if rule, known := ruleByName(name[:end]); known {
			return rule
		}
	}
	return uniformity.AlwaysDivergent
}

// ruleByName knows families of intrinsics by the start of their names. Any
// other, such as workitem.id, mbcnt or ds.bpermute, is a source of divergence.
func ruleByName(name string) (rule uniformity.Rule, known bool) {
	switch name {
	case "readfirstlane", "readlane", "ballot", "icmp", "fcmp", "workgroup.id", "wave.id", "wavefrontsize",
		"dispatch.ptr", "dispatch.id", "queue.ptr", "kernarg.segment.ptr", "implicitarg.ptr", "groupstaticsize",
		"lds.kernel.id", "s.getpc", "s.getreg", "s.memtime", "s.memrealtime", "s.sendmsg.rtn":
		return uniformity.AlwaysUniform, true
	case "div", "trig.preop", "sin", "cos", "tanh", "log", "exp2", "fmul.legacy", "fma.legacy", "fmad.ftz", "rcp", "rsq",
		"sqrt", "frexp", "fract", "cvt", "class", "fmed3", "cubeid", "cubema", "cubesc", "cubetc", "sffbh", "ubfe", "sbfe",
		"lerp", "sad", "msad", "qsad", "mqsad", "alignbyte", "perm", "bitop3", "mul", "mulhi", "fdiv.fast", "fdot2",
		"sdot2", "sdot4", "sdot8", "udot2", "udot4", "udot8", "sudot4", "sudot8", "is.shared", "is.private",
		"addrspacecast.nonnull", "make.buffer.rsrc", "s.buffer.load", "s.quadmask", "s.wqm", "s.bitreplicate", "wave.reduce":
		return uniformity.FollowsOperands, true
	case "wave.shuffle":
		return uniformity.Custom, true
	}
	return 0, false
}

// IsUniform implements uniformity.Target. A shuffle is uniform if all lanes
// offer the same value, or if all read the same lane.
func (Divergence) IsUniform(_ *columnar.Batch, _ columnar.Row, divergent func(operand uint32) bool) bool {
	const value, lane = 1, 2
	return !divergent(value) || !divergent(lane)
}
