// rwfuzz.seed 375074
func.func @f(%table: tensor<1x4x2xf32>, %at: tensor<1x2xi32>, %x0: tensor<1x2xi32>, %x5: tensor<3x2x2xf32>, %x6: tensor<3x2x2xf32>, %x7: tensor<2x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<9x2x2xf32>) {
  %raised = tosa.maximum %at, %x0 : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
  %high = "tosa.const"() <{values = dense<2> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %bounded = tosa.minimum %raised, %high : (tensor<1x2xi32>, tensor<1x1xi32>) -> tensor<1x2xi32>
  %y = tosa.gather %table, %bounded : (tensor<1x4x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %v1 = tosa.gather %table, %bounded : (tensor<1x4x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %c3 = "tosa.const"() <{values = dense<[[4, 7]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %v4 = tosa.scatter %v1, %c3, %y : (tensor<1x2x2xf32>, tensor<1x2xi8>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %v8 = tosa.concat %v4, %x5, %x6, %x7 {axis = 0 : i32} : (tensor<1x2x2xf32>, tensor<3x2x2xf32>, tensor<3x2x2xf32>, tensor<2x2x2xf32>) -> tensor<9x2x2xf32>
  return %y, %v8 : tensor<1x2x2xf32>, tensor<9x2x2xf32>
}
