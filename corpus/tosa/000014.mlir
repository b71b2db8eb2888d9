// rwfuzz.seed 612276
func.func @f(%x0: tensor<6xf32>, %x5: tensor<6x2x6x3xi16>, %x6: tensor<6x2x6x3xi16>, %x13: tensor<6x6xf32>) -> (tensor<6xi1>, tensor<6x6x6x3xi16>, tensor<1xf32>, tensor<6x6xf32>) {
  %c1 = "tosa.const"() <{values = dense<[-0.0024414062, 0.0026855469, -0.00079345703, 0.0026245117, 0.007507324, -0.004699707]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %v2 = tosa.add %x0, %c1 : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  %c3 = "tosa.const"() <{values = dense<[-0.578125, -1.609375, 0.96875, 1.84375, -1.65625, 1.890625]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %v4 = tosa.greater %v2, %c3 : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xi1>
  %v7 = tosa.bitwise_xor %x5, %x6 : (tensor<6x2x6x3xi16>, tensor<6x2x6x3xi16>) -> tensor<6x2x6x3xi16>
  %v8 = tosa.transpose %v7 {perms = array<i32: 2, 1, 0, 3>} : (tensor<6x2x6x3xi16>) -> tensor<6x2x6x3xi16>
  %p15 = tosa.const_shape {values = dense<[1, 3, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v9 = tosa.tile %v8, %p15 : (tensor<6x2x6x3xi16>, !tosa.shape<4>) -> tensor<6x6x6x3xi16>
  %c10 = "tosa.const"() <{values = dense<[-1.75, -0.46875, -0.234375, 0.28125, -1.859375, -1.21875]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %v11 = tosa.minimum %v2, %c10 : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  %v12 = tosa.reduce_max %v11 {axis = 0 : i32} : (tensor<6xf32>) -> tensor<1xf32>
  %v14 = tosa.reverse %x13 {axis = 1 : i32} : (tensor<6x6xf32>) -> tensor<6x6xf32>
  return %v4, %v9, %v12, %v14 : tensor<6xi1>, tensor<6x6x6x3xi16>, tensor<1xf32>, tensor<6x6xf32>
}
