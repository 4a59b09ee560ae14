target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %u.global, ptr %u.flat, ptr addrspace(3) %u.local, i32 %u.n) {
  %d.lane = call i32 @llvm.amdgcn.workitem.id.x()
  %u.group = call i32 @llvm.amdgcn.workgroup.id.y()
  %d.sum = add i32 %d.lane, %u.group
  %u.rotated = call i32 @llvm.fshl.i32(i32 %u.n, i32 %u.n, i32 3)
  %u.slot = alloca i32, addrspace(5)
  %d.private = load i32, ptr addrspace(5) %u.slot
  %d.flat = load i32, ptr %u.flat
  %u.loaded = load i32, ptr addrspace(1) %u.global
  %u.shared = load i32, ptr addrspace(3) %u.local
  %d.cell = getelementptr i32, ptr addrspace(1) %u.global, i32 %d.lane
  %d.loaded = load i32, ptr addrspace(1) %d.cell
  %d.old = atomicrmw add ptr addrspace(1) %u.global, i32 1 monotonic
  %d.pair = cmpxchg ptr addrspace(1) %u.global, i32 0, i32 1 monotonic monotonic
  %d.result = call i32 @callee(i32 0, i32 inreg 0)
  %d.count = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %u.reciprocal = call float @llvm.amdgcn.rcp.f32(float 2.0)
  ret void
}

define i32 @callee(i32 %d.vector, i32 inreg %u.scalar) {
  %u.first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %d.vector)
  %d.odd = trunc i32 %d.vector to i1
  %u.mask = call i32 @llvm.amdgcn.ballot.i32(i1 %d.odd)
  %u.same_value = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %u.scalar, i32 %d.vector)
  %u.same_lane = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %d.vector, i32 %u.scalar)
  %d.shuffled = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %d.vector, i32 %d.vector)
  ret i32 %u.first
}

; The second operand turns divergent only after the shuffle has been looked at.
define void @late_operand(i32 %d.x, i1 %d.c) {
entry:
  br i1 %d.c, label %then, label %join
then:
  br label %join
join:
  %join.lane = phi i32 [ 0, %entry ], [ 1, %then ]
  %d.shuffled = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %d.x, i32 %join.lane)
  %u.first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %join.lane)
  ret void
}
