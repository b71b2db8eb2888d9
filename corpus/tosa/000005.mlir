// rwfuzz.seed 370004
func.func @f(%x3: tensor<6x4xi32>, %x4: tensor<6x4xi32>, %x6: tensor<1x4xi1>, %x12: tensor<2xf32>, %x13: tensor<1x4xi32>, %x15: tensor<6x4xi32>) -> (tensor<2x1xi64>, tensor<1xi64>, tensor<6x4xi32>, tensor<1x1xi1>, tensor<2xf32>, tensor<2xf32>, tensor<?x?xi32>, tensor<6x4xi32>) {
  %c0 = "tosa.const"() <{values = dense<[1, 0]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %p17 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v1 = tosa.reshape %c0, %p17 : (tensor<2xi64>, !tosa.shape<2>) -> tensor<2x1xi64>
  %v2 = tosa.reduce_sum %c0 {axis = 0 : i32} : (tensor<2xi64>) -> tensor<1xi64>
  %v5 = tosa.maximum %x3, %x4 : (tensor<6x4xi32>, tensor<6x4xi32>) -> tensor<6x4xi32>
  %v7 = tosa.reduce_any %x6 {axis = 1 : i32} : (tensor<1x4xi1>) -> tensor<1x1xi1>
  %v10 = tosa.reciprocal %x12 : (tensor<2xf32>) -> tensor<2xf32>
  %c9 = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v11 = tosa.reciprocal %c9 : (tensor<2xf32>) -> tensor<2xf32>
  %v14 = tosa.bitwise_xor %x3, %x13 : (tensor<6x4xi32>, tensor<1x4xi32>) -> tensor<?x?xi32>
  %v16 = tosa.add %v5, %x15 : (tensor<6x4xi32>, tensor<6x4xi32>) -> tensor<6x4xi32>
  return %v1, %v2, %v5, %v7, %v10, %v11, %v14, %v16 : tensor<2x1xi64>, tensor<1xi64>, tensor<6x4xi32>, tensor<1x1xi1>, tensor<2xf32>, tensor<2xf32>, tensor<?x?xi32>, tensor<6x4xi32>
}
