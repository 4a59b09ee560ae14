; One wave stores and another loads, each at a barrier of its own. The load must not be scalar,
; though no path leads to it from the store.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @handOver(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %id)
  %produces = icmp eq i32 %first, 0
  br i1 %produces, label %producer, label %consumer
producer:
  store i32 7, ptr addrspace(1) %data
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  ret void
consumer:
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %x = load i32, ptr addrspace(1) %data
  %own = getelementptr i32, ptr addrspace(1) %data, i32 %id
  store i32 %x, ptr addrspace(1) %own
  ret void
}
