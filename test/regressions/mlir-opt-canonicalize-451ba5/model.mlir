// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 757031
func.func @f() -> tensor<i32> {
  %c0 = "tosa.const"() <{values = dense<-3> : tensor<i16>}> : () -> tensor<i16>
  %c1 = "tosa.const"() <{values = dense<1> : tensor<i16>}> : () -> tensor<i16>
  %p4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y0 = tosa.mul %c0, %c1, %p4 : (tensor<i16>, tensor<i16>, tensor<1xi8>) -> tensor<i32>
  return %y0 : tensor<i32>
}
