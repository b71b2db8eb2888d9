// rwfuzz.seed 639830
func.func @f(%x0: tensor<3xf16>, %x5: tensor<1xf16>, %x8: tensor<3xi32>) -> (tensor<3xi1>, tensor<1xf16>, tensor<3xi1>, tensor<4xf16>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<1x4xf16>) {
  %v1 = tosa.cast %x0 : (tensor<3xf16>) -> tensor<3xi32>
  %v2 = tosa.greater_equal %x0, %x0 : (tensor<3xf16>, tensor<3xf16>) -> tensor<3xi1>
  %v3 = tosa.reduce_sum %x0 {axis = 0 : i32} : (tensor<3xf16>) -> tensor<1xf16>
  %v4 = tosa.greater_equal %v1, %v1 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
  %p17 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v6 = tosa.pad %x0, %p17, %x5 : (tensor<3xf16>, !tosa.shape<2>, tensor<1xf16>) -> tensor<4xf16>
  %v7 = tosa.abs %v1 : (tensor<3xi32>) -> tensor<3xi32>
  %c9 = "tosa.const"() <{values = dense<[-1, -4, -5]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %v10 = tosa.logical_right_shift %x8, %c9 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %p18 = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v11 = tosa.reshape %v7, %p18 : (tensor<3xi32>, !tosa.shape<1>) -> tensor<3xi32>
  %c12 = "tosa.const"() <{values = dense<[9, 1, -6]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %v13 = tosa.maximum %v11, %c12 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %c14 = "tosa.const"() <{values = dense<[1073741824, -2147483648, 1230496237]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %v15 = tosa.maximum %v11, %c14 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %p19 = tosa.const_shape {values = dense<[1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v16 = tosa.reshape %v6, %p19 : (tensor<4xf16>, !tosa.shape<2>) -> tensor<1x4xf16>
  return %v2, %v3, %v4, %v6, %v7, %v10, %v13, %v15, %v16 : tensor<3xi1>, tensor<1xf16>, tensor<3xi1>, tensor<4xf16>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<1x4xf16>
}
