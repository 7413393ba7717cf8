; passes: licm<no-allowspeculation>
define void @stays(i32 %a, i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %done
body:
  %square = mul i32 %a, %a
  store volatile i32 %square, ptr %p
  br label %loop
done:
  ret void
; CHECK: body:
; CHECK-NEXT: %square = mul
}
