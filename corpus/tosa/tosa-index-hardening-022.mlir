// rwfuzz.seed 585736
func.func @f(%table: tensor<1x200x1xf32>) -> tensor<1x2x1xf32> {
  %at = "tosa.const"() <{values = dense<[[7, 9]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %y = tosa.gather %table, %at : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  return %y : tensor<1x2x1xf32>
}
