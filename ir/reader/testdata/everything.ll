; Written loosely, to be printed as LLVM prints it.
source_filename = "every\\thing.c"
target triple = "x86_64-unknown-linux-gnu"
module asm "nop"

%unused = type { i1 }
%0 = type <{ i8, i64 }>
%node = type { i32, %node*, [2 x %"odd name"] }
%"odd name" = type { <4 x float>, %0 }
%handle = type opaque
$group = comdat largest

@"" = private unnamed_addr constant [3 x i8] [i8 34, i8 200, i8 0]
@wraps = global i8 300, section "s", comdat($group), align 2, !note !0
@huge = weak_odr hidden thread_local(initialexec) addrspace(1) global i128 -170141183460469231731687303715884105728
@zeros = internal global %node { i32 0, ptr null, [2 x %"odd name"] zeroinitializer }
@outside = external dso_local global %handle #1
@floats = global { half, bfloat, float, double, double, x86_fp80, fp128 }
  { half 1.5, bfloat -2.0, float 0x7FF4000000000000, double 1234567.0, double 0.25, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000 }
@same = global <2 x i32> <i32 1, i32 1>
@folded = global i32 add (i32 1, i32 2)
@offset = global i64 sub (i64 ptrtoint (ptr getelementptr inbounds (%node, ptr @zeros, i64 0, i32 1) to i64), i64 ptrtoint (ptr @0 to i64))
@label = global ptr blockaddress(@flow, %indirect)
@"größe" = alias i8, ptr @wraps
@chosen = ifunc void (), ptr @resolver

define internal ptr @resolver() { ret ptr null }

define fastcc noundef range(i32 0, 10) i32 @arithmetic(i32 signext, float nofpclass(snan qnan pinf) %f, <4 x i32> %v) #0 align 16 {
  %7 = add nsw nuw i32 %0, u0x10
  lshr exact i32 %7, 1
  %or = or disjoint i32 %8, 1
  %n = fneg nnan ninf nsz arcp contract afn reassoc float %f
  %c = fcmp nnan ult float %n, 1.0e10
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

define void @memory(ptr nocapture readonly %p, ptr byval(%0) align 8 %q, ptr captures(address, ret: provenance) %r, i64 %n, ...) argmemonly {
  %one = alloca i64
  %many = alloca i8, i64 %n, align 32
  %far = alloca i32, addrspace(5)
  %g = getelementptr nuw inbounds %node, ptr %p, i64 %n, i32 2, i64 1
  %l = load volatile i64, ptr %g, !nontemporal !{i32 1}, !note !0
  store atomic i64 %l, ptr %one syncscope("agent") release, align 8
  %x = cmpxchg weak ptr %one, i64 0, i64 %l acq_rel monotonic
  %y = atomicrmw volatile fmax ptr %one, float 1.0 seq_cst
  fence syncscope("singlethread") acquire
  %v = va_arg ptr %q, double
  ret void
}

define i32 @flow(i32 %x) personality ptr @resolver {
  switch i32 %x, label %call [ i32 1, label %indirect i32 -2, label %call ]
call:
  %r = invoke noundef i32 (i32, ...) null(i32 inreg %x, double 2.0) cold [ "deopt"(i32 1), "mine"() ] to label %asm unwind label %pad
asm:
  callbr void asm sideeffect "jmp $1", "r,!i"(i32 %r) to label %indirect [label %done]
indirect:
  indirectbr ptr blockaddress(@flow, %indirect), [label %indirect, label %done]
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr @0 filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
done:
  %p = phi i32 [ %r, %asm ], [ 0, %indirect ]
  %t = musttail call i32 @flow(i32 %p)
  ret i32 %t
  unreachable
}

define void @funclets() personality ptr @resolver {
  invoke void @funclets() to label %out unwind label %choose
choose:
  %s = catchswitch within none [label %catch] unwind label %clean
catch:
  %c = catchpad within %s [ptr null, i32 64]
  call void @funclets() [ "funclet"(token %c) ]
  catchret from %c to label %out
clean:
  %k = cleanuppad within none []
  cleanupret from %k unwind to caller
out:
  ret void
}

define void @described(i32 %a, i32 %b, target("spirv.Image", void, 1) %t, <vscale x 2 x i8> %s) !dbg !5 {
    #dbg_value(!DIArgList(i32 %a, i32 %later), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !8)
  %later = call i32 @llvm.smax(i32 %a, i32 %b), !dbg !8
    #dbg_label(!9, !8)
  ret void, !dbg !DILocation(line: 3, scope: !5)
}

attributes #0 = { "key"="a\22b" nounwind uwtable(sync) memory(read, argmem: readwrite) alignstack=8 }
attributes #1 = { "bss-section"="b" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!4}
!0 = distinct !{!0, null, !"te\0Axt", ptr @wraps, !1}
!1 = !{}
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!3 = !DIFile(filename: "a.c", directory: "/")
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = distinct !DISubprogram(name: "described", scope: !3, file: !3, line: 1, type: !6, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2)
!6 = !DISubroutineType(types: !1)
!7 = !DILocalVariable(name: "sum", scope: !5, file: !3, line: 2, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!8 = !DILocation(line: 2, column: 7, scope: !5)
!9 = !DILabel(scope: !5, name: "end", file: !3, line: 3)
!99 = !{!"unused"}
