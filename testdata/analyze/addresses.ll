@table = dso_local global [8 x i32] zeroinitializer
@shared = external global i64

declare void @visit(ptr, double)

define i32 @f(ptr %p, i64 %i, ptr addrspace(257) %segment) {
  %local = alloca [4 x i32]
  %element = getelementptr [8 x i32], ptr %p, i64 1, i64 %i
  %x = load i32, ptr %element
  %small = icmp ult i32 %x, 10
  br i1 %small, label %call, label %done
call:
  call void @visit(ptr %local, double 1.5)
  store i64 -3, ptr @shared
  store i32 %x, ptr addrspace(257) %segment
  br label %done
done:
  %y = load i32, ptr getelementptr (i32, ptr @table, i64 2)
  %sum = xor i32 %x, %y
  ret i32 %sum
}
