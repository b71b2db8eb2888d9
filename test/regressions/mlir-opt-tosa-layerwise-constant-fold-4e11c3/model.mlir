// RUN: mlir-opt --tosa-layerwise-constant-fold %s
// rwfuzz.seed 281667
func.func @f() -> tensor<1xi32> {
  %c0 = "tosa.const"() <{values = dense<1.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v0 = tosa.cast %c0 : (tensor<2xf32>) -> tensor<?xi32>
  %y0 = tosa.reduce_product %v0 {axis = 0 : i32} : (tensor<?xi32>) -> tensor<1xi32>
  return %y0 : tensor<1xi32>
}
