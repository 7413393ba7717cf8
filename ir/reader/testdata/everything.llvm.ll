source_filename = "every\\thing.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm "nop"

%0 = type <{ i8, i64 }>
%node = type { i32, ptr, [2 x %"odd name"] }
%"odd name" = type { <4 x float>, %0 }
%handle = type opaque

$group = comdat largest

@0 = private unnamed_addr constant [3 x i8] c"\22\C8\00"
@wraps = global i8 44, section "s", comdat($group), align 2, !note !0
@huge = weak_odr hidden thread_local(initialexec) addrspace(1) global i128 -170141183460469231731687303715884105728
@zeros = internal global %node zeroinitializer
@outside = external dso_local global %handle #0
@floats = global { half, bfloat, float, double, double, x86_fp80, fp128 } { half 0xH3E00, bfloat 0xRC000, float 0x7FF4000000000000, double 0x4132D68700000000, double 2.500000e-01, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000 }
@same = global <2 x i32> splat (i32 1)
@folded = global i32 3
@offset = global i64 sub (i64 ptrtoint (ptr getelementptr inbounds (%node, ptr @zeros, i64 0, i32 1) to i64), i64 ptrtoint (ptr @0 to i64))
@label = global ptr blockaddress(@flow, %indirect)

@"gr\C3\B6\C3\9Fe" = alias i8, ptr @wraps

@chosen = ifunc void (), ptr @resolver

define internal ptr @resolver() {
  ret ptr null
}

; Function Attrs: nounwind memory(read, argmem: readwrite) alignstack(8) uwtable(sync)
define fastcc noundef range(i32 0, 10) i32 @arithmetic(i32 signext %0, float nofpclass(nan pinf) %f, <4 x i32> %v) #1 align 16 {
  %2 = add nuw nsw i32 %0, 16
  %3 = lshr exact i32 %2, 1
  %or = or disjoint i32 %3, 1
  %n = fneg fast float %f
  %c = fcmp nnan ult float %n, 1.000000e+10
  %s = icmp samesign ugt i32 %or, -1
  %w = zext nneg i32 %or to i64
  %t = trunc nuw i64 %w to i8
  %e = extractelement <4 x i32> %v, i8 %t
  %i = insertelement <4 x i32> %v, i32 %e, i64 0
  %m = shufflevector <4 x i32> %i, <4 x i32> poison, <2 x i32> <i32 3, i32 poison>
  %a = insertvalue { i1, [1 x i32] } undef, i32 %e, 1, 0
  %x = extractvalue { i1, [1 x i32] } %a, 1, 0
  %fr = freeze i32 %x
  %r = select i1 %c, i32 %fr, i32 0
  ret i32 %r
}

; Function Attrs: memory(argmem: readwrite)
define void @memory(ptr readonly captures(none) %p, ptr byval(%0) align 8 %q, ptr captures(address, ret: provenance) %r, i64 %n, ...) #2 {
  %one = alloca i64, align 8
  %many = alloca i8, i64 %n, align 32
  %far = alloca i32, align 4, addrspace(5)
  %g = getelementptr inbounds nuw %node, ptr %p, i64 %n, i32 2, i64 1
  %l = load volatile i64, ptr %g, align 8, !nontemporal !5, !note !0
  store atomic i64 %l, ptr %one syncscope("agent") release, align 8
  %x = cmpxchg weak ptr %one, i64 0, i64 %l acq_rel monotonic, align 8
  %y = atomicrmw volatile fmax ptr %one, float 1.000000e+00 seq_cst, align 4
  fence syncscope("singlethread") acquire
  %v = va_arg ptr %q, double
  ret void
}

define i32 @flow(i32 %x) personality ptr @resolver {
  switch i32 %x, label %call [
    i32 1, label %indirect
    i32 -2, label %call
  ]

call:                                             ; preds = %0, %0
  %r = invoke noundef i32 (i32, ...) null(i32 inreg %x, double 2.000000e+00) #4 [ "deopt"(i32 1), "mine"() ]
          to label %asm unwind label %pad

asm:                                              ; preds = %call
  callbr void asm sideeffect "jmp $1", "r,!i"(i32 %r)
          to label %indirect [label %done]

indirect:                                         ; preds = %indirect, %asm, %0
  indirectbr ptr blockaddress(@flow, %indirect), [label %indirect, label %done]

pad:                                              ; preds = %call
  %e = landingpad { ptr, i32 }
          cleanup
          catch ptr @0
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e

done:                                             ; preds = %indirect, %asm
  %p = phi i32 [ %r, %asm ], [ 0, %indirect ]
  %t = musttail call i32 @flow(i32 %p)
  ret i32 %t

1:                                                ; No predecessors!
  unreachable
}

define void @funclets() personality ptr @resolver {
  invoke void @funclets()
          to label %out unwind label %choose

choose:                                           ; preds = %0
  %s = catchswitch within none [label %catch] unwind label %clean

catch:                                            ; preds = %choose
  %c = catchpad within %s [ptr null, i32 64]
  call void @funclets() [ "funclet"(token %c) ]
  catchret from %c to label %out

clean:                                            ; preds = %choose
  %k = cleanuppad within none []
  cleanupret from %k unwind to caller

out:                                              ; preds = %catch, %0
  ret void
}

define void @described(i32 %a, i32 %b, target("spirv.Image", void, 1) %t, <vscale x 2 x i8> %s) !dbg !6 {
    #dbg_value(!DIArgList(i32 %a, i32 %later), !8, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !10)
  %later = call i32 @llvm.smax.i32(i32 %a, i32 %b), !dbg !10
    #dbg_label(!11, !10)
  ret void, !dbg !12
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #3

attributes #0 = { "bss-section"="b" }
attributes #1 = { nounwind memory(read, argmem: readwrite) alignstack=8 uwtable(sync) "key"="a\22b" }
attributes #2 = { memory(argmem: readwrite) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { cold }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!4}

!0 = distinct !{!0, null, !"te\0Axt", ptr @wraps, !1}
!1 = !{}
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!3 = !DIFile(filename: "a.c", directory: "/")
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1}
!6 = distinct !DISubprogram(name: "described", scope: !3, file: !3, line: 1, type: !7, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2)
!7 = !DISubroutineType(types: !1)
!8 = !DILocalVariable(name: "sum", scope: !6, file: !3, line: 2, type: !9)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocation(line: 2, column: 7, scope: !6)
!11 = !DILabel(scope: !6, name: "end", file: !3, line: 3)
!12 = !DILocation(line: 3, scope: !6)
