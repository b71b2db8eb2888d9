// rwfuzz.seed 709066
func.func @f(%first: tensor<1x4x2xf32>, %at: tensor<1x2xi32>) -> tensor<1x2x2xf32> {
  %a = tosa.gather %first, %at : (tensor<1x4x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  return %a : tensor<1x2x2xf32>
}
