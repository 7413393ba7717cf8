; llc: -mtriple=spirv64 -stop-after=spirv-expand-pseudos
; CHECK-REMARK: The `COPY` for line 10 is gone
; CHECK-REMARK: became `OpAtomicCompareExchange`, `OpIEqual` and `OpCompositeConstruct`
; CHECK-REMARK: The `PHI` for line 14 became `OpPhi`

define i32 @increment(ptr addrspace(1) %p, i32 %guess) {
; CHECK-NOT: COPY
; CHECK: OpPhi
entry:
  %frozen = freeze i32 %guess
  %same = bitcast i32 %frozen to i32
  br label %retry
retry:
  %old = phi i32 [ %same, %entry ], [ %found, %retry ]
  %new = add i32 %old, 1
  %pair = cmpxchg ptr addrspace(1) %p, i32 %old, i32 %new syncscope("workgroup") acq_rel acquire
  %found = extractvalue { i32, i1 } %pair, 0
  %done = extractvalue { i32, i1 } %pair, 1
  br i1 %done, label %exit, label %retry
exit:
  ret i32 %found
}
