; The functions that swiftcaller.ll calls.

define swiftcc {i64, i64, i64, i64, double, float, double, double} @spread(i64 %n, ptr swiftself %self) {
  %address = ptrtoint ptr %self to i64
  %a = insertvalue {i64, i64, i64, i64, double, float, double, double} {i64 1, i64 2, i64 3, i64 4, double 5.0, float 6.0, double 7.0, double 8.0}, i64 %n, 2
  %b = insertvalue {i64, i64, i64, i64, double, float, double, double} %a, i64 %address, 3
  ret {i64, i64, i64, i64, double, float, double, double} %b
}

define fastcc [5 x double] @fiveDoubles() {
  ret [5 x double] [double 1.0, double 2.0, double 3.0, double 4.0, double 5.0]
}

define swiftcc void @indirect(ptr sret(i64) %result, i64 %n) {
  store i64 %n, ptr %result
  ret void
}

define swiftcc [5 x i64] @tooMany(i64 %n) {
  %all = insertvalue [5 x i64] zeroinitializer, i64 %n, 4
  ret [5 x i64] %all
}

define swiftcc void @raise(i1 %fails, ptr swiftself %self, ptr swifterror %error) noinline {
  br i1 %fails, label %fail, label %done
fail:
  store ptr %self, ptr %error
  br label %done
done:
  ret void
}

define swiftcc i64 @rethrow(i1 %fails, ptr swifterror %error) {
  tail call swiftcc void @raise(i1 %fails, ptr swiftself inttoptr (i64 77 to ptr), ptr swifterror %error)
  ret i64 5
}

; Ten million calls deep, these overflow the stack unless each is a jump.
declare tailcc i64 @odd(i64, i64, i64, i64, i64, i64, i64, i64)

define tailcc i64 @even(i64 %n, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g) {
  %ends = icmp eq i64 %n, 0
  br i1 %ends, label %done, label %more
more:
  %less = sub i64 %n, 1
  %result = tail call tailcc i64 @odd(i64 %less, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %g, i64 %f)
  ret i64 %result
done:
  %difference = sub i64 %f, %g
  ret i64 %difference
}

define swifttailcc void @suspend(ptr swiftasync %context, ptr %resume, ptr swiftself %self) {
  %next = getelementptr i8, ptr %context, i64 8
  musttail call swifttailcc void %resume(ptr swiftasync %next, ptr swiftself %self)
  ret void
}
