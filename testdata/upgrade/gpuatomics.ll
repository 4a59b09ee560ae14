target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1), i32, i32, i32, i1)
declare i64 @llvm.amdgcn.atomic.dec.i64.p3(ptr addrspace(3), i64, i32, i32, i1)
declare float @llvm.amdgcn.ds.fadd.f32(ptr addrspace(3), float, i32, i32, i1)
declare float @llvm.amdgcn.ds.fmin.f32(ptr addrspace(3), float, i32, i32, i1)
declare float @llvm.amdgcn.global.atomic.fadd.f32.p1.f32(ptr addrspace(1), float)
declare double @llvm.amdgcn.flat.atomic.fmax.f64.p0.f64(ptr, double)
; The atomic intrinsics of AMD GPUs have become atomicrmw.
define void @f(ptr addrspace(1) %g, ptr addrspace(3) %l, ptr %p) {
 %a = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %g, i32 7, i32 2, i32 1, i1 false)
 %b = call i64 @llvm.amdgcn.atomic.dec.i64.p3(ptr addrspace(3) %l, i64 7, i32 0, i32 0, i1 true)
 %c = call float @llvm.amdgcn.ds.fadd.f32(ptr addrspace(3) %l, float 1.0, i32 4, i32 0, i1 false)
 %d = call float @llvm.amdgcn.ds.fmin.f32(ptr addrspace(3) %l, float 1.0, i32 6, i32 0, i1 false)
 %e = call float @llvm.amdgcn.global.atomic.fadd.f32.p1.f32(ptr addrspace(1) %g, float 1.0)
 %f = call double @llvm.amdgcn.flat.atomic.fmax.f64.p0.f64(ptr %p, double 1.0)
 ret void
}
