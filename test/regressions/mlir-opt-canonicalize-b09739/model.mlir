// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 948386
func.func @f() -> tensor<i32> {
  %c0 = "tosa.const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %c1 = "tosa.const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y0 = tosa.int_div %c0, %c1 : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %y0 : tensor<i32>
}
