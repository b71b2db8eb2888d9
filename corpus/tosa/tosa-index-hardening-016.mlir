// rwfuzz.seed 723959
func.func @f() -> (tensor<1x1x1x1x2x2x3x1xf32>, tensor<2x2x3xf32>) {
  %c0 = "tosa.const"() <{values = dense<6.0> : tensor<1x1x1x1x2x2x3x1xf32>}> : () -> tensor<1x1x1x1x2x2x3x1xf32>
  %v1 = tosa.ceil %c0 : (tensor<1x1x1x1x2x2x3x1xf32>) -> tensor<1x1x1x1x2x2x3x1xf32>
  %p8 = tosa.const_shape {values = dense<[2, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v6 = tosa.reshape %v1, %p8 : (tensor<1x1x1x1x2x2x3x1xf32>, !tosa.shape<3>) -> tensor<2x2x3xf32>
  return %v1, %v6 : tensor<1x1x1x1x2x2x3x1xf32>, tensor<2x2x3xf32>
}
