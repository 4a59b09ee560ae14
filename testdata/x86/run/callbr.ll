; The outputs of a callbr reach an indirect successor through llvm.callbr.landingpad.
define i32 @main() {
  %outputs = callbr { i32, i32 } asm "mov $$7, $0; mov $$5, $1; jmp ${2:l}", "=r,=r,!i"() to label %direct [label %indirect]
direct:
  ret i32 1
indirect:
  %arrived = call { i32, i32 } @llvm.callbr.landingpad({ i32, i32 } %outputs)
  %seven = extractvalue { i32, i32 } %arrived, 0
  %five = extractvalue { i32, i32 } %arrived, 1
  %two = sub i32 %seven, %five
  %status = sub i32 %two, 2
  ret i32 %status
}
