// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 516262
func.func @f() -> tensor<i32> {
  %c0 = "tosa.const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %y0 = tosa.cast %c0 : (tensor<i1>) -> tensor<i32>
  return %y0 : tensor<i32>
}
