; Recursion, stacks of no fixed size, and calls under a narrowed mask.
target triple = "amdgcn-amd-amdhsa"

define internal i32 @fibonacci(i32 %n) {
entry:
  %small = icmp ult i32 %n, 2
  br i1 %small, label %done, label %recur
recur:
  %one = sub i32 %n, 1
  %two = sub i32 %n, 2
  %a = call i32 @fibonacci(i32 %one)
  %b = call i32 @fibonacci(i32 %two)
  %sum = add i32 %a, %b
  ret i32 %sum
done:
  ret i32 %n
}

define amdgpu_kernel void @recursion(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %n = urem i32 %id, 9
  %result = call i32 @fibonacci(i32 %n)
  %cell = getelementptr i32, ptr addrspace(1) %data, i32 %id
  store i32 %result, ptr addrspace(1) %cell
  ret void
}

define internal i32 @throughStack(i32 inreg %count, i32 %x) noinline {
entry:
  %aligned = alloca i32, align 256, addrspace(5)
  store volatile i32 %x, ptr addrspace(5) %aligned
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %top = call ptr addrspace(5) @llvm.stacksave()
  %array = alloca i32, i32 %count, align 64, addrspace(5)
  %cell = getelementptr i32, ptr addrspace(5) %array, i32 %round
  store volatile i32 %x, ptr addrspace(5) %cell
  %other = call i32 @fibonacci(i32 %round)
  %y = load volatile i32, ptr addrspace(5) %cell
  call void @llvm.stackrestore(ptr addrspace(5) %top)
  %term = xor i32 %y, %other
  %sum = add i32 %total, %term
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  %kept = load volatile i32, ptr addrspace(5) %aligned
  %address = ptrtoint ptr addrspace(5) %aligned to i32
  %misaligned = and i32 %address, 255
  %most = add i32 %sum, %kept
  %all = add i32 %most, %misaligned
  ret i32 %all
}

define amdgpu_kernel void @dynamicStack(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %cell
  %result = call i32 @throughStack(i32 inreg 6, i32 %x)
  store i32 %result, ptr addrspace(1) %cell
  ret void
}

define internal { i64, i1 } @tripled(i64 %x) {
  %y = mul i64 %x, 3
  %a = insertvalue { i64, i1 } { i64 poison, i1 true }, i64 %y, 0
  ret { i64, i1 } %a
}

define internal { i64, i1 } @withID(i64 %x) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %y = add i64 %x, %wide
  %odd = trunc i64 %x to i1
  %a = insertvalue { i64, i1 } poison, i64 %y, 0
  %b = insertvalue { i64, i1 } %a, i1 %odd, 1
  ret { i64, i1 } %b
}

define amdgpu_kernel void @differentCallees(ptr addrspace(1) %data) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i64, ptr addrspace(1) %data, i32 %id
  %x = load i64, ptr addrspace(1) %cell
  %takesPart = icmp ugt i32 %id, 2
  br i1 %takesPart, label %call, label %end
call:
  %negative = icmp slt i64 %x, 0
  %callee = select i1 %negative, ptr @tripled, ptr @withID
  %both = call { i64, i1 } %callee(i64 %x)
  %y = extractvalue { i64, i1 } %both, 0
  %flag = extractvalue { i64, i1 } %both, 1
  %z = select i1 %flag, i64 %y, i64 5
  br label %end
end:
  %result = phi i64 [ %x, %entry ], [ %z, %call ]
  store i64 %result, ptr addrspace(1) %cell
  ret void
}
