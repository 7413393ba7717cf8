define void @f(ptr %a) {
br label %j
j:
%v = callbr i32 asm "", "=r,!i"() to label %n [label %o]
o:
store i32 %v, ptr %a
br label %n
n:
%w = phi i32 [%v, %j], [1, %o]
ret void
}
