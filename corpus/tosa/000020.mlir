// rwfuzz.seed 527955
func.func @f(%x0: tensor<3x1x2xf32>, %x1: tensor<3x1xi32>, %x2: tensor<3x1x2xf32>, %x5: tensor<6x2x3xf32>, %x7: tensor<6x6xi32>, %c4: tensor<6x2x3xf32>) -> (tensor<3x1x2xf32>, tensor<6x6x3xf32>, tensor<6x4x4xf32>, tensor<6x2x3xf32>, tensor<6x4x1xf32>, tensor<6x2x3xf32>) {
  %v3 = tosa.scatter %x0, %x1, %x2 : (tensor<3x1x2xf32>, tensor<3x1xi32>, tensor<3x1x2xf32>) -> tensor<3x1x2xf32>
  %v6 = tosa.pow %c4, %x5 : (tensor<6x2x3xf32>, tensor<6x2x3xf32>) -> tensor<6x2x3xf32>
  %c11 = "tosa.const"() <{values = dense<0.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %v12 = tosa.add %v6, %c11 : (tensor<6x2x3xf32>, tensor<1x1x1xf32>) -> tensor<6x2x3xf32>
  %v8 = tosa.gather %v12, %x7 : (tensor<6x2x3xf32>, tensor<6x6xi32>) -> tensor<6x6x3xf32>
  %c9 = "tosa.const"() <{values = dense<-0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p16 = tosa.const_shape {values = dense<[0, 0, 2, 0, 1, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %v10 = tosa.pad %v12, %p16, %c9 : (tensor<6x2x3xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<6x4x4xf32>
  %v13 = tosa.reciprocal %v6 : (tensor<6x2x3xf32>) -> tensor<6x2x3xf32>
  %v14 = tosa.reduce_min %v10 {axis = 2 : i32} : (tensor<6x4x4xf32>) -> tensor<6x4x1xf32>
  %v15 = tosa.rsqrt %v6 : (tensor<6x2x3xf32>) -> tensor<6x2x3xf32>
  return %v3, %v8, %v10, %v13, %v14, %v15 : tensor<3x1x2xf32>, tensor<6x6x3xf32>, tensor<6x4x4xf32>, tensor<6x2x3xf32>, tensor<6x4x1xf32>, tensor<6x2x3xf32>
}
