; With noalias the second load passes the store for nothing.
; does: moved renamed
; never: data_speculated
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @twice(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr inbounds i32, ptr addrspace(1) %in, i32 %lane
  %to = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %lane
  %first = load i32, ptr addrspace(1) %from
  store i32 %first, ptr addrspace(1) %to
  %from.next = getelementptr inbounds i8, ptr addrspace(1) %from, i64 128
  %to.next = getelementptr inbounds i8, ptr addrspace(1) %to, i64 128
  %second = load i32, ptr addrspace(1) %from.next
  store i32 %second, ptr addrspace(1) %to.next
  ret void
}
