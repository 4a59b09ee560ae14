package isa

import (
	"bytes"

	"github.com/vmihailenco/msgpack/v5"
)

// What marks an ELF file as a code object for gfx1100, and the note that holds its Metadata.
const (
	ELFOSABI         = 64   // AMDGPU HSA; the ABI version is the code object version less two
	ELFProcessor     = 0x41 // the low byte of e_flags
	MetadataNoteName = "AMDGPU"
	MetadataNoteType = 32
)

// Metadata tells the runtime how to launch a code object's kernels. Here and below, fields are in
// the order of their keys, which is the order that LLVM writes.
type Metadata struct {
	Kernels []KernelMetadata `msgpack:"amdhsa.kernels"`
	Printf  []string         `msgpack:"amdhsa.printf,omitempty"`
	Target  string           `msgpack:"amdhsa.target"`
	Version []uint32         `msgpack:"amdhsa.version"`
}

// KernelMetadata describes one kernel.
type KernelMetadata struct {
	Args                 []Argument `msgpack:".args"`
	GroupSegmentSize     uint32     `msgpack:".group_segment_fixed_size"`
	KernargAlign         uint32     `msgpack:".kernarg_segment_align"`
	KernargSize          uint32     `msgpack:".kernarg_segment_size"`
	Language             string     `msgpack:".language,omitempty"`
	LanguageVersion      []uint32   `msgpack:".language_version,omitempty"`
	MaxFlatWorkGroupSize uint32     `msgpack:".max_flat_workgroup_size"`
	MaxGroupsX           uint32     `msgpack:".max_num_workgroups_x,omitempty"`
	MaxGroupsY           uint32     `msgpack:".max_num_workgroups_y,omitempty"`
	MaxGroupsZ           uint32     `msgpack:".max_num_workgroups_z,omitempty"`
	Name                 string     `msgpack:".name"`
	PrivateSegmentSize   uint32     `msgpack:".private_segment_fixed_size"`
	RequiredGroupSize    []uint32   `msgpack:".reqd_workgroup_size,omitempty"`
	SGPRCount            uint32     `msgpack:".sgpr_count"`
	SGPRSpillCount       uint32     `msgpack:".sgpr_spill_count"`
	Symbol               string     `msgpack:".symbol"`
	UniformWorkGroupSize uint32     `msgpack:".uniform_work_group_size,omitempty"`
	UsesDynamicStack     bool       `msgpack:".uses_dynamic_stack"`
	VectorTypeHint       string     `msgpack:".vec_type_hint,omitempty"`
	VGPRCount            uint32     `msgpack:".vgpr_count"`
	VGPRSpillCount       uint32     `msgpack:".vgpr_spill_count"`
	WavefrontSize        uint32     `msgpack:".wavefront_size"`
	WGPMode              uint32     `msgpack:".workgroup_processor_mode"`
	GroupSizeHint        []uint32   `msgpack:".workgroup_size_hint,omitempty"`
}

// An Argument is a part of a kernel's argument block. Those whose ValueKind starts with "hidden_"
// are filled by the runtime.
type Argument struct {
	Access       string `msgpack:".access,omitempty"`
	ActualAccess string `msgpack:".actual_access,omitempty"`
	AddressSpace string `msgpack:".address_space,omitempty"`
	IsConst      bool   `msgpack:".is_const,omitempty"`
	IsRestrict   bool   `msgpack:".is_restrict,omitempty"`
	IsVolatile   bool   `msgpack:".is_volatile,omitempty"`
	Name         string `msgpack:".name,omitempty"`
	Offset       uint32 `msgpack:".offset"`
	PointeeAlign uint32 `msgpack:".pointee_align,omitempty"`
	Size         uint32 `msgpack:".size"`
	TypeName     string `msgpack:".type_name,omitempty"`
	ValueKind    string `msgpack:".value_kind"`
}

// Encode returns the metadata as MessagePack: the body of its note.
func (m *Metadata) Encode() ([]byte, error) {
	var body bytes.Buffer
	encoder := msgpack.NewEncoder(&body)
	encoder.UseCompactInts(true)
	err := encoder.Encode(m)
	return body.Bytes(), err
}

// DecodeMetadata reads the body of a metadata note. It skips keys that it does not know.
func DecodeMetadata(body []byte) (*Metadata, error) {
	// Walking the note first proves that its lengths are real, before any is allocated.
	if err := msgpack.NewDecoder(bytes.NewReader(body)).Skip(); err != nil {
		return nil, err
	}
	m := new(Metadata)
	return m, msgpack.Unmarshal(body, m)
}
