// rwfuzz.seed 798500
// rwfuzz.input at [1,3]
func.func @f(%table: tensor<1x4x2xf32>, %at: tensor<*xi32>) -> tensor<1x3x2xf32> {
  %y = tosa.gather %table, %at : (tensor<1x4x2xf32>, tensor<*xi32>) -> tensor<1x3x2xf32>
  return %y : tensor<1x3x2xf32>
}
