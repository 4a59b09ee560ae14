; Every kind of global, with every property that the tables keep.
source_filename = "globals \22quoted\22.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

module asm ".globl marker"
module asm "marker:\09ret"

%outer = type { %inner, [2 x %inner], ptr }
%inner = type <{ i8, i32 }>
%"needs quotes" = type {}
%hidden = type opaque

$group = comdat any
$largest = comdat largest
$"odd name" = comdat nodeduplicate

@0 = private unnamed_addr constant [4 x i8] c"a\\\0A\00", align 1
@plain = global %outer zeroinitializer
@declared = external dso_local global %hidden
@optional = extern_weak hidden global i32
@group = linkonce_odr protected global { i16 } { i16 1 }, section ".data.group", comdat, align 16
@member = weak global %"needs quotes" {}, comdat($"odd name")
@largest = weak_odr dllexport global i8 0, comdat
@imported = external dllimport global i8
@shared = common local_unnamed_addr global i64 0, align 8
@general = thread_local global i32 1
@fixed = internal thread_local(localexec) global i32 2
@segment = addrspace(256) externally_initialized global i32 3, code_model "large", !type !0 #0
@"\01raw name" = available_externally constant ptr addrspace(256) @segment
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @1, ptr null }]

@other = weak alias i32, ptr @plain
@inside = hidden alias i8, getelementptr inbounds (i8, ptr @plain, i64 4)
@chosen = ifunc void (), ptr @resolver

declare !type !0 extern_weak x86_stdcallcc void @external(i32, ...) unnamed_addr
declare cc 77 void @numbered_convention()
declare riscv_vls_cc(256) void @vector_convention()
declare amdgpu_gfx_whole_wave void @rare_convention(i1)
declare cc200 void @unnamed_convention()

define internal void @1() {
  ret void
}

@2 = global ptr @1

define ptr @resolver() section ".text.resolver" comdat($group) align 32 gc "statepoint-example" prefix i32 1 prologue i8 -112 personality ptr @external !type !0 {
  ret ptr @1
}

attributes #0 = { "bss-section"="b" }

!0 = !{i64 0, !"id"}
