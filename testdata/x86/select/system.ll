; Few processors can run these, so the test reads the code.

define i32 @transaction(ptr %line) {
  %status = call i32 @llvm.x86.xbegin()
  %inside = call i32 @llvm.x86.xtest()
  call void @llvm.x86.xabort(i8 -1)
  call void @llvm.x86.xend()
  call void @llvm.x86.clwb(ptr %line)
  %sum = add i32 %status, %inside
  ret i32 %sum
}

define i8 @wait(i32 %state, i32 %high, i32 %low, ptr %line) {
  call void @llvm.x86.umonitor(ptr %line)
  %expired = call i8 @llvm.x86.tpause(i32 %state, i32 %high, i32 %low)
  ret i8 %expired
}
