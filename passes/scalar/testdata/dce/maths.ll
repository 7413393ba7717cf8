; passes: dce
; An unused call of a maths function goes if its constants cannot set errno.
declare double @sin(double) nounwind willreturn
declare double @tan(double) nounwind willreturn
declare double @log(double) nounwind willreturn
declare double @sqrt(double) nounwind willreturn
declare double @acos(double) nounwind willreturn
declare double @exp(double) nounwind willreturn
declare double @exp2(double) nounwind willreturn
declare double @cosh(double) nounwind willreturn
declare float @expf(float) nounwind willreturn
declare double @atan2(double, double) nounwind willreturn
declare double @fmod(double, double) nounwind willreturn
declare double @pow(double, double) nounwind willreturn
declare float @powf(float, float) nounwind willreturn

define void @goes(double %x) {
; CHECK-NOT: call
  %sin = call double @sin(double 1.0)
  %tan = call double @tan(double 1.5)
  %log = call double @log(double 0.5)
  %sqrt = call double @sqrt(double -0.0)
  %acos = call double @acos(double 1.0)
  %exp = call double @exp(double 709.0)
  %exp2 = call double @exp2(double -1074.0)
  %cosh = call double @cosh(double 710.0)
  %expf = call float @expf(float 88.0)
  %atan2 = call double @atan2(double 0.0, double 1.0)
  %fmod = call double @fmod(double 5.0, double 2.0)
  %pow = call double @pow(double 2.0, double 10.0)
  %powf = call float @powf(float 2.0, float 10.0)
  ret void
}

define void @stays(double %x) {
; CHECK: %sin =
; CHECK: %powf =
; CHECK-NEXT: %unknown =
; CHECK-NEXT: %own =
; CHECK-NEXT: %strict =
  %sin = call double @sin(double 0x7FF0000000000000)
  %tan = call double @tan(double 0x7FF0000000000000)
  %log = call double @log(double 0.0)
  %sqrt = call double @sqrt(double -1.0)
  %acos = call double @acos(double 2.0)
  %exp = call double @exp(double 710.0)
  %exp2 = call double @exp2(double -1075.0)
  %cosh = call double @cosh(double 711.0)
  %expf = call float @expf(float 89.0)
  %atan2 = call double @atan2(double 0.0, double 0.0)
  %fmod = call double @fmod(double 5.0, double 0.0)
  %pow = call double @pow(double 2.0, double 4096.0)
  %powf = call float @powf(float -1.0, float 0.5)
  %unknown = call double @sin(double %x)
  %own = call double @sin(double 1.0) nobuiltin
  %strict = call double @sin(double 1.0) strictfp
  ret void
}
