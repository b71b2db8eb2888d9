// rwfuzz.seed 174505
func.func @f(%table: tensor<1x3x1xi32>, %first: tensor<1x2xi32>, %x1: tensor<1x3x1xi32>) -> (tensor<1x2x1xi32>, tensor<1x2x1xi32>, tensor<1x1x1xi32>) {
  %found = tosa.gather %table, %first : (tensor<1x3x1xi32>, tensor<1x2xi32>) -> tensor<1x2x1xi32>
  %p3 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %second = tosa.reshape %found, %p3 : (tensor<1x2x1xi32>, !tosa.shape<2>) -> tensor<1x2xi32>
  %y = tosa.gather %table, %second : (tensor<1x3x1xi32>, tensor<1x2xi32>) -> tensor<1x2x1xi32>
  %v0 = tosa.gather %x1, %second : (tensor<1x3x1xi32>, tensor<1x2xi32>) -> tensor<1x2x1xi32>
  %v2 = tosa.reduce_max %table {axis = 1 : i32} : (tensor<1x3x1xi32>) -> tensor<1x1x1xi32>
  return %y, %v0, %v2 : tensor<1x2x1xi32>, tensor<1x2x1xi32>, tensor<1x1x1xi32>
}
