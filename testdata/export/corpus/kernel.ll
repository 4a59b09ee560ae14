target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @clear(ptr addrspace(1) %out, i32 %size) "target-cpu"="gfx1100" {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp ult i32 %lane, %size
  br i1 %inside, label %write, label %done
write:
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 0, ptr addrspace(1) %at
  br label %done
done:
  ret void
}
