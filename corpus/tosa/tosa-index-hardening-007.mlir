// rwfuzz.seed 431404
func.func @f(%first: tensor<1x4x2xf32>, %second: tensor<1x4x2xf32>, %at: tensor<1x2xi32>) -> tensor<1x4x2xf32> {
  %a = tosa.gather %first, %at : (tensor<1x4x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %b = tosa.scatter %second, %at, %a : (tensor<1x4x2xf32>, tensor<1x2xi32>, tensor<1x2x2xf32>) -> tensor<1x4x2xf32>
  return %b : tensor<1x4x2xf32>
}
