package isa

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

func TestKernelRecordsMatchLLVM(t *testing.T) {
	file, err := elf.NewFile(bytes.NewReader(testkit.Run(t, nil, "llc-22", "-mcpu=gfx1100", "-filetype=obj",
		testkit.Path("amdgpu", "emulator", "scale.ll"), "-o", "-")))
	if err != nil {
		t.Fatal(err)
	}
	section := func(name string) []byte {
		data, err := file.Section(name).Data()
		if err != nil {
			t.Fatal(err)
		}
		return data
	}

	note := section(".note")
	body := note[20:][:binary.LittleEndian.Uint32(note[4:])]
	metadata, err := DecodeMetadata(body)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := metadata.Encode(); err != nil || !bytes.Equal(again, body) {
		t.Errorf("the metadata is encoded as\n%q, want\n%q (%v)", again, body, err)
	}

	var descriptor Descriptor
	for _, field := range []DescriptorField{
		PrefetchSize, DX10Clamp, IEEEMode, WGPMode, MemoryOrdered, ForwardProgress, EnableGroupIDX, EnableGroupIDY, EnableGroupIDZ,
		EnableDispatchPointer, EnableQueuePointer, EnableKernargPointer, EnableDispatchID, Wave32,
	} {
		descriptor.Set(field, 1)
	}
	for field, value := range map[DescriptorField]uint32{
		KernargSize: 272, DenormMode32: 3, DenormMode16And64: 3, UserSGPRCount: 13, LastWorkItemAxis: 2,
	} {
		descriptor.Set(field, value)
	}
	if want := section(".rodata"); !bytes.Equal(descriptor[:], want) {
		t.Errorf("the descriptor is\n%x, want\n%x", descriptor, want)
	}
}
