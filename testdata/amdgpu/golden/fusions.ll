; Instructions that do two operations, and a divergent loop with a short if in it.
target triple = "amdgcn-amd-amdhsa"

define i32 @mix(i32 %a, i32 %b, i32 %c) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %a, %entry ], [ %next, %latch ]
  %difference = xor i32 %b, %c
  %masked = and i32 %difference, %x
  %choice = xor i32 %masked, %c
  %sum = add i32 %choice, %x
  %total = add i32 %sum, 1518500249
  %rotated = call i32 @llvm.fshl(i32 %total, i32 %total, i32 5)
  %odd = trunc i32 %rotated to i1
  br i1 %odd, label %adjust, label %latch
adjust:
  %shifted = lshr i32 %rotated, 8
  %byte = and i32 %shifted, 255
  %scaled = mul i32 %byte, 1000
  %moved = add i32 %scaled, %b
  %high = shl i32 %moved, 3
  %adjusted = or i32 %high, %byte
  br label %latch
latch:
  %next = phi i32 [ %rotated, %loop ], [ %adjusted, %adjust ]
  %again = icmp sgt i32 %next, 0
  br i1 %again, label %loop, label %end
end:
  ret i32 %next
}
