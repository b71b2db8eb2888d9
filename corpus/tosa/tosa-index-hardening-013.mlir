// rwfuzz.seed 239307
func.func @f(%table: tensor<1x200x1xf32>, %at: tensor<1x4xi8>, %x1: tensor<1x200x1xf32>, %x2: tensor<1x6x1xf32>, %x3: tensor<1x1xi32>) -> (tensor<1x4x1xf32>, tensor<1x200x1xf32>, tensor<1x1x1xf32>, tensor<1x200x1xf32>) {
  %y = tosa.gather %table, %at : (tensor<1x200x1xf32>, tensor<1x4xi8>) -> tensor<1x4x1xf32>
  %v4 = tosa.gather %table, %x3 : (tensor<1x200x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  %v5 = tosa.scatter %x1, %x3, %v4 : (tensor<1x200x1xf32>, tensor<1x1xi32>, tensor<1x1x1xf32>) -> tensor<1x200x1xf32>
  %v7 = tosa.scatter %x1, %x3, %v4 : (tensor<1x200x1xf32>, tensor<1x1xi32>, tensor<1x1x1xf32>) -> tensor<1x200x1xf32>
  %v6 = tosa.gather %x2, %x3 : (tensor<1x6x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  return %y, %v5, %v6, %v7 : tensor<1x4x1xf32>, tensor<1x200x1xf32>, tensor<1x1x1xf32>, tensor<1x200x1xf32>
}
