; See callers.ll.
target triple = "amdgcn-amd-amdhsa"

%record = type { i8, [9 x i32], i16 }

define signext i8 @narrow(i8 zeroext %byte, i16 signext %short, i1 %bit, <3 x half> %halves, <3 x i8> %bytes, <5 x i16> %shorts) {
  %a = zext i8 %byte to i32
  %b = sext i16 %short to i32
  %quotient = sdiv i32 %b, 1000
  %sum = add i32 %quotient, %a
  %high = lshr i32 %sum, 3
  %halfBits = bitcast <3 x half> %halves to <3 x i16>
  %c = call i16 @llvm.vector.reduce.xor(<3 x i16> %halfBits)
  %d = call i16 @llvm.vector.reduce.add(<5 x i16> %shorts)
  %e = call i8 @llvm.vector.reduce.mul(<3 x i8> %bytes)
  %chosen = select i1 %bit, i16 %c, i16 %d
  %upper = lshr i16 %chosen, 5
  %f = trunc i16 %upper to i8
  %g = trunc i32 %high to i8
  %h = add i8 %f, %g
  %result = xor i8 %h, %e
  ret i8 %result
}

; One word of %split is the last in a register, and the result is too big for registers.
define <17 x i64> @many(<15 x i64> %vector, i64 %split, i32 inreg %a, i64 inreg %b, ptr addrspace(5) byval(%record) align 8 %record, i16 %last) {
  %field = getelementptr %record, ptr addrspace(5) %record, i32 0, i32 2
  %c = load i16, ptr addrspace(5) %field
  store volatile i8 1, ptr addrspace(5) %record
  %inner = call signext i8 @narrow(i8 zeroext 9, i16 signext %c, i1 true, <3 x half> splat (half 1.5), <3 x i8> splat (i8 7), <5 x i16> splat (i16 -3))
  %d = sub i16 %c, %last
  %e = zext i16 %d to i64
  %f = zext i32 %a to i64
  %g = sext i8 %inner to i64
  %h = mul i64 %e, %f
  %i = add i64 %h, %b
  %j = xor i64 %i, %g
  %longer = shufflevector <15 x i64> %vector, <15 x i64> poison, <17 x i32> <i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0, i32 0, i32 0>
  %almost = insertelement <17 x i64> %longer, i64 %split, i32 15
  %result = insertelement <17 x i64> %almost, i64 %j, i32 16
  ret <17 x i64> %result
}

define { i128, half, <2 x i1> } @mixed(double %x, i96 %y) {
  %wide = sext i96 %y to i128
  %product = mul i128 %wide, 1000000007
  %scaled = fmul double %x, 0x3C70000000000000
  %float = fptrunc double %scaled to float
  %half = fptrunc float %float to half
  %flags = bitcast i128 %product to <128 x i1>
  %two = shufflevector <128 x i1> %flags, <128 x i1> poison, <2 x i32> <i32 5, i32 70>
  %a = insertvalue { i128, half, <2 x i1> } poison, i128 %product, 0
  %b = insertvalue { i128, half, <2 x i1> } %a, half %half, 1
  %c = insertvalue { i128, half, <2 x i1> } %b, <2 x i1> %two, 2
  ret { i128, half, <2 x i1> } %c
}

define i64 @launch() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.y()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %gridAt = getelementptr i8, ptr addrspace(4) %packet, i32 12
  %sizeAt = getelementptr i8, ptr addrspace(4) %implicit, i32 14
  %grid = load i32, ptr addrspace(4) %gridAt
  %size = load i16, ptr addrspace(4) %sizeAt
  %a = insertelement <4 x i16> poison, i16 %size, i32 0
  %sum = add i32 %group, %grid
  %short = trunc i32 %sum to i16
  %b = insertelement <4 x i16> %a, i16 %short, i32 1
  %words = bitcast <4 x i16> %b to <2 x i32>
  %c = insertelement <2 x i32> %words, i32 %id, i32 1
  %result = bitcast <2 x i32> %c to i64
  ret i64 %result
}

define void @gather(ptr addrspace(1) %out, <28 x i32> %filler, ...) {
  %list = alloca ptr, addrspace(5)
  %copy = alloca ptr, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %list to ptr
  %flatCopy = addrspacecast ptr addrspace(5) %copy to ptr
  call void @llvm.va_start(ptr %flat)
  call void @llvm.va_copy(ptr %flatCopy, ptr %flat)
  %arguments = load ptr, ptr addrspace(5) %copy
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr align 4 %arguments, i32 72, i1 false)
  call void @llvm.va_end(ptr %flat)
  ret void
}
