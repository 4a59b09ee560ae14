; These call the functions of callees.ll, and either file may be built by either compiler.
target triple = "amdgcn-amd-amdhsa"

%record = type { i8, [9 x i32], i16 }

declare signext i8 @narrow(i8 zeroext, i16 signext, i1, <3 x half>, <3 x i8>, <5 x i16>)
declare <17 x i64> @many(<15 x i64>, i64, i32 inreg, i64 inreg, ptr addrspace(5) byval(%record) align 8, i16)
declare { i128, half, <2 x i1> } @mixed(double, i96)
declare i64 @launch()

define amdgpu_kernel void @calls(ptr addrspace(1) %data) {
  %record = alloca %record, align 8, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [256 x i8], ptr addrspace(1) %data, i32 %id
  %vector = load <15 x i64>, ptr addrspace(1) %cell, align 8
  %x = extractelement <15 x i64> %vector, i32 3
  call void @llvm.memcpy(ptr addrspace(5) %record, ptr addrspace(1) %cell, i32 44, i1 false)
  %byte = trunc i64 %x to i8
  %short = trunc i64 %x to i16
  %bit = icmp slt i64 %x, 0
  %halves = load <3 x half>, ptr addrspace(1) %cell
  %bytes = load <3 x i8>, ptr addrspace(1) %cell
  %shorts = load <5 x i16>, ptr addrspace(1) %cell
  %a = call signext i8 @narrow(i8 zeroext %byte, i16 signext %short, i1 %bit, <3 x half> %halves, <3 x i8> %bytes, <5 x i16> %shorts)
  %b = call <17 x i64> @many(<15 x i64> %vector, i64 %x, i32 inreg 77, i64 inreg -5000000000, ptr addrspace(5) byval(%record) align 8 %record, i16 %short)
  %double = sitofp i64 %x to double
  %wide = sext i64 %x to i96
  %c = call { i128, half, <2 x i1> } @mixed(double %double, i96 %wide)
  %d = call i64 @launch()
  %untouched = load i8, ptr addrspace(5) %record

  store <17 x i64> %b, ptr addrspace(1) %cell, align 8
  %c0 = extractvalue { i128, half, <2 x i1> } %c, 0
  %c1 = extractvalue { i128, half, <2 x i1> } %c, 1
  %c2 = extractvalue { i128, half, <2 x i1> } %c, 2
  %flags = zext <2 x i1> %c2 to <2 x i8>
  %extended = sext i8 %a to i32
  %p = getelementptr i8, ptr addrspace(1) %cell, i32 144
  %q = getelementptr i8, ptr addrspace(1) %cell, i32 160
  %r = getelementptr i8, ptr addrspace(1) %cell, i32 162
  %s = getelementptr i8, ptr addrspace(1) %cell, i32 164
  %t = getelementptr i8, ptr addrspace(1) %cell, i32 168
  %u = getelementptr i8, ptr addrspace(1) %cell, i32 176
  store i128 %c0, ptr addrspace(1) %p
  store half %c1, ptr addrspace(1) %q
  store <2 x i8> %flags, ptr addrspace(1) %r
  store i32 %extended, ptr addrspace(1) %s
  store i64 %d, ptr addrspace(1) %t
  store i8 %untouched, ptr addrspace(1) %u
  ret void
}

declare void @gather(ptr addrspace(1), <28 x i32>, ...)

; The pointer to the variadic arguments lies half in a register and half on the stack.
define amdgpu_kernel void @variadic(ptr addrspace(1) %data) {
  %record = alloca [3 x i32], addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [256 x i8], ptr addrspace(1) %data, i32 %id
  %double = load double, ptr addrspace(1) %cell
  %halves = load <4 x half>, ptr addrspace(1) %cell
  %bytes = load <4 x i8>, ptr addrspace(1) %cell
  %mixed = load { i16, i8, i8, i32, i64 }, ptr addrspace(1) %cell
  %wide = load i128, ptr addrspace(1) %cell
  call void @llvm.memcpy(ptr addrspace(5) %record, ptr addrspace(1) %cell, i32 12, i1 false)
  call void (ptr addrspace(1), <28 x i32>, ...) @gather(ptr addrspace(1) %cell, <28 x i32> zeroinitializer, i32 %id, double %double,
    <4 x half> %halves, <4 x i8> %bytes, { i16, i8, i8, i32, i64 } %mixed, i128 %wide, ptr addrspace(5) byval([3 x i32]) %record, i32 7)
  ret void
}
