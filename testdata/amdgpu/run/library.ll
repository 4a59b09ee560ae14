; Moves within rows of lanes, dot products, and what device libraries are written in.
target triple = "amdgcn-amd-amdhsa"

; A scan of each wave, as rocPRIM writes it.
define amdgpu_kernel void @scan(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %cell
  %left1 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 u0x111, i32 15, i32 15, i1 false)
  %sum2 = add i32 %x, %left1
  %left2 = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %sum2, i32 u0x112, i32 15, i32 15, i1 true)
  %sum4 = add i32 %sum2, %left2
  %left4 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %sum4, i32 u0x114, i32 15, i32 14, i1 false)
  %sum8 = add i32 %sum4, %left4
  %left8 = call i32 @llvm.amdgcn.mov.dpp(i32 %sum8, i32 u0x118, i32 15, i32 15, i1 true)
  %sum16 = add i32 %sum8, %left8
  %other = call i32 @llvm.amdgcn.permlanex16(i32 poison, i32 %sum16, i32 -1, i32 -1, i1 false, i1 true)
  %lower = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %other, i32 u0xe4, i32 10, i32 15, i1 false)
  %sum32 = add i32 %sum16, %lower
  store i32 %sum32, ptr addrspace(1) %cell
  ret void
}

; Half of the lanes are off, and each old value is needed again.
define amdgpu_kernel void @patterns(ptr addrspace(1) %data) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [16 x i32], ptr addrspace(1) %data, i32 %id
  %wide = load i64, ptr addrspace(1) %cell
  %x = trunc i64 %wide to i32
  %odd = trunc i64 %wide to i1
  br i1 %odd, label %some, label %end
some:
  %float = uitofp i32 %x to float
  %inverse = call float @llvm.amdgcn.rcp(float %float)
  %mirrored = call float @llvm.amdgcn.update.dpp(float %inverse, float %float, i32 u0x140, i32 15, i32 15, i1 false)
  %bits = bitcast float %mirrored to i32
  %quad = call i32 @llvm.amdgcn.update.dpp(i32 %id, i32 %x, i32 u0x1b, i32 15, i32 5, i1 false)
  %rotated = call i64 @llvm.amdgcn.update.dpp(i64 -7, i64 %wide, i32 u0x123, i32 1, i32 15, i1 true)
  %shared = call i32 @llvm.amdgcn.update.dpp(i32 %x, i32 1234567, i32 u0x155, i32 15, i32 15, i1 false)
  %eights = call i32 @llvm.amdgcn.mov.dpp8(i32 %x, i32 u0x53977)
  %zeroed = call i32 @llvm.amdgcn.permlane16(i32 %id, i32 %x, i32 u0x01234567, i32 u0xfedcba98, i1 false, i1 true)
  %fetched = call i32 @llvm.amdgcn.permlanex16(i32 %x, i32 %id, i32 u0x76543210, i32 u0xfedcba98, i1 true, i1 false)
  %lanes = call i32 @llvm.read_register.i32(metadata !{!"exec_lo"})
  %a = insertelement <8 x i32> poison, i32 %bits, i32 0
  %b = insertelement <8 x i32> %a, i32 %quad, i32 1
  %c = insertelement <8 x i32> %b, i32 %shared, i32 2
  %d = insertelement <8 x i32> %c, i32 %eights, i32 3
  %e = insertelement <8 x i32> %d, i32 %zeroed, i32 4
  %f = insertelement <8 x i32> %e, i32 %lanes, i32 5
  %g = insertelement <8 x i32> %f, i32 %x, i32 6
  %h = insertelement <8 x i32> %g, i32 %fetched, i32 7
  store <8 x i32> %h, ptr addrspace(1) %cell
  %rest = getelementptr i32, ptr addrspace(1) %cell, i32 8
  store i64 %rotated, ptr addrspace(1) %rest
  br label %end
end:
  ret void
}

define amdgpu_kernel void @dots(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [8 x i32], ptr addrspace(1) %data, i32 %id
  %in = load <3 x i32>, ptr addrspace(1) %cell
  %x = extractelement <3 x i32> %in, i32 0
  %y = extractelement <3 x i32> %in, i32 1
  %z = extractelement <3 x i32> %in, i32 2
  %u4 = call i32 @llvm.amdgcn.udot4(i32 %x, i32 %y, i32 -40000, i1 true)
  %u8 = call i32 @llvm.amdgcn.udot8(i32 %x, i32 u0x12345678, i32 %z, i1 false)
  %s4 = call i32 @llvm.amdgcn.sdot4(i32 %x, i32 -3, i32 %z, i1 false)
  %s8 = call i32 @llvm.amdgcn.sdot8(i32 %x, i32 %y, i32 2147483600, i1 true)
  %m4 = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %x, i1 false, i32 %y, i32 %z, i1 false)
  %m8 = call i32 @llvm.amdgcn.sudot8(i1 false, i32 %x, i1 true, i32 %y, i32 5, i1 false)
  %small = ashr i32 %x, 15
  %pair = call <2 x i16> @llvm.amdgcn.cvt.pk.i16(i32 %small, i32 %y)
  %packed = bitcast <2 x i16> %pair to i32
  %lane = and i32 %z, 31
  %shuffled = call i32 @llvm.amdgcn.wave.shuffle(i32 %x, i32 %lane)
  %a = insertelement <8 x i32> poison, i32 %u4, i32 0
  %b = insertelement <8 x i32> %a, i32 %u8, i32 1
  %c = insertelement <8 x i32> %b, i32 %s4, i32 2
  %d = insertelement <8 x i32> %c, i32 %s8, i32 3
  %e = insertelement <8 x i32> %d, i32 %m4, i32 4
  %f = insertelement <8 x i32> %e, i32 %m8, i32 5
  %g = insertelement <8 x i32> %f, i32 %packed, i32 6
  %h = insertelement <8 x i32> %g, i32 %shuffled, i32 7
  store <8 x i32> %h, ptr addrspace(1) %cell
  ret void
}

define amdgpu_kernel void @hidden(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [2 x i64], ptr addrspace(1) %data, i32 %id
  %same = call i32 asm sideeffect "; kept apart $0", "=v,0"(i32 %id)
  call void asm sideeffect "", "v,~{memory}"(i32 %id)
  %address = ptrtoint ptr addrspace(1) %data to i64
  %both = call { i64, i32 } asm "", "=s,=v,1,0"(i32 %same, i64 %address)
  %wide = extractvalue { i64, i32 } %both, 0
  %word = extractvalue { i64, i32 } %both, 1
  %rest = getelementptr i64, ptr addrspace(1) %cell, i32 1
  store i64 %wide, ptr addrspace(1) %cell
  store i32 %word, ptr addrspace(1) %rest
  ret void
}
