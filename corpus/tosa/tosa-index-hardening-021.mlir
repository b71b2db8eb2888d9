// rwfuzz.seed 585736
func.func @f(%table: tensor<1x200x1xi8>, %x1: tensor<1x1xi32>, %x4: tensor<1x1xi64>, %x6: tensor<1x4xi8>, %x8: tensor<1x200x1xi8>, %x9: tensor<1x1xi32>, %x13: tensor<1x3x1xi8>, %x18: tensor<4x4x3x0xi1>, %x19: tensor<4x4x3x0xi64>) -> (tensor<1x1x1xi8>, tensor<1x4x1xi8>, tensor<1x200x1xi8>, tensor<4x4x3x0xi64>, tensor<4x4x3xi8>, tensor<3x4x1xi8>) {
  %at = "tosa.const"() <{values = dense<[[7, 9]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %y = tosa.gather %table, %at : (tensor<1x200x1xi8>, tensor<1x2xi8>) -> tensor<1x2x1xi8>
  %v2 = tosa.gather %y, %x1 : (tensor<1x2x1xi8>, tensor<1x1xi32>) -> tensor<1x1x1xi8>
  %c5 = "tosa.const"() <{values = dense<0> : tensor<1x1x1xi8>}> : () -> tensor<1x1x1xi8>
  %v3 = tosa.scatter %v2, %x4, %c5 : (tensor<1x1x1xi8>, tensor<1x1xi64>, tensor<1x1x1xi8>) -> tensor<1x1x1xi8>
  %c12 = "tosa.const"() <{values = dense<[[[0], [1], [2]]]> : tensor<1x3x1xi8>}> : () -> tensor<1x3x1xi8>
  %v14 = tosa.concat %table, %c12, %x13 {axis = 1 : i32} : (tensor<1x200x1xi8>, tensor<1x3x1xi8>, tensor<1x3x1xi8>) -> tensor<1x206x1xi8>
  %v7 = tosa.gather %v14, %x6 : (tensor<1x206x1xi8>, tensor<1x4xi8>) -> tensor<1x4x1xi8>
  %v15 = tosa.identity %v7 : (tensor<1x4x1xi8>) -> tensor<1x4x1xi8>
  %v23 = tosa.gather %v14, %x6 : (tensor<1x206x1xi8>, tensor<1x4xi8>) -> tensor<1x4x1xi8>
  %v24 = tosa.identity %v23 : (tensor<1x4x1xi8>) -> tensor<1x4x1xi8>
  %v10 = tosa.gather %v14, %x9 : (tensor<1x206x1xi8>, tensor<1x1xi32>) -> tensor<1x1x1xi8>
  %v11 = tosa.scatter %x8, %x9, %v10 : (tensor<1x200x1xi8>, tensor<1x1xi32>, tensor<1x1x1xi8>) -> tensor<1x200x1xi8>
  %c20 = "tosa.const"() <{values = dense<4> : tensor<4x4x1x1xi64>}> : () -> tensor<4x4x1x1xi64>
  %v21 = tosa.select %x18, %x19, %c20 : (tensor<4x4x3x0xi1>, tensor<4x4x3x0xi64>, tensor<4x4x1x1xi64>) -> tensor<4x4x3x0xi64>
  %c17 = "tosa.const"() <{values = dense<6> : tensor<1x1x1x1x4x4x3x1xi8>}> : () -> tensor<1x1x1x1x4x4x3x1xi8>
  %p28 = tosa.const_shape {values = dense<[4, 4, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v22 = tosa.reshape %c17, %p28 : (tensor<1x1x1x1x4x4x3x1xi8>, !tosa.shape<3>) -> tensor<4x4x3xi8>
  %p29 = tosa.const_shape {values = dense<[3, 1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v25 = tosa.tile %v24, %p29 : (tensor<1x4x1xi8>, !tosa.shape<3>) -> tensor<3x4x1xi8>
  return %v3, %v15, %v11, %v21, %v22, %v25 : tensor<1x1x1xi8>, tensor<1x4x1xi8>, tensor<1x200x1xi8>, tensor<4x4x3x0xi64>, tensor<4x4x3xi8>, tensor<3x4x1xi8>
}
