// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 189643
// rwfuzz.input x0 [1,1] = -7
func.func @f(%x0: tensor<?x1xf32>) -> tensor<?x?xf32> {
  %p5 = "tosa.const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y0 = tosa.transpose %x0, %p5 : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %y0 : tensor<?x?xf32>
}
