; passes: sroa,dce
define i32 @f(i1 %c, i32 %n) !dbg !3 {
entry:
  %pair = alloca { i32, i32 }
    #dbg_declare(ptr %pair, !4, !DIExpression(), !7)
  %second = getelementptr i8, ptr %pair, i64 4
  %next = add i32 %n, 5
  store i32 %next, ptr %pair
  store i32 1, ptr %second
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %second
  br label %join
join:
  %v = load i32, ptr %second
  ret i32 %v
; CHECK-NOT: #dbg_declare
; CHECK: !DIExpression(DW_OP_plus_uconst, 5, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 32)
; CHECK: = phi i32
; CHECK-NEXT: !DIExpression(DW_OP_LLVM_fragment, 32, 32)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "pair.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "pair", scope: !3, file: !1, line: 2, type: !5)
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 64)
!6 = !DISubroutineType(types: !{})
!7 = !DILocation(line: 2, scope: !3)
