// rwfuzz.seed 30831
func.func @f(%table: tensor<1x4x2xf32>, %x0: tensor<1x3xi16>) -> tensor<1x3x2xf32> {
  %y = tosa.gather %table, %x0 : (tensor<1x4x2xf32>, tensor<1x3xi16>) -> tensor<1x3x2xf32>
  return %y : tensor<1x3x2xf32>
}
