; IR says only "ptr", and SPIR-V must say to what.
; %counts is typed by its first use, and %total by
; the function that it is passed to. %counts is
; also read as a float, which takes a cast. Nothing
; uses %spare, and that alone brings in Int8.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @tally(
    ptr addrspace(1) %counts,
    ptr addrspace(1) %total,
    ptr addrspace(1) %spare) {
entry:
  %n = load i32, ptr addrspace(1) %counts, align 4
  %x = load float, ptr addrspace(1) %counts, align 4
  %positive = fcmp ogt float %x, 0.0
  br i1 %positive, label %count, label %done

count:
  call spir_func void @add(
      ptr addrspace(1) %total, i32 %n)
  br label %done

done:
  call spir_func void @_Z7barrierj(i32 2)
  ret void
}

define internal spir_func void @add(
    ptr addrspace(1) %sum, i32 %n) {
entry:
  %old = atomicrmw add ptr addrspace(1) %sum,
      i32 %n monotonic
  ret void
}

declare spir_func void @_Z7barrierj(i32)
