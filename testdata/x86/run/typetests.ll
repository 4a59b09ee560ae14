; A type test that is only assumed, as -fwhole-program-vtables leaves it, needs no code.
declare i1 @llvm.public.type.test(ptr, metadata)

define i32 @main(i32 %count, ptr %table) {
  %holds = call i1 @llvm.public.type.test(ptr %table, metadata !"_ZTS1A")
  call void @llvm.assume(i1 %holds)
  %status = sub i32 %count, 1
  ret i32 %status
}
