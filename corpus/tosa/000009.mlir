// rwfuzz.seed 772311
func.func @f(%x0: tensor<2x1xf32>, %x6: tensor<4xf32>, %x10: tensor<1xf32>, %x12: tensor<2x1xi1>, %x13: tensor<2x1xi1>) -> (tensor<2x1xf32>, tensor<2xf32>, tensor<2x1xf32>, tensor<4xf32>, tensor<4xf32>, tensor<2x1xi1>) {
  %v1 = tosa.reverse %x0 {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %p15 = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v2 = tosa.reshape %x0, %p15 : (tensor<2x1xf32>, !tosa.shape<1>) -> tensor<2xf32>
  %v3 = tosa.reverse %v2 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  %v4 = tosa.sigmoid %x0 : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %c7 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p16 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v8 = tosa.pad %x6, %p16, %c7 : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<7xf32>
  %p17 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %p18 = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v9 = tosa.slice %v8, %p17, %p18 : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  %v11 = tosa.maximum %v9, %x10 : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %v14 = tosa.logical_and %x12, %x13 : (tensor<2x1xi1>, tensor<2x1xi1>) -> tensor<2x1xi1>
  return %v1, %v3, %v4, %v9, %v11, %v14 : tensor<2x1xf32>, tensor<2xf32>, tensor<2x1xf32>, tensor<4xf32>, tensor<4xf32>, tensor<2x1xi1>
}
