; Text of LLVM 14 and earlier.
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%list = type { %list*, %payload, void (%list)* }
%payload = type { { %list, i8 }*, [2 x %list]**, i8 addrspace(1)* }

$old = comdat noduplicates

@old = global [3 x i8] c"hi\00", comdat
@first = global i8* getelementptr inbounds ([3 x i8], [3 x i8]* @old, i64 0, i64 1)
@cast = global i32* bitcast ([3 x i8]* @old to i32*)
@table = global i8* getelementptr ([3 x i8], [3 x i8]* @old, i64 0, inrange i64 2)

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @by_value(%list* byval align 8)

define %list* @next(%list* %node, i32 (i8*, ...)* %print, <2 x i32*> %lanes) {
  %slot = getelementptr inbounds %list, %list* %node, i32 0, i32 0
  %next = load %list*, %list** %slot, align 8
  call void @llvm.dbg.value(metadata %list* %next, metadata !{}, metadata !DIExpression()), !note !{}
  %bytes = bitcast %list* %next to i8*
  %count = call i32 (i8*, ...) %print(i8* %bytes)
  ret %list* %next
}

@weak = extern_weak global i32

declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture) argmemonly
declare <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8>, <16 x i8>) readnone
declare <16 x i8> @llvm.sadd.sat.v16i8(<16 x i8>, <16 x i8>)

define i32 @upgraded(<16 x i8> %v) #0 {
  %wide = alloca i128
  %bytes = bitcast i128* %wide to i8*
  call void @llvm.lifetime.start.p0i8(i64 16, i8* %bytes)
  %sum = call <16 x i8> @llvm.x86.sse2.padds.b(<16 x i8> %v, <16 x i8> %v)
  callbr void asm "", "=*m,r,X,~{flags}"(i128* %wide, i32 0, i8* blockaddress(@upgraded, %jumped)) to label %fell [label %jumped]

fell:
  ret i32 zext (i1 icmp ne (i32* @weak, i32* null) to i32)

jumped:
  ret i32 0
}

attributes #0 = { "no-frame-pointer-elim"="true" }
