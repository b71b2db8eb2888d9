// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 937791
func.func @f() -> tensor<1x?xf32> {
  %c0 = "tosa.const"() <{values = dense<-0.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %y0 = tosa.cast %c0 : (tensor<1x1xf32>) -> tensor<1x?xf32>
  return %y0 : tensor<1x?xf32>
}
