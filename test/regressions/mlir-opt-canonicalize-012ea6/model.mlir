// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 630784
// rwfuzz.input x0 [1] = 1
// rwfuzz.input x1 [1] = 1
func.func @f(%x0: tensor<1xf32>, %x1: tensor<1xf32>) -> tensor<2x1xf32> {
  %c0 = "tosa.const"() <{value = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
  %v0 = tosa.select %c0, %x0, %x1 : (tensor<2xi1>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %y0 = tosa.reshape %v0 {new_shape = array<i64: 2, 1>} : (tensor<2xf32>) -> tensor<2x1xf32>
  return %y0 : tensor<2x1xf32>
}
