define <8 x i32> @split(<8 x i32> %a, <8 x i32> %b) {
  %c = icmp slt <8 x i32> %a, %b
  %s = shl <8 x i32> %a, splat (i32 3)
  %r = select <8 x i1> %c, <8 x i32> %s, <8 x i32> zeroinitializer
  ret <8 x i32> %r
}

; Three lanes go one by one in calls, and touch twelve bytes of memory.
define void @widened(ptr %p, <3 x float> %a, <3 x i8> %b) {
  %f = uitofp <3 x i8> %b to <3 x float>
  %r = fmul <3 x float> %a, %f
  store <3 x float> %r, ptr %p
  ret void
}

; The spare lanes are not divided.
define <2 x i32> @divide(<2 x i32> %a, <2 x i32> %b) {
  %r = sdiv <2 x i32> %a, %b
  ret <2 x i32> %r
}

define i1 @any_equal(<16 x i8> %a, <16 x i8> %b) {
  %c = icmp eq <16 x i8> %a, %b
  %r = call i1 @llvm.vector.reduce.or(<16 x i1> %c)
  ret i1 %r
}

define i32 @sum(<8 x i32> %a) {
  %r = call i32 @llvm.vector.reduce.add(<8 x i32> %a)
  ret i32 %r
}
