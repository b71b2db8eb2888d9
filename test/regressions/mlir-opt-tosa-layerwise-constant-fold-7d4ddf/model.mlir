// RUN: mlir-opt --tosa-layerwise-constant-fold %s
// rwfuzz.seed 292772
func.func @f() -> tensor<?xf32> {
  %c0 = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %y0 = tosa.reciprocal %c0 : (tensor<2xf32>) -> tensor<?xf32>
  return %y0 : tensor<?xf32>
}
