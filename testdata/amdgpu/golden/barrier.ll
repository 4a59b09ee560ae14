; No store to global memory comes before the barrier, so the uniform load after it is scalar.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @weigh(ptr addrspace(1) %data, ptr addrspace(3) %tile) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %id, ptr addrspace(3) %tile
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %weight = load i32, ptr addrspace(1) %data
  %own = getelementptr i32, ptr addrspace(1) %data, i32 %id
  store i32 %weight, ptr addrspace(1) %own
  ret void
}
