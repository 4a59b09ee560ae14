; Kernels whose descriptors and metadata differ in every way that their signatures and attributes can make them.
target triple = "amdgcn-amd-amdhsa"

%pair = type { i8, i64 }

@tile = internal addrspace(3) global [5000 x i32] poison, align 4
@flag = internal addrspace(3) global i8 poison, align 1
@other = internal addrspace(3) global [60000 x i8] poison, align 16
@rest = external addrspace(3) global [0 x double], align 8

define amdgpu_kernel void @nothing() #0 {
  ret void
}

; This one is also run: it stores each of its arguments.
define amdgpu_kernel void @values(ptr addrspace(1) %out, i8 %byte, <3 x i16> %shorts, i1 %bit, %pair %struct, half %half, <3 x i8> %bytes,
    i24 %odd, ptr addrspace(4) byref(%pair) align 16 %reference, <4 x i1> %bits, double %double, <2 x i48> %wide) {
  %copy = load %pair, ptr addrspace(4) %reference
  %flags = zext <4 x i1> %bits to <4 x i8>
  %longs = zext <2 x i48> %wide to <2 x i64>
  %a = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } poison, i8 %byte, 0
  %b = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %a, <3 x i16> %shorts, 1
  %c = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %b, i1 %bit, 2
  %d = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %c, %pair %struct, 3
  %e = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %d, half %half, 4
  %f = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %e, <3 x i8> %bytes, 5
  %g = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %f, i24 %odd, 6
  %h = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %g, %pair %copy, 7
  %i = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %h, <4 x i8> %flags, 8
  %j = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %i, double %double, 9
  %k = insertvalue { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %j, <2 x i64> %longs, 10
  store { i8, <3 x i16>, i1, %pair, half, <3 x i8>, i24, %pair, <4 x i8>, double, <2 x i64> } %k, ptr addrspace(1) %out
  ret void
}

define protected amdgpu_kernel void @openCL(ptr addrspace(1) noalias readonly %0, ptr addrspace(1) noalias writeonly %1,
    ptr addrspace(3) align 16 %2, ptr addrspace(4) %3, ptr %4) #1 !kernel_arg_access_qual !2 !kernel_arg_type !3
    !kernel_arg_base_type !3 !kernel_arg_type_qual !4 !kernel_arg_name !5 !reqd_work_group_size !6 !work_group_size_hint !6 !vec_type_hint !7 {
  ret void
}

define amdgpu_kernel void @localMemory(i32 %i) #2 {
  %cell = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  store volatile i32 1, ptr addrspace(3) %cell
  store volatile i8 1, ptr addrspace(3) @flag
  store volatile double 1.0, ptr addrspace(3) @rest
  ret void
}

; Clang gives each OpenCL kernel a callable copy, whose variables must take no room in other kernels.
define void @copyOfAnotherKernel() {
  store volatile i8 1, ptr addrspace(3) @other
  store volatile i8 1, ptr addrspace(3) @flag
  ret void
}

define amdgpu_kernel void @modes(i16 %x) #3 {
  ret void
}

attributes #0 = { "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-dispatch-id" "amdgpu-no-implicitarg-ptr"
  "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-cluster-id-y"
  "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }
attributes #1 = { "amdgpu-flat-work-group-size"="128,128" "uniform-work-group-size"="true" "amdgpu-no-hostcall-ptr" "amdgpu-no-heap-ptr"
  "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" }
attributes #2 = { "amdgpu-flat-work-group-size"="1,64" "amdgpu-no-default-queue" "amdgpu-no-completion-action" "amdgpu-no-multigrid-sync-arg" }
attributes #3 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "denormal-fp-math"="ieee,preserve-sign" "amdgpu-ieee"="false"
  "amdgpu-dx10-clamp"="false" "target-features"="+cumode" "amdgpu-no-implicitarg-ptr" "amdgpu-max-num-workgroups"="8,4294967295,1" }

!opencl.ocl.version = !{!0}
!llvm.printf.fmts = !{!1}
!0 = !{i32 2, i32 0}
!1 = !{!"1:1:4:%d"}
!2 = !{!"none", !"none", !"none", !"read_only", !"none"}
!3 = !{!"int*", !"int*", !"float4*", !"char*", !"void*"}
!4 = !{!"const restrict", !"restrict", !"volatile", !"const", !""}
!5 = !{!"from", !"to", !"tile", !"table", !"any"}
!6 = !{i32 64, i32 2, i32 1}
!7 = !{<4 x i16> poison, i32 0}
