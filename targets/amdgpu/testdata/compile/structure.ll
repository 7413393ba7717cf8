; llc: -mcpu=gfx1030 -stop-after=structurizecfg
target triple = "amdgcn-amd-amdhsa"

define i32 @diamond(i1 %c, i32 %x) {
; An else becomes a second if.
; CHECK: br i1 %c, label %Flow, label %a
; CHECK: Flow:
; CHECK: br i1 %c, label %b, label %end
entry:
  br i1 %c, label %b, label %a

a:
  %twice = add i32 %x, %x
  br label %end

b:
  %square = mul i32 %x, %x
  br label %end

end:
  %r = phi i32 [ %twice, %a ], [ %square, %b ]
  ret i32 %r
}

define i32 @two_entries(i1 %c, i32 %x) {
; CHECK: irr.guard
; CHECK-REMARK: 1 cycle could be entered in several places
entry:
  br i1 %c, label %a, label %b

a:
  %in.a = phi i32 [ %x, %entry ], [ %less, %b ]
  %half = lshr i32 %in.a, 1
  br label %b

b:
  %in.b = phi i32 [ %x, %entry ], [ %half, %a ]
  %less = sub i32 %in.b, 1
  %more = icmp sgt i32 %less, 0
  br i1 %more, label %a, label %end

end:
  ret i32 %less
}

define void @never_ends(i1 %c, ptr addrspace(1) %p) {
; CHECK: br i1 true, label %spin
; CHECK: ret void
entry:
  br i1 %c, label %spin, label %dead

spin:
  store volatile i32 0, ptr addrspace(1) %p
  br label %spin

dead:
  unreachable
}
