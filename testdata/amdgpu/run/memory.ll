; The address spaces, casts between them, and accesses that must not be joined or scalar.
target triple = "amdgcn-amd-amdhsa"

@own = internal addrspace(3) global [64 x i16] poison, align 2
@common = internal addrspace(3) global [64 x i64] poison, align 8
@dynamic = external addrspace(3) global [0 x i32], align 16
@table = addrspace(4) constant [5 x i32] [i32 2, i32 3, i32 5, i32 7, i32 11]
@counter = addrspace(1) global i32 100

define internal i64 @neighbour(i32 %id) noinline norecurse {
  %other = xor i32 %id, 37
  %cell = getelementptr i64, ptr addrspace(3) @common, i32 %other
  %x = load i64, ptr addrspace(3) %cell
  ret i64 %x
}

define amdgpu_kernel void @localMemory(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i64, ptr addrspace(1) %data, i32 %id
  %x = load i64, ptr addrspace(1) %cell
  %short = trunc i64 %x to i16
  %a = getelementptr i64, ptr addrspace(3) @common, i32 %id
  %b = getelementptr i16, ptr addrspace(3) @own, i32 %id
  %c = getelementptr i32, ptr addrspace(3) @dynamic, i32 %id
  store i64 %x, ptr addrspace(3) %a
  store i16 %short, ptr addrspace(3) %b
  store i32 %id, ptr addrspace(3) %c
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %y = call i64 @neighbour(i32 %id)
  %back = sub i32 0, %id
  %mirror = getelementptr i16, ptr addrspace(3) getelementptr (i16, ptr addrspace(3) @own, i32 63), i32 %back
  %z = load i16, ptr addrspace(3) %mirror
  %last = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @dynamic, i32 63)
  %wide = sext i16 %z to i64
  %wider = zext i32 %last to i64
  %sum = add i64 %y, %wide
  %total = xor i64 %sum, %wider
  store i64 %total, ptr addrspace(1) %cell
  ret void
}

define amdgpu_kernel void @flatPointers(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %object = alloca i64, addrspace(5)
  %cell = getelementptr [4 x i64], ptr addrspace(1) %data, i32 %id
  %shared = getelementptr i64, ptr addrspace(3) @common, i32 %id
  %a = addrspacecast ptr addrspace(5) %object to ptr
  %b = addrspacecast ptr addrspace(3) %shared to ptr
  %c = addrspacecast ptr addrspace(1) %cell to ptr
  %way = urem i32 %id, 3
  %isFirst = icmp eq i32 %way, 0
  %isSecond = icmp eq i32 %way, 1
  %bc = select i1 %isSecond, ptr %b, ptr %c
  %any = select i1 %isFirst, ptr %a, ptr %bc
  %x = load i64, ptr addrspace(1) %cell
  %y = mul i64 %x, 3
  store volatile i64 %y, ptr %any
  %upper = getelementptr inbounds i32, ptr %any, i32 1
  %z = load volatile i32, ptr %upper
  %isShared = call i1 @llvm.amdgcn.is.shared(ptr %any)
  %isPrivate = call i1 @llvm.amdgcn.is.private(ptr %any)
  %maybe = select i1 %isSecond, ptr %b, ptr null
  %narrow = addrspacecast ptr %maybe to ptr addrspace(3)
  %again = addrspacecast ptr addrspace(3) %narrow to ptr
  %isNull = icmp eq ptr %again, null
  %p = getelementptr i8, ptr addrspace(1) %cell, i32 8
  %q = getelementptr i8, ptr addrspace(1) %cell, i32 12
  %r = getelementptr i8, ptr addrspace(1) %cell, i32 13
  %s = getelementptr i8, ptr addrspace(1) %cell, i32 14
  store i32 %z, ptr addrspace(1) %p
  store i1 %isShared, ptr addrspace(1) %q
  store i1 %isPrivate, ptr addrspace(1) %r
  store i1 %isNull, ptr addrspace(1) %s
  ret void
}

; The loads are uniform, but a store of the round before may have changed what they read.
define amdgpu_kernel void @staleInLoop(ptr addrspace(1) %data) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %isFirstWave = icmp ult i32 %id, 32
  br i1 %isFirstWave, label %loop, label %end
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %second = getelementptr i32, ptr addrspace(1) %data, i32 1
  %x = load i32, ptr addrspace(1) %data
  %prime = getelementptr i32, ptr addrspace(4) @table, i32 %round
  %factor = load i32, ptr addrspace(4) %prime
  %y = mul i32 %x, %factor
  store i32 %y, ptr addrspace(1) %second
  %z = load i32, ptr addrspace(1) %second
  %sum = add i32 %z, %x
  store i32 %sum, ptr addrspace(1) %data
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, 5
  br i1 %again, label %loop, label %end
end:
  ret void
}

define amdgpu_kernel void @atomics(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %float = uitofp i32 %id to float
  %byte = trunc i32 %id to i8
  %lane = and i32 %id, 3
  %field = getelementptr i8, ptr addrspace(1) %data, i32 %lane
  %sum = getelementptr i32, ptr addrspace(1) %data, i32 1
  %total = getelementptr i32, ptr addrspace(1) %data, i32 2
  %a = atomicrmw add ptr addrspace(1) %field, i8 %byte syncscope("agent") acq_rel
  %b = atomicrmw fmax ptr addrspace(1) %sum, float %float syncscope("workgroup-one-as") release
  %c = atomicrmw add ptr addrspace(1) @counter, i32 %id seq_cst
  fence syncscope("workgroup") seq_cst
  call void @llvm.amdgcn.s.barrier()
  %d = load atomic i32, ptr addrspace(1) @counter acquire, align 4
  store atomic i32 %d, ptr addrspace(1) %total syncscope("wavefront") monotonic, align 4
  ret void
}

define amdgpu_kernel void @farOffsets(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %big = alloca [3000 x i32], addrspace(5)
  %beyond = getelementptr i8, ptr addrspace(1) %data, i64 9000
  %cell = getelementptr i32, ptr addrspace(1) %beyond, i32 %id
  %before = getelementptr i8, ptr addrspace(1) %cell, i64 -8000
  %x = load i32, ptr addrspace(1) %before
  %y = load i32, ptr addrspace(1) %cell
  %end = getelementptr i32, ptr addrspace(5) %big, i32 2999
  %down = sub i32 -70, %id
  %outside = getelementptr i32, ptr addrspace(5) %big, i32 %down
  %inside = getelementptr i32, ptr addrspace(5) %outside, i32 200
  store volatile i32 %x, ptr addrspace(5) %end
  store volatile i32 %y, ptr addrspace(5) %inside
  %a = load volatile i32, ptr addrspace(5) %end
  %b = load volatile i32, ptr addrspace(5) %inside
  %sum = sub i32 %a, %b
  store i32 %sum, ptr addrspace(1) %cell
  ret void
}

; The index is uniform but in a vector register, and is no multiple of the arguments' alignment.
define amdgpu_kernel void @indexedArgument(ptr addrspace(1) %data) {
  store i16 14, ptr addrspace(3) @own
  fence syncscope("workgroup") seq_cst
  %short = load i16, ptr addrspace(3) @own
  %index = zext i16 %short to i64
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %cell = getelementptr i8, ptr addrspace(4) %arguments, i64 %index
  %x = load i8, ptr addrspace(4) %cell
  store i8 %x, ptr addrspace(1) %data
  ret void
}
