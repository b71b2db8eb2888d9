// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 904518
func.func @f() -> tensor<1x2xf32> {
  %c0 = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %p16 = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y0 = tosa.reshape %c0, %p16 : (tensor<2xf32>, !tosa.shape<2>) -> tensor<1x2xf32>
  return %y0 : tensor<1x2xf32>
}
