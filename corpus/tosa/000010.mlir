// rwfuzz.seed 454961
func.func @f(%x0: tensor<1x1x4xf32>, %x7: tensor<4x4x4xi16>, %x11: tensor<4x3x4x2xi1>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>, tensor<3x1x1xf32>, tensor<4x3x4x2xi1>, tensor<4x4x4xf32>) {
  %v2 = tosa.concat %x0 {axis = 2 : i32} : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %v3 = tosa.reverse %x0 {axis = 1 : i32} : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %v4 = tosa.reduce_sum %x0 {axis = 2 : i32} : (tensor<1x1x4xf32>) -> tensor<1x1x1xf32>
  %c5 = "tosa.const"() <{values = dense<0.1875> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p15 = tosa.const_shape {values = dense<[1, 1, 0, 0, 0, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %v6 = tosa.pad %v4, %p15, %c5 : (tensor<1x1x1xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<3x1x1xf32>
  %c8 = "tosa.const"() <{values = dense<[[3, 3, 0, 0], [1, 0, 3, 0], [1, 2, 0, 3], [1, 0, 0, 0]]> : tensor<4x4xi32>}> : () -> tensor<4x4xi32>
  %v9 = tosa.gather %x7, %c8 : (tensor<4x4x4xi16>, tensor<4x4xi32>) -> tensor<?x4x4xi16>
  %v10 = tosa.cast %v9 : (tensor<?x4x4xi16>) -> tensor<?x4x4xf32>
  %c12 = "tosa.const"() <{values = dense<[[[[false, false]]], [[[false, true]]], [[[false, true]]], [[[false, false]]]]> : tensor<4x1x1x2xi1>}> : () -> tensor<4x1x1x2xi1>
  %v13 = tosa.logical_xor %x11, %c12 : (tensor<4x3x4x2xi1>, tensor<4x1x1x2xi1>) -> tensor<4x3x4x2xi1>
  %v14 = tosa.cast %v10 : (tensor<?x4x4xf32>) -> tensor<4x4x4xf32>
  return %v2, %v3, %v6, %v13, %v14 : tensor<1x1x4xf32>, tensor<1x1x4xf32>, tensor<3x1x1xf32>, tensor<4x3x4x2xi1>, tensor<4x4x4xf32>
}
