; A wide variable would take two registers, and two additions.
target triple = "amdgcn-amd-amdhsa"

define void @wide_addresses(ptr %a, i32 %k, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %narrow = add i32 %i, %k
  %index = sext i32 %narrow to i64
  %to = getelementptr i32, ptr %a, i64 %index
  store i32 0, ptr %to
  %far = add i32 %narrow, 9
  %farIndex = sext i32 %far to i64
  %farTo = getelementptr i32, ptr %a, i64 %farIndex
  store i32 1, ptr %farTo
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
