; int has_room(int n) {
;   if (n + 1 > n)
;     return 1;
;   return 0;
; }
; int main(void) { return has_room(2147483647); }
;
; Signed overflow is undefined, so the passes may
; take n + 1 > n to be true. Run the input to see
; where the program goes wrong.

define i32 @has_room(i32 %n) {
entry:
  %retval = alloca i32, align 4
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4
  %0 = load i32, ptr %n.addr, align 4
  %add = add nsw i32 %0, 1
  %1 = load i32, ptr %n.addr, align 4
  %cmp = icmp sgt i32 %add, %1
  br i1 %cmp, label %if.then, label %if.end

if.then:
  store i32 1, ptr %retval, align 4
  br label %return

if.end:
  store i32 0, ptr %retval, align 4
  br label %return

return:
  %2 = load i32, ptr %retval, align 4
  ret i32 %2
}

define i32 @main() {
entry:
  %retval = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  %call = call i32 @has_room(i32 2147483647)
  ret i32 %call
}
