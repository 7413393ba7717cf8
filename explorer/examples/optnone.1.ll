; int square(int x) { return x * x; }
; int main(void) { return square(7); }
;
; clang -O0 marks every function optnone, and
; passes leave such a function alone. Ignore
; optnone to see them work.

define i32 @square(i32 %x) noinline optnone {
entry:
  %x.addr = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4
  %0 = load i32, ptr %x.addr, align 4
  %1 = load i32, ptr %x.addr, align 4
  %mul = mul nsw i32 %0, %1
  ret i32 %mul
}

define i32 @main() noinline optnone {
entry:
  %retval = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  %call = call i32 @square(i32 7)
  ret i32 %call
}
