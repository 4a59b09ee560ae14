@table = external global [100 x { i32, i64 }]

define void @algebra(i32 %a, i32 %b, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %sum = add i32 %a, %b
  %twice = shl i32 %sum, 1
  %cancelled = sub i32 %twice, %a
  %product = mul i32 %cancelled, %b
  %not = xor i32 %a, -1
  %odd = or i32 %twice, 1
  %quarter = lshr i32 %a, 2
  %twelfth = udiv i32 %quarter, 3
  %rounded = and i32 %a, -8
  %low = and i32 %a, 15
  %high = shl i32 %a, 24
  %byte = ashr i32 %high, 24
  %less = icmp slt i32 %a, %b
  %least = select i1 %less, i32 %a, i32 %b
  %bounded = call i32 @llvm.umin.i32(i32 %low, i32 16)
  %most = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  %moved = getelementptr i32, ptr %p, i32 %a
  %from = ptrtoint ptr %p to i64
  %to = ptrtoint ptr %moved to i64
  %distance = sub i64 %to, %from
  %vague = add i32 %a, undef
  br label %loop
}

define void @recurrences(i32 %n, i32 %k, ptr %p) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %behind = phi i32 [ -1, %entry ], [ %i, %latch ]
  %triangle = phi i32 [ 0, %entry ], [ %triangle.next, %latch ]
  %doubled = phi i32 [ 1, %entry ], [ %doubled.next, %latch ]
  %square = mul i32 %i, %i
  %cube = mul i32 %square, %i
  %promised = add nsw i32 %i, %k
  %promised.wide = sext i32 %promised to i64
  %wrapping = add i32 %i, %k
  %wrapping.wide = sext i32 %wrapping to i64
  br label %inner
inner:
  %j = phi i32 [ %i, %outer ], [ %j.next, %inner ]
  %cursor = phi ptr [ %p, %outer ], [ %cursor.next, %inner ]
  %field = getelementptr [100 x { i32, i64 }], ptr @table, i64 0, i32 %j, i32 1
  %cursor.next = getelementptr i16, ptr %cursor, i32 %k
  %j.next = add nsw i32 %j, 1
  %more = icmp slt i32 %j.next, %n
  br i1 %more, label %inner, label %latch
latch:
  %triangle.next = add i32 %triangle, %i
  %doubled.next = add i32 %doubled, %doubled
  %i.next = add nsw i32 %i, 1
  %again = icmp ne i32 %i.next, 10
  br i1 %again, label %outer, label %done
done:
  ret void
}
