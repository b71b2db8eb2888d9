// rwfuzz.seed 285712
func.func @f(%first: tensor<1x6x2xf32>, %at: tensor<1x2xi32>) -> tensor<1x2x2xf32> {
  %a = tosa.gather %first, %at : (tensor<1x6x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %b = tosa.scatter %a, %at, %a : (tensor<1x2x2xf32>, tensor<1x2xi32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %b : tensor<1x2x2xf32>
}
