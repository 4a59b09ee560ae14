package amdgpu

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// attached returns the operands of a function's metadata.
func (p *program) attached(id columnar.GlobalID, name string) []columnar.Value {
	if node, found := p.attachments[attachment{id, name}]; found {
		return p.scope.Tuple(node)
	}
	return nil
}

func (p *program) numbers(values []columnar.Value) (numbers []uint32) {
	for _, v := range values {
		n, _ := p.scope.Int(v)
		numbers = append(numbers, uint32(n))
	}
	return numbers
}

func (p *program) numbersAttached(id columnar.GlobalID, name string) []uint32 {
	return p.numbers(p.attached(id, name))
}

// metadataText returns operand i of some metadata if it is a string.
func metadataText(scope *columnar.Scope, values []columnar.Value, i int) string {
	if i >= len(values) || !scope.IsConstKind(values[i], columnar.ConstMetaString) {
		return ""
	}
	return scope.Const(values[i]).Text()
}

var spaceNames = [...]string{flat: "generic", global: "global", region: "region", local: "local", readOnly: "constant", private: "private"}

func (p *program) describeParam(k *kernel, i int) isa.Argument {
	m, param := p.module, &k.params[i]
	stated := func(key string) string { return metadataText(&p.scope, p.attached(k.id, "kernel_arg_"+key), i) }
	has := func(kind columnar.AttrKind) bool { return m.Attributes.Has(param.attributes, kind) }
	qualifiers := strings.Fields(stated("type_qual"))
	if base := stated("base_type"); strings.HasPrefix(base, "image") && strings.HasSuffix(base, "_t") ||
		base == "sampler_t" || base == "queue_t" || slices.Contains(qualifiers, "pipe") {
		panic(m.Unsupported(k.id, "images, samplers, queues and pipes as kernel arguments"))
	}
	a := isa.Argument{Name: stated("name"), TypeName: stated("type"), Offset: param.offset, Size: param.size, ValueKind: "by_value",
		IsConst: slices.Contains(qualifiers, "const"), IsRestrict: slices.Contains(qualifiers, "restrict"),
		IsVolatile: slices.Contains(qualifiers, "volatile")}
	if a.Name == "" {
		a.Name = param.name
	}
	if access := stated("access_qual"); access == "read_only" || access == "write_only" || access == "read_write" {
		a.Access = access
	}
	if m.Types.Kind[param.typ] != columnar.TypePointer {
		return a
	}
	number := m.Types.Len[param.typ]
	a.ValueKind = "global_buffer"
	if number < uint64(len(spaceNames)) {
		a.AddressSpace = spaceNames[number]
	}
	if number == uint64(local) {
		align, _ := m.Attributes.IntOf(param.attributes, columnar.AttrAlignment)
		a.ValueKind, a.PointeeAlign = "dynamic_shared_pointer", uint32(max(align, 1))
	}
	if has(columnar.AttrNoAlias) && (has(columnar.AttrReadOnly) || has(columnar.AttrReadNone)) {
		a.ActualAccess = "read_only"
	} else if has(columnar.AttrNoAlias) && has(columnar.AttrWriteOnly) {
		a.ActualAccess = "write_only"
	}
	return a
}

// appendImplicit lists the implicit arguments of code object versions 5 and 6 that a kernel may read.
func (p *program) appendImplicit(args []isa.Argument, k *kernel) []isa.Argument {
	m, set := p.module, p.module.FunctionAttrs(k.id)
	hasDynamicLocal := p.local.layouts[k.id].isDynamic || slices.ContainsFunc(args, func(a isa.Argument) bool { return a.PointeeAlign != 0 })
	add := func(isPresent bool, name string, offset, size uint32) {
		if isPresent {
			args = append(args, isa.Argument{Offset: k.implicitOffset + offset, Size: size, ValueKind: "hidden_" + name})
		}
	}
	addAxes := func(name string, offset, size uint32) {
		for i, axis := range [...]string{"_x", "_y", "_z"} {
			add(true, name+axis, offset+uint32(i)*size, size)
		}
	}
	mayUse := func(name string) bool { return !hasAttribute(m, set, "amdgpu-no-"+name) }
	addAxes("block_count", 0, 4)
	addAxes("group_size", 12, 2)
	addAxes("remainder", 18, 2)
	addAxes("global_offset", 40, 8)
	add(true, "grid_dims", 64, 2)
	add(len(m.NamedMetadata("llvm.printf.fmts")) > 0, "printf_buffer", 72, 8)
	add(mayUse("hostcall-ptr"), "hostcall_buffer", 80, 8)
	add(mayUse("multigrid-sync-arg"), "multigrid_sync_arg", 88, 8)
	add(mayUse("heap-ptr"), "heap_v1", 96, 8)
	add(mayUse("default-queue"), "default_queue", 104, 8)
	add(mayUse("completion-action"), "completion_action", 112, 8)
	add(hasDynamicLocal, "dynamic_lds_size", 120, 4)
	add(k.inputs.has(queuePointer), "queue_ptr", 200, 8)
	return args
}

