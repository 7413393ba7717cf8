; llc: -mcpu=gfx90a
target triple = "amdgcn-amd-amdhsa"

; A loop's blocks stay together, though its header names the way out last.
define amdgpu_kernel void @nested(ptr addrspace(1) %out, i32 %n) "amdgpu-no-implicitarg-ptr" {
; CHECK: ; %outer
; CHECK: ; %inner
; CHECK: ; %body
; CHECK: ; %step
; CHECK: ; %done
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %step ]
  %rows = icmp slt i32 %i, %n
  br i1 %rows, label %inner, label %done
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %body ]
  %columns = icmp slt i32 %j, %i
  br i1 %columns, label %body, label %step
body:
  store volatile i32 %j, ptr addrspace(1) %out
  %j.next = add i32 %j, 1
  br label %inner
step:
  %i.next = add i32 %i, 1
  br label %outer
done:
  ret void
}
