; A group that is one wave needs no barrier, and no waits for its fences.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @exchange(ptr addrspace(1) %data) "amdgpu-flat-work-group-size"="1,32" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %data, i32 %id
  store i32 %id, ptr addrspace(1) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %first = load i32, ptr addrspace(1) %data
  %rest = getelementptr i32, ptr addrspace(1) %own, i32 32
  store i32 %first, ptr addrspace(1) %rest
  ret void
}
