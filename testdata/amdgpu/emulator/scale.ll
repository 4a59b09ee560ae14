target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @scale(ptr addrspace(1) %numbers, float %factor) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr float, ptr addrspace(1) %numbers, i32 %lane
  %old = load float, ptr addrspace(1) %cell
  %new = fmul float %old, %factor
  store float %new, ptr addrspace(1) %cell
  ret void
}
