; int total;
; void add_up(int n, int width, int height) {
;   int i = 0;
;   do
;     total += i + width * height;
;   while (++i < n);
; }
; int main(void) {
;   add_up(100, 3, 4);
;   return total;
; }
;
; width * height is the same at every turn, and
; total can stay in a register. Run the step of
; licm to count the instructions that it saves.

@total = global i32 0, align 4

define void @add_up(i32 %n, i32 %width, i32 %height) {
entry:
  %n.addr = alloca i32, align 4
  %width.addr = alloca i32, align 4
  %height.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4
  store i32 %width, ptr %width.addr, align 4
  store i32 %height, ptr %height.addr, align 4
  store i32 0, ptr %i, align 4
  br label %do.body

do.body:
  %0 = load i32, ptr %i, align 4
  %1 = load i32, ptr %width.addr, align 4
  %2 = load i32, ptr %height.addr, align 4
  %mul = mul nsw i32 %1, %2
  %add = add nsw i32 %0, %mul
  %3 = load i32, ptr @total, align 4
  %add1 = add nsw i32 %3, %add
  store i32 %add1, ptr @total, align 4
  br label %do.cond

do.cond:
  %4 = load i32, ptr %i, align 4
  %inc = add nsw i32 %4, 1
  store i32 %inc, ptr %i, align 4
  %5 = load i32, ptr %n.addr, align 4
  %cmp = icmp slt i32 %inc, %5
  br i1 %cmp, label %do.body, label %do.end

do.end:
  ret void
}

define i32 @main() {
entry:
  %retval = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  call void @add_up(i32 100, i32 3, i32 4)
  %0 = load i32, ptr @total, align 4
  ret i32 %0
}
