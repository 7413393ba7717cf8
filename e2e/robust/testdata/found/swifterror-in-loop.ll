define void @f(i1 %again) {
  br label %loop
loop:
  %error = alloca swifterror ptr
  br i1 %again, label %loop, label %done
done:
  store ptr null, ptr %error
  ret void
}
