; Whole kernels, which the tests compile with llc.
target triple = "amdgcn-amd-amdhsa"

@partial = internal addrspace(3) global [128 x i32] poison
@flag = internal addrspace(3) global i32 poison
@counter = addrspace(1) global i32 40
@counterAddress = addrspace(1) global ptr addrspace(1) @counter
@tail = external addrspace(3) global [0 x i32]

; Each group of 128 sums its inputs in local memory, and adds the sum to %total.
define amdgpu_kernel void @sum(ptr addrspace(1) %total, ptr addrspace(1) %in) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %from = getelementptr [128 x i32], ptr addrspace(1) %in, i32 %group, i32 %lane
  %value = load i32, ptr addrspace(1) %from
  %mine = getelementptr i32, ptr addrspace(3) @partial, i32 %lane
  store i32 %value, ptr addrspace(3) %mine
  br label %round
round:
  %stride = phi i32 [ 64, %entry ], [ %half, %next ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %works = icmp ult i32 %lane, %stride
  br i1 %works, label %add, label %next
add:
  %other = getelementptr i32, ptr addrspace(3) %mine, i32 %stride
  %a = load i32, ptr addrspace(3) %mine
  %b = load i32, ptr addrspace(3) %other
  %both = add i32 %a, %b
  store i32 %both, ptr addrspace(3) %mine
  br label %next
next:
  %half = lshr i32 %stride, 1
  %more = icmp ne i32 %half, 0
  br i1 %more, label %round, label %end
end:
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %publish, label %done
publish:
  %all = load i32, ptr addrspace(3) @partial
  atomicrmw add ptr addrspace(1) %total, i32 %all monotonic
  br label %done
done:
  ret void
}

; Each work-item reads what one of another wave wrote to global memory.
define amdgpu_kernel void @exchange(ptr addrspace(1) %out, ptr addrspace(1) %mail) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i8, ptr addrspace(1) %mail, i32 %lane
  %byte = trunc i32 %lane to i8
  store i8 %byte, ptr addrspace(1) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %partner = xor i32 %lane, 32
  %theirs = getelementptr i8, ptr addrspace(1) %mail, i32 %partner
  %got = load i8, ptr addrspace(1) %theirs
  %wide = zext i8 %got to i32
  atomicrmw add ptr addrspace(1) %out, i32 %wide monotonic
  ret void
}

define internal i32 @fibonacci(i32 %n) noinline {
  %small = icmp ult i32 %n, 2
  br i1 %small, label %base, label %recurse
base:
  ret i32 %n
recurse:
  %n1 = sub i32 %n, 1
  %n2 = sub i32 %n, 2
  %a = call i32 @fibonacci(i32 %n1)
  %b = call i32 @fibonacci(i32 %n2)
  %sum = add i32 %a, %b
  ret i32 %sum
}

define amdgpu_kernel void @recursive(ptr addrspace(1) %numbers) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i32, ptr addrspace(1) %numbers, i32 %lane
  %n = load i32, ptr addrspace(1) %cell
  %f = call i32 @fibonacci(i32 %n)
  store i32 %f, ptr addrspace(1) %cell
  ret void
}

; The first wave spins until the second has run.
define amdgpu_kernel void @spin(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %waits = icmp ult i32 %lane, 32
  br i1 %waits, label %wait, label %signal
wait:
  %seen = load atomic i32, ptr addrspace(3) @flag acquire, align 4
  %ready = icmp eq i32 %seen, 7
  br i1 %ready, label %done, label %wait
signal:
  store atomic i32 7, ptr addrspace(3) @flag release, align 4
  ret void
done:
  store i32 %seen, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @count(ptr addrspace(1) %out) {
  %address = load ptr addrspace(1), ptr addrspace(1) @counterAddress
  %old = atomicrmw add ptr addrspace(1) %address, i32 2 seq_cst
  %new = load volatile i32, ptr addrspace(1) @counter
  store i32 %new, ptr addrspace(1) %out
  ret void
}

; Counts the work-items, and keeps the greatest of their IDs along y and z, and some of what the runtime passes.
define amdgpu_kernel void @shape(ptr addrspace(1) %out, ptr addrspace(3) %local) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  atomicrmw add ptr addrspace(1) %out, i32 1 monotonic
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  call void @keep(ptr addrspace(1) %out, i32 1, i32 %y)
  %z = call i32 @llvm.amdgcn.workgroup.id.z()
  call void @keep(ptr addrspace(1) %out, i32 2, i32 %z)
  call void @keepField(ptr addrspace(1) %out, i32 3, ptr addrspace(4) %hidden, i32 0)  ; whole groups along x
  call void @keepField(ptr addrspace(1) %out, i32 4, ptr addrspace(4) %hidden, i32 18) ; the remainder along x
  call void @keepField(ptr addrspace(1) %out, i32 5, ptr addrspace(4) %hidden, i32 48) ; the offset along y
  call void @keepField(ptr addrspace(1) %out, i32 6, ptr addrspace(4) %packet, i32 16) ; the grid along y
  %start = ptrtoint ptr addrspace(3) %local to i32
  call void @keep(ptr addrspace(1) %out, i32 7, i32 %start)
  store volatile i32 0, ptr addrspace(3) %local
  store volatile i32 0, ptr addrspace(3) @tail
  ret void
}

define internal void @keep(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %cell = getelementptr i32, ptr addrspace(1) %out, i32 %index
  atomicrmw umax ptr addrspace(1) %cell, i32 %value monotonic
  ret void
}

define internal void @keepField(ptr addrspace(1) %out, i32 %index, ptr addrspace(4) %record, i32 %offset) {
  %at = getelementptr i8, ptr addrspace(4) %record, i32 %offset
  %field = load i16, ptr addrspace(4) %at
  %value = zext i16 %field to i32
  call void @keep(ptr addrspace(1) %out, i32 %index, i32 %value)
  ret void
}

define amdgpu_kernel void @divide(ptr addrspace(1) %out, float %a, float %b) {
  %q = fdiv float %a, %b
  store float %q, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @divideFlushing(ptr addrspace(1) %out, float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
  %q = fdiv float %a, %b
  store float %q, ptr addrspace(1) %out
  ret void
}

; Stirs a word for so many rounds.
define amdgpu_kernel void @stir(ptr addrspace(1) %out, i32 %rounds) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ %lane, %entry ], [ %x5, %loop ]
  %f = phi float [ 0.0, %entry ], [ %f1, %loop ]
  %x1 = call i32 @llvm.fshl(i32 %x, i32 %x, i32 7)
  %x2 = add i32 %x1, %lane
  %x3 = lshr i32 %x2, 3
  %x4 = xor i32 %x3, %x2
  %x5 = mul i32 %x4, 2654435761
  %g = uitofp i32 %x5 to float
  %f1 = fadd float %f, %g
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %done
done:
  store float %f1, ptr addrspace(1) %out
  ret void
}
