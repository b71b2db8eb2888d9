// rwfuzz.seed 38859
func.func @f(%table: tensor<1x200x1xf32>, %at: tensor<1x2xi8>, %x4: tensor<1x0x1xf32>, %x5: tensor<1x1xi32>) -> (tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x1x1xf32>) {
  %y = tosa.gather %table, %at : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %c1 = "tosa.const"() <{values = dense<[[[0.8125], [-1.203125]]]> : tensor<1x2x1xf32>}> : () -> tensor<1x2x1xf32>
  %v2 = tosa.maximum %y, %c1 : (tensor<1x2x1xf32>, tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  %v6 = tosa.gather %v2, %x5 : (tensor<1x2x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  %v7 = tosa.scatter %c1, %x5, %v6 : (tensor<1x2x1xf32>, tensor<1x1xi32>, tensor<1x1x1xf32>) -> tensor<1x2x1xf32>
  %v8 = tosa.gather %x4, %x5 : (tensor<1x0x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  return %v2, %v7, %v8 : tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x1x1xf32>
}
