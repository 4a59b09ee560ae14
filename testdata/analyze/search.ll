target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @"search \22&lt;\5CN"(ptr addrspace(1) %out, i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %"the latch" ]
  switch i32 %i, label %"the latch" [ i32 9, label %exit ]
"the latch":
  %next = add i32 %i, 1
  %found = icmp eq i32 %next, %lane
  br i1 %found, label %exit, label %header
exit:
  %way = phi i32 [ 0, %header ], [ 1, %"the latch" ]
  %0 = mul i32 %i, %n
  store i32 %0, ptr addrspace(1) %out
  ret void
}

define void @empty() {
  ret void
}