// openCLName spells the type of a vec_type_hint.
func openCLName(types *columnar.Types, t columnar.TypeID, isSigned bool) string {
	if types.IsVector(t) {
		return fmt.Sprint(openCLName(types, types.Elem(t), isSigned), types.Len[t])
	}
	name, found := map[columnar.TypeID]string{columnar.I8: "char", columnar.I16: "short", columnar.I32: "int", columnar.I64: "long",
		columnar.Half: "half", columnar.Float: "float", columnar.Double: "double"}[t]
	if !found {
		return "unknown"
	} else if types.Kind[t] == columnar.TypeInt && !isSigned {
		return "u" + name
	}
	return name
}

func (p *program) describeKernel(k *kernel, used *targets.Kernel, d *isa.Descriptor) isa.KernelMetadata {
	m := p.module
	isUniform, _ := m.StringAttr(m.FunctionAttrs(k.id), "uniform-work-group-size")
	about := isa.KernelMetadata{
		Args: []isa.Argument{}, Name: used.Name, Symbol: used.Name + descriptorSuffix,
		GroupSegmentSize: used.LocalBytes, PrivateSegmentSize: used.ScratchBytes, UsesDynamicStack: used.DynamicStack,
		KernargAlign: k.blockAlign, KernargSize: k.blockBytes,
		MaxFlatWorkGroupSize: k.groupSize, RequiredGroupSize: k.requiredSize, GroupSizeHint: p.numbersAttached(k.id, "work_group_size_hint"),
		SGPRCount: used.SGPRs, SGPRSpillCount: used.SGPRSpills, VGPRCount: used.VGPRs, VGPRSpillCount: used.VGPRSpills,
		UniformWorkGroupSize: kernels.Bit(isUniform == "true"), WavefrontSize: isa.WaveSize, WGPMode: d.Get(isa.WGPMode),
	}
	for axis, most := range attributeNumbers(m, m.FunctionAttrs(k.id), "amdgpu-max-num-workgroups") {
		if uint32(most) != math.MaxUint32 {
			*[...]*uint32{&about.MaxGroupsX, &about.MaxGroupsY, &about.MaxGroupsZ}[axis] = uint32(most)
		}
	}
	if versions := m.NamedMetadata("opencl.ocl.version"); len(versions) > 0 && len(p.scope.Tuple(versions[0])) >= 2 {
		about.Language, about.LanguageVersion = "OpenCL C", p.numbers(p.scope.Tuple(versions[0])[:2])
	}
	if hint := p.attached(k.id, "vec_type_hint"); len(hint) == 2 && hint[0].IsConst() {
		about.VectorTypeHint = openCLName(&m.Types, p.scope.ConstType(hint[0]), p.numbers(hint)[1] != 0)
	}
	for i := range k.params {
		about.Args = append(about.Args, p.describeParam(k, i))
	}
	if k.implicitBytes > 0 {
		about.Args = p.appendImplicit(about.Args, k)
	}
	return about
}

// note returns the ELF note that holds the metadata of some kernels.
func (p *program) note(kernels []isa.KernelMetadata) ([]byte, error) {
	metadata := isa.Metadata{Kernels: kernels, Target: targetID, Version: []uint32{1, 2}}
	for _, format := range p.module.NamedMetadata("llvm.printf.fmts") {
		if text := metadataText(&p.scope, p.scope.Tuple(format), 0); text != "" {
			metadata.Printf = append(metadata.Printf, text)
		}
	}
	body, err := metadata.Encode()
	var note []byte
	for _, word := range [...]int{len(isa.MetadataNoteName) + 1, len(body), isa.MetadataNoteType} {
		note = binary.LittleEndian.AppendUint32(note, uint32(word))
	}
	for _, part := range [...][]byte{[]byte(isa.MetadataNoteName + "\x00"), body} {
		note = append(append(note, part...), make([]byte, -len(part)&(wordBytes-1))...)
	}
	return note, err
}
