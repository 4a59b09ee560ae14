; The count needs %last to be less than the greatest number, and the index must not wrap.
define i32 @checked(ptr %a, i32 %k, i32 %last) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %narrow = add i32 %i, %k
  %index = sext i32 %narrow to i64
  %from = getelementptr i32, ptr %a, i64 %index
  %item = load i32, ptr %from
  %far = add i32 %narrow, 9
  %farIndex = sext i32 %far to i64
  %farFrom = getelementptr i32, ptr %a, i64 %farIndex
  %farItem = load i32, ptr %farFrom
  %both = xor i32 %item, %farItem
  %total = add i32 %sum, %both
  %next = add i32 %i, 1
  %more = icmp ule i32 %next, %last
  br i1 %more, label %loop, label %done
done:
  ret i32 %total
}

define void @too_short(ptr %a, i32 %k) {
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
  %more = icmp ne i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @kept_small(ptr %a, i32 %k, i32 %n) optsize {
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

define void @saves_too_little(ptr %a, i32 %k, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %narrow = add i32 %i, %k
  %index = sext i32 %narrow to i64
  %to = getelementptr i32, ptr %a, i64 %index
  store i32 0, ptr %to
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
