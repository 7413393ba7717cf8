; int sum(int n) {
;   int total = 0;
;   for (int i = 0; i < n; i++)
;     total += i;
;   return total;
; }
;
; A front end gives each variable a stack slot.
; Select %total and step to mem2reg.

define i32 @sum(i32 %n) {
entry:
  %total = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 0, ptr %total, align 4
  store i32 0, ptr %i, align 4
  br label %for.cond

for.cond:
  %0 = load i32, ptr %i, align 4
  %cmp = icmp slt i32 %0, %n
  br i1 %cmp, label %for.body, label %for.end

for.body:
  %1 = load i32, ptr %i, align 4
  %2 = load i32, ptr %total, align 4
  %add = add nsw i32 %2, %1
  store i32 %add, ptr %total, align 4
  br label %for.inc

for.inc:
  %3 = load i32, ptr %i, align 4
  %inc = add nsw i32 %3, 1
  store i32 %inc, ptr %i, align 4
  br label %for.cond

for.end:
  %4 = load i32, ptr %total, align 4
  ret i32 %4
}
