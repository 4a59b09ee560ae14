target triple = "amdgcn-amd-amdhsa"

; Addresses take no index here, so the array gets a pointer.
define void @fill(ptr addrspace(1) %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = zext i32 %i to i64
  %to = getelementptr i32, ptr addrspace(1) %a, i64 %index
  store i32 %i, ptr addrspace(1) %to
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
