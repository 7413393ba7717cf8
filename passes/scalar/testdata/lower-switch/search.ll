; passes: lower-switch
define i32 @clusters(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 -3, label %a
                               i32 4, label %b
                               i32 5, label %b
                               i32 6, label %b
                               i32 7, label %done
                               i32 20, label %a ]
a:
  br label %done
b:
  %from = phi i32 [ 1, %entry ], [ 1, %entry ], [ 1, %entry ]
  br label %done
done:
  %v = phi i32 [ 0, %entry ], [ 0, %entry ], [ 5, %a ], [ %from, %b ]
  ret i32 %v
; CHECK-NOT: switch
; CHECK: icmp slt i32 %x, 4
; CHECK: icmp sle i32 %x, 6
}

define i32 @default_is_impossible(i32 %x) {
entry:
  %bit = and i32 %x, 1
  switch i32 %bit, label %never [ i32 0, label %even
                                  i32 1, label %odd ]
even:
  ret i32 0
odd:
  ret i32 1
never:
  ret i32 2
; CHECK: icmp eq i32 %bit, 1
; CHECK-NOT: never
}

define i32 @no_switch(i1 %c) {
entry:
  br i1 %c, label %a, label %a
a:
  ret i32 0
; CHECK: br i1 %c, label %a, label %a
}
