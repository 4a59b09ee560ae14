; The counter becomes 64 bits wide, and both extensions go.
define void @widened(ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %here = sext i32 %i to i64
  %from = getelementptr i32, ptr %a, i64 %here
  %item = load i32, ptr %from
  %next = add nsw i32 %i, 1
  %there = sext i32 %next to i64
  %to = getelementptr i32, ptr %a, i64 %there
  store i32 %item, ptr %to
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; This one may wrap, and stays.
define void @may_wrap(ptr %a, i32 %first, i32 %end) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %index = zext i32 %i to i64
  %to = getelementptr i32, ptr %a, i64 %index
  store i32 0, ptr %to
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; %twin and %low repeat %i, and %shifted is one addition away from it.
define void @one_counter(ptr %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %twin = phi i64 [ 0, %entry ], [ %twin.next, %loop ]
  %low = phi i16 [ 0, %entry ], [ %low.next, %loop ]
  %shifted = phi i64 [ 7, %entry ], [ %shifted.next, %loop ]
  %twin.next = add i64 %twin, 1
  store volatile i64 %twin.next, ptr %out
  store volatile i16 %low, ptr %out
  store volatile i64 %shifted, ptr %out
  %low.next = add i16 %low, 1
  %shifted.next = add i64 %shifted, 1
  %i.next = add nuw i64 %i, 1
  %more = icmp ne i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define i32 @exit_value(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %total = add i32 %sum, %i
  %next = add i32 %i, 1
  %more = icmp ne i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  %result = phi i32 [ %total, %loop ]
  ret i32 %result
}

define i32 @not_optimized() noinline optnone {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
