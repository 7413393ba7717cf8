; int steps(int n) {
;   int count = 0;
;   while (n != 1) {
;     if (n % 2 == 0)
;       n = n / 2;
;     else
;       n = 3 * n + 1;
;     count++;
;   }
;   return count;
; }
; int main(void) { return steps(27); }
;
; This is clang -O0, less its attributes. After
; mem2reg, open the graph with the dominance
; frontiers: n gets a phi in %if.end, where the
; two arms meet, and count does not.

define i32 @steps(i32 %n) {
entry:
  %n.addr = alloca i32, align 4
  %count = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4
  store i32 0, ptr %count, align 4
  br label %while.cond

while.cond:
  %0 = load i32, ptr %n.addr, align 4
  %cmp = icmp ne i32 %0, 1
  br i1 %cmp, label %while.body, label %while.end

while.body:
  %1 = load i32, ptr %n.addr, align 4
  %rem = srem i32 %1, 2
  %cmp1 = icmp eq i32 %rem, 0
  br i1 %cmp1, label %if.then, label %if.else

if.then:
  %2 = load i32, ptr %n.addr, align 4
  %div = sdiv i32 %2, 2
  store i32 %div, ptr %n.addr, align 4
  br label %if.end

if.else:
  %3 = load i32, ptr %n.addr, align 4
  %mul = mul nsw i32 3, %3
  %add = add nsw i32 %mul, 1
  store i32 %add, ptr %n.addr, align 4
  br label %if.end

if.end:
  %4 = load i32, ptr %count, align 4
  %inc = add nsw i32 %4, 1
  store i32 %inc, ptr %count, align 4
  br label %while.cond

while.end:
  %5 = load i32, ptr %count, align 4
  ret i32 %5
}

define i32 @main() {
entry:
  %retval = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  %call = call i32 @steps(i32 27)
  ret i32 %call
}
