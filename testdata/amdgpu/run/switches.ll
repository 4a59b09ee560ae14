; Uniform switches, whose edges carry values.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @switches(ptr addrspace(1) %data) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %key = phi i64 [ -3, %entry ], [ %next, %latch ]
  %sum = phi i32 [ %id, %entry ], [ %total, %latch ]
  switch i64 %key, label %latch [
    i64 -2, label %a  i64 0, label %b  i64 1, label %a  i64 3, label %c  i64 4, label %latch
    i64 6, label %b  i64 7, label %c  i64 9, label %a  i64 10, label %b  i64 12, label %c  i64 4294967298, label %c
  ]
a:
  %tripled = mul i32 %sum, 3
  br label %latch
b:
  %byte = trunc i64 %key to i8
  %shifted = sub i8 %byte, 6
  switch i8 %shifted, label %latch [ i8 -6, label %a  i8 4, label %c ]
c:
  br label %latch
latch:
  %term = phi i32 [ 11, %loop ], [ 11, %loop ], [ %tripled, %a ], [ %id, %b ], [ 1000, %c ]
  %total = add i32 %sum, %term
  %next = add i64 %key, 1
  %again = icmp slt i64 %next, 14
  br i1 %again, label %loop, label %end
end:
  %cell = getelementptr i32, ptr addrspace(1) %data, i32 %id
  store i32 %total, ptr addrspace(1) %cell
  ret void
}
