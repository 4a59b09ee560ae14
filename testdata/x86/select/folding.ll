@table = internal global [64 x i32] zeroinitializer
@elsewhere = external global i64
declare void @sink(i64)

; Addresses, loads and compares disappear into their users, and the loop keeps its values in registers.
define i32 @sum(ptr %items, i64 %count) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %field = getelementptr { i32, i32 }, ptr %items, i64 %i, i32 1
  %value = load i32, ptr %field
  %more = add i32 %total, %value
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %count
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

; A store between a load and its user keeps the load apart.
define i32 @ordered(ptr %p, i32 %x) {
  %old = load i32, ptr %p
  store i32 7, ptr %p
  %sum = sub i32 %x, %old
  ret i32 %sum
}

define i32 @globals(i8 %index) {
  %wide = zext i8 %index to i64
  %entry = getelementptr [64 x i32], ptr @table, i64 0, i64 %wide
  store i64 1, ptr @elsewhere
  %value = load i32, ptr %entry
  %tenth = udiv i32 %value, 10
  ret i32 %tenth
}

; What lives across a call goes to a preserved register, and the cold path goes last.
define i64 @calls(i64 %x) "frame-pointer"="all" {
  %odd = and i64 %x, 1
  %isOdd = icmp ne i64 %odd, 0
  br i1 %isOdd, label %fail, label %fine
fail:
  call void @sink(i64 0)
  unreachable
fine:
  call void @sink(i64 %x)
  ret i64 %x
}

define void @sibling(i64 %x) {
  tail call void @sink(i64 %x)
  ret void
}

; Memory is updated in place, and a mask that only feeds a compare becomes a test.
define i1 @update(ptr %counter, i32 %bits) {
  %old = load i32, ptr %counter
  %new = add i32 %old, 1
  store i32 %new, ptr %counter
  %masked = and i32 %bits, 256
  %isClear = icmp eq i32 %masked, 0
  ret i1 %isClear
}
