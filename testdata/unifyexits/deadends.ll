target triple = "amdgcn-amd-amdhsa"

define i32 @exhaustive(i32 %d) {
entry:
  switch i32 %d, label %never [ i32 0, label %zero
                                i32 1, label %join
                                i32 2, label %never ]
zero:
  %odd = trunc i32 %d to i1
  br i1 %odd, label %never, label %join
never:
  unreachable
join:
  %result = phi i32 [ 1, %entry ], [ 2, %zero ]
  ret i32 %result
}

define void @nowhere_else(i1 %d) {
entry:
  br i1 %d, label %left, label %right
left:
  unreachable
right:
  unreachable
}
