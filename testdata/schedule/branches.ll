; While the condition is loaded, both arms' product moves up as one, and arithmetic is
; speculated. The load that only one arm has stays there, since it may trap.
; does: unified control_speculated moved_across_blocks
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @choose(ptr addrspace(4) %flags, ptr addrspace(1) %table, ptr addrspace(1) %out, i32 %scale) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %flag = load i32, ptr addrspace(4) %flags
  %isSet = icmp ne i32 %flag, 0
  br i1 %isSet, label %look, label %compute
look:
  %index = mul i32 %lane, %scale
  %entry = getelementptr i32, ptr addrspace(1) %table, i32 %index
  %found = load i32, ptr addrspace(1) %entry
  br label %join
compute:
  %product = mul i32 %lane, %scale
  %mixed = xor i32 %product, 85
  br label %join
join:
  %result = phi i32 [ %found, %look ], [ %mixed, %compute ]
  store i32 %result, ptr addrspace(1) %out
  ret void
}
