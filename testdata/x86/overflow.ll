; With an argument, main writes past its buffer.
define i32 @main(i32 %count) sspstrong {
  %buffer = alloca [16 x i8]
  %overflows = icmp ugt i32 %count, 1
  %length = select i1 %overflows, i64 40, i64 16
  call void @llvm.memset(ptr %buffer, i8 65, i64 %length, i1 true)
  ret i32 0
}
