// RUN: mlir-opt --tosa-reduce-transposes %s
// rwfuzz.seed 392880
func.func @f() -> tensor<1x1x1xf32> {
  %c0 = "tosa.const"() <{values = dense<1.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %p12 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p13 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v0 = tosa.negate %c0, %p12, %p13 : (tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %y0 = tosa.transpose %v0 {perms = array<i32: 2, 0, 1>} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %y0 : tensor<1x1x1xf32>
}
